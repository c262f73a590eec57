//! The mark by which this computer tells one store from another at the same place.
//!
//! It lies in git's own folder, so a move keeps it, and no backup, clone or sync carries it.

use std::path::{Path, PathBuf};

use memhtml_base::digest::random_id;
use memhtml_base::durable;
use memhtml_base::paths::GitFolders;

use super::SYNC_LOCK;
use crate::disk;
use crate::error::Result;
use crate::folder::PRIVATE;
use crate::store::Store;

impl Store {
    /// `None` where there is no store, or one that has never been set up to sync.
    pub fn mark(root: &Path) -> Result<Option<String>> {
        let bytes = disk::read_if_present(&file(root))?.unwrap_or_default();
        let mark = String::from_utf8_lossy(&bytes).trim().to_owned();
        Ok(Some(mark).filter(|mark| !mark.is_empty()))
    }

    pub fn give_new_mark(&self) -> Result<String> {
        let (mark, file) = (random_id(16)?, file(self.root()));
        let scratch = self.folder.private_folder("")?;
        durable::put(&scratch, &file, format!("{mark}\n"), file.exists())?;
        durable::sync(&[file]).map(|()| mark)
    }

    /// An earlier release left no mark, but it did leave this lock.
    pub fn has_synced(root: &Path) -> bool {
        root.join(PRIVATE).join(SYNC_LOCK).exists()
    }
}

fn file(root: &Path) -> PathBuf {
    GitFolders::of(root).own.join("memhtml-store-mark")
}
