//! The one list of what memhtml is unsure of, for the window and the command line.
//!
//! Each kind of question is one file with a `KIND`. It works its questions out from the store's
//! files, so they travel with a sync, and the memory must be safe while they go unanswered.

mod disagreements;
mod missing;
mod passwords;
mod preferences;
mod question;
mod rivals;
mod same_project;
mod saved_in;
mod unreadable;
mod withdrawn;

use std::collections::HashMap;
use std::path::Path;

use memhtml_base::{Environment, Error, ErrorKind, Result};
use memhtml_store::Store;
pub use question::{Answer, Answered, Question, Shown};
use serde::Serialize;
use ts_rs::TS;

use crate::{memories, projects};

/// In the order in which they are listed.
const KINDS: &[Kind] = &[
    passwords::KIND,
    same_project::KIND,
    preferences::KIND,
    disagreements::KIND,
    withdrawn::KIND,
    missing::KIND,
    unreadable::KIND,
    rivals::KIND,
    saved_in::KIND,
];
/// Of each kind, and of each group in it, so that a flood of one hides no other.
const SHOWN_OF_A_KIND: usize = 50;
const SHOWN_OF_A_GROUP: usize = 10;

struct Kind {
    name: &'static str,
    list: fn(&Asking) -> Result<Vec<Question>>,
    /// Gives one answer, by its id, to one or more questions of one group.
    answer: fn(&Asking, &[Question], &str) -> Result<Answered>,
}

/// What a kind works with. The store's caller is the person.
pub struct Asking<'a> {
    pub env: &'a Environment,
    pub store: Store,
}

#[derive(Debug, Default, Serialize, TS)]
pub struct ToCheck {
    /// The first of each kind.
    pub questions: Vec<Question>,
    pub total: usize,
    /// Why some kinds could not be looked for.
    pub problems: Vec<String>,
}

pub fn list(env: &Environment, root: &Path) -> Result<ToCheck> {
    let mut all = ToCheck::default();
    if memories::open_if_present(env, root)?.is_none() {
        return Ok(all);
    }
    let asking = Asking::new(env, root)?;
    for kind in KINDS {
        let listed = kind.questions(&asking);
        match listed.and_then(|listed| Ok((listed.len(), first_of(&asking, listed)?))) {
            Ok((total, shown)) => {
                all.total += total;
                all.questions.extend(shown);
            }
            Err(error) if all.problems.contains(&error.message) => {}
            Err(error) => all.problems.push(error.message),
        }
    }
    Ok(all)
}

/// With `alike`, every question of its group gets the same answer.
pub fn answer(
    env: &Environment,
    root: &Path,
    id: &str,
    answer: &str,
    alike: bool,
) -> Result<Answered> {
    let asking = Asking::new(env, root)?;
    let name = id.rsplit_once('-').map_or(id, |(name, _)| name);
    let gone = || {
        Error::new(
            ErrorKind::NotFound,
            "That question is no longer open, so nothing was changed.",
        )
        .hint("Look at the list again.")
    };
    let kind = KINDS
        .iter()
        .find(|kind| kind.name == name)
        .ok_or_else(gone)?;
    let mut all = kind.questions(&asking)?;
    let asked = all
        .iter()
        .find(|one| one.id == id)
        .ok_or_else(gone)?
        .clone();
    let Some(chosen) = asked.answers.iter().find(|one| one.id == answer) else {
        let known = Vec::from_iter(asked.answers.iter().map(|one| one.id.as_str())).join(", ");
        return Err(Error::invalid(format!(
            "{answer:?} is not an answer to that; use one of {known}."
        )));
    };
    if let Some(path) = &chosen.deletes {
        return Err(Error::invalid(
            "Deleting for good cannot be undone, so it is a step of its own.",
        )
        .terminal_hint(format!("Run `memhtml purge {path}`.")));
    }
    all.retain(|one| one.id == id || (alike && one.group.is_some() && one.group == asked.group));
    (kind.answer)(&asking, &all, answer)
}

/// Takes back an answer, by the commits that it gave.
pub fn undo(env: &Environment, root: &Path, commits: &[String]) -> Result<()> {
    let store = Asking::new(env, root)?.store;
    commits
        .iter()
        .rev()
        .try_for_each(|commit| store.undo(commit).map(drop))
}

impl<'a> Asking<'a> {
    fn new(env: &'a Environment, root: &Path) -> Result<Self> {
        let store = projects::as_user(env, root)?;
        Ok(Self { env, store })
    }

    /// Each workspace's project, by the name that people are shown.
    fn labels(&self) -> Result<HashMap<String, String>> {
        let projects = self.store.projects()?.into_iter();
        let parts = projects.flat_map(|project| {
            let parts = project.workspaces.into_iter();
            parts.map(move |part| (part, project.label.clone()))
        });
        Ok(parts.collect())
    }
}

impl Kind {
    fn questions(&self, asking: &Asking) -> Result<Vec<Question>> {
        let mut all = (self.list)(asking)?;
        all.iter_mut()
            .for_each(|question| question.name_after(self.name));
        Ok(all)
    }
}

/// Those that are shown, with their memories read.
fn first_of(asking: &Asking, all: Vec<Question>) -> Result<Vec<Question>> {
    let (mut sizes, mut shown) = (HashMap::new(), Vec::new());
    for (at, question) in all.into_iter().enumerate() {
        let size = question.group.clone().map(|group| {
            *sizes
                .entry(group)
                .and_modify(|size| *size += 1)
                .or_insert(1)
        });
        if size == Some(1)
            || (at < SHOWN_OF_A_KIND && size.is_none_or(|size| size <= SHOWN_OF_A_GROUP))
        {
            shown.push(question);
        }
    }
    if shown.is_empty() {
        return Ok(shown);
    }
    let labels = asking.labels()?;
    for question in &mut shown {
        question.alike = question.group.as_ref().map_or(0, |group| sizes[group] - 1);
        question.read_memories(&asking.store, &labels)?;
    }
    Ok(shown)
}
