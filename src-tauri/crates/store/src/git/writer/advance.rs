//! Moving the branch on to a commit that was made elsewhere, under the same journal as a write.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use git2::{FileMode, Oid};

use super::{FileChange, Writer, blob_at};
use crate::error::{At, Error, ErrorKind, Result};
use crate::git::branch::{branch, head_commit};
use crate::git::{durable, staging};
use crate::{disk, paths};

/// Each path's new blob and mode; `None` removes it.
type Edits = BTreeMap<String, Option<(Oid, i32)>>;
/// A journal holds only text. Any other file is put in place after it, which can be repeated.
type Binaries<'e> = Vec<(&'e str, Option<Vec<u8>>)>;

impl Writer<'_> {
    /// `edits` and then `withheld` turn the tree of `from`, which is `HEAD`, into that of `to`.
    /// Only git's index learns of the second.
    pub fn advance(&self, from: Oid, to: Oid, edits: &Edits, withheld: &Edits) -> Result<()> {
        let (changes, binaries) = self.work_tree_changes(edits)?;
        self.journalled(&changes, || {
            let branch = branch(&self.repository)?;
            let base = self.repository.find_commit(from)?.tree()?;
            let mut index = self.copy_git_index(Some(&base))?;
            for FileChange {
                path,
                before,
                after,
            } in &changes
            {
                if !self.swap(path, before.as_deref(), after.as_deref())? {
                    return Err(edited_here(path));
                }
            }
            for (path, bytes) in &binaries {
                let file = paths::on_disk(&self.folder.root, path)?;
                match bytes {
                    Some(bytes) => self.put_lasting(&file, bytes)?,
                    None => disk::remove_if_present(&file)?,
                }
            }
            let mut files = vec![self.index_copy()];
            for (path, new) in edits {
                let staged = index.get_path(Path::new(path), 0).map(|entry| entry.id);
                if staged.is_some()
                    && staged != blob_at(Some(&base), path)
                    && staged != new.map(|new| new.0)
                {
                    return Err(edited_here(path));
                }
                index.remove_path(Path::new(path))?;
                files.push(self.folder.root.join(path));
            }
            for (path, (id, _)) in edits.iter().filter_map(|(path, new)| Some((path, (*new)?))) {
                let file = self.folder.root.join(path);
                let is_program =
                    edits[path].is_some_and(|new| new.1 == i32::from(FileMode::BlobExecutable));
                let mode = if is_program {
                    FileMode::BlobExecutable
                } else {
                    FileMode::Blob
                };
                index.add(&staging::entry(path, id, mode, &file.metadata().at(&file)?))?;
            }
            for (path, new) in withheld {
                // This system's git may refuse the name. The commits hold the file all the same.
                _ = match new {
                    Some(file) => index.add(&staging::absent_entry(path, *file)),
                    None => index.remove_path(Path::new(path)),
                };
            }
            index.write()?;
            durable::sync(&files)?;
            self.publish_git_index()?;
            self.repository.reference_matching(
                &branch,
                to,
                true,
                from,
                "memhtml(sync): take another computer's changes",
            )?;
            // The commit is visible from here on, so a failed flush cannot be reported as a failed sync.
            _ = durable::sync(&[self.repository.commondir().join(branch)]);
            Ok(to)
        })?;
        for path in edits
            .iter()
            .filter(|(_, new)| new.is_none())
            .map(|(path, _)| path)
        {
            // It fails at the first folder that holds anything.
            _ = path
                .rmatch_indices('/')
                .try_for_each(|(end, _)| fs::remove_dir(self.folder.root.join(&path[..end])));
        }
        Ok(())
    }

    /// Refuses if a file that must change holds anything that is not committed.
    fn work_tree_changes<'e>(&self, edits: &'e Edits) -> Result<(Vec<FileChange>, Binaries<'e>)> {
        let base = head_commit(&self.repository)?
            .map(|commit| commit.tree())
            .transpose()?;
        let bytes = |id: Option<Oid>| {
            id.map(|id| {
                self.repository
                    .find_blob(id)
                    .map(|blob| blob.content().to_vec())
            })
            .transpose()
        };
        let (mut changes, mut binaries, mut freed) = (Vec::new(), Vec::new(), HashSet::new());
        // Removals come first, since a new name may differ from an old one only in letter case.
        let (removed, written): (Vec<_>, Vec<_>) = edits.iter().partition(|(_, new)| new.is_none());
        let ignores_case = self.folder.ignores_case();
        for (path, new) in removed.into_iter().chain(written) {
            let found = disk::read_if_present(&paths::on_disk(&self.folder.root, path)?)?;
            let found = found.filter(|_| !freed.contains(&path.to_lowercase()));
            freed.extend((ignores_case && new.is_none()).then(|| path.to_lowercase()));
            let (old, new) = (
                bytes(blob_at(base.as_ref(), path))?,
                bytes(new.map(|new| new.0))?,
            );
            if found == new {
                continue;
            }
            let text =
                |bytes: &Option<Vec<u8>>| bytes.clone().map(String::from_utf8).transpose().ok();
            let before = text(&found);
            let is_checked_out = |text: &String| self.is_committed(path, text);
            if found.is_some()
                && found != old
                && !before
                    .iter()
                    .flatten()
                    .next()
                    .map_or(Ok(false), is_checked_out)?
            {
                return Err(edited_here(path));
            }
            match before.zip(text(&new)) {
                Some((before, after)) => changes.push(FileChange {
                    path: path.clone(),
                    before,
                    after,
                }),
                None => binaries.push((path.as_str(), new)),
            }
        }
        Ok((changes, binaries))
    }
}

fn edited_here(path: &str) -> Error {
    let message =
        format!("Another computer changed {path}, which has edits here that are not committed.");
    Error::new(ErrorKind::Conflict, message)
        .hint("Move that file out of the memory folder, or commit it with git.")
}
