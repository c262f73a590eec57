//! What was typed in the window and not yet saved. It outlasts the window, in a private file.

use std::collections::BTreeMap;

use memhtml_base::{Environment, OwnFile, Result, versioned};
use serde::{Deserialize, Serialize};

use super::typed::Typed;

const FORMAT: u64 = 1;

/// By the path of the memory that each edits. A new memory's is the empty path.
pub type Drafts = BTreeMap<String, Typed>;

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    drafts: Drafts,
}

pub fn load(env: &Environment) -> Result<Drafts> {
    let stored: Option<Stored> = versioned::load(&OwnFile::Drafts.path(env), FORMAT)?;
    Ok(stored.unwrap_or_default().drafts)
}

/// `None` discards it.
pub fn keep(env: &Environment, path: &str, typed: Option<Typed>) -> Result<()> {
    update(env, |drafts| {
        drafts.remove(path);
        drafts.extend(typed.map(|typed| (path.into(), typed)));
    })
}

/// Discards those whose path or words `names_it` accepts.
pub(crate) fn forget(env: &Environment, names_it: &dyn Fn(&str) -> bool) -> Result<()> {
    update(env, |drafts| {
        drafts.retain(|path, typed| {
            ![path, &typed.title, &typed.text]
                .iter()
                .any(|it| names_it(it))
        });
    })
}

fn update(env: &Environment, change: impl FnOnce(&mut Drafts)) -> Result<()> {
    let file = OwnFile::Drafts.path(env);
    versioned::update(&file, FORMAT, |stored: &mut Stored| {
        change(&mut stored.drafts)
    })
}
