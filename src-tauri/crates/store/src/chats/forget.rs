//! Taking a purged memory out of session history.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use rusqlite::OptionalExtension;

use super::{Chats, FILE, turns};
use crate::disk;
use crate::error::Result;

pub struct SavedTurn {
    pub row: i64,
    pub session_id: String,
    pub at: i64,
    pub prompt: String,
    pub answer: String,
}

impl Chats<'_> {
    /// The oldest first.
    pub fn saved_turns(&self) -> Result<Vec<SavedTurn>> {
        self.read_history(|db| {
            let mut all = db.prepare(
                "SELECT turns.id, session_id, at, prompt, answer
                 FROM turns JOIN sessions ON sessions.id = session ORDER BY at, turns.id",
            )?;
            let rows = all.query_map([], |row| {
                Ok(SavedTurn {
                    row: row.get(0)?,
                    session_id: row.get(1)?,
                    at: row.get(2)?,
                    prompt: row.get(3)?,
                    answer: row.get(4)?,
                })
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }

    /// The ids of the chats that were held in a folder which `is_wanted` accepts.
    pub fn held_in(&self, is_wanted: &dyn Fn(&Path) -> bool) -> Result<BTreeSet<String>> {
        self.read_history(|db| {
            let mut all = db.prepare("SELECT cwd, session_id FROM sessions WHERE cwd NOTNULL")?;
            let (mut judged, mut ids) = (HashMap::<String, bool>::new(), BTreeSet::new());
            for row in all.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))? {
                let (cwd, id) = row?;
                if *judged
                    .entry(cwd)
                    .or_insert_with_key(|cwd| is_wanted(cwd.as_ref()))
                {
                    ids.insert(id);
                }
            }
            Ok(ids)
        })
    }

    /// Removes the links to `paths`, the turns in `rows`, and whatever `is_quoted` accepts. A chat
    /// that loses a turn also loses a title that `is_named` accepts.
    pub fn forget(
        &self,
        paths: &BTreeSet<String>,
        rows: &[i64],
        is_quoted: &dyn Fn(&str) -> bool,
        is_named: &dyn Fn(&str) -> bool,
    ) -> Result<()> {
        let mut rows = BTreeSet::from_iter(rows.iter().copied());
        // A turn may have been saved since the plan was made.
        let all = self.saved_turns()?.into_iter();
        let quoting = all.filter(|turn| is_quoted(&format!("{} {}", turn.prompt, turn.answer)));
        rows.extend(quoting.map(|turn| turn.row));
        self.read_history(|db| {
            for path in paths {
                db.execute("DELETE FROM links WHERE path = ?", [path])?;
            }
            let mut touched = BTreeSet::new();
            for &row in &rows {
                let session = "SELECT session FROM turns WHERE id = ?";
                let session = db.query_row(session, [row], |row| row.get::<_, i64>(0));
                touched.extend(session.optional()?);
                turns::remove(db, "id = ?", row)?;
            }
            let mut titles =
                db.prepare("SELECT id, ai_title FROM sessions WHERE ai_title IS NOT NULL")?;
            let titles = titles.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
            for (id, title) in titles.collect::<Result<Vec<(i64, String)>, _>>()? {
                if is_quoted(&title) || touched.contains(&id) && is_named(&title) {
                    db.execute("UPDATE sessions SET ai_title = NULL WHERE id = ?", [id])?;
                    db.execute("DELETE FROM words WHERE rowid = ?", [-id])?;
                }
            }
            // The word index's own tree may still hold the start of a deleted word.
            Ok(db.execute_batch("INSERT INTO words (words) VALUES ('rebuild')")?)
        })?;
        disk::remove_if_present(&self.folder.private(&format!("{FILE}.damaged")))
    }
}
