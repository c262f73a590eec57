//! On Windows a new file inherits its folder's access list, and a user's profile is private.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

use windows_sys::Win32::Foundation::{ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED};
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_BACKUP_SEMANTICS, FILE_WRITE_ATTRIBUTES};

use super::Access;

pub fn start_as(_: &mut OpenOptions, _: Access) {}

pub fn finish_new(_: &File, _: &Path, _: Access) -> io::Result<()> {
    Ok(())
}

pub fn copy_attributes(from: &File, to: &File) -> io::Result<()> {
    to.set_permissions(from.metadata()?.permissions())
}

pub fn create_folder(path: &Path, _private: bool) -> io::Result<()> {
    fs::create_dir(path)
}

/// For setting its time.
pub fn open_folder(path: &Path) -> io::Result<File> {
    OpenOptions::new()
        .access_mode(FILE_WRITE_ATTRIBUTES)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(path)
}

/// Some network drives cannot sync at all.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => Ok(()),
        result => result,
    }
}

pub use sync as hand_to_drive;

/// How a network share says that it cannot do something.
pub fn is_unsupported(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidInput, Unsupported};
    let unnamed = [ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED].map(|code| Some(code as i32));
    matches!(error.kind(), InvalidInput | Unsupported) || unnamed.contains(&error.raw_os_error())
}

/// NTFS journals a rename, and a folder cannot be opened for syncing.
pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn access_of(_: &Path) -> Option<Access> {
    None
}

/// The standard library does not give the link count here.
pub fn has_other_names(_: &Path) -> bool {
    false
}

/// On a folder the read-only flag only marks it as customised.
pub fn is_writable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.is_dir() || !metadata.permissions().readonly())
}
