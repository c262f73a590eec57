//! Deleting a memory for good: finding its versions, and taking them out of files and history.

mod filter;
mod lineage;
mod quotes;
mod removal;
mod rewrite;
mod survey;
mod tombstone;
mod turns;
mod version;

pub use filter::{Filter, Verdict};
pub use removal::{Findings, PurgeTarget, Removal};
pub use rewrite::{NEUTRAL_MESSAGE, Rewrite, only_counts};
pub use survey::{Survey, work_tree_files};
pub use tombstone::Tombstones;
pub use turns::ChatTurn;

/// Records that the program keeps outside the store. Whoever finishes a purge cleans them too.
pub trait OtherRecords: std::fmt::Debug + Send + Sync {
    /// Drops each entry with a text that `names_it` accepts. The error is a sentence.
    fn forget(&self, names_it: &dyn Fn(&str) -> bool) -> Result<(), String>;
}
