//! Each change that the window makes to memories. One change is one commit.

use std::path::Path;

use memhtml_base::{Environment, Error, ErrorKind, Result};
use memhtml_store::{self as store, Applies, Draft, Edit, Edited, Reworked, Steering, Store, Text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::open;
use super::typed::Typed;
use crate::{memories, projects};

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum MemoryChange {
    Add {
        typed: Typed,
    },
    Edit {
        path: String,
        typed: Typed,
    },
    GoBack {
        path: String,
        commit: String,
    },
    Cues {
        path: String,
        cues: Vec<String>,
    },
    Move {
        paths: Vec<String>,
        to: Applies,
    },
    Forget {
        paths: Vec<String>,
    },
    Finish {
        paths: Vec<String>,
    },
    Restore {
        paths: Vec<String>,
    },
    Steer {
        path: String,
        to: Steering,
    },
    /// To the chat that was given it `at` that time.
    NotRelevant {
        path: String,
        at: String,
    },
    GiveAgain {
        path: String,
    },
    Undo {
        commit: String,
    },
}

#[derive(Debug, Default, Serialize, TS)]
#[ts(rename = "MemoriesChanged")]
pub struct Changed {
    /// `None` if all was as asked already.
    commit: Option<String>,
    /// Where each memory is now.
    paths: Vec<String>,
    /// How many turned out to say what another memory does, which stands for them.
    merged: usize,
    warnings: Vec<String>,
}

/// The first memory that is added also creates the memory folder.
pub fn change(
    env: &Environment,
    root: &Path,
    change: MemoryChange,
    allow_secret: bool,
) -> Result<Changed> {
    if matches!(change, MemoryChange::Add { .. }) {
        memories::open_or_create(env, root)?;
    }
    let store = open(env, root)?.allowing_secrets(allow_secret);
    Ok(match change {
        MemoryChange::Add { typed } => add(&store, typed)?,
        MemoryChange::Edit { path, typed } => {
            let edit = Edit {
                memory_type: Some(typed.kind.parse()?),
                applies: Some(typed.applies),
                title: Some(typed.title),
                text: Some(typed.text),
                expected: typed.revision,
                valid_until: Some(typed.until),
                ..Edit::default()
            };
            store.edit(&path, &edit)?.into()
        }
        MemoryChange::GoBack { path, commit } => {
            let edit = Edit {
                version: Some(commit),
                ..Edit::default()
            };
            store.edit(&path, &edit)?.into()
        }
        MemoryChange::Cues { path, cues } => {
            let done = store.set_cues(&[(path.clone(), cues)])?;
            Changed {
                commit: done.commit_sha,
                paths: vec![path],
                merged: 0,
                warnings: done.warnings,
            }
        }
        MemoryChange::Move { paths, to } => store.move_memories(&paths, &to)?.into(),
        MemoryChange::Forget { paths } => store.forget(&paths)?.into(),
        MemoryChange::Finish { paths } => store.finish_tasks(&paths)?.into(),
        MemoryChange::Restore { paths } => store.restore(&paths)?.into(),
        MemoryChange::Steer { path, to } => {
            let edit = Edit {
                steering: Some(to),
                ..Edit::default()
            };
            store.edit(&path, &edit)?.into()
        }
        MemoryChange::NotRelevant { path, at } => store
            .mark_not_relevant(&path, &at)
            .map(|()| Changed::default())?,
        MemoryChange::GiveAgain { path } => {
            store.give_again(&[path]).map(|()| Changed::default())?
        }
        MemoryChange::Undo { commit } => Changed {
            commit: store.undo(&commit)?,
            ..Changed::default()
        },
    })
}

/// The workspace of the project at `folder`, which becomes one if it was not.
pub fn begin_project(env: &Environment, root: &Path, folder: &Path) -> Result<String> {
    memories::open_or_create(env, root)?;
    projects::as_person(env, root)?.begin_project(folder)
}

fn add(store: &Store, typed: Typed) -> Result<Changed> {
    if typed.text.trim().is_empty() {
        return Err(Error::new(ErrorKind::Invalid, "A memory needs some text."));
    }
    let applies = typed.applies;
    let title = match typed.title.trim() {
        "" => store::title_for(&typed.text),
        title => title.into(),
    };
    let memory_type = applies.memory_type(typed.kind.parse()?);
    let written = store.write(&Draft {
        workspace: applies.workspace().map(String::from),
        valid_until: Some(typed.until),
        ..Draft::new(&title, memory_type, Text::Prose(typed.text))
    })?;
    // The same words, added for every chat, are meant to arrive in every chat.
    if written.deduped && applies == Applies::EveryChat {
        let moved = store.move_memories(&[written.path], &applies)?;
        return Ok(Changed {
            merged: 1,
            ..moved.into()
        });
    }
    Ok(Changed {
        commit: written.commit_sha,
        merged: written.deduped.into(),
        paths: vec![written.path],
        warnings: written.warnings,
    })
}

impl From<Edited> for Changed {
    fn from(edited: Edited) -> Self {
        Self {
            commit: edited.commit_sha,
            paths: vec![edited.path],
            merged: 0,
            warnings: edited.warnings,
        }
    }
}

impl From<Reworked> for Changed {
    fn from(done: Reworked) -> Self {
        Self {
            commit: done.commit_sha,
            merged: done.memories.iter().filter(|one| one.deduped).count(),
            paths: done.memories.into_iter().map(|one| one.path).collect(),
            warnings: Vec::new(),
        }
    }
}
