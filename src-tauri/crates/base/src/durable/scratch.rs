//! Putting files in place whole from a scratch folder, and getting many onto the disk at once.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::platform::{self, is_unsupported};
use crate::{At, Result, disk};

/// `text` in a new file in `scratch`, with the mode that an ordinary new file would get.
pub fn staged(scratch: &Path, text: impl AsRef<[u8]>) -> Result<NamedTempFile> {
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new()
        .make_in(unlimited(scratch), create)
        .at(scratch)?;
    file.write_all(text.as_ref()).at(scratch)?;
    Ok(file)
}

/// Creates `file`, or with `replace` takes its place and its mode.
pub fn put(scratch: &Path, file: &Path, text: impl AsRef<[u8]>, replace: bool) -> Result<()> {
    let staged = staged(scratch, text)?;
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder).at(folder)?;
    }
    if !replace {
        return match place_new(staged, file)? {
            Some(_) => Err(io::Error::from(io::ErrorKind::AlreadyExists)).at(file),
            None => Ok(()),
        };
    }
    let mut staged = staged.into_temp_path();
    match fs::set_permissions(&staged, fs::metadata(file).at(file)?.permissions()) {
        Err(error) if is_unsupported(&error) => {}
        other => other.at(file)?,
    }
    // Unlike `persist`, this replaces a file on Windows that is open with leave to delete it.
    disk::rename(&staged, file)?;
    staged.disable_cleanup(true);
    Ok(())
}

/// Moves `staged` to `file`, or hands it back if that name is taken.
pub fn place_new(staged: NamedTempFile, file: &Path) -> Result<Option<NamedTempFile>> {
    let target = match (file.parent(), file.file_name()) {
        (Some(folder), Some(name)) => unlimited(folder).join(name),
        _ => file.into(),
    };
    let mut unplaced = Some(staged);
    let placed = disk::unless_held(file, disk::PATIENCE, || {
        let Some(Err(failure)) = unplaced
            .take()
            .map(|staged| staged.persist_noclobber(&target))
        else {
            return Ok(());
        };
        let staged = unplaced.insert(failure.file);
        if !is_unsupported(&failure.error) {
            return Err(failure.error);
        }
        // Some shares have neither hard links nor a rename that refuses to overwrite.
        let text = fs::read(staged.path())?;
        let written = File::create_new(file)?.write_all(&text);
        written.inspect_err(|_| _ = fs::remove_file(file))
    })?;
    match placed {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(unplaced),
        other => other.map(|()| None).at(file),
    }
}

/// `tempfile` hands paths to Windows as they are, and only the canonical form may pass 260 characters.
fn unlimited(folder: &Path) -> PathBuf {
    let canonical = cfg!(windows).then(|| folder.canonicalize().ok());
    canonical.flatten().unwrap_or_else(|| folder.into())
}

/// Syncs files and their folders side by side, so that the file system can serve them with one flush.
pub fn sync(files: &[PathBuf]) -> Result<()> {
    const THREADS: usize = 32;
    let with_folders = files.iter().flat_map(|file| file.ancestors().take(2));
    let paths: Vec<&Path> = with_folders.collect::<BTreeSet<_>>().into_iter().collect();
    let sync_each = |share: &[&Path]| {
        let hand_over = |path: &&Path| sync_one(path, platform::hand_to_drive).at(path);
        share.iter().try_for_each(hand_over)
    };
    std::thread::scope(|scope| {
        let start = |share| {
            let thread = std::thread::Builder::new().spawn_scoped(scope, move || sync_each(share));
            thread.map_err(|_| share)
        };
        let started: Vec<_> = paths
            .chunks(paths.len().div_ceil(THREADS).max(1))
            .map(start)
            .collect();
        started.into_iter().try_for_each(|thread| match thread {
            Ok(thread) => thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(share) => sync_each(share),
        })
    })?;
    // There the drive still has them in its cache, and one flush empties all of that.
    match paths
        .iter()
        .find(|path| cfg!(target_os = "macos") && path.is_dir())
    {
        Some(folder) => sync_one(folder, platform::sync).at(folder),
        None => Ok(()),
    }
}

/// An object may be in a pack already, and not every system syncs a folder or a read-only file.
fn sync_one(path: &Path, sync: fn(&File) -> io::Result<()>) -> io::Result<()> {
    use io::ErrorKind::{NotFound, PermissionDenied};
    // Windows syncs only what is open for writing, which a program that holds the file can forbid.
    let is_held = |error: &io::Error| cfg!(windows) && error.raw_os_error() == Some(32);
    let opened = File::options().read(true).write(cfg!(windows)).open(path);
    match opened.and_then(|file| sync(&file)) {
        Err(error) if matches!(error.kind(), NotFound | PermissionDenied) => Ok(()),
        Err(error) if is_unsupported(&error) || is_held(&error) => Ok(()),
        other => other,
    }
}
