//! Putting files in place whole, and getting them onto the disk.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Result;
use crate::error::At;

/// `text` in a new file in `scratch`, with the mode that an ordinary new file would get.
pub fn staged(scratch: &Path, text: &str) -> Result<NamedTempFile> {
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new()
        .make_in(scratch, create)
        .at(scratch)?;
    file.write_all(text.as_bytes()).at(scratch)?;
    Ok(file)
}

/// Creates `file`, or with `replace` takes its place and its mode.
pub fn put(scratch: &Path, file: &Path, text: &str, replace: bool) -> Result<()> {
    let staged = staged(scratch, text)?;
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder).at(folder)?;
    }
    let placed = if replace {
        fs::set_permissions(staged.path(), fs::metadata(file).at(file)?.permissions()).at(file)?;
        staged.persist(file)
    } else {
        staged.persist_noclobber(file)
    };
    placed.map(drop).map_err(|failure| failure.error).at(file)
}

/// Syncs files and their folders side by side, so that the file system can serve them with one flush.
pub fn sync(files: &[PathBuf]) -> Result<()> {
    const THREADS: usize = 32;
    let with_folders = files.iter().flat_map(|file| file.ancestors().take(2));
    let paths: Vec<&Path> = with_folders.collect::<BTreeSet<_>>().into_iter().collect();
    let sync_each = |share: &[&Path]| share.iter().try_for_each(|path| sync_one(path).at(path));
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
    })
}

/// An object may be in a pack already, and not every system syncs a folder or a read-only file.
fn sync_one(path: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, NotFound, PermissionDenied, Unsupported};
    let opened = File::options().read(true).write(cfg!(windows)).open(path);
    match opened.and_then(|file| file.sync_all()) {
        Err(error)
            if matches!(
                error.kind(),
                NotFound | PermissionDenied | InvalidInput | Unsupported
            ) =>
        {
            Ok(())
        }
        other => other,
    }
}
