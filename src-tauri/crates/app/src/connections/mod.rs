//! Connecting and disconnecting tools: the checks before a plan, its review, applying it and Undo.

mod ask;
pub mod leaving;
mod review;

use std::path::Path;

use memhtml_base::{Environment, Error, ErrorKind, Result};
use memhtml_install::{Choices, Consent, Outcome, Plan, Request, State, Status, http_key};
use memhtml_store::Store;

use crate::{calls, memories};

pub use ask::{Answer, ask, without_secrets};
pub use review::{Reviewed, Reviews};

/// What `requests` would do. Writes nothing.
pub fn preview(env: &Environment, requests: &[Request]) -> Result<Plan> {
    check(requests)?;
    Ok(memhtml_install::plan(env, requests))
}

/// Plans and applies in one go, for a caller that shows no review first.
pub fn run(env: &Environment, requests: &[Request]) -> Result<(Plan, Vec<Outcome>)> {
    if requests.is_empty() {
        return Ok(Default::default());
    }
    prepare(env, requests)?;
    let (plan, outcomes) = memhtml_install::run(env, requests, &memories::create)?;
    calls::forget_changed(env, &outcomes);
    Ok((plan, outcomes))
}

/// Runs exactly `plan`, or nothing if a file has changed since it was made.
pub fn apply(
    env: &Environment,
    plan: &Plan,
    progress: &mut dyn FnMut(&Outcome),
) -> Result<Vec<Outcome>> {
    let outcomes = memhtml_install::apply(env, plan, &memories::create, progress)?;
    calls::forget_changed(env, &outcomes);
    Ok(outcomes)
}

/// Connects again with the recorded choices. `store` replaces the recorded one if it `was_named`,
/// or if the recorded one is gone and it is not.
pub fn repair_request(
    status: Status,
    store: &Path,
    was_named: bool,
    consent: Consent,
) -> Result<Request> {
    if status.state == State::NotInstalled {
        let message = format!(
            "{} is not connected, so there is nothing to repair.",
            status.name
        );
        return Err(Error::new(ErrorKind::NotFound, message));
    }
    let mut choices = status.choices.unwrap_or_else(|| Choices::new(store));
    if was_named || !Store::exists(&choices.store) {
        if !was_named && !Store::exists(store) {
            let message = format!(
                "The memory folder is no longer at {}.",
                choices.store.display()
            );
            return Err(Error::new(ErrorKind::NotFound, message)
                .terminal_hint("Say where it is now, or where to create one, with --repo DIR."));
        }
        choices.store = store.into();
    }
    Ok(Request {
        target: status.target,
        choices: Some(choices),
        consent,
    })
}

fn choices(requests: &[Request]) -> impl Iterator<Item = &Choices> {
    requests
        .iter()
        .filter_map(|request| request.choices.as_ref())
}

/// Refuses a store that could not be created.
fn check(requests: &[Request]) -> Result<()> {
    let stores = choices(requests).map(|choices| &choices.store);
    let mut new = stores.filter(|store| !Store::exists(store));
    new.try_for_each(|store| Store::check_place(store))
}

/// A plan that will be applied must hold the real HTTP key, so that is made first.
fn prepare(env: &Environment, requests: &[Request]) -> Result<()> {
    check(requests)?;
    if choices(requests).any(|choices| choices.http_port.is_some()) {
        http_key::ensure(env)?;
    }
    Ok(())
}
