//! Finding the files whose rows are out of date, without reading them.

use std::collections::{HashMap, HashSet};
use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::Path;
use std::time::{Instant, UNIX_EPOCH};

use memhtml_base::paths::GitFolders;

use super::Index;
use crate::error::At;
use crate::time::is_past;
use crate::{Result, paths};

pub struct Stale {
    pub path: String,
    /// Its folder does not list it, though it may still open under a name that differs in letter case.
    pub is_gone: bool,
}

/// Changes whenever the file does.
pub fn stamp(file: &Metadata) -> i64 {
    let modified = file
        .modified()
        .ok()
        .and_then(|at| at.duration_since(UNIX_EPOCH).ok());
    let modified = modified.unwrap_or_default().as_nanos() as i64;
    // Some editors and sync tools put the old time back, which the status time still shows.
    #[cfg(unix)]
    let modified = {
        use std::os::unix::fs::MetadataExt;
        modified ^ (file.ctime() << 30 | file.ctime_nsec()).rotate_left(17)
    };
    modified
        .wrapping_mul(31)
        .wrapping_add(file.len().cast_signed())
}

/// Git rewrites its index whenever it changes the work tree, also when `HEAD` stays, as for a stash.
pub fn git_index_stamp(root: &Path) -> Option<i64> {
    let file = GitFolders::of(root).own.join("index");
    file.metadata().ok().as_ref().map(stamp)
}

/// Those of `candidates` that differ from the index.
pub fn among(
    index: &Index,
    root: &Path,
    candidates: Vec<String>,
    until: Option<Instant>,
) -> Result<Option<Vec<Stale>>> {
    // Only a listing tells which of two spellings is left after a rename.
    let mut lower = HashSet::new();
    if !candidates
        .iter()
        .all(|path| lower.insert(path.to_lowercase()))
    {
        return everywhere(index, root, until);
    }
    let mut stale = Vec::new();
    for path in candidates.into_iter().filter(|path| paths::is_memory(path)) {
        if is_past(until) {
            return Ok(None);
        }
        let known: Option<i64> = index
            .rows("SELECT stamp FROM files WHERE path = ?", [&path], |row| {
                row.get(0)
            })?
            .pop();
        if known != root.join(&path).symlink_metadata().ok().as_ref().map(stamp) {
            stale.push(Stale {
                path,
                is_gone: false,
            });
        }
    }
    Ok(Some(stale))
}

/// Every path that differs from the index, or `None` if time ran out.
pub fn everywhere(
    index: &Index,
    root: &Path,
    until: Option<Instant>,
) -> Result<Option<Vec<Stale>>> {
    let known = index.rows("SELECT path, stamp FROM files", [], |row| {
        Ok((row.get(0)?, row.get(1)?))
    })?;
    let mut known: HashMap<String, i64> = known.into_iter().collect();
    let mut stale = Vec::new();
    let tops = paths::TOP_FOLDERS
        .into_iter()
        .filter(|top| !root.join(top).is_symlink());
    let mut folders: Vec<String> = tops.map(String::from).collect();
    while let Some(folder) = folders.pop() {
        let full = root.join(&folder);
        let entries = match fs::read_dir(&full) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                continue;
            }
            // It is reported like a file.
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                if known.remove(&folder) != full.symlink_metadata().ok().as_ref().map(stamp) {
                    stale.push(Stale {
                        path: folder,
                        is_gone: false,
                    });
                }
                continue;
            }
            other => other.at(&full)?,
        };
        for entry in entries.flatten() {
            if is_past(until) {
                return Ok(None);
            }
            let (Ok(name), Ok(file)) = (entry.file_name().into_string(), entry.metadata()) else {
                continue;
            };
            let path = format!("{folder}/{name}");
            if file.is_dir() {
                folders.push(path);
            } else if paths::is_memory(&path) && known.remove(&path) != Some(stamp(&file)) {
                stale.push(Stale {
                    path,
                    is_gone: false,
                });
            }
        }
    }
    stale.extend(known.into_keys().map(|path| Stale {
        path,
        is_gone: true,
    }));
    Ok(Some(stale))
}
