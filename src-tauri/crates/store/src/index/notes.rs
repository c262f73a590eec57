//! Finding memories by their `memory-` metas.

use std::collections::HashSet;

use super::{Id, Index, Label};
use crate::error::Result;
use crate::format::{OVERRIDES, SPREAD, Spread};

/// An active memory that has some meta, and the start of its value.
#[derive(Debug, Clone)]
pub struct Noted {
    pub path: String,
    pub workspace: Option<String>,
    pub value: String,
}

impl Index {
    /// The newest first.
    pub fn noted(&self, name: &str) -> Result<Vec<Noted>> {
        let noted = "SELECT path, workspace, substr(value, length(?2) + 1) FROM labels
            JOIN memories ON id = memory
            WHERE kind = ?1 AND value BETWEEN ?2 AND ?2 || char(1114111) AND NOT archived
            ORDER BY created DESC, id DESC";
        self.rows(noted, [Label::Note.as_str(), &format!("{name}=")], |row| {
            Ok(Noted {
                path: row.get(0)?,
                workspace: row.get(1)?,
                value: row.get(2)?,
            })
        })
    }

    /// The memories of no project whose place another has taken in the chats of these workspaces,
    /// or with `is_outside` in the chats of no project.
    pub fn overridden(&self, workspaces: &[String], is_outside: bool) -> Result<HashSet<Id>> {
        let note = format!("{OVERRIDES}=yes");
        // Most stores have none, and a hook would spend longer preparing the join than on this.
        if self.labelled(Label::Note, &note)?.is_empty() {
            return Ok(HashSet::new());
        }
        let overridden = "SELECT old.id FROM labels
            CROSS JOIN memories own ON own.id = labels.memory
            CROSS JOIN links ON links.source = own.id AND links.rel = 'contradicts'
            CROSS JOIN memories old ON old.path = links.target
            WHERE kind = ?1 AND value = ?2 AND NOT own.archived AND old.workspace IS NULL
            AND iif(own.workspace IS NULL, ?4, own.workspace IN (SELECT value FROM json_each(?3)))";
        let workspaces = serde_json::Value::from(workspaces).to_string();
        let values = (Label::Note.as_str(), note, workspaces, is_outside);
        let ids = self.rows(overridden, values, |row| row.get(0).map(Id))?;
        Ok(ids.into_iter().collect())
    }
}

/// The SQL condition for a memory of no project that opens a chat in one, or with `is_outside` in none.
pub(super) fn opens_chats(is_outside: bool) -> String {
    let [proposed, here] = [Spread::Proposed, Spread::Here].map(Spread::as_str);
    format!(
        "(workspace IS NULL AND ({is_outside} OR NOT EXISTS (SELECT 1 FROM labels WHERE kind = '{}'
        AND value IN ('{SPREAD}={proposed}', '{SPREAD}={here}') AND memory = memories.id)))",
        Label::Note.as_str()
    )
}
