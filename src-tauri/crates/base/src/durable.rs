//! Writes that survive a crash: a synced sibling, a rename, then a synced folder. `scratch` has
//! the form for a git work tree, where a sibling would show and many files are synced at once.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Error, Result, busy};

/// Who may read a file that did not exist before. An existing file keeps what it had.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Access {
    Private,
    Ordinary,
    Program,
    /// As a file had before it was deleted.
    Exactly {
        mode: u32,
        owner: u32,
        group: u32,
    },
}

/// New bytes waiting beside their target. Dropped without `publish`, they are removed.
pub struct Staged<'a> {
    target: &'a Path,
    sibling: PathBuf,
}

impl<'a> Staged<'a> {
    pub fn write(target: &'a Path, bytes: &[u8], access: Access) -> Result<Self> {
        let staged = Self {
            target,
            sibling: sibling(target),
        };
        staged
            .fill(bytes, access)
            .map_err(|error| Error::io("write", target, &error))?;
        Ok(staged)
    }

    fn fill(&self, bytes: &[u8], access: Access) -> io::Result<()> {
        // Whatever has this name is a killed run's leftover, or a planted link not to write through.
        if self.sibling.symlink_metadata().is_ok() {
            fs::remove_file(&self.sibling)?;
        }
        let existing = File::open(self.target).ok();
        let mut options = OpenOptions::new();
        platform::start_as(
            &mut options,
            if existing.is_some() {
                Access::Private
            } else {
                access
            },
        );
        let mut file = options.write(true).create_new(true).open(&self.sibling)?;
        file.write_all(bytes)?;
        match existing {
            Some(existing) => platform::copy_attributes(&existing, &file)?,
            None => platform::finish_new(&file, self.target, access)?,
        }
        platform::sync(&file)
    }

    pub fn publish(self) -> Result<()> {
        rename(&self.sibling, self.target)
    }

    /// Publishes only straight after `check` has passed.
    pub fn publish_if<E: From<Error>>(self, check: impl Fn() -> Result<(), E>) -> Result<(), E> {
        rename_if(&self.sibling, self.target, check)
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        discard_staged(self.target);
    }
}

/// The name is fixed, so that recovery can find what a killed run left. Our lock keeps it ours.
pub fn sibling(target: &Path) -> PathBuf {
    let mut name = std::ffi::OsString::from(".");
    name.push(target.file_name().unwrap_or_default());
    name.push(".memhtml-tmp");
    target.with_file_name(name)
}

pub fn discard_staged(target: &Path) {
    let sibling = sibling(target);
    if sibling.symlink_metadata().is_ok() {
        _ = fs::remove_file(sibling);
    }
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    rename_if(from, to, || Ok(()))
}

fn rename_if<E: From<Error>>(
    from: &Path,
    to: &Path,
    check: impl Fn() -> Result<(), E>,
) -> Result<(), E> {
    busy::change("write", to, check, || {
        fs::rename(from, to).and_then(|()| sync_parent(to))
    })
}

pub fn remove(path: &Path) -> Result<()> {
    remove_if(path, || Ok(()))
}

/// Removes only straight after `check` has passed.
pub fn remove_if<E: From<Error>>(path: &Path, check: impl Fn() -> Result<(), E>) -> Result<(), E> {
    busy::change("remove", path, check, || {
        match fs::remove_file(path).and_then(|()| sync_parent(path)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result,
        }
    })
}

/// Replaces one of our own files. The caller holds a lock that covers it.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<()> {
    create_parents(path, Access::Private)?;
    Staged::write(path, bytes, Access::Private)?.publish()
}

/// The folders above `path` that do not exist, outermost first.
pub fn missing_parents(path: &Path) -> Vec<PathBuf> {
    let absent =
        |folder: &&Path| !folder.as_os_str().is_empty() && folder.symlink_metadata().is_err();
    let mut missing: Vec<_> = path
        .ancestors()
        .skip(1)
        .take_while(absent)
        .map(PathBuf::from)
        .collect();
    missing.reverse();
    missing
}

/// Creates the folders above `path`. With `Access::Private`, those that are ours alone are private.
pub fn create_parents(path: &Path, access: Access) -> Result<()> {
    for folder in missing_parents(path) {
        let private = access == Access::Private && folder.iter().any(|name| name == "memhtml");
        match platform::create_folder(&folder, private).and_then(|()| sync_parent(&folder)) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                return Err(Error::io("create", &folder, &error));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Opens one of our own files for appending, creating it and its folders as private.
pub fn open_private(path: &Path) -> Result<File> {
    create_parents(path, Access::Private)?;
    let mut options = OpenOptions::new();
    platform::start_as(&mut options, Access::Private);
    options.read(true).append(true).create(true);
    busy::open("open", path, || options.open(path))
}

pub use platform::{access_of, has_other_names, is_writable, open_folder};
pub use scratch::{place_new, put, staged, sync};

fn sync_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), platform::sync_folder)
}

#[cfg_attr(unix, path = "durable/unix.rs")]
#[cfg_attr(not(unix), path = "durable/windows.rs")]
mod platform;
mod scratch;
