//! The store's git repository.

mod branch;
mod create;
mod damage;
mod lasting;
mod listing;
mod objects;
mod observer;
mod obstruction;
mod pack;
mod packfile;
mod prune;
mod reach;
mod repair;
mod repository;
mod roots;
mod salvage;
mod snapshot;
mod staging;
mod trees;
mod writer;

pub use branch::{branch, head_commit};
pub use create::{create_repository, holds_a_project};
pub use damage::{MAX_FILES, is_damaged};
pub use durable::{place_new, sync as sync_files};
pub use lasting::{LastingNames, newest_twins};
pub use listing::Listings;
pub use objects::{Entry, MAX_LOOSE, Objects, Record};
pub use observer::after_each_commit;
pub use obstruction::{Obstruction, Remedy, check, mend};
pub use pack::{PACK_LOCK, is_due as needs_packing, pack};
pub use packfile::PackFile;
pub use reach::{additions, new_objects, refuse_long};
pub use repository::{file_at, head, open};
pub use roots::{git_folders, root_ids, staged};
pub use snapshot::{Snapshot, commit_named};
pub use staging::uncommitted;
pub use trees::{changed_paths, edited as edited_tree};
pub use writer::{
    COMPUTER_FILE, COMPUTER_TRAILER, FileChange, JOURNAL, PURGE_JOURNAL, WRITE_LOCK, Writer,
};

use memhtml_base::durable;

use crate::text::{cut, one_line};

/// `memhtml(OP): TEXT`, then the trailers that have a value.
pub fn message(op: &str, text: &str, trailers: &[(&str, Option<&str>)]) -> String {
    let trailers = trailers
        .iter()
        .filter_map(|(key, value)| Some(format!("{key}: {}\n", one_line((*value)?))));
    let trailers: String = trailers.collect();
    let gap = if trailers.is_empty() { "" } else { "\n" };
    format!(
        "memhtml({op}): {}\n{gap}{trailers}",
        cut(&one_line(text), 72)
    )
}
