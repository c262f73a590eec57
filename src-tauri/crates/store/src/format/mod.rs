//! The memory file, as the Node tool reads and writes it.

mod active;
mod article;
mod bounded;
mod cues;
mod draft;
mod editable;
mod head;
mod headline;
mod kinds;
mod layout;
mod memory;
mod passages;
mod prose;
mod run_on;
mod spread;
mod steering;

pub(crate) use cues::{CUE, checked_cues};
pub use draft::{Draft, Provenance, Text};
pub(crate) use editable::{Editable, without_set_apart};
pub(crate) use head::HeadEdit;
pub(crate) use headline::repeats;
pub use headline::title_for;
pub(crate) use kinds::words;
pub use kinds::{MEMORY_RELS, MemoryType, TASK_RELS, TaskStatus};
pub(crate) use memory::{
    ARCHIVED_FROM, CORRECTION_REASON, FORMER_PATH, ID, IMPORTED_FROM, LOADED_BY, MAX_BYTES, Memory,
    SET_APART,
};
pub use memory::{Link, Metas};
pub(crate) use passages::edit_passages;
pub(crate) use prose::{claim_length, sentences};
pub use spread::Spread;
pub(crate) use spread::{OVERRIDES, SAVED_IN, SAVED_IN_WORKSPACE, SPREAD, saved_in_workspace};
pub use steering::Steering;
pub(crate) use steering::{KEPT_APART, LAST_EDITED, MAY_REPLACE, PERSONS_WEIGHT, PINNED_WEIGHT};

pub(crate) fn escape_text(text: &str) -> String {
    escape(text).replace('<', "&lt;").replace('>', "&gt;")
}

fn escape_attribute(text: &str) -> String {
    escape(text)
        .replace('"', "&quot;")
        .replace('\n', "&#10;")
        .replace('\r', "&#13;")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('\u{a0}', "&nbsp;")
        .replace('\0', "\u{fffd}")
}
