//! Taking a change back.

use std::collections::HashSet;

use super::route::Message;
use crate::error::{Error, ErrorKind, Result};
use crate::format::Memory;
use crate::git::{self, FileChange, Snapshot};
use crate::projects::{View, is_record};
use crate::store::Store;
use crate::{disk, paths};

impl Store {
    /// Puts back the memories that a commit changed, unless any has changed again.
    pub fn undo(&self, commit: &str) -> Result<Option<String>> {
        let ((), undone) = self.change(|change| {
            let files = self.reversed(change.view()?, commit)?;
            let touched: HashSet<_> = files.iter().map(|file| &file.path).collect();
            let active = files.iter().filter(|file| !paths::is_archived(&file.path));
            // A file that is not a valid memory repeats nothing.
            let returning = active.filter_map(|file| Memory::parse(file.after.as_ref()?).ok());
            for memory in returning.filter(|memory| !memory.is_task()) {
                let holders = self.holding(change.index, &memory.article.hash())?;
                if let Some(other) = holders.iter().find(|file| !touched.contains(&file.path)) {
                    return Err(too_late(&format!("{} says the same now", other.path)));
                }
            }
            change.files.include(files);
            Ok(((), Message::new("undo", "an earlier change")))
        })?;
        Ok(undone)
    }

    /// What returns comes first, so that no moment is without a memory.
    fn reversed(&self, view: &View, commit: &str) -> Result<Vec<FileChange>> {
        let repository = git::open(self.root())?;
        let found = git::commit_named(&repository, commit)?.filter(|one| one.parent_count() == 1);
        let commit = found.ok_or_else(|| too_late("it is no longer in the history"))?;
        let parent = commit.parent(0)?;
        let mut then = Snapshot::of(&repository, Some(&parent))?;
        let mut since = Snapshot::of(&repository, Some(&commit))?;
        let [from, to] = [&parent, &commit].map(|one| one.id().to_string());
        let mut changes = Vec::new();
        let changed = git::changed_paths(&repository, &from, &to)?;
        // Undoing a project's first memory keeps the project's record.
        let is_about_projects =
            changed.iter().all(|path| is_record(path)) && self.caller.reach.is_person();
        for path in changed {
            if !paths::is_memory(&path) && !is_about_projects {
                continue;
            }
            view.check_change(&path)?;
            let bytes = disk::read_if_present(&paths::on_disk(self.root(), &path)?)?;
            let before = bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            if !since.holds(&path, before.as_deref())? {
                return Err(too_late(&format!("{path} has changed again")));
            }
            changes.push(FileChange {
                after: then.text(&path)?,
                before,
                path,
            });
        }
        changes.sort_by_key(|change| change.after.is_none());
        Ok(changes)
    }
}

fn too_late(why: &str) -> Error {
    Error::new(
        ErrorKind::Conflict,
        format!("That cannot be undone: {why}."),
    )
    .hint("Nothing was changed. Look among the memory's versions, or in the archive.")
}
