//! Matches the files that a change removed with those that it added, to follow each memory.

use std::collections::HashMap;

use super::{derived, home};
use crate::format::{ID, Memory};
use crate::paths;
use crate::text::sha256;

/// The facts about one version of a file that are compared to recognise it.
#[derive(Debug, Clone, Default)]
pub struct Traits {
    pub id: String,
    /// Whether the file itself gives the id.
    pub states_id: bool,
    /// The id that this version gets when it becomes a memory of its own.
    pub fork_id: String,
    pub path: String,
    /// Its path outside the archive.
    pub home: String,
    pub created: String,
    pub updated: String,
    /// Empty for a file that is no valid memory.
    pub title: String,
    pub hash: String,
}

impl Traits {
    pub fn of(path: &str, memory: &Memory) -> Self {
        let traits = Self {
            path: path.into(),
            home: home(path, memory).into(),
            created: memory.metas.created_at.clone(),
            updated: memory.metas.updated_at.clone(),
            title: memory.title.clone(),
            hash: memory.article.hash(),
            ..Self::default()
        };
        traits.with_id(memory.note(ID))
    }

    /// Reads what it can from a file that does not parse as a memory.
    pub fn of_spoiled(path: &str, bytes: &[u8]) -> Self {
        // A file saved as UTF-16 has a zero byte beside each ASCII letter.
        let text = String::from_utf8_lossy(bytes).replace('\0', "");
        let meta = |name: &str| {
            let (_, rest) = text.split_once(&format!("\"{name}\" content=\""))?;
            Some(rest.split_once('"')?.0)
        };
        let traits = Self {
            path: path.into(),
            home: paths::before_archiving(path).unwrap_or(path).into(),
            created: meta("memhtml-created").unwrap_or_default().into(),
            hash: sha256(bytes),
            ..Self::default()
        };
        traits.with_id(meta(ID))
    }

    /// Fills in the ids. The other fields must be set first, since ids are derived from them.
    pub fn with_id(mut self, stated: Option<&str>) -> Self {
        let from_file = || derived(&[&self.home, &self.created, &self.hash]);
        self.id = stated.map_or_else(from_file, String::from);
        self.states_id = stated.is_some();
        self.fork_id = derived(&[&self.id, &self.updated, &self.hash]);
        self
    }

    pub fn is_valid(&self) -> bool {
        !self.title.is_empty()
    }

    /// Its file's name, without a number that a move may have added.
    fn name(&self) -> &str {
        let stem = paths::split(&self.home).1;
        let stem = &stem[..stem.floor_char_boundary(60)];
        stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-')
    }
}

/// Picks the fields to compare. Two files match if those are equal and none is empty.
type Likeness = fn(&Traits) -> [&str; 3];
const ANY: &str = "*";

/// Which pairs of files a likeness is trusted for.
#[derive(Clone, Copy)]
enum Between {
    All,
    /// The new file's id is the old one's `fork_id`.
    Forks,
    OldHasNoId,
    NewHasNoId,
    OldIsSpoiled,
}

/// The rules are tried in order, the surest first. Equal text counts for more than an equal id,
/// because when a merge keeps two edits, only one of them keeps the id.
const SURE: [(Between, Likeness); 9] = [
    (Between::All, |one| [&one.id, &one.hash, &one.path]),
    (Between::All, |one| [&one.id, &one.hash, ANY]),
    (Between::Forks, |_| [ANY; 3]),
    (Between::All, |one| [&one.created, &one.hash, &one.home]),
    (Between::All, |one| [&one.created, &one.hash, one.name()]),
    (Between::All, |one| [&one.created, &one.hash, &one.title]),
    (Between::All, |one| [&one.id, &one.path, ANY]),
    (Between::All, |one| [&one.id, ANY, ANY]),
    // Two computers saved one fact, and a merge kept one file for both.
    (Between::All, |one| [&one.home, &one.hash, &one.title]),
];

/// Rules for files without ids. Each needs the creation time, which no edit changes.
const WITHOUT_IDS: [Likeness; 5] = [
    |one| [&one.created, &one.hash, ANY],
    |one| [&one.created, &one.path, ANY],
    |one| [&one.created, &one.home, ANY],
    |one| [&one.created, one.name(), ANY],
    |one| [&one.created, &one.title, ANY],
];

/// Returns pairs of indexes into `gone` and `come` that are one memory. No file is in two pairs.
pub fn follow(gone: &[&Traits], come: &[&Traits]) -> Vec<(usize, usize)> {
    let guesses = WITHOUT_IDS.into_iter().flat_map(|likeness| {
        [Between::OldHasNoId, Between::NewHasNoId].map(|between| (between, likeness))
    });
    let same_path: Likeness = |one| [&one.path, ANY, ANY];
    let overwritten = [Between::NewHasNoId, Between::OldIsSpoiled].map(|one| (one, same_path));

    // Sorted by path, so that the result does not depend on the caller's order.
    let [mut old, mut new] = [gone, come].map(|all| {
        let mut places = Vec::from_iter(0..all.len());
        places.sort_by_key(|at| &all[*at].path);
        places
    });
    let mut pairs = Vec::new();
    let mut is_paired = vec![false; come.len()];
    for (between, likeness) in SURE.into_iter().chain(guesses).chain(overwritten) {
        if old.is_empty() || new.is_empty() {
            break;
        }
        let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
        for &at in new.iter().rev() {
            let key = match between {
                Between::Forks => [&come[at].id, ANY, ANY],
                Between::NewHasNoId if come[at].states_id => continue,
                _ => likeness(come[at]),
            };
            if !key.contains(&"") {
                alike.entry(key).or_default().push(at);
            }
        }
        old.retain(|&at| {
            let key = match between {
                Between::Forks => [&gone[at].fork_id, ANY, ANY],
                Between::OldHasNoId if gone[at].states_id => return true,
                Between::OldIsSpoiled if gone[at].is_valid() => return true,
                _ => likeness(gone[at]),
            };
            let Some(next) = alike.get_mut(&key).and_then(Vec::pop) else {
                return true;
            };
            is_paired[next] = true;
            pairs.push((at, next));
            false
        });
        new.retain(|at| !is_paired[*at]);
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(path: &str, id: Option<&str>, text: &str) -> Traits {
        let traits = Traits {
            path: path.into(),
            home: path.into(),
            created: "2026-03-01".into(),
            title: "Gate".into(),
            hash: text.into(),
            ..Traits::default()
        };
        traits.with_id(id)
    }

    #[test]
    fn two_ids_are_two_memories_however_alike_their_files() {
        let [old, new] = [("a", "shut"), ("b", "open")]
            .map(|(id, text)| file("areas/gate.html", Some(id), text));
        assert_eq!(follow(&[&old], &[&new]), []);
    }

    #[test]
    fn an_id_is_followed_past_a_memory_that_took_its_path() {
        let old = file("areas/gate.html", Some("a"), "shut");
        let other = file("areas/gate.html", Some("b"), "blue");
        let moved = file("resources/door.html", Some("a"), "open");
        assert_eq!(follow(&[&old], &[&other, &moved]), [(0, 1)]);
    }

    #[test]
    fn the_second_of_two_edits_is_followed_to_its_own_id() {
        let second = file("areas/gate.html", Some("a"), "open");
        let first = file("areas/gate-1.html", Some("a"), "shut");
        let edited = file("areas/gate-2.html", Some(&second.fork_id), "ajar");
        assert_eq!(follow(&[&second], &[&first, &edited]), [(0, 1)]);
    }

    #[test]
    fn a_derived_id_never_changes() {
        // Tombstones name it, and two computers must agree on it.
        let id = file("areas/gate.html", None, "shut").id;
        assert_eq!(id, sha256("areas/gate.html\u{0}2026-03-01\0shut")[..32]);
    }
}
