//! Where a memory was saved, and who said that it may reach further.

use super::{HeadEdit, Memory, words};

/// The name of the project in whose chat a memory was saved, wherever it applies.
pub const SAVED_IN: &str = "saved-in";
/// That project's folder in the store.
pub const SAVED_IN_WORKSPACE: &str = "memory-saved-in";
pub const SPREAD: &str = "memory-spread";
/// In this memory's own chats, it takes the place of the one that it `contradicts`.
pub const OVERRIDES: &str = "memory-overrides";

// `Proposed`: a tool's preference, which opens chats only where it was saved until the person agrees.
// `Here`: likewise, with nothing left to ask.
// `Everywhere`: a tool said that it holds in every project.
// `Chosen`: the person put it where it is. `DespitePrivate`: even though its project is private.
words!(
    Spread,
    "spread",
    Proposed = "proposed",
    Here = "here",
    Everywhere = "everywhere",
    Chosen = "chosen",
    DespitePrivate = "despite-private"
);

impl Spread {
    pub(crate) fn of(memory: &Memory) -> Option<Self> {
        memory.note(SPREAD)?.parse().ok()
    }

    /// Such a memory of no project opens only the chats that are in none.
    pub fn is_held(self) -> bool {
        matches!(self, Self::Proposed | Self::Here)
    }

    pub(crate) fn note(self, head: &mut HeadEdit) {
        head.set_note(SPREAD, self.as_str());
    }
}

/// The workspace that a `SAVED_IN_WORKSPACE` meta names.
pub fn saved_in_workspace(value: &str) -> Option<&str> {
    value.strip_prefix("/projects/")?.strip_suffix('/')
}
