//! The questions that lists, links, duplicates and a new chat ask of the index.

use std::collections::{BTreeMap, HashMap};

use rusqlite::Row;

use super::{Id, Index, IndexedMemory, Label};
use crate::error::Result;

impl Index {
    pub fn count_active(&self) -> Result<u64> {
        self.number("SELECT count(*) FROM memories WHERE NOT archived")
    }

    /// How many active or archived memories each workspace has.
    pub fn count_by_workspace(&self, archived: bool) -> Result<BTreeMap<String, u32>> {
        let counts = "SELECT workspace, count(*) FROM memories WHERE archived = ? AND workspace IS NOT NULL GROUP BY workspace";
        Ok(self.rows(counts, [archived], pair)?.into_iter().collect())
    }

    pub fn count_archived(&self) -> Result<u64> {
        self.number("SELECT count(*) FROM memories WHERE archived")
    }

    pub fn count_links(&self) -> Result<u64> {
        self.number("SELECT count(*) FROM links")
    }

    pub fn active_by_type(&self) -> Result<BTreeMap<String, u32>> {
        let counts = "SELECT type, count(*) FROM memories WHERE NOT archived GROUP BY type";
        Ok(self.rows(counts, [], pair)?.into_iter().collect())
    }

    /// Active memories, newest first.
    pub fn recent(&self, offset: usize, limit: usize) -> Result<Vec<IndexedMemory>> {
        let window = [limit, offset].map(|number| i64::try_from(number).unwrap_or(i64::MAX));
        self.entries(
            "WHERE NOT archived ORDER BY updated DESC, id DESC LIMIT ? OFFSET ?",
            window,
        )
    }

    /// The active facts with this content, oldest first.
    pub fn facts_with_hash(&self, hash: &str) -> Result<Vec<IndexedMemory>> {
        let clause = "WHERE hash = ? AND NOT archived AND type != 'task' ORDER BY created, length(path), path";
        self.entries(clause, [hash])
    }

    /// Whether any active memory repeats another project's, under a closing line of its own.
    pub fn has_set_apart(&self) -> Result<bool> {
        let any = "SELECT 1 FROM labels WHERE kind = ? LIMIT 1";
        Ok(!self
            .rows(any, [super::Label::SetApart.as_str()], |_| Ok(()))?
            .is_empty())
    }

    pub fn active_paths(&self) -> Result<Vec<String>> {
        self.rows("SELECT path FROM memories WHERE NOT archived", [], |row| {
            row.get(0)
        })
    }

    /// Each memory's content hash and path, archived ones too.
    pub fn contents(&self) -> Result<Vec<(String, String)>> {
        self.rows("SELECT hash, path FROM memories", [], pair)
    }

    pub fn labels_of(&self, id: Id, kind: Label) -> Result<Vec<String>> {
        let labels = "SELECT value FROM labels INDEXED BY labels_of WHERE memory = ? AND kind = ?";
        self.rows(labels, (id.0, kind.as_str()), |row| row.get(0))
    }

    pub fn count_labels_starting(&self, kind: Label, start: &str) -> Result<usize> {
        let count = "SELECT count(*) FROM labels WHERE kind = ?1 AND value BETWEEN ?2 AND ?2 || char(1114111)";
        let counts: Vec<u32> = self.rows(count, [kind.as_str(), start], |row| row.get(0))?;
        Ok(counts.first().map_or(0, |count| *count as usize))
    }

    pub fn holds_credential(&self, id: Id) -> Result<bool> {
        let any = "SELECT 1 FROM labels WHERE kind = ? AND value = '' AND memory = ?";
        let values = (super::Label::Credential.as_str(), id.0);
        Ok(self.db.prepare_cached(any)?.exists(values)?)
    }

    /// The content hashes that several active facts share.
    pub fn repeated_hashes(&self) -> Result<Vec<String>> {
        let repeated = "SELECT hash FROM memories INDEXED BY by_hash WHERE NOT archived AND type != 'task' GROUP BY hash HAVING count(*) > 1";
        self.rows(repeated, [], |row| row.get(0))
    }

    /// The pairs of active memories that each say that the other is wrong.
    pub fn contradictions(&self) -> Result<Vec<(String, String)>> {
        let pairs = "SELECT DISTINCT one.path, other.path FROM links there
            JOIN memories one ON one.id = there.source JOIN memories other ON other.path = there.target
            JOIN links back ON back.source = other.id AND back.target = one.path AND back.rel = there.rel
            WHERE there.rel = 'contradicts' AND one.path < other.path AND NOT one.archived AND NOT other.archived
            ORDER BY 1, 2";
        self.rows(pairs, [], pair)
    }

    /// The paths of the open tasks that block this one.
    pub fn blockers(&self, path: &str) -> Result<Vec<String>> {
        let blockers = "SELECT path FROM links JOIN memories ON id = source
            WHERE target = ? AND rel = 'blocks' AND NOT archived ORDER BY path";
        self.rows(blockers, [path], |row| row.get(0))
    }

    /// Each link's rel and the path that it names.
    pub fn links_from(&self, id: Id) -> Result<Vec<(String, String)>> {
        self.rows(
            "SELECT rel, target FROM links WHERE source = ?",
            [id.0],
            pair,
        )
    }

    /// Each link's rel and the path of the memory that holds it.
    pub fn links_to(&self, path: &str) -> Result<Vec<(String, String)>> {
        self.rows(
            "SELECT rel, path FROM links JOIN memories ON id = source WHERE target = ?",
            [path],
            pair,
        )
    }

    /// The two ends of each link with this rel.
    pub fn linked_by(&self, rel: &str) -> Result<Vec<(String, String)>> {
        let ends = "SELECT path, target FROM links JOIN memories ON id = source WHERE rel = ?";
        self.rows(ends, [rel], pair)
    }

    /// For each valid memory, a number that changes whenever its file does.
    pub fn stamps(&self) -> Result<HashMap<String, i64>> {
        let valid = "SELECT path, stamp FROM files WHERE problem IS NULL";
        Ok(self.rows(valid, [], pair)?.into_iter().collect())
    }

    pub fn workspaces_with_preferences(&self) -> Result<Vec<String>> {
        let holding = "SELECT DISTINCT workspace FROM memories
            WHERE type = 'user_preference' AND archived = 0 AND workspace IS NOT NULL";
        self.rows(holding, [], |row| row.get(0))
    }

    /// Each memory's path and id.
    pub fn memory_ids(&self) -> Result<Vec<(String, String)>> {
        self.rows("SELECT path, memory_id FROM memories", [], pair)
    }

    /// Of the active memories. An imported one has the date of its note.
    pub fn count_saved_since(&self, at: &str) -> Result<u64> {
        let count = "SELECT count(*) FROM memories WHERE NOT archived AND created >= ?";
        let counts: Vec<u32> = self.rows(count, [at], |row| row.get(0))?;
        Ok(counts.first().map_or(0, |count| u64::from(*count)))
    }
}

fn pair<T: rusqlite::types::FromSql>(row: &Row) -> rusqlite::Result<(String, T)> {
    Ok((row.get(0)?, row.get(1)?))
}
