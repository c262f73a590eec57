//! What someone changed with an editor becomes a commit, so that it is a version to go back to.

use std::collections::HashSet;

use super::route::TOOL;
use crate::error::Result;
use crate::format::Memory;
use crate::git::{self, FileChange, Snapshot, Writer};
use crate::identity::{Traits, follow};
use crate::paths;
use crate::store::Store;

impl Store {
    /// Commits the memories that were written, changed or moved by hand, since only commits travel.
    pub fn commit_hand_edits(&self) -> Result<()> {
        let unreadable = self.refresh_index()?.skipped.into_iter();
        let unreadable: HashSet<_> = unreadable.map(|file| file.path).collect();
        let (writer, repository) = (self.writer()?, git::open(self.root())?);
        let mut committed = Snapshot::of(&repository, git::head_commit(&repository)?.as_ref())?;
        let (mut changes, mut missing, mut added) = (Vec::new(), Vec::new(), Vec::new());
        for path in git::uncommitted(self.root())? {
            if !paths::is_usable(&path) || unreadable.contains(&path) {
                continue;
            }
            let Some(file) = self.folder.load_if_valid(&path)? else {
                let was = committed.text(&path)?.map(|text| Memory::parse(&text));
                missing.extend(was.and_then(Result::ok).map(|one| Traits::of(&path, &one)));
                continue;
            };
            if committed.id(&path)?.is_none() {
                added.push(Traits::of(&path, &file.memory));
            }
            if !writer.is_committed(&path, &file.source)? {
                changes.push(as_it_is(&path, Some(file.source)));
            }
        }
        // A file that is merely missing may be an accident, so its removal is not committed.
        for (moved, _) in follow(&Vec::from_iter(&missing), &Vec::from_iter(&added)) {
            changes.push(as_it_is(&missing[moved].path, None));
        }
        self.commit_by_hand(&writer, &changes)?;
        self.repair(&writer).map(drop)
    }

    /// Commits the files that `changes` is about to replace, where no commit has them as they are.
    pub(in crate::ops) fn keep_hand_edits(
        &self,
        writer: &Writer,
        changes: &[FileChange],
    ) -> Result<()> {
        let replaced = Vec::from_iter(changes.iter().filter(|change| change.before.is_some()));
        if replaced.is_empty() {
            return Ok(());
        }
        let repository = git::open(self.root())?;
        let mut committed = Snapshot::of(&repository, git::head_commit(&repository)?.as_ref())?;
        let mut by_hand = Vec::new();
        for FileChange { path, before, .. } in replaced {
            if !committed.holds(path, before.as_deref())? {
                by_hand.push(as_it_is(path, before.clone()));
            }
        }
        self.commit_by_hand(writer, &by_hand)
    }

    fn commit_by_hand(&self, writer: &Writer, changes: &[FileChange]) -> Result<()> {
        if !changes.is_empty() {
            let by = [(TOOL, Some("hand"))];
            let message = git::message("edit", "keep changes made by hand", &by);
            writer.commit(changes, &message, self.now())?;
        }
        Ok(())
    }
}

fn as_it_is(path: &str, text: Option<String>) -> FileChange {
    FileChange {
        path: path.into(),
        before: text.clone(),
        after: text,
    }
}
