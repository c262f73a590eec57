//! From the memories that qualify, best first, to a section: none that is withheld, no fact twice,
//! and a newer fact before the one that it may outdate.

use jiff::Timestamp;

use super::given::{NotRelevant, Occasion};
use super::{Section, Wording};
use crate::error::Result;
use crate::folder::Folder;
use crate::index::{Index, IndexedMemory, Wall};
use crate::rivals::{self, Statement, is_restated};

/// Restatements are looked for among so many, and only in a text that is compared whole.
const COMPARED: usize = 40;
const COMPARED_BYTES: usize = 400;

pub struct Choosing<'a> {
    pub index: &'a Index,
    pub folder: &'a Folder,
    pub now: Timestamp,
    wall: &'a Wall,
    occasion: &'a Occasion,
    not_relevant: NotRelevant,
}

impl<'a> Choosing<'a> {
    pub fn new(
        index: &'a Index,
        folder: &'a Folder,
        now: Timestamp,
        wall: &'a Wall,
        occasion: &'a Occasion,
    ) -> Result<Self> {
        let not_relevant = NotRelevant::load(folder)?;
        Ok(Self {
            index,
            folder,
            now,
            wall,
            occasion,
            not_relevant,
        })
    }

    /// The hook does not look for hand edits, but it never names a file that is gone.
    pub fn may_give(&self, entry: &IndexedMemory) -> bool {
        entry.holds_at(self.now)
            && !entry.is_only_when_asked
            && self.wall.admits(entry.workspace.as_deref())
            && !self
                .not_relevant
                .covers(&entry.memory_id, &entry.terms, self.occasion)
            && self.folder.root.join(&entry.path).exists()
    }

    /// Takes entries until it has `limit` that `is_new` accepts in the wording that `word` gives them.
    pub(super) fn section(
        &self,
        entries: Vec<IndexedMemory>,
        limit: usize,
        word: &dyn Fn(&IndexedMemory) -> Result<Wording>,
        is_new: &dyn Fn(&IndexedMemory, &Wording) -> bool,
    ) -> Result<Section> {
        let (mut section, mut said, mut new) = (Section::default(), Vec::new(), 0);
        let are_several = entries.len() > 1;
        for entry in entries {
            if new == limit {
                break;
            } else if !self.may_give(&entry) {
                continue;
            }
            let wording = word(&entry)?;
            let is_compared = are_several && said.len() < COMPARED && entry.task_status.is_none();
            if let Some(whole) = wording
                .whole
                .as_ref()
                .filter(|text| is_compared && text.len() <= COMPARED_BYTES)
            {
                let says = Statement::new(&entry.title, whole);
                if said.iter().any(|other| is_restated(other, &says)) {
                    continue;
                }
                said.push(says);
            }
            new += usize::from(is_new(&entry, &wording));
            section.wordings.insert(entry.id, wording);
            section.entries.push(entry);
        }
        let older =
            rivals::put_newer_first(self.index, &mut section.entries, &|new| self.may_give(new))?;
        let mut kept = Vec::new();
        for entry in std::mem::take(&mut section.entries) {
            let known = section.wordings.remove(&entry.id);
            let mut wording = known.map_or_else(|| word(&entry), Ok)?;
            wording.is_older = older.contains(&entry.id);
            if kept.len() < limit && is_new(&entry, &wording) {
                section.wordings.insert(entry.id, wording);
                kept.push(entry);
            }
        }
        section.entries = kept;
        Ok(section)
    }
}
