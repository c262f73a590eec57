//! The lock that a host takes around its own writes: a directory named `<file>.lock`, which counts
//! as abandoned once its time has not been refreshed for ten seconds.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use memhtml_base::{durable, paths};

use crate::computer::problem::{Problem, ProblemKind};

const ABANDONED_AFTER: Duration = Duration::from_secs(10);
const GIVE_UP_AFTER: Duration = Duration::from_secs(25);
const POLL: Duration = Duration::from_millis(5);

/// The fraction of a second that we stamp on our locks. The directory must stay empty for the host
/// to clear it, so this is the only way to know a killed run's lock without waiting it out.
const OUR_NANOS: u32 = 271_828_100;

pub(super) struct HostLock {
    folder: PathBuf,
    stamp: Option<SystemTime>,
}

impl HostLock {
    /// The caller holds our own lock, so a lock with our stamp has no living owner.
    pub fn take(file: &Path) -> Result<Self, Problem> {
        let folder = paths::with_suffix(file, ".lock");
        let started = Instant::now();
        loop {
            match fs::create_dir(&folder) {
                Ok(()) => break,
                // With no folder there is no file, and no host at work on it.
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    return Ok(Self {
                        folder,
                        stamp: None,
                    });
                }
                Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                    return Err(Problem::io("lock", file, &error));
                }
                Err(_) if started.elapsed() > GIVE_UP_AFTER => {
                    let hint = "Quit the tool that uses this file, then try again.";
                    return Err(Problem::with_file(
                        ProblemKind::Io,
                        file,
                        "stays locked by another program.",
                        hint,
                    ));
                }
                Err(_)
                    if modified(&folder).is_some_and(is_abandoned)
                        && fs::remove_dir(&folder).is_ok() => {}
                Err(_) => std::thread::sleep(POLL),
            }
        }
        let seconds = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default()
            .as_secs();
        _ = durable::open_folder(&folder)
            .and_then(|opened| opened.set_modified(UNIX_EPOCH + Duration::new(seconds, OUR_NANOS)));
        Ok(Self {
            stamp: modified(&folder),
            folder,
        })
    }

    pub fn covers(&self, file: &Path) -> bool {
        self.folder == paths::with_suffix(file, ".lock")
    }
}

impl Drop for HostLock {
    fn drop(&mut self) {
        // If we were slow, the host has taken the lock over and it is no longer ours to remove.
        if self.stamp.is_some() && modified(&self.folder) == self.stamp {
            _ = fs::remove_dir(&self.folder);
        }
    }
}

fn modified(folder: &Path) -> Option<SystemTime> {
    fs::symlink_metadata(folder)
        .and_then(|metadata| metadata.modified())
        .ok()
}

fn is_abandoned(time: SystemTime) -> bool {
    time.duration_since(UNIX_EPOCH)
        .is_ok_and(|since| since.subsec_nanos() == OUR_NANOS)
        || time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_killed_runs_lock_is_known_by_its_stamp() {
        let folder = tempfile::tempdir().unwrap();
        let lock = HostLock::take(&folder.path().join("config.json")).unwrap();
        assert!(modified(&lock.folder).is_some_and(is_abandoned));
    }
}
