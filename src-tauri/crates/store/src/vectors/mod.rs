//! The vector cache: two plain files, which a reader neither locks nor waits for.
//!
//! `records` holds a vector for each passage and cue, keyed by content, so it outlives moves and rebuilds of
//! the index. `table` is derived from it and from the index, and is what a search scans. A table may
//! be out of date, so what it names is believed only if the memory still has the record's key.

mod fill;
mod pairs;
mod passages;
mod records;
mod table;

use sha2::{Digest, Sha256};

pub use self::fill::{Pace, ask_for_filling, fill, follow, prune};
pub use self::pairs::pairs;
pub use self::passages::passages;
pub use self::table::{Found, Near, Table};
use crate::error::{Error, ErrorKind};
use crate::index::IndexedMemory;
use crate::meaning::Meaning;

/// For the English model and for the multilingual one. Raise the number with any change to a
/// model or to the passages, or one to the records that spoils those stored.
const FOLDERS: [&str; 2] = ["vectors-1", "vectors-multilingual-1"];

type Key = [u8; 16];

fn folder_for(meaning: &dyn Meaning) -> &'static str {
    FOLDERS[usize::from(meaning.is_multilingual())]
}

fn key(title: &str, content_hash: &str, cues: &str) -> Key {
    let digest = Sha256::digest([content_hash, title, cues].concat());
    std::array::from_fn(|at| digest[at])
}

fn key_of(entry: &IndexedMemory) -> Key {
    key(&entry.title, &entry.hash, &entry.cues)
}

pub fn model_failed(cause: String) -> Error {
    Error::new(ErrorKind::Storage, cause)
}
