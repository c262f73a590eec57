//! Locks between processes. Each ends when its file is dropped or the process dies.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::{Error, Result, durable};

const PAUSE: Duration = Duration::from_millis(3);

/// Waits for as long as it takes.
pub fn wait(path: &Path) -> Result<File> {
    let file = durable::open_private(path)?;
    file.lock()
        .map_err(|error| Error::io("lock", path, &error))?;
    Ok(file)
}

/// `None` if another still holds it at `deadline`.
pub fn until(path: &Path, deadline: Instant) -> Result<Option<File>> {
    let file = durable::open_private(path)?;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(error)) => return Err(Error::io("lock", path, &error)),
            Err(TryLockError::WouldBlock) if Instant::now() >= deadline => return Ok(None),
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
        }
    }
}

pub fn if_free(path: &Path) -> Result<Option<File>> {
    until(path, Instant::now())
}
