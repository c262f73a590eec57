//! A new memory is told of the older ones that it may replace, and notes the likely ones.

use super::additions::Ready;
use super::route::Change;
use crate::error::Result;
use crate::format::{HeadEdit, MAY_REPLACE, MemoryType};
use crate::index::IndexedMemory;
use crate::ops::find::rivals::{Rival, meet};
use crate::paths;
use crate::rivals::Relation;

impl Change<'_> {
    /// For the memory that this commit creates at `path`. `close` are the paths of those near it in meaning.
    pub(super) fn note_rivals(
        &mut self,
        ready: &Ready,
        path: &str,
        close: &[String],
    ) -> Result<Vec<Rival>> {
        if ready.memory.is_task() || paths::is_archived(path) {
            return Ok(Vec::new());
        }
        let (wall, is_person) = (
            self.view()?.asked("", None)?,
            self.store.caller.reach.is_person(),
        );
        let admits = |old: &IndexedMemory| {
            meet(
                &self.filing.catalog,
                old.workspace.as_deref(),
                paths::workspace(path),
            ) && (is_person || !old.is_only_when_asked)
                && !self.gone.contains(&old.path)
        };
        let rivals = self
            .store
            .rivals_of(self.index, &ready.memory, close, &wall, &admits)?;
        // An event outdates nothing, and a fact with an end only interrupts another.
        let metas = &ready.memory.metas;
        if metas.memory_type != MemoryType::Episodic && metas.valid_until.is_none() {
            let source = self.files.created(path)?;
            let mut head = HeadEdit::new(source);
            for rival in rivals
                .iter()
                .filter(|rival| rival.relation == Relation::Likely)
            {
                head.note(MAY_REPLACE, &rival.memory_id);
            }
            *source = head.into_text();
        }
        Ok(rivals)
    }
}
