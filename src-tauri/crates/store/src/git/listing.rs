//! Comparing the versions of a folder at the speed of comparing bytes.
//!
//! Git stores a folder's whole listing again for each write, so a history of 3,000 writes holds
//! millions of entries. Only the entries that differ from the version before are parsed here.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Range;

use git2::Oid;

use super::objects::{Entry, Objects};
use crate::error::Result;

/// One version of a folder, as git stores it.
#[derive(Default)]
pub struct Listing {
    id: Option<Oid>,
    bytes: Vec<u8>,
    /// Where each entry ends.
    ends: Vec<usize>,
}

/// How one version of a folder became another.
#[derive(Default)]
pub struct Difference {
    gone: Vec<u8>,
    come: Vec<u8>,
    /// Each stretch of the old bytes that stayed, with where it starts in the new ones.
    pub kept: Vec<(Range<usize>, usize)>,
}

/// The version of each folder that was looked at last. Read history from the newest commit back:
/// packs hold an older version as a change to a newer one.
#[derive(Default)]
pub struct Listings(HashMap<String, Listing>);

impl Difference {
    pub fn gone(&self) -> impl Iterator<Item = Entry<'_>> {
        Entry::all(&self.gone)
    }

    pub fn come(&self) -> impl Iterator<Item = Entry<'_>> {
        Entry::all(&self.come)
    }
}

impl Listing {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its bytes, with each of these entries given another id or taken out.
    pub fn with<'e>(&self, changes: impl Iterator<Item = (Entry<'e>, Option<Oid>)>) -> Vec<u8> {
        let placed = changes.filter_map(|(entry, id)| Some((self.find(entry)?, entry, id)));
        let mut placed: Vec<_> = placed.collect();
        placed.sort_by_key(|(start, ..)| *start);
        let (mut bytes, mut done) = (Vec::with_capacity(self.bytes.len()), 0);
        for (start, entry, id) in placed {
            bytes.extend_from_slice(&self.bytes[done..start]);
            if let Some(id) = id {
                bytes.extend_from_slice(entry.label());
                bytes.extend_from_slice(id.as_bytes());
            }
            done = start + entry.0.len();
        }
        bytes.extend_from_slice(&self.bytes[done..]);
        bytes
    }

    /// Where `entry` starts, if it is here.
    fn find(&self, entry: Entry) -> Option<usize> {
        let ending_at = |end: &usize| {
            let at = self.ends.partition_point(|other| other < end);
            Entry(&self.bytes[self.start(at)..*end])
        };
        let sorted = self
            .ends
            .binary_search_by(|end| order(ending_at(end), entry));
        // A listing that git did not write may be out of order.
        let at = sorted
            .ok()
            .filter(|at| ending_at(&self.ends[*at]) == entry)
            .or_else(|| self.ends.iter().position(|end| ending_at(end) == entry));
        at.map(|at| self.start(at))
    }

    /// Becomes the version that `bytes` hold.
    pub fn turn_into(&mut self, bytes: Vec<u8>) -> Difference {
        let mut difference = Difference::default();
        let mut ends = Vec::with_capacity(self.ends.len() + 1);
        let (mut at, mut place) = (0, 0);
        loop {
            let from = self.start(at);
            let alike = from + common_length(&self.bytes[from..], &bytes[place..]);
            let next = self.ends.partition_point(|end| *end <= alike);
            if next > at {
                let first = ends.len();
                ends.extend_from_slice(&self.ends[at..next]);
                if place != from {
                    for end in &mut ends[first..] {
                        *end = *end - from + place;
                    }
                }
                difference.kept.push((from..self.start(next), place));
                place += self.start(next) - from;
                at = next;
            }
            let old = (at < self.ends.len()).then(|| self.start(at)..self.ends[at]);
            let old = old.map(|range| Entry(&self.bytes[range]));
            match (old, Entry::all(&bytes[place..]).next()) {
                (Some(old), new) if new.is_none_or(|new| order(old, new).is_le()) => {
                    difference.gone.extend_from_slice(old.0);
                    at += 1;
                }
                (_, Some(new)) => {
                    difference.come.extend_from_slice(new.0);
                    place += new.0.len();
                    ends.push(place);
                }
                (_, None) => break,
            }
        }
        *self = Self {
            id: None,
            bytes,
            ends,
        };
        difference
    }

    fn start(&self, at: usize) -> usize {
        at.checked_sub(1).map_or(0, |before| self.ends[before])
    }
}

impl Listings {
    /// How the tree `id` differs from the version of `folder` before it. A tree that is not here is empty.
    pub fn next(&mut self, objects: &Objects, folder: &str, id: Option<Oid>) -> Result<Difference> {
        let listing = self.0.entry(folder.into()).or_default();
        if listing.id == id {
            return Ok(Difference::default());
        }
        let difference = listing.turn_into(objects.bytes(id)?);
        listing.id = id;
        Ok(difference)
    }

    pub fn between(
        &mut self,
        objects: &Objects,
        folder: &str,
        [from, to]: [Option<Oid>; 2],
    ) -> Result<Difference> {
        self.next(objects, folder, from)?;
        self.next(objects, folder, to)
    }

    pub fn latest(&self, folder: &str) -> Option<&Listing> {
        self.0.get(folder)
    }
}

/// Git sorts a folder as if its name ended in a slash.
fn order(one: Entry, other: Entry) -> Ordering {
    fn key(entry: Entry<'_>) -> impl Iterator<Item = &u8> {
        let slash = entry.is_tree().then_some(&b'/');
        entry.name_bytes().iter().chain(slash)
    }
    key(one).cmp(key(other))
}

fn common_length(one: &[u8], other: &[u8]) -> usize {
    let mut length = 0;
    for step in [4096, 64, 1] {
        while let Some(piece) = one.get(length..length + step)
            && other.get(length..length + step) == Some(piece)
        {
            length += step;
        }
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A bit of `present` for each name, and a bit of `edited` for its content.
    fn listing(present: u8, edited: u8) -> Vec<u8> {
        let labels = ["100644 a.b", "40000 a", "100644 a0", "100644 b"];
        let entry =
            |(at, label): (usize, &str)| [label.as_bytes(), &[0], &[edited >> at & 1; 20]].concat();
        let all = labels.into_iter().enumerate();
        let chosen = all.filter(|(at, _)| present >> at & 1 == 1);
        chosen.flat_map(entry).collect()
    }

    #[test]
    fn exactly_what_differs_is_found_between_any_two_versions() {
        let beyond = |one: &[u8], other: &[u8]| -> Vec<u8> {
            let only = Entry::all(one).filter(|entry| Entry::all(other).all(|it| it != *entry));
            only.flat_map(|entry| entry.0.to_vec()).collect()
        };
        let mut latest = Listing::default();
        for old in (0..16).map(|present| listing(present, 0)) {
            for new in (0..=255).map(|bits| listing(bits >> 4, bits)) {
                latest.turn_into(old.clone());
                let found = latest.turn_into(new.clone());
                assert_eq!(found.gone, beyond(&old, &new));
                assert_eq!(found.come, beyond(&new, &old));
                for (range, start) in found.kept {
                    assert!(new[start..].starts_with(&old[range]));
                }
                for entry in Entry::all(&new) {
                    assert!(new[latest.find(entry).unwrap()..].starts_with(entry.0));
                }
            }
        }
    }
}
