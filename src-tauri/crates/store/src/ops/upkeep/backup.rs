//! Moving, backing up, restoring and exporting the whole store.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::error::{At, Error, ErrorKind, Result};
use crate::git::WRITE_LOCK;
use crate::index::Index;
use crate::portable::{Staged, backup, markdown, relocate, restore};
use crate::projects::Catalog;
use crate::{Store, disk, paths};

/// One path on each line, as a JSON string.
const COPIES: &str = "copies.jsonl";

/// A backup, an export or a restored store.
#[derive(Debug, Clone)]
pub struct Copied {
    /// How many active memories it holds.
    pub memories: u64,
    /// Files of the store that it does not hold.
    pub left_out: Vec<PathBuf>,
}

impl Store {
    /// Refuses what `move_to` would refuse, and writes nothing.
    pub fn check_move(&self, to: &Path) -> Result<()> {
        relocate::check(&self.real_root()?, to)
    }

    /// `to` is a new or empty folder, with no link on the way to it. If some files could not be
    /// removed from another disk, the answer is the folder that still holds them.
    pub fn move_to(self, to: &Path) -> Result<Option<PathBuf>> {
        self.tidy()?;
        let mut locks = self.pause_background()?;
        locks.push(self.wait_for(WRITE_LOCK)?);
        relocate::relocate(&self.real_root()?, to, locks)
    }

    /// Writes the memories and their history to a new file.
    pub fn back_up(&self, file: &Path) -> Result<Copied> {
        self.check_outside(file)?;
        if file.symlink_metadata().is_ok() {
            return Err(backup::taken(file));
        }
        let memories = self.with_index(Index::count_active)?;
        let _lock = self.before_copying_to(file)?;
        Ok(Copied {
            memories,
            left_out: backup::write(self.root(), file)?,
        })
    }

    /// Makes a store in a new or empty folder.
    pub fn restore_backup(file: &Path, root: &Path) -> Result<Copied> {
        let staged = restore::unpack(file, root)?;
        let store = Self::at(&staged.path);
        store.note_copy(file)?;
        let memories = store.with_index(Index::count_active)?;
        staged.publish()?;
        Ok(Copied {
            memories,
            left_out: Vec::new(),
        })
    }

    /// Writes each active memory as a note, in a new or empty folder.
    pub fn export_markdown(&self, folder: &Path) -> Result<Copied> {
        self.check_outside(folder)?;
        let staged = Staged::beside(folder)?;
        let skipped = self.unreadable_files()?.into_iter();
        let _lock = self.before_copying_to(folder)?;
        let mut copied = Copied {
            memories: 0,
            left_out: skipped.map(|file| file.path.into()).collect(),
        };
        let catalog = Catalog::load(&self.folder)?;
        for path in self.with_index(Index::active_paths)? {
            let memory = self.folder.load(&path)?.memory;
            let project = paths::workspace(&path).map(|workspace| catalog.main(workspace));
            let file = staged.path.join(&path).with_extension("md");
            let parent = file.parent().unwrap_or(&file);
            fs::create_dir_all(parent).at(parent)?;
            fs::write(&file, markdown::note(&memory, project)).at(&file)?;
            copied.memories += 1;
        }
        staged.publish()?;
        Ok(copied)
    }

    /// Where backups and exports went, which deleting a memory for good does not reach. One that is
    /// no longer there is listed too: its disk may be unplugged.
    pub(crate) fn copies(&self) -> Result<Vec<PathBuf>> {
        let bytes = disk::read_if_present(&self.folder.private(COPIES))?.unwrap_or_default();
        let lines = bytes.split(|byte| *byte == b'\n');
        let paths = lines.filter_map(|line| serde_json::from_slice::<PathBuf>(line).ok());
        Ok(paths.collect())
    }

    fn note_copy(&self, path: &Path) -> Result<()> {
        if self.copies()?.iter().any(|known| known == path) {
            return Ok(());
        }
        let line = format!("\n{}", serde_json::json!(path.to_string_lossy()));
        let list = self.folder.private_folder("")?.join(COPIES);
        let file = File::options().create(true).append(true).open(&list);
        file.and_then(|mut file| std::io::Write::write_all(&mut file, line.as_bytes()))
            .at(&list)
    }

    /// Keeps writers out. A store that takes no lock or note, being read-only or full, needs its
    /// backup most of all.
    fn before_copying_to(&self, path: &Path) -> Result<Option<File>> {
        let is_unwritable =
            |error: &Error| matches!(error.kind(), ErrorKind::Storage | ErrorKind::DiskFull);
        let lock = match self.wait_for(WRITE_LOCK) {
            Err(error) if is_unwritable(&error) => return Ok(None),
            other => other?,
        };
        match self.note_copy(path) {
            Err(error) if !is_unwritable(&error) => Err(error),
            _ => Ok(Some(lock)),
        }
    }

    fn check_outside(&self, path: &Path) -> Result<()> {
        if !path.starts_with(self.real_root()?) {
            return Ok(());
        }
        let message = format!("{} is inside the memory folder.", path.display());
        Err(Error::new(ErrorKind::Conflict, message).hint("Choose a place outside it."))
    }

    fn real_root(&self) -> Result<PathBuf> {
        dunce::canonicalize(self.root()).at(self.root())
    }
}
