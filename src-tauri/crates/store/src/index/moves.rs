//! Which memory a path names, or used to. Whoever moved a file, the index is the one to see it.

use std::collections::{BTreeSet, HashSet};

use rusqlite::OptionalExtension;

use super::{Index, IndexedMemory, Label};
use crate::error::Result;
use crate::folder::Folder;
use crate::identity::{Traits, follow};
use crate::{paths, usage};

/// The memories that one update took out and put in.
pub(super) struct Moves {
    /// An index that was empty has nothing to follow.
    is_watching: bool,
    gone: Vec<Traits>,
    come: Vec<Traits>,
}

impl Moves {
    pub fn new(index: &Index) -> Result<Self> {
        Ok(Self {
            is_watching: index.size()?.0 > 0,
            gone: Vec::new(),
            come: Vec::new(),
        })
    }

    pub fn before(&mut self, index: &Index, path: &str) -> Result<()> {
        if self.is_watching {
            self.gone.extend(index.traits_at(path)?);
        }
        Ok(())
    }

    pub fn after(&mut self, index: &Index, path: &str) -> Result<()> {
        if self.is_watching {
            self.come.extend(index.traits_at(path)?);
        }
        Ok(())
    }

    pub fn record(&self, index: &Index, folder: &Folder) -> Result<()> {
        let [gone, come] = [&self.gone, &self.come].map(Vec::from_iter);
        let mut next = vec![None; gone.len()];
        for (old, new) in follow(&gone, &come) {
            next[old] = Some(come[new]);
        }
        let mut left = Vec::from_iter(gone.into_iter().zip(next));
        left.retain(|(old, new)| new.is_none_or(|new| new.path != old.path));
        if left.is_empty() {
            return Ok(());
        }
        index.add_vacated(left.iter().map(|(old, new)| {
            let now = new.unwrap_or(old);
            [&old.path, &now.id, &now.hash]
        }))?;
        let moves = left
            .iter()
            .filter_map(|(old, new)| Some([&*old.path, &(*new)?.path]));
        // Counts of use only reorder results, so they are no reason to fail a search.
        _ = usage::follow(folder, &Vec::from_iter(moves));
        Ok(())
    }
}

impl Index {
    pub fn traits_at(&self, path: &str) -> Result<Option<Traits>> {
        let sql = "SELECT created, updated, title, hash,
            (SELECT value FROM labels INDEXED BY labels_of WHERE memory = id AND kind = ?)
            FROM memories WHERE path = ?";
        let found = self.rows(sql, [Label::Identity.as_str(), path], |row| {
            let traits = Traits {
                path: path.into(),
                home: paths::before_archiving(path).unwrap_or(path).into(),
                created: row.get(0)?,
                updated: row.get(1)?,
                title: row.get(2)?,
                hash: row.get(3)?,
                ..Traits::default()
            };
            Ok(traits.with_id(row.get::<_, Option<String>>(4)?.as_deref()))
        });
        Ok(found?.pop())
    }

    /// The memory at `path`. Failing that, each one that used to be there.
    pub fn known_as(&self, path: &str) -> Result<Vec<IndexedMemory>> {
        if let Some(entry) = self.entry_at(path)? {
            return Ok(vec![entry]);
        }
        let mut found = self.labelled(Label::Origin, path)?;
        if let Some([id, hash]) = self.vacated(path)?.filter(|_| found.is_empty()) {
            found = self.labelled(Label::Identity, &id)?;
            if found.is_empty() {
                // A file that states no id is known by its words.
                found = self.facts_with_hash(&hash)?;
            }
        }
        // One fact may have been saved there, and archived, more than once.
        let mut texts = HashSet::new();
        found.retain(|entry| texts.insert(entry.hash.clone()));
        Ok(found)
    }

    /// Whether a chat may know `path` as another memory than the one with this id and content.
    pub fn was_anothers(&self, path: &str, own: &Traits) -> Result<bool> {
        let holders = self.labelled(Label::Origin, path)?;
        let is_other = |[id, hash]: [String; 2]| id != own.id && hash != own.hash;
        Ok(match holders.as_slice() {
            [] => self.vacated(path)?.is_some_and(is_other),
            holders => holders.iter().any(|entry| entry.path != own.path),
        })
    }

    /// The ids that several files state.
    pub fn repeated_ids(&self) -> Result<Vec<String>> {
        let repeated = "SELECT value FROM labels WHERE kind = ? GROUP BY value HAVING count(*) > 1";
        self.rows(repeated, [Label::Identity.as_str()], |row| row.get(0))
    }

    /// Each row is a path, with the id and the content of the memory that left it.
    pub(super) fn add_vacated<'a>(
        &self,
        rows: impl Iterator<Item = [&'a String; 3]>,
    ) -> Result<()> {
        let transaction = self.db.unchecked_transaction()?;
        for row in rows {
            transaction.execute("INSERT OR REPLACE INTO vacated VALUES (?, ?, ?)", row)?;
        }
        Ok(transaction.commit()?)
    }

    pub(super) fn all_vacated(&self) -> Result<Vec<[String; 3]>> {
        self.rows("SELECT path, memory_id, hash FROM vacated", [], |row| {
            Ok([row.get(0)?, row.get(1)?, row.get(2)?])
        })
    }

    pub(super) fn forget_vacated(&self, paths: &BTreeSet<String>) -> Result<()> {
        let transaction = self.db.unchecked_transaction()?;
        for path in paths {
            transaction.execute("DELETE FROM vacated WHERE path = ?", [path])?;
        }
        Ok(transaction.commit()?)
    }

    fn vacated(&self, path: &str) -> Result<Option<[String; 2]>> {
        let lookup = "SELECT memory_id, hash FROM vacated WHERE path = ?";
        let mut lookup = self.db.prepare_cached(lookup)?;
        let found = lookup.query_row([path], |row| Ok([row.get(0)?, row.get(1)?]));
        Ok(found.optional()?)
    }
}
