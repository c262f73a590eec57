//! Modes, owners and extended attributes.

use std::fs::{self, DirBuilder, File, OpenOptions, Permissions};
use std::io;
use std::os::unix::fs::{
    DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, chown, fchown,
};
use std::path::Path;

use super::Access;

pub fn start_as(options: &mut OpenOptions, access: Access) {
    options.mode(match access {
        Access::Private | Access::Exactly { .. } => 0o600,
        Access::Ordinary => 0o666,
        Access::Program => 0o700,
    });
}

pub fn finish_new(file: &File, target: &Path, access: Access) -> io::Result<()> {
    match access {
        Access::Exactly { mode, owner, group } => restore(file, mode, owner, group),
        _ => owner_under_sudo(target).map_or(Ok(()), |(owner, group)| {
            fchown(file, Some(owner), Some(group))
        }),
    }
}

pub fn copy_attributes(from: &File, to: &File) -> io::Result<()> {
    let metadata = from.metadata()?;
    restore(to, metadata.mode(), metadata.uid(), metadata.gid())?;
    // Access lists and labels. Some names are the system's to set, so a refusal is not an error.
    let mut names = vec![0; 1 << 16];
    let mut value = vec![0; 1 << 16];
    let listed = rustix::fs::flistxattr(from, &mut names[..]).unwrap_or(0);
    for name in names[..listed]
        .split(|&byte| byte == 0)
        .filter(|name| !name.is_empty())
    {
        if let Ok(length) = rustix::fs::fgetxattr(from, name, &mut value[..]) {
            _ = rustix::fs::fsetxattr(to, name, &value[..length], rustix::fs::XattrFlags::empty());
        }
    }
    Ok(())
}

fn restore(file: &File, mode: u32, owner: u32, group: u32) -> io::Result<()> {
    let now = file.metadata()?;
    if (now.uid(), now.gid()) != (owner, group) {
        fchown(file, Some(owner), Some(group))?;
    }
    file.set_permissions(Permissions::from_mode(mode & 0o7777))
}

/// What root creates in someone's folder goes to that someone, or their tool could not read it.
fn owner_under_sudo(path: &Path) -> Option<(u32, u32)> {
    let parent = fs::metadata(path.parent()?).ok()?;
    (rustix::process::geteuid().is_root() && parent.uid() != 0)
        .then(|| (parent.uid(), parent.gid()))
}

pub fn create_folder(path: &Path, private: bool) -> io::Result<()> {
    DirBuilder::new()
        .mode(if private { 0o700 } else { 0o777 })
        .create(path)?;
    owner_under_sudo(path).map_or(Ok(()), |(owner, group)| {
        chown(path, Some(owner), Some(group))
    })
}

pub fn open_folder(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub fn sync_folder(path: &Path) -> io::Result<()> {
    sync(&open_folder(path)?)
}

/// As durable as the file system can make it. On macOS `sync_all` asks for a flush of the whole
/// drive, which a network share refuses; some shares refuse a plain sync too.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => hand_to_drive(file),
        result => result,
    }
}

/// A plain `fsync`. On macOS that leaves the data in the drive's cache, and elsewhere it is all.
pub fn hand_to_drive(file: &File) -> io::Result<()> {
    match rustix::io::retry_on_intr(|| rustix::fs::fsync(file)).map_err(io::Error::from) {
        Err(error) if is_unsupported(&error) => Ok(()),
        result => result,
    }
}

/// How a network share says that it cannot do something.
pub fn is_unsupported(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidInput, Unsupported};
    // The standard library has no kind for these.
    const ENOTTY: i32 = 25;
    const MACOS_ENOTSUP: i32 = 45;
    matches!(error.kind(), InvalidInput | Unsupported)
        || matches!(error.raw_os_error(), Some(ENOTTY | MACOS_ENOTSUP))
}

pub fn access_of(path: &Path) -> Option<Access> {
    let metadata = fs::metadata(path).ok()?;
    Some(Access::Exactly {
        mode: metadata.mode(),
        owner: metadata.uid(),
        group: metadata.gid(),
    })
}

pub fn has_other_names(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.nlink() > 1)
}

/// The mode counts even for root: it says what the owner wants.
pub fn is_writable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.permissions().readonly())
        && rustix::fs::access(path, rustix::fs::Access::WRITE_OK).is_ok()
}
