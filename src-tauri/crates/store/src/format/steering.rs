//! What the person has said about when a memory is to be given, and how much it weighs in a new chat.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{HeadEdit, Memory, MemoryType};

const PINNED: &str = "memory-pinned";
const ONLY_WHEN_ASKED: &str = "memory-only-when-asked";
/// The id of an older memory that looked outdated when this one was written.
pub const MAY_REPLACE: &str = "memory-may-replace";
/// On an archived memory that had been edited: when.
pub const LAST_EDITED: &str = "memory-last-edited";
/// The link between two memories that someone has compared and kept.
pub const KEPT_APART: &str = "laterally_related";

/// The least weight of a pinned memory, and of one that the person wrote.
pub const PINNED_WEIGHT: i64 = 900;
pub const PERSONS_WEIGHT: i64 = 100;

/// How a note on the way begins, which is of no use a week later.
const PROGRESS: &str = "ok okay done finished completed fixed added updated implemented started \
    working progress wip step continuing continued ran checked reviewed refactored investigating \
    currently today just session status";

/// When a memory is given, in the chats that it applies to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Steering {
    /// At the start of each.
    Pinned,
    #[default]
    Usual,
    /// By no hook. A tool's search still finds it.
    OnlyWhenAsked,
}

impl Steering {
    pub(crate) fn of(memory: &Memory) -> Self {
        match (
            memory.note(ONLY_WHEN_ASKED).is_some(),
            memory.note(PINNED).is_some(),
        ) {
            (true, _) => Self::OnlyWhenAsked,
            (_, true) => Self::Pinned,
            _ => Self::Usual,
        }
    }

    pub(super) fn meta(self) -> Option<&'static str> {
        match self {
            Self::Pinned => Some(PINNED),
            Self::OnlyWhenAsked => Some(ONLY_WHEN_ASKED),
            Self::Usual => None,
        }
    }

    pub(crate) fn write(self, head: &mut HeadEdit) {
        head.unset(PINNED).unset(ONLY_WHEN_ASKED);
        if let Some(name) = self.meta() {
            head.note(name, "yes");
        }
    }
}

impl Memory {
    /// Its claim to a place at a chat's start. Among equals the newest comes first.
    pub(crate) fn weight(&self) -> i64 {
        let importance = 4 * i64::from(self.metas.importance.unwrap_or(5));
        let is_persons = matches!(self.metas.author.as_deref(), Some("user" | "cli" | "hand"));
        importance
            + match () {
                () if Steering::of(self) == Steering::Pinned => PINNED_WEIGHT,
                () if self.is_passing() => -40,
                () if self.is_imported => -10,
                () if is_persons => PERSONS_WEIGHT,
                () => 0,
            }
    }

    fn is_passing(&self) -> bool {
        let is_progress = |text: &str| {
            let first = text.split(|c: char| !c.is_alphanumeric()).next();
            let mut known = PROGRESS.split_whitespace();
            known.any(|word| first.is_some_and(|first| first.eq_ignore_ascii_case(word)))
        };
        match self.metas.memory_type {
            MemoryType::UserPreference | MemoryType::Task => false,
            MemoryType::Episodic => true,
            _ => self.article.text.len() < 8 || is_progress(&self.article.gist),
        }
    }
}
