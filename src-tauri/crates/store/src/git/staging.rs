//! Git's index. Files are staged without libgit2's filters, so that none of the user's settings
//! can refuse a memory or change its text.

use std::borrow::Cow;
use std::fs::{self, Metadata};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::UNIX_EPOCH;

use git2::{
    AttrCheckFlags, AttrValue, FileMode, Index, IndexEntry, IndexEntryExtendedFlag, IndexEntryFlag,
    IndexTime, Oid, Repository, StatusOptions,
};

use super::repository::open;
use crate::disk;
use crate::error::{At, Error, Result};

/// Gives the index a second name. Either way keeps the time that tells git which entries to check again.
pub fn duplicate(real: &Path, copy: &Path) -> Result<()> {
    // On Windows, whoever held one name of a link open would hold both.
    if !cfg!(windows) && fs::hard_link(real, copy).is_ok() {
        return Ok(());
    }
    disk::unless_held(real, disk::PATIENCE, || fs::copy(real, copy))?
        .map(drop)
        .at(copy)
}

/// libgit2 reads neither a split nor a sparse index. Only the git program makes those, so it is
/// there to turn our copy into a plain one.
pub fn open_copy(repository: &Repository, copy: &Path) -> Result<Index> {
    let error = match Index::open(copy) {
        Ok(index) => return Ok(index),
        Err(error) => error,
    };
    let mut beside = fs::read_dir(repository.path())
        .at(repository.path())?
        .flatten();
    let is_split = beside.any(|file| {
        file.file_name()
            .to_string_lossy()
            .starts_with("sharedindex.")
    });
    let hint = "Delete .git/index in the store; the next write makes it again.";
    if !is_split && !error.message().contains("mandatory extension") {
        return Err(Error::from(error).hint(hint));
    }
    if !make_plain(repository, copy) {
        let why = format!(
            "its index is split or sparse, and the git program could not read it for us ({})",
            error.message()
        );
        return Err(Error::from(git2::Error::from_str(&why)).hint(hint));
    }
    Ok(Index::open(copy)?)
}

fn make_plain(repository: &Repository, copy: &Path) -> bool {
    let mut git = Command::new("git");
    for setting in [
        "core.splitIndex=false",
        "index.sparse=false",
        "core.fsmonitor=",
        "core.hooksPath=/dev/null",
    ] {
        git.args(["-c", setting]);
    }
    git.args(["update-index", "--no-split-index", "--force-write-index"])
        .current_dir(repository.workdir().unwrap_or(repository.path()))
        .env("GIT_DIR", repository.path())
        .env_remove("GIT_WORK_TREE")
        .env("GIT_INDEX_FILE", copy)
        .stdin(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut git, CREATE_NO_WINDOW);
    }
    git.output().is_ok_and(|output| output.status.success())
}

/// The index as it is now, for reading only.
pub fn snapshot(repository: &Repository) -> Result<Index> {
    snapshot_in(repository, repository.path())
}

/// That of the work tree whose git folder is `folder`.
pub fn snapshot_in(repository: &Repository, folder: &Path) -> Result<Index> {
    let real = folder.join("index");
    Index::open(&real).or_else(|_| {
        let aside = tempfile::tempdir().at(&std::env::temp_dir())?;
        let copy = aside.path().join("index");
        duplicate(&real, &copy)?;
        open_copy(repository, &copy)
    })
}

/// The paths at which the work tree, the index and `HEAD` differ.
pub fn uncommitted(root: &Path) -> Result<Vec<String>> {
    let repository = open(root)?;
    let mut index = snapshot(&repository)?;
    repository.set_index(&mut index)?;
    let mut options = StatusOptions::new();
    options
        .include_untracked(true)
        .recurse_untracked_dirs(true)
        .no_refresh(true);
    let changed = repository.statuses(Some(&mut options))?;
    let is_absent = |path: &String| {
        let entry = index.get_path(Path::new(path), 0);
        entry.is_some_and(|entry| {
            entry.flags_extended & IndexEntryExtendedFlag::SKIP_WORKTREE.bits() != 0
        })
    };
    Ok(changed
        .iter()
        .map(|file| String::from_utf8_lossy(file.path_bytes()).into())
        .filter(|path| !is_absent(path))
        .collect())
}

/// Git's name for a file that exists, which stays as it was when only the letter case is changed by hand.
pub fn tracked_as(repository: &Repository, index: &Index, path: &str) -> Result<String> {
    if index.get_path(Path::new(path), 0).is_some()
        || repository.config()?.get_bool("core.ignorecase") != Ok(true)
    {
        return Ok(path.into());
    }
    let lower = path.to_lowercase();
    let mut names = index
        .iter()
        .filter_map(|entry| String::from_utf8(entry.path).ok());
    Ok(names
        .find(|name| name.to_lowercase() == lower)
        .unwrap_or_else(|| path.into()))
}

/// Stages `text`, which `file` holds, and returns its blob and mode.
pub fn stage(
    repository: &Repository,
    index: &mut Index,
    path: &str,
    file: &Path,
    text: &str,
) -> Result<(Oid, i32)> {
    let id = repository.blob(as_committed(repository, path, text)?.as_bytes())?;
    let is_executable = |known: IndexEntry| known.mode == u32::from(FileMode::BlobExecutable);
    let mode = match index
        .get_path(Path::new(path), 0)
        .is_some_and(is_executable)
    {
        true => FileMode::BlobExecutable,
        false => FileMode::Blob,
    };
    // This also ends a conflict at the path.
    index.remove_path(Path::new(path))?;
    index.add(&entry(path, id, mode, &file.metadata().at(file)?))?;
    Ok((id, mode.into()))
}

/// Takes back the CRLF line ends that git put in on checking the file out.
pub fn as_committed<'a>(
    repository: &Repository,
    path: &str,
    text: &'a str,
) -> Result<Cow<'a, str>> {
    if !text.contains("\r\n") {
        return Ok(text.into());
    }
    let attribute = |name| {
        let value = repository.get_attr(Path::new(path), name, AttrCheckFlags::default());
        value.map(AttrValue::from_string)
    };
    let converts = match (attribute("text")?, attribute("eol")?) {
        (AttrValue::False, _) => false,
        (AttrValue::Unspecified, AttrValue::Unspecified) => {
            let config = repository.config()?;
            config.get_bool("core.autocrlf") == Ok(true)
                || config
                    .get_string("core.autocrlf")
                    .is_ok_and(|value| value == "input")
        }
        _ => true,
    };
    Ok(if converts {
        text.replace("\r\n", "\n").into()
    } else {
        text.into()
    })
}

/// With the file's times and size, by which git sees that it need not be read. Git keeps 32 bits of each.
pub fn entry(path: &str, id: Oid, mode: FileMode, file: &Metadata) -> IndexEntry {
    let time = |at: std::io::Result<std::time::SystemTime>| {
        let since = at.ok().and_then(|at| at.duration_since(UNIX_EPOCH).ok());
        since.map_or(IndexTime::new(0, 0), |since| {
            IndexTime::new(since.as_secs() as i32, since.subsec_nanos())
        })
    };
    #[cfg(unix)]
    let (ctime, ino, uid, gid) = {
        use std::os::unix::fs::MetadataExt;
        let ctime = IndexTime::new(file.ctime() as i32, file.ctime_nsec() as u32);
        (ctime, file.ino() as u32, file.uid(), file.gid())
    };
    #[cfg(not(unix))]
    let (ctime, ino, uid, gid) = (time(file.created()), 0, 0, 0);
    IndexEntry {
        ctime,
        mtime: time(file.modified()),
        dev: 0,
        ino,
        mode: mode.into(),
        uid,
        gid,
        file_size: file.len() as u32,
        id,
        flags: 0,
        flags_extended: 0,
        path: path.into(),
    }
}

/// A file that git is not to look for in the work tree.
pub fn absent_entry(path: &str, (id, mode): (Oid, i32)) -> IndexEntry {
    IndexEntry {
        ctime: IndexTime::new(0, 0),
        mtime: IndexTime::new(0, 0),
        dev: 0,
        ino: 0,
        mode: mode as u32,
        uid: 0,
        gid: 0,
        file_size: 0,
        id,
        flags: IndexEntryFlag::EXTENDED.bits(),
        flags_extended: IndexEntryExtendedFlag::SKIP_WORKTREE.bits(),
        path: path.into(),
    }
}
