//! Reading the sources that were imported once again, with nobody watching.

use std::path::Path;

use memhtml_base::{Environment, Result};
use memhtml_install::Settings;
use memhtml_store::{Destination, Store};

use super::{Plan, Source, Wanted};

pub(crate) fn is_due(env: &Environment, root: &Path) -> bool {
    Store::follows_any(root)
        && Settings::load(env).is_ok_and(|settings| is_on(&settings) && !settings.paused)
}

pub fn is_on(settings: &Settings) -> bool {
    !settings.privacy.following_off
}

pub fn switch(env: &Environment, is_on: bool) -> Result<()> {
    Settings::update(env, |settings| settings.privacy.following_off = !is_on)?;
    Ok(())
}

pub(crate) fn run(env: &Environment, store: &Store) -> Result<()> {
    let followed = store.followed()?;
    let sources: Vec<_> = followed.keys().filter_map(|id| Source::named(id)).collect();
    if sources.is_empty() || !is_due(env, store.root()) {
        return Ok(());
    }
    let mut plan = Plan::new(env, store.root(), &Wanted::Sources(sources), &|_| true)?;
    for (shown, fact) in plan.shown.facts.iter_mut().zip(&mut plan.incoming) {
        // Of a source that is offered unticked, only the files that the user chose are followed.
        let is_chosen = followed
            .get(shown.source)
            .is_some_and(|origins| origins.contains(&fact.origin));
        shown.ticked &=
            is_chosen || Source::named(shown.source).is_some_and(|source| source.doubt.is_none());
        // Only the person puts something into every chat, so a preference is proposed for that.
        fact.draft.everywhere |= fact.destination == Destination::Everywhere;
    }
    plan.apply(env, &plan.usual_choice(), &|_| true).map(drop)
}
