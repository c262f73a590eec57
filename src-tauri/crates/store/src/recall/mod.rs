//! Automatic recall: what a prompt or a new chat is given without asking.

mod chat_start;
mod chosen;
pub mod given;
mod inert;
mod loaded;
mod passage;
mod selection;
mod shown;
mod text;

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::time::Instant;

use serde::Serialize;

pub use self::chat_start::{Place, crowded_out};
pub use self::chosen::Choosing;
pub use self::loaded::LoadedBy;
pub use self::passage::{SHORT, Wanted, passage_of, question_terms};
pub use self::selection::Selection;
pub use self::shown::{Delivery, Shown};
pub use self::text::EXCERPT;
use crate::index::{Id, IndexedMemory};

#[derive(Debug, Clone, Copy)]
pub struct HookOptions<'a> {
    pub cwd: Option<&'a Path>,
    pub session_id: Option<&'a str>,
    /// Then, given a session id, no memory is repeated until `forget_shown`.
    pub host_keeps_history: bool,
    /// The most memories for one prompt.
    pub limit: usize,
    /// The most characters in the entries' lines.
    pub budget: usize,
    /// The most bytes in the whole text.
    pub max_bytes: usize,
    /// Without one, the call waits for the index however long that takes.
    pub deadline: Option<Instant>,
}

impl Default for HookOptions<'_> {
    fn default() -> Self {
        Self {
            cwd: None,
            session_id: None,
            host_keeps_history: false,
            limit: 5,
            budget: 3000,
            max_bytes: 9000,
            deadline: None,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Recalled {
    pub outcome: Result<Injection, Silence>,
    /// The index needs work that did not fit, and nobody is doing it: run `refresh_index` in the background.
    pub index_behind: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct Injection {
    pub text: String,
    pub memories: Vec<Injected>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Injected {
    pub path: String,
    pub title: String,
    pub gist: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Silence {
    EmptyStore,
    NoMatch,
    AlreadyShown,
    NoRoom,
    IndexBusy,
}

impl fmt::Display for Silence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::EmptyStore => "there are no memories yet",
            Self::NoMatch => "no memory was relevant",
            Self::AlreadyShown => "the relevant memories were given earlier in this chat",
            Self::NoRoom => "no memory fitted the size limit",
            Self::IndexBusy => "the search index is being rebuilt",
        })
    }
}

/// Memories under one label, best first.
#[derive(Debug, Clone, Default)]
struct Section {
    label: Option<String>,
    entries: Vec<IndexedMemory>,
    wordings: HashMap<Id, Wording>,
    /// Its part of the room, against the other sections'. With none it gets only what they leave.
    share: usize,
    is_preferences: bool,
}

/// The ways in which a memory can be given, besides its claim alone.
#[derive(Debug, Clone, Default)]
struct Wording {
    /// `None` if it is long.
    whole: Option<String>,
    /// The sentences that matter most, of one that is long.
    excerpt: Option<String>,
    /// A newer memory seems to say otherwise.
    is_older: bool,
}
