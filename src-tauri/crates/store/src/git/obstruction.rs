//! What would stop a commit, found without making one, and how to clear it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use git2::{Index, Repository};
use memhtml_base::paths::GitFolders;

use super::branch::{attach, branch, head_commit};
use super::damage::{damaged, is_damaged};
use super::repair::repair;
use super::repository::open;
use super::staging;
use super::writer::{LOCK_MARK, read_journal};
use crate::error::{At, Error, ErrorKind, Result};
use crate::paths::TOP_FOLDERS;

/// A git command that is at work lets go well within this.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);
const STALE_AFTER: Duration = Duration::from_secs(60);

/// Why the store would refuse a write.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{error}")]
pub struct Obstruction {
    pub error: Error,
    /// What `Store::mend` would do. `None` if only the user can clear it, as the error's hints say.
    pub remedy: Option<Remedy>,
}

/// None of them loses a file, or a commit that is whole.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Remedy {
    ReturnToBranch,
    SetAsideLock(PathBuf),
    RemakeGitIndex,
    RepairHistory,
}

impl Remedy {
    /// A sentence for the user.
    pub fn describe(&self) -> &'static str {
        match self {
            Self::ReturnToBranch => "Put the memory folder's history back on its main line.",
            Self::SetAsideLock(_) => "Clear the lock that a stopped program left.",
            Self::RemakeGitIndex => "Rebuild the memory folder's record of its files.",
            Self::RepairHistory => "Repair the memory folder's history from the memories' files.",
        }
    }
}

impl From<Error> for Obstruction {
    fn from(error: Error) -> Self {
        Self {
            error,
            remedy: None,
        }
    }
}

/// Tries each step of a commit, and leaves nothing behind.
pub fn check(root: &Path, journal: &Path) -> Result<(), Obstruction> {
    if is_damaged(root)? {
        return Err(Obstruction {
            error: damaged(),
            remedy: Some(Remedy::RepairHistory),
        });
    }
    let repository = open(root)?;
    let is_interrupted = read_journal(journal)?.is_some();
    check_folders(root, &repository)?;
    let branch = branch(&repository);
    // An unfinished merge comes before all that could be mended, since mending would disturb it.
    if let Err(error) = &branch
        && error.kind() == ErrorKind::Unfinished
    {
        return Err(error.clone().into());
    }
    let index_lock = repository.path().join("index.lock");
    let is_ours = fs::read(&index_lock).is_ok_and(|held| held == LOCK_MARK.as_bytes());
    if !is_ours {
        check_lock(index_lock)?;
    }
    check_git_index(&repository)?;
    let branch = branch.map_err(|error| Obstruction {
        error,
        remedy: matches!(repository.head_detached(), Ok(true)).then_some(Remedy::ReturnToBranch),
    })?;
    // The next write clears the locks of one of ours that was killed.
    if !(is_ours && is_interrupted) {
        check_lock(repository.commondir().join(format!("{branch}.lock")))?;
    }
    let logs = [
        repository.path().join("logs/HEAD"),
        repository.commondir().join("logs").join(branch),
    ];
    for log in logs.iter().filter(|log| log.exists()) {
        File::options().append(true).open(log).at(log)?;
    }
    Ok(())
}

/// The caller holds the write lock.
pub fn mend(root: &Path, remedy: &Remedy) -> Result<()> {
    let own = GitFolders::of(root).own;
    match remedy {
        Remedy::RepairHistory => repair(root),
        Remedy::ReturnToBranch => attach(&open(root)?),
        Remedy::SetAsideLock(lock) => fs::rename(lock, aside(&own, "lock")).at(lock),
        Remedy::RemakeGitIndex => {
            let repository = open(root)?;
            let (real, new) = (own.join("index"), aside(&own, "new-index"));
            let mut index = Index::open(&new)?;
            if let Some(commit) = head_commit(&repository)? {
                index.read_tree(&commit.tree()?)?;
            }
            index.write()?;
            fs::rename(&real, aside(&own, "index")).at(&real)?;
            fs::rename(new, &real).at(&real)
        }
    }
}

/// A free name in one of git's folders.
pub(super) fn aside(folder: &Path, what: &str) -> PathBuf {
    let name = |number: u32| folder.join(format!("memhtml-kept-{what}-{number}"));
    let mut number = 1;
    while name(number).exists() {
        number += 1;
    }
    name(number)
}

fn check_git_index(repository: &Repository) -> Result<(), Obstruction> {
    let file = repository.path().join("index");
    if !file.metadata().is_ok_and(|found| found.len() > 0) {
        return Ok(());
    }
    staging::snapshot(repository)
        .map(drop)
        .map_err(|error| Obstruction {
            error,
            remedy: Some(Remedy::RemakeGitIndex),
        })
}

fn check_lock(lock: PathBuf) -> Result<(), Obstruction> {
    let until = Instant::now() + LOCK_PATIENCE;
    while let Ok(found) = lock.symlink_metadata() {
        let age = found.modified().ok().and_then(|at| at.elapsed().ok());
        let is_stale = age.is_some_and(|age| age > STALE_AFTER);
        if is_stale || Instant::now() >= until {
            let message = format!("Git's lock {} stops every write.", lock.display());
            return Err(Obstruction {
                error: Error::new(ErrorKind::Git, message)
                    .hint("If no git command is running in the store, delete that file."),
                remedy: is_stale.then_some(Remedy::SetAsideLock(lock)),
            });
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}

/// Every folder that a commit may write in: one run as another user can leave any of them closed.
fn check_folders(root: &Path, repository: &Repository) -> Result<()> {
    let try_folder = |folder: &Path| {
        let written = tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(b"\n"));
        written.at(folder).map_err(|error| match error.kind() {
            ErrorKind::DiskFull => error.hint("Free some space on the disk."),
            _ => error.hint("Give yourself permission to write in that folder."),
        })
    };
    try_folder(repository.path())?;
    for top in TOP_FOLDERS {
        let folder = crate::paths::on_disk(root, top)?;
        if !folder.exists() {
            try_folder(root)?;
        }
    }
    let in_git = ["objects", "refs/heads"].map(|name| repository.commondir().join(name));
    let in_store = TOP_FOLDERS
        .iter()
        .chain(&[".memhtml"])
        .map(|name| root.join(name));
    let mut pending: Vec<PathBuf> = in_store.chain(in_git).collect();
    while let Some(folder) = pending.pop() {
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            other => other.at(&folder)?,
        };
        // A writer at work makes and removes folders of its own.
        if let Err(error) = try_folder(&folder)
            && folder.exists()
        {
            return Err(error);
        }
        let inner = entries
            .flatten()
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        pending.extend(inner.map(|entry| entry.path()));
    }
    Ok(())
}
