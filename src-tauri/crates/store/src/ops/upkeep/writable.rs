//! Whether the store takes a write, and mending it when it does not.

use std::path::Path;

use crate::error::Result;
use crate::git::{self, JOURNAL, Obstruction, Remedy};
use crate::index::Index;
use crate::store::Store;

impl Store {
    /// Proves that a write would be taken, and leaves no commit, object or file.
    pub fn check_writable(root: &Path) -> Result<(), Obstruction> {
        let store = Self::open(root)?;
        git::check(root, &store.folder.private(JOURNAL))?;
        Ok(Index::check(&store.folder)?)
    }

    /// Applies each remedy that `check_writable` offers, and returns them. What has none is the error.
    pub fn mend(root: &Path) -> Result<Vec<Remedy>> {
        let store = Self::open(root)?;
        let _lock = store.folder.lock(git::WRITE_LOCK, None)?;
        let mut applied = Vec::new();
        while let Err(Obstruction { error, remedy }) = Self::check_writable(root) {
            let remedy = remedy
                .filter(|remedy| !applied.contains(remedy))
                .ok_or(error)?;
            git::mend(root, &remedy)?;
            applied.push(remedy);
        }
        Ok(applied)
    }
}
