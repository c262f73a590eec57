//! The memories that a new chat may be opened with.

use super::notes::opens_chats;
use super::{Index, IndexedMemory};
use crate::error::Result;
use crate::format::PINNED_WEIGHT;

const IN_WORKSPACES: &str = "workspace IN (SELECT value FROM json_each(?1))";
const IS_FACT: &str = "type NOT IN ('task', 'user_preference')";

#[derive(Debug, Clone, Copy)]
pub enum Opening {
    /// The pinned facts of no project.
    Pinned,
    ProjectFacts,
    Preferences,
    Tasks,
}

impl Index {
    /// For a chat in these workspaces, or with `is_outside` in no project: the first `limit`, and
    /// then any others at the paths `also`. Tasks come by urgency, and the rest by weight.
    pub fn opening(
        &self,
        opening: Opening,
        workspaces: &[String],
        is_outside: bool,
        limit: usize,
        also: &[String],
    ) -> Result<Vec<IndexedMemory>> {
        let applies = format!("({} OR {IN_WORKSPACES})", opens_chats(is_outside));
        let (condition, order) = match opening {
            Opening::Pinned => (
                format!(
                    "workspace IS NULL AND weight >= {PINNED_WEIGHT} AND {IS_FACT} AND ?1 NOTNULL"
                ),
                "weight DESC",
            ),
            Opening::ProjectFacts => (format!("{IN_WORKSPACES} AND {IS_FACT}"), "weight DESC"),
            Opening::Preferences => (
                format!("type = 'user_preference' AND {applies}"),
                "weight DESC, workspace IS NULL",
            ),
            Opening::Tasks => (
                format!("type = 'task' AND task_status != 'done' AND {applies}"),
                "workspace IS NULL, task_status != 'doing', task_status != 'todo', due IS NULL, due",
            ),
        };
        let all = format!("WHERE archived = 0 AND NOT only_when_asked AND {condition}");
        let [workspaces, paths] =
            [workspaces, also].map(|all| serde_json::Value::from(all).to_string());
        let first = format!("{all} ORDER BY {order}, updated DESC, id DESC LIMIT {limit}");
        let mut entries = self.entries(&first, [&workspaces])?;
        if entries.len() == limit && !also.is_empty() {
            let named = format!("{all} AND path IN (SELECT value FROM json_each(?2))");
            let mut more = self.entries(&named, [&workspaces, &paths])?;
            more.retain(|one| entries.iter().all(|known| known.id != one.id));
            entries.extend(more);
        }
        Ok(entries)
    }
}
