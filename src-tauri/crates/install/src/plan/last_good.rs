//! Private copies of the configs that we edit, from which a broken one can be restored.

use std::path::{Path, PathBuf};

use memhtml_base::digest::sha256;
use memhtml_base::{Environment, OwnFile};

use super::{Change, FileKind};
use crate::computer::disk::Disk;
use crate::computer::problem::Problem;

/// A larger config would make every change slow, and has only its first backup.
const MAX_BYTES: usize = 4 << 20;

/// Where the copy of `real_path` is, among the last good copies or the first backups.
pub(super) fn location(env: &Environment, folder: OwnFile, real_path: &Path) -> PathBuf {
    let name = format!(
        "{}-{}",
        &sha256(&*real_path.to_string_lossy())[..8],
        real_path.file_name().unwrap_or_default().display()
    );
    folder.path(env).join(name)
}

/// Keeps the text that `change` writes. The copy goes when we have left the file.
pub(super) fn follow(
    env: &Environment,
    disk: &Disk,
    change: &Change,
    is_left: bool,
) -> Result<Option<Change>, Problem> {
    if change.file.syntax.is_none() || (change.before == change.after && !is_left) {
        return Ok(None);
    }
    let after = change.after.clone();
    let copy = after.filter(|bytes| !is_left && bytes.len() <= MAX_BYTES);
    let path = location(env, OwnFile::LastGood, &change.file.path);
    Change::new(disk, FileKind::Baseline, &path, copy).map(Some)
}

/// The file as we last wrote it, else as it was before we first did.
pub(super) fn text(
    env: &Environment,
    disk: &Disk,
    real_path: &Path,
) -> Result<Option<String>, Problem> {
    match disk.text(&location(env, OwnFile::LastGood, real_path))? {
        None => disk.text(&location(env, OwnFile::FirstBackups, real_path)),
        copy => Ok(copy),
    }
}
