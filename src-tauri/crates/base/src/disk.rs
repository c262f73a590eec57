//! Reading, listing and removing files, with a limit on their size and a wait for a busy one.

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use crate::busy::{PATIENCE, unless_held};
use crate::{At, Error, ErrorKind, Result, busy};

/// Above the journal of the largest batch.
const MAX_MB: u64 = 1024;

/// For a file that the user can mend: anything but an ordinary file of a sane size is refused as
/// damaged. `None` if there is no such file.
pub fn read_within(path: &Path, max_bytes: usize) -> Result<Option<Vec<u8>>> {
    let metadata = match fs::metadata(path) {
        Ok(metadata) => metadata,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(Error::io("read", path, &error)),
    };
    let refusal = |what: &str| Error::in_file(ErrorKind::Damaged, path, what);
    if !metadata.is_file() {
        // A pipe or a device would block for ever.
        let what = match metadata.is_dir() {
            true => "is a folder, where a file should be.",
            false => "is not an ordinary file.",
        };
        return Err(refusal(what).hint("Move it out of the way."));
    }
    if metadata.len() > max_bytes as u64 {
        let what = format!("is larger than the limit of {} MB.", max_bytes >> 20);
        return Err(refusal(&what).hint("Make the file smaller."));
    }
    busy::open("read", path, || fs::read(path)).map(Some)
}

/// Refuses what is too large to hold, or would never end.
pub fn read(file: &Path) -> io::Result<Vec<u8>> {
    match file.metadata()? {
        found if found.len() > MAX_MB << 20 => Err(io::Error::other(format!(
            "it is larger than the limit of {MAX_MB} MB"
        ))),
        found if !found.is_file() && !found.is_dir() => {
            Err(io::Error::other("it is not a plain file"))
        }
        _ => fs::read(file),
    }
}

/// `None` if there is no such file.
pub fn read_if_present(file: &Path) -> Result<Option<Vec<u8>>> {
    match unless_held(file, PATIENCE, || read(file))? {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            Ok(None)
        }
        other => other.map(Some).at(file),
    }
}

pub fn remove_if_present(file: &Path) -> Result<()> {
    match unless_held(file, PATIENCE, || fs::remove_file(file))? {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other.at(file),
    }
}

/// In order of name. Empty if there is no such folder.
pub fn listing(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            return Ok(Vec::new());
        }
        other => other.at(folder)?,
    };
    let mut paths = entries
        .map(|entry| Ok(entry.at(folder)?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The plain files at any depth. No link is followed.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut pending) = (Vec::new(), listing(folder)?);
    while let Some(path) = pending.pop() {
        match path.symlink_metadata() {
            Ok(found) if found.is_dir() => pending.extend(listing(&path)?),
            Ok(found) if found.is_file() => files.push(path),
            _ => {}
        }
    }
    Ok(files)
}

pub fn remove_tree(folder: &Path) -> Result<()> {
    match unless_held(folder, PATIENCE, || fs::remove_dir_all(folder))? {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other.at(folder),
    }
}

/// Removes a file or a whole folder, if it is there.
pub fn remove_any(path: &Path) -> Result<()> {
    match path.is_dir() {
        true => remove_tree(path),
        false => remove_if_present(path),
    }
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    unless_held(to, PATIENCE, || fs::rename(from, to))?.at(to)
}

pub fn create_private(folder: &Path) -> Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).at(folder)
}

/// Closes a folder to other users, where the file system has modes and the folder is the user's own.
pub fn restrict(folder: &Path) {
    #[cfg(unix)]
    let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    #[cfg(not(unix))]
    let _ = folder;
}
