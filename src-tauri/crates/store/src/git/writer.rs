//! One commit, safe beside other writers and against a kill.
//!
//! Our own processes queue on a lock that dies with its holder. Git and the Node tool know only
//! `.git/index.lock`, so that is held too, from before the first file changes until the branch has
//! moved. A journal names the files first, and whoever next finds one undoes what was not committed.

mod advance;

use std::fs::{self, File};

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use git2::{Commit, Index, ObjectType, Oid, Repository, Signature, Time, Tree};
use jiff::Timestamp;
use memhtml_base::versioned;
use serde::{Deserialize, Serialize};

use super::branch::{branch, head_commit};
use super::repository::open;
use super::{create, durable, staging, trees};
use crate::disk::{self, remove_if_present};
use crate::error::{At, ErrorKind};
use crate::folder::Folder;
use crate::text::one_line;
use crate::{Error, Result, paths};

pub const JOURNAL: &str = "journal.json";
pub const PURGE_JOURNAL: &str = "purge.json";
/// In git's folder of a store that syncs: the name by which its commits tell where they were made.
pub const COMPUTER_FILE: &str = "memhtml-computer";
pub const COMPUTER_TRAILER: &str = "Memhtml-Computer: ";
const JOURNAL_VERSION: u32 = 1;
pub const WRITE_LOCK: &str = "write.lock";
/// Marks an `index.lock` as ours, so that one left by a kill can be told from git's.
pub(super) const LOCK_MARK: &str = "held by memhtml\n";
const QUEUE_PATIENCE: Duration = Duration::from_secs(120);
const GIT_PATIENCE: Duration = Duration::from_secs(10);

/// One file's text before and after; `None` where there is no file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FileChange {
    pub path: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl FileChange {
    pub fn create(path: &str, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            before: None,
            after: Some(text.into()),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct CommitJournal {
    version: u32,
    /// The commit that the changes were made on.
    base: Option<String>,
    changes: Vec<FileChange>,
}

/// Called after files were put back, and before the journal goes, so that a kill cannot skip it.
type OnUndo = fn(&Folder) -> Result<()>;

pub struct Writer<'a> {
    pub(super) folder: &'a Folder,
    on_undo: OnUndo,
    pub(super) repository: Repository,
    pub(super) scratch: PathBuf,
    _lock: File,
}

impl<'a> Writer<'a> {
    pub fn lock(folder: &'a Folder, on_undo: OnUndo) -> Result<Self> {
        Self::lock_within(folder, on_undo, QUEUE_PATIENCE)?.ok_or_else(|| {
            Error::new(
                ErrorKind::Busy,
                "Another memhtml has been writing to the store for two minutes.",
            )
            .hint("Try again when it has finished.")
        })
    }

    /// `None` if another writer is still at work after `patience`.
    pub fn lock_within(
        folder: &'a Folder,
        on_undo: OnUndo,
        patience: Duration,
    ) -> Result<Option<Self>> {
        let Some(lock) = folder.lock(WRITE_LOCK, Some(Instant::now() + patience))? else {
            return Ok(None);
        };
        let repository = open(&folder.root)?;
        if cfg!(windows) {
            create::allow_long_paths(&repository)?;
        }
        let writer = Self {
            folder,
            on_undo,
            repository,
            scratch: folder.private_folder("scratch")?,
            _lock: lock,
        };
        writer.recover()?;
        Ok(Some(writer))
    }

    /// Whether a writer is at work, or was killed.
    pub fn has_journal(folder: &Folder) -> bool {
        [JOURNAL, PURGE_JOURNAL]
            .iter()
            .any(|name| folder.private(name).exists())
    }

    /// Whether a writer was killed and nobody is tidying after it.
    pub fn was_interrupted(folder: &Folder) -> bool {
        Self::has_journal(folder)
            && folder
                .lock(WRITE_LOCK, Some(Instant::now()))
                .is_ok_and(|lock| lock.is_some())
    }

    /// Applies `changes` to the work tree, the git index and the branch, or to none of them.
    /// Nothing else is committed, whatever someone has staged.
    pub fn commit(&self, changes: &[FileChange], message: &str, now: Timestamp) -> Result<String> {
        let message = self.naming_the_computer(message)?;
        let commit = self.journalled(changes, || self.apply(changes, &message, now))?;
        super::observer::tell(&self.folder.root);
        Ok(commit)
    }

    fn naming_the_computer(&self, message: &str) -> Result<String> {
        let name = disk::read_if_present(&self.git_file(COMPUTER_FILE))?.unwrap_or_default();
        let gap = if message.contains("\n\n") { "" } else { "\n" };
        Ok(match one_line(&String::from_utf8_lossy(&name)) {
            name if name.is_empty() => message.into(),
            name => format!("{message}{gap}{COMPUTER_TRAILER}{name}\n"),
        })
    }

    /// Runs `apply`, which makes `changes` and moves the branch, and undoes it if it does not finish.
    fn journalled(
        &self,
        changes: &[FileChange],
        apply: impl FnOnce() -> Result<Oid>,
    ) -> Result<String> {
        branch(&self.repository)?;
        let journal = CommitJournal {
            version: JOURNAL_VERSION,
            base: head_commit(&self.repository)?.map(|commit| commit.id().to_string()),
            changes: changes.to_vec(),
        };
        let file = self.folder.private(JOURNAL);
        let text = serde_json::to_string(&journal)
            .map_err(std::io::Error::other)
            .at(&file)?;
        durable::put(&self.scratch, &file, &text, false)?;
        let locked =
            durable::sync(std::slice::from_ref(&file)).and_then(|()| self.lock_git_index());
        if let Err(error) = locked {
            remove_if_present(&file)?;
            return Err(error);
        }
        match apply() {
            Ok(commit) => {
                // The commit stands. If tidying fails, the journal has the next run do it.
                _ = self.finish();
                Ok(commit.to_string())
            }
            Err(error) => {
                if self.undo(&journal).is_ok() {
                    _ = self.finish();
                }
                Err(error)
            }
        }
    }

    pub fn configure(&self) -> Result<()> {
        create::configure(&self.repository)
    }

    /// Whether `HEAD` holds this text at `path`.
    pub fn is_committed(&self, path: &str, text: &str) -> Result<bool> {
        let tree = head_commit(&self.repository)?
            .map(|commit| commit.tree())
            .transpose()?;
        let text = staging::as_committed(&self.repository, path, text)?;
        Ok(blob_at(tree.as_ref(), path)
            == Some(Oid::hash_object(ObjectType::Blob, text.as_bytes())?))
    }

    fn apply(&self, changes: &[FileChange], message: &str, now: Timestamp) -> Result<Oid> {
        let branch = branch(&self.repository)?;
        let parent = head_commit(&self.repository)?;
        let base = parent.as_ref().map(Commit::tree).transpose()?;
        let mut index = self.copy_git_index(base.as_ref())?;
        let mut staged = Vec::new();
        let mut files = Vec::new();
        for FileChange {
            path,
            before,
            after,
        } in changes
        {
            if !self.swap(path, before.as_deref(), after.as_deref())? {
                let message = format!("{path} was changed by something else meanwhile.");
                return Err(Error::new(ErrorKind::Conflict, message).hint("Try again."));
            }
            let file = self.folder.root.join(path);
            let name = match before {
                Some(_) => staging::tracked_as(&self.repository, &index, path)?,
                None => path.clone(),
            };
            let blob = match after {
                Some(text) => Some(staging::stage(
                    &self.repository,
                    &mut index,
                    &name,
                    &file,
                    text,
                )?),
                None => index.remove_path(Path::new(&name)).map(|()| None)?,
            };
            staged.push((name, blob));
            files.push(file);
        }
        let edits: Vec<_> = staged
            .iter()
            .map(|(name, blob)| (name.as_str(), *blob))
            .collect();
        let mut objects: Vec<Oid> = edits
            .iter()
            .filter_map(|(_, entry)| Some(entry.as_ref()?.0))
            .collect();
        let tree = match trees::edited(&self.repository, base.as_ref(), &edits, &mut objects)? {
            Some(tree) => tree,
            None => self.repository.treebuilder(None)?.write()?,
        };
        let tree = self.repository.find_tree(tree)?;
        let author = self.author(now)?;
        let parents: Vec<_> = parent.iter().collect();
        let commit = super::lasting::commit(&self.repository, &author, message, &tree, &parents)?;
        objects.push(commit);

        index.write()?;
        let common = self.repository.commondir();
        files.push(self.index_copy());
        files.extend(
            objects
                .iter()
                .map(Oid::to_string)
                .map(|hex| common.join("objects").join(&hex[..2]).join(&hex[2..])),
        );
        durable::sync(&files)?;
        // The git index moves first: the Node tool commits whatever it holds, so it must never lag.
        self.publish_git_index()?;
        let subject = message.lines().next().unwrap_or_default();
        match &parent {
            Some(parent) => {
                self.repository
                    .reference_matching(&branch, commit, true, parent.id(), subject)?
            }
            None => self.repository.reference(&branch, commit, false, subject)?,
        };
        // The commit is visible from here on, so a failed sync cannot be reported as a failed write.
        _ = durable::sync(&[common.join(branch)]);
        Ok(commit)
    }

    /// Makes the file hold `to` if it holds `from`, and says whether it did.
    fn swap(&self, path: &str, from: Option<&str>, to: Option<&str>) -> Result<bool> {
        let file = paths::on_disk(&self.folder.root, path)?;
        let now = disk::read_if_present(&file)?;
        if now.as_deref() != from.map(str::as_bytes) {
            return Ok(false);
        }
        match to {
            Some(text) => durable::put(&self.scratch, &file, text, from.is_some())?,
            None => remove_if_present(&file)?,
        }
        Ok(true)
    }

    fn recover(&self) -> Result<()> {
        _ = fs::remove_dir_all(&self.scratch);
        self.folder.private_folder("scratch")?;
        let Some(value) = read_journal(&self.folder.private(JOURNAL))? else {
            return Ok(());
        };
        // While our lock stood no other commit could be under way, so the branch's lock is ours too.
        if self.git_index_lock_is_ours()
            && let Ok(branch) = branch(&self.repository)
        {
            remove_if_present(&self.repository.commondir().join(branch + ".lock"))?;
        }
        self.lock_git_index()?;
        // A journal that does not parse never reached the disk, and nothing is touched before it has.
        if let Ok(journal) = serde_json::from_value(value) {
            self.undo(&journal)?;
        }
        self.finish()
    }

    /// Unless the commit landed, restores each file that nobody has changed since.
    fn undo(&self, journal: &CommitJournal) -> Result<()> {
        let head = head_commit(&self.repository)?
            .map(|commit| commit.tree())
            .transpose()?;
        let base = journal.base.as_ref().and_then(|id| {
            self.repository
                .find_commit(Oid::from_str(id).ok()?)
                .ok()?
                .tree()
                .ok()
        });
        let landed = |change: &FileChange| {
            blob_at(head.as_ref(), &change.path) != blob_at(base.as_ref(), &change.path)
        };
        if journal.changes.iter().any(landed) {
            return Ok(());
        }

        let mut index = self.copy_git_index(head.as_ref())?;
        let mut committed = Index::new()?;
        head.iter().try_for_each(|tree| committed.read_tree(tree))?;
        let mut is_changed = false;
        for change in journal.changes.iter().rev() {
            if paths::on_disk(&self.folder.root, &change.path).is_ok() {
                self.swap(
                    &change.path,
                    change.after.as_deref(),
                    change.before.as_deref(),
                )?;
            }
            let name = match change.before {
                Some(_) => staging::tracked_as(&self.repository, &committed, &change.path)?,
                None => change.path.clone(),
            };
            let name = Path::new(&name);
            let wanted = committed.get_path(name, 0);
            is_changed |= index.get_path(name, 0).map(|entry| entry.id)
                != wanted.as_ref().map(|entry| entry.id);
            match wanted {
                Some(entry) => index.add(&entry)?,
                None => index.remove_path(name)?,
            }
        }
        // An index that another program holds open may be why the write failed. Then it is as it was.
        if is_changed {
            index.write()?;
            self.publish_git_index()?;
        }
        (self.on_undo)(self.folder)
    }

    fn finish(&self) -> Result<()> {
        remove_if_present(&self.index_copy())?;
        remove_if_present(&self.git_file("index.lock"))?;
        remove_if_present(&self.folder.private(JOURNAL))
    }

    fn git_file(&self, name: &str) -> PathBuf {
        self.repository.path().join(name)
    }

    fn git_index_lock_is_ours(&self) -> bool {
        is_our_lock(&self.git_file("index.lock"))
    }

    fn lock_git_index(&self) -> Result<()> {
        self.take_git_lock(&self.git_file("index.lock"))
    }

    pub(super) fn take_git_lock(&self, lock: &Path) -> Result<()> {
        if is_our_lock(lock) {
            return Ok(());
        }
        let until = Instant::now() + GIT_PATIENCE;
        let mut mark = durable::staged(&self.scratch, LOCK_MARK)?;
        while let Some(unplaced) = durable::place_new(mark, lock)? {
            mark = unplaced;
            if Instant::now() >= until {
                let message = format!(
                    "Another program holds {}; nothing was written.",
                    lock.display()
                );
                return Err(Error::new(ErrorKind::Git, message)
                    .hint("If no git command is running in the store, delete that file."));
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(())
    }

    fn index_copy(&self) -> PathBuf {
        self.git_file("memhtml-index")
    }

    /// libgit2 would take `index.lock` itself, and only while writing, so it is given another name
    /// for the same content.
    fn copy_git_index(&self, head: Option<&Tree>) -> Result<Index> {
        let (real, copy) = (self.git_file("index"), self.index_copy());
        remove_if_present(&copy)?;
        remove_if_present(&copy.with_extension("lock"))?;
        let exists = real.metadata().is_ok_and(|file| file.len() > 0);
        if exists {
            staging::duplicate(&real, &copy)?;
        }
        let mut index = staging::open_copy(&self.repository, &copy)?;
        self.repository.set_index(&mut index)?;
        if let Some(tree) = head.filter(|_| !exists) {
            index.read_tree(tree)?;
        }
        Ok(index)
    }

    fn publish_git_index(&self) -> Result<()> {
        let real = self.git_file("index");
        disk::rename(&self.index_copy(), &real)
    }

    /// The user's git identity if there is one.
    fn author(&self, now: Timestamp) -> Result<Signature<'static>> {
        let config = self.repository.config()?;
        let setting = |key| config.get_string(key).unwrap_or_default();
        let now = Time::new(now.as_second(), 0);
        let own = Signature::new(&setting("user.name"), &setting("user.email"), &now);
        Ok(own.or_else(|_| Signature::new("memhtml", "memhtml@localhost", &now))?)
    }
}

fn is_our_lock(lock: &Path) -> bool {
    fs::read(lock).is_ok_and(|held| held == LOCK_MARK.as_bytes())
}

fn blob_at(tree: Option<&Tree>, path: &str) -> Option<Oid> {
    Some(tree?.get_path(Path::new(path)).ok()?.id())
}

/// Null for one that does not parse. A newer one is refused.
pub(super) fn read_journal(file: &Path) -> Result<Option<serde_json::Value>> {
    let Some(bytes) = disk::read_if_present(file)? else {
        return Ok(None);
    };
    let value = serde_json::from_slice(&bytes).unwrap_or(serde_json::Value::Null);
    versioned::refuse_newer(file, &value["version"], JOURNAL_VERSION.into())?;
    Ok(Some(value))
}
