//! Keeping the repository small.

use std::fs::File;
use std::time::{Duration, Instant};

use crate::ops::sync::SYNC_LOCK;
use crate::{Error, ErrorKind, Result, Store, git};

const PATIENCE: Duration = Duration::from_secs(120);
/// Writes that arrive during a run start no other, so it looks again.
const ROUNDS: usize = 10;

impl Store {
    /// Cheap enough to ask after every write.
    pub fn needs_packing(&self) -> bool {
        git::needs_packing(&self.folder)
    }

    /// Packs the loose objects, and says how many there were. It may take seconds, in which
    /// others read and write as usual.
    pub fn pack_repository(&self) -> Result<usize> {
        self.tidy()?;
        let mut packed = 0;
        for _ in 0..ROUNDS {
            packed += git::pack(&self.folder)?;
            if !self.needs_packing() {
                break;
            }
        }
        Ok(packed)
    }

    /// Keeps syncing and packing out. The write lock is taken after these.
    pub(crate) fn pause_background(&self) -> Result<Vec<File>> {
        Ok(vec![
            self.wait_for(SYNC_LOCK)?,
            self.wait_for(git::PACK_LOCK)?,
        ])
    }

    pub(crate) fn wait_for(&self, lock: &str) -> Result<File> {
        let taken = self.folder.lock(lock, Some(Instant::now() + PATIENCE))?;
        taken.ok_or_else(|| {
            let message = "Another memhtml has been busy with the store for two minutes.";
            Error::new(ErrorKind::Busy, message).hint("Try again when it has finished.")
        })
    }
}
