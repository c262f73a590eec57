//! Which files, and which versions of them, are one memory.
//!
//! A new memory gets a random id, which edits, moves, the archive and merges keep. An older file
//! has none, so one is derived from it, and written in when we next change it. Whoever needs to
//! know what became of a file asks `follow`.

mod follow;
mod past;

pub use follow::{Traits, follow};
pub use past::{Moment, Past};

use memhtml_base::digest;

use crate::error::Result;
use crate::format::{FORMER_PATH, HeadEdit, ID, Memory};
use crate::paths;
use crate::text::sha256;

const DIGITS: usize = 32;

pub fn random() -> Result<String> {
    digest::random_id(DIGITS / 2)
}

/// An id that every computer derives alike from the same parts.
fn derived(parts: &[&str]) -> String {
    sha256(parts.join("\0"))[..DIGITS].into()
}

/// Writes the id of the file at `path` into its next version, unless the file states it already.
pub fn keep(head: &mut HeadEdit, path: &str, memory: &Memory) {
    if memory.note(ID).is_none() {
        head.set_note(ID, &Traits::of(path, memory).id);
    }
}

/// Makes the file at `path` a memory of its own: a copy, or the second of two computers' edits.
pub fn fork(head: &mut HeadEdit, path: &str, memory: &Memory) {
    head.set_note(ID, &Traits::of(path, memory).fork_id);
}

/// Records `from` as a former path of a memory that moves, so that no other memory gets it.
pub fn leave(head: &mut HeadEdit, memory: &Memory, from: &str, to: Option<&str>) {
    let mut former = Vec::from_iter(former_paths(memory));
    former.retain(|path| *path != from);
    former.push(from);
    former.retain(|path| Some(*path) != to);
    head.unset(FORMER_PATH);
    for path in former {
        head.note(FORMER_PATH, &format!("/{path}"));
    }
}

/// The memory's path, or for an archived memory the path that it had before.
pub fn home<'a>(path: &'a str, memory: &'a Memory) -> &'a str {
    let Some(before) = paths::before_archiving(path) else {
        return path;
    };
    let stated = memory.archived_from.as_deref();
    stated.map_or(before, |stated| stated.trim_start_matches('/'))
}

/// The paths, other than its own, by which a chat may know it.
pub fn earlier_paths<'a>(path: &'a str, memory: &'a Memory) -> impl Iterator<Item = &'a str> {
    let all = former_paths(memory).chain([home(path, memory)]);
    all.filter(move |earlier| *earlier != path)
}

fn former_paths(memory: &Memory) -> impl Iterator<Item = &str> {
    let stated = memory.notes(FORMER_PATH);
    stated.map(|path| path.trim_start_matches('/'))
}
