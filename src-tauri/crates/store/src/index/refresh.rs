//! Keeping the index level with the work tree. Nothing here changes a memory or makes a commit.
//!
//! Work is committed in chunks and each file's stamp is recorded with its rows, so an update that
//! is stopped, by a deadline or a kill, is simply continued by the next.

use std::collections::{BTreeSet, HashSet};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::moves::Moves;
use super::rows::Update;
use super::scan::{self, Stale};
use super::{Index, Skipped};
use crate::error::{ErrorKind, Result};
use crate::folder::Folder;
use crate::format::Memory;
use crate::{conflicted, git};

const LOCK: &str = "index.lock";
/// Held through a whole search for hand edits, most of which needs no other lock.
pub const SCAN_LOCK: &str = "scan.lock";
/// Up to this many memories, checking every file is too cheap to skip outside the prompt hook.
const SMALL_STORE: i64 = 2000;
/// How long a hook waits for another process's update before it uses the index as it is.
const HOOK_PATIENCE: Duration = Duration::from_millis(150);

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct IndexReport {
    pub head_sha: Option<String>,
    pub unchanged: bool,
    pub added: usize,
    pub modified: usize,
    pub removed: usize,
    /// Copies of one memory, left by another writer, that were moved to the archive.
    pub duplicates_archived: Vec<String>,
    pub skipped: Vec<Skipped>,
    pub embeddings_written: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Freshness {
    Current,
    /// Another process is updating it.
    Updating,
    /// It needs work that did not fit before the deadline.
    Behind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LookAt {
    /// The one that this process has just made.
    OwnCommit,
    /// And every file, if another program has used git since.
    Commits,
    FilesIfFew,
    Files,
}

/// What a look at the index, without its lock, found.
enum Found {
    Usable(Index, Freshness),
    Outdated,
    EditedByHand,
    /// A large rebuild has begun, which will not end within a hook's patience.
    Unfinished,
}

struct Refresh<'a> {
    folder: &'a Folder,
    look: LookAt,
    /// How long to wait for another process's update.
    wait: Option<Instant>,
    /// How long to work, which leaves the reader time before the deadline.
    until: Option<Instant>,
    deadline: Option<Instant>,
    report: &'a mut IndexReport,
}

/// Does the work that fits before `deadline`, then runs `read` on one state of the index. Without a
/// deadline that state is complete.
pub fn consult<T>(
    folder: &Folder,
    look: LookAt,
    deadline: Option<Instant>,
    report: &mut IndexReport,
    read: impl FnMut(&Index) -> Result<T>,
) -> Result<(Option<T>, Freshness)> {
    let wait = deadline.map(|deadline| halfway_to(deadline).min(Instant::now() + HOOK_PATIENCE));
    let refresh = Refresh {
        folder,
        look,
        wait,
        until: deadline.map(halfway_to),
        deadline,
        report,
    };
    match refresh.then(read) {
        Err(error) if error.kind() == ErrorKind::Busy && deadline.is_some() => {
            Ok((None, Freshness::Updating))
        }
        other => other,
    }
}

/// Indexes a commit just made, unless that would mean waiting: the next reader does it otherwise.
pub fn follow_commit(folder: &Folder) -> Result<()> {
    let refresh = Refresh {
        folder,
        look: LookAt::OwnCommit,
        wait: Some(Instant::now()),
        until: None,
        deadline: None,
        report: &mut IndexReport::default(),
    };
    refresh.then(|_| Ok(())).map(drop)
}

/// Runs `read` on the index as it is, if there is one.
pub fn peek<T>(folder: &Folder, read: impl FnOnce(&Index) -> Result<T>) -> Result<Option<T>> {
    Index::open(folder, None)?.as_ref().map(read).transpose()
}

pub fn rebuild(folder: &Folder, report: &mut IndexReport) -> Result<()> {
    let _lock = folder.lock(LOCK, None)?;
    // A newer index is refused.
    let old = unless_spoiled(Index::open(folder, None))?.flatten();
    // No file tells of these, and a chat may still hold such a path.
    let vacated = unless_spoiled(old.map_or(Ok(Vec::new()), |old| old.all_vacated()))?;
    let index = Index::create(folder, None)?;
    index.add_vacated(vacated.iter().flatten().map(|row| row.each_ref()))?;
    let mut refresh = Refresh {
        folder,
        look: LookAt::Files,
        wait: None,
        until: None,
        deadline: None,
        report,
    };
    refresh.catch_up(&index).map(drop)
}

/// Indexes every change, then writes the file afresh, so that nothing is left of the memories that
/// had these paths.
pub fn scrub(folder: &Folder, paths: &BTreeSet<String>) -> Result<()> {
    let report = &mut IndexReport::default();
    consult(folder, LookAt::Files, None, report, |_| Ok(()))?;
    let _lock = folder.lock(LOCK, None)?;
    if let Some(index) = Index::open(folder, None)? {
        index.stop_reading()?;
        index.forget_vacated(paths)?;
        index
            .db
            .execute_batch("INSERT INTO postings (postings) VALUES ('optimize'); VACUUM")?;
    }
    Ok(())
}

/// Has the next update check every file.
pub fn distrust(folder: &Folder) -> Result<()> {
    let forget_head = |index: Index| {
        index.stop_reading()?;
        Ok(index.db.execute("UPDATE state SET head = NULL", [])?)
    };
    match Index::open(folder, None).and_then(|index| index.map(forget_head).transpose()) {
        // We will never read either as it is.
        Err(error) if error.spoils_a_cache() || error.kind() == ErrorKind::NewerFormat => Ok(()),
        other => other.map(drop),
    }
}

/// Also where the lock cannot be made, since no other process could update the index either.
pub fn is_being_scanned(folder: &Folder) -> bool {
    !matches!(folder.lock(SCAN_LOCK, Some(Instant::now())), Ok(Some(_)))
}

impl Index {
    pub fn is_small(&self) -> Result<bool> {
        Ok(self.size()?.0 <= SMALL_STORE)
    }
}

fn unless_spoiled<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.spoils_a_cache() => Ok(None),
        other => other.map(Some),
    }
}

impl Refresh<'_> {
    fn then<T>(
        mut self,
        mut read: impl FnMut(&Index) -> Result<T>,
    ) -> Result<(Option<T>, Freshness)> {
        match unless_spoiled(self.inspect())? {
            Some(Found::Usable(index, freshness)) => {
                if let Some(value) = unless_spoiled(read(&index))? {
                    return Ok((Some(value), freshness));
                }
            }
            Some(Found::EditedByHand) => self.look = LookAt::Files,
            Some(Found::Unfinished) => self.wait = self.wait.map(|_| Instant::now()),
            Some(Found::Outdated) | None => {}
        }
        let (folder, deadline) = (self.folder, self.deadline);
        let lock = match folder.lock(LOCK, self.wait) {
            Err(error) if error.kind() == ErrorKind::Storage => return self.without_writing(read),
            other => other?,
        };
        let existing = unless_spoiled(Index::open(folder, deadline))?.flatten();
        if lock.is_none() {
            let value = existing
                .map(|index| unless_spoiled(read(&index)))
                .transpose()?;
            return Ok((value.flatten(), Freshness::Updating));
        }
        let mut attempt = |index: Index| {
            let freshness = self.catch_up(&index)?;
            index.start_reading()?;
            Ok((Some(read(&index)?), freshness))
        };
        // It is emptied only if it fails under the lock too: another process may have just rebuilt it.
        if let Some(index) = existing {
            index.stop_reading()?;
            if let Some(done) = unless_spoiled(attempt(index))? {
                return Ok(done);
            }
        }
        attempt(Index::create(folder, deadline)?)
    }

    /// A read-only store is indexed in memory. A hook has no time for that, and makes do with an
    /// index of the same commit.
    fn without_writing<T>(
        mut self,
        mut read: impl FnMut(&Index) -> Result<T>,
    ) -> Result<(Option<T>, Freshness)> {
        if self.deadline.is_some()
            && let Ok(Some(index)) = Index::open(self.folder, self.deadline)
            && index
                .head()
                .is_ok_and(|indexed| indexed == Some(self.head()))
        {
            return Ok((Some(read(&index)?), Freshness::Current));
        }
        let index = Index::in_memory()?;
        let freshness = self.catch_up(&index)?;
        Ok((Some(read(&index)?), freshness))
    }

    /// A usable index is still in the read that judged it, so no rebuild can come in between.
    fn inspect(&self) -> Result<Found> {
        let Some(index) = Index::open(self.folder, self.deadline)? else {
            return Ok(Found::Outdated);
        };
        match index.head()? {
            None if !index.is_small()? => return Ok(Found::Unfinished),
            Some(indexed) if indexed == self.head() && !self.has_git_run(&index)? => {}
            _ => return Ok(Found::Outdated),
        }
        if !self.looks_at_files(&index)? {
            return Ok(Found::Usable(index, Freshness::Current));
        }
        // Not during the scan, which would hold up a writer and every reader behind it.
        index.stop_reading()?;
        let stale = scan::everywhere(&index, &self.folder.root, self.until)?;
        index.start_reading()?;
        Ok(match stale {
            _ if index.head()?.is_none() => Found::Outdated,
            Some(stale) if stale.is_empty() => Found::Usable(index, Freshness::Current),
            Some(_) => Found::EditedByHand,
            None => Found::Usable(index, Freshness::Behind),
        })
    }

    /// The caller holds the index lock.
    fn catch_up(&mut self, index: &Index) -> Result<Freshness> {
        let (root, until) = (&self.folder.root, self.until);
        // Read before the files, so that a commit made meanwhile is seen next time.
        let (head, git_index) = (self.head(), scan::git_index_stamp(root));
        let from = if self.looks_at_files(index)? {
            None
        } else {
            index.head()?
        };
        // The old commit may be gone, as after a rebase; then every file is checked.
        let committed =
            from.and_then(|from| git::changed_paths(&git::open(root).ok()?, &from, &head).ok());
        let stale = match committed {
            Some(paths) => scan::among(index, root, paths, until)?,
            None => scan::everywhere(index, root, until)?,
        };
        let finished = match stale {
            Some(stale) => self.index_files(index, stale, until)?,
            None => false,
        };
        if !finished {
            return Ok(Freshness::Behind);
        }
        index.db.execute(
            "UPDATE state SET head = ?, git_index = ?",
            (head, git_index),
        )?;
        Ok(Freshness::Current)
    }

    fn looks_at_files(&self, index: &Index) -> Result<bool> {
        Ok(match self.look {
            LookAt::OwnCommit => false,
            LookAt::Commits => self.has_git_run(index)?,
            LookAt::FilesIfFew => index.is_small()? || self.has_git_run(index)?,
            LookAt::Files => true,
        })
    }

    fn has_git_run(&self, index: &Index) -> Result<bool> {
        Ok(index.git_index()? != scan::git_index_stamp(&self.folder.root))
    }

    /// Empty on a branch with no commits.
    fn head(&self) -> String {
        git::head(&self.folder.root).unwrap_or_default()
    }

    /// Stops, and says so, as soon as it is plain that the rest will not be done by `until`.
    fn index_files(
        &mut self,
        index: &Index,
        mut paths: Vec<Stale>,
        until: Option<Instant>,
    ) -> Result<bool> {
        add_copies(index, &mut paths)?;
        paths.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        // Room for a whole chunk, since spilling pages would lock readers out until it commits.
        index.db.execute_batch("PRAGMA cache_size = -65536")?;
        // Text that leaves the store is overwritten here too.
        index.db.execute_batch("PRAGMA secure_delete = ON")?;
        let started = Instant::now();
        let (mut done, mut moves) = (0, Moves::new(index)?);
        for chunk in paths.chunks(if until.is_some() { 100 } else { 2500 }) {
            let needed = started
                .elapsed()
                .mul_f64((paths.len() - done) as f64 / done.max(1) as f64);
            if done > 0 && until.is_some_and(|until| Instant::now() + needed > until) {
                return moves.record(index, self.folder).map(|()| false);
            }
            let transaction = rusqlite::Transaction::new_unchecked(
                &index.db,
                rusqlite::TransactionBehavior::Immediate,
            )?;
            let mut update = Update::new(&transaction)?;
            for stale in chunk {
                moves.before(index, &stale.path)?;
                self.index_file(&mut update, stale)?;
                moves.after(index, &stale.path)?;
            }
            update.finish()?;
            transaction.commit()?;
            done += chunk.len();
        }
        moves.record(index, self.folder)?;
        // One segment makes each term one lookup. Worth it only after a large share has changed.
        if done >= 500 && done as i64 * 10 >= index.size()?.0 {
            index
                .db
                .execute("INSERT INTO postings (postings) VALUES ('optimize')", [])?;
        }
        Ok(true)
    }

    fn index_file(&mut self, update: &mut Update, Stale { path, is_gone }: &Stale) -> Result<()> {
        let was_memory = update.remove(path)?;
        let mut is_memory = false;
        // The stamp is taken first: an edit made during the read then shows as a change.
        let found = self.folder.root.join(path).symlink_metadata().ok();
        if let Some(file) = found.as_ref().filter(|file| !is_gone && !file.is_dir()) {
            let source = self.folder.source(path, Duration::ZERO);
            // A file that another program holds gets no stamp, so that the next scan tries it again.
            let stamp = match &source {
                Err(error) if error.kind() == ErrorKind::Busy => 0,
                _ => scan::stamp(file),
            };
            let parsed = source
                .map_err(|error| error.to_string())
                .and_then(|source| Memory::parse(&source))
                .and_then(|memory| {
                    conflicted::copy_of_another(self.folder, path, &memory).map_or(Ok(memory), Err)
                });
            is_memory = parsed.is_ok();
            update.add(path, stamp, &parsed)?;
        } else if let Some(folder) = found.filter(|_| !is_gone)
            && let Err(error) = self.folder.root.join(path).read_dir()
        {
            let reason = format!("it is a folder that cannot be opened: {error}");
            update.add(path, scan::stamp(&folder), &Err(reason))?;
        }
        let report = &mut self.report;
        match (was_memory, is_memory) {
            (false, true) => report.added += 1,
            (true, true) => report.modified += 1,
            (true, false) => report.removed += 1,
            (false, false) => {}
        }
        Ok(())
    }
}

/// A conflicted copy is judged again with its original: someone may have chosen it over that.
fn add_copies(index: &Index, stale: &mut Vec<Stale>) -> Result<()> {
    let paths: HashSet<_> = stale.iter().map(|one| &*one.path).collect();
    let mut copies = index.skipped()?;
    copies.retain(|Skipped { path, reason }| {
        conflicted::original_in(reason).is_some_and(|original| paths.contains(original))
            && !paths.contains(&**path)
    });
    stale.extend(copies.into_iter().map(|Skipped { path, .. }| Stale {
        path,
        is_gone: false,
    }));
    Ok(())
}

fn halfway_to(deadline: Instant) -> Instant {
    let now = Instant::now();
    now + deadline.saturating_duration_since(now) / 2
}
