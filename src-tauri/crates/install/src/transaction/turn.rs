//! Our turn at the files: one process at a time, one journaled step at a time. A step that failed
//! or was killed is undone, without overwriting what anyone wrote since.

use std::fs;
use std::sync::Arc;

use memhtml_base::durable::{self, Staged};
use memhtml_base::{Environment, OwnFile, lock, paths};
use serde::Serialize;
use ts_rs::TS;

use super::host_lock::HostLock;
use super::journal::{self, Journal, Record};
use crate::computer::disk::{self, Content};
use crate::computer::problem::{Problem, ProblemKind};
use crate::computer::user_path;
use crate::connection::receipt::Receipt;
use crate::hosts;
use crate::plan::{Change, File, FileKind, TargetPlan, content};
use crate::request::Target;

/// A run was interrupted, and has been undone.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Recovery {
    pub target: Target,
    pub name: String,
    /// False when someone wrote one of the files meanwhile. The tool then counts as connected in
    /// part, and connecting or disconnecting it finishes the job.
    pub complete: bool,
}

pub(crate) struct Transaction<'a> {
    env: &'a Environment,
    /// What an earlier, interrupted run had left.
    pub recovered: Option<Recovery>,
    host_locks: Vec<HostLock>,
    committed: usize,
    _turn: fs::File,
}

impl<'a> Transaction<'a> {
    /// Waits for other runs, then undoes whatever a killed one left half done.
    pub fn open(env: &'a Environment) -> Result<Self, Problem> {
        let turn = lock::wait(&OwnFile::TransactionLock.path(env))?;
        let mut transaction = Self {
            env,
            recovered: None,
            host_locks: Vec::new(),
            committed: 0,
            _turn: turn,
        };
        let open_journal = journal::path(env);
        durable::discard_staged(&open_journal);
        durable::discard_staged(&env.program_copy());
        if open_journal.exists() {
            let journal = Journal::read(&open_journal)?;
            transaction.recovered = transaction.roll_back(&journal, journal.records.len())?;
        }
        Ok(transaction)
    }

    /// Makes all of the step's changes, or none.
    pub fn commit(&mut self, step: &TargetPlan) -> Result<(), Problem> {
        let journal = Journal::of(step);
        if journal.records.is_empty() {
            return Ok(());
        }
        self.write_all(&journal, step.writes(), || {
            step.remove_folders
                .iter()
                .for_each(|folder| _ = fs::remove_dir(folder));
            Journal::commit(self.env, self.committed)
        })?;
        self.committed += 1;
        Ok(())
    }

    /// Like `commit`, for changes that belong to no connection. Undo still reverses the run before.
    pub fn commit_apart(&self, changes: &[Change]) -> Result<(), Problem> {
        let journal = Journal::of_changes(None, changes.iter());
        self.write_all(&journal, changes.iter(), || {
            Ok(durable::remove(&journal::path(self.env))?)
        })
    }

    fn write_all<'c>(
        &self,
        journal: &Journal,
        mut changes: impl Iterator<Item = &'c Change>,
        close_journal: impl FnOnce() -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        journal.begin(self.env)?;
        let mut attempted = 0;
        let written = changes.try_for_each(|change| {
            attempted += 1;
            self.replace(&change.file, &change.before, &change.after)?;
            if change.file.named == user_path::record_path(self.env) {
                user_path::settle(self.env)?;
            }
            Ok(())
        });
        written
            .and_then(|()| close_journal())
            .inspect_err(|problem| {
                // A failed comparison means that the last file was never written.
                let written = attempted - usize::from(problem.kind == ProblemKind::Changed);
                // If this fails too, the journal stays and the next run tries again.
                _ = self.roll_back(journal, written);
            })
    }

    /// An open journal must be undone before another is begun.
    pub fn is_clear(&self) -> bool {
        !journal::path(self.env).exists()
    }

    fn replace(&self, file: &File, before: &Content, after: &Content) -> Result<(), Problem> {
        let staged = after
            .as_ref()
            .map(|bytes| {
                durable::create_parents(&file.path, file.access)?;
                Staged::write(&file.path, bytes, file.access)
            })
            .transpose()?;
        let _lock = self.lock_briefly(file)?;
        // Most hosts rewrite their files without any lock, so look again at the last moment.
        let is_unchanged = || expect(file, before);
        match staged {
            Some(staged) => staged.publish_if(is_unchanged),
            None => durable::remove_if(&file.path, is_unchanged),
        }
    }

    fn lock_briefly(&self, file: &File) -> Result<Option<HostLock>, Problem> {
        let is_needed =
            file.locked_by_host && !self.host_locks.iter().any(|lock| lock.covers(&file.named));
        is_needed.then(|| HostLock::take(&file.named)).transpose()
    }

    /// Keeps a busy host out while a step is planned again, which it would otherwise always outrun.
    pub fn hold_host_locks(&mut self, step: &TargetPlan) -> Result<(), Problem> {
        for change in &step.changes {
            let lock = self.lock_briefly(&change.file)?;
            self.host_locks.extend(lock);
        }
        Ok(())
    }

    pub fn release_host_locks(&mut self) {
        self.host_locks.clear();
    }
}

pub(super) fn expect(file: &File, content: &Content) -> Result<(), Problem> {
    let is_as_planned = paths::real(&file.named) == file.path
        && disk::read(&file.path)?.as_ref() == content.as_deref();
    if is_as_planned {
        Ok(())
    } else {
        Err(Problem::changed(&file.named))
    }
}

impl Transaction<'_> {
    /// Only the first `written` records can have reached the disk. Safe to repeat after a kill.
    fn roll_back(&self, journal: &Journal, written: usize) -> Result<Option<Recovery>, Problem> {
        for record in &journal.records {
            durable::discard_staged(&record.file.path);
            // Taking a lock clears the one that a killed run left.
            drop(self.lock_briefly(&record.file)?);
        }
        let of_kind = |kind: FileKind| {
            journal.records[..written]
                .iter()
                .rev()
                .filter(move |record| record.file.kind == kind)
        };
        let project_is_gone = journal
            .target
            .as_ref()
            .and_then(|target| target.project.as_ref())
            .is_some_and(|root| !root.is_dir());
        let mut complete = true;
        if !project_is_gone {
            for record in of_kind(FileKind::Users) {
                complete &= self.restore(record, &record.before)?;
            }
            for record in of_kind(FileKind::Baseline) {
                self.restore(record, &record.before)?;
            }
            if complete {
                for record in [FileKind::Receipt, FileKind::Ignore, FileKind::Backup]
                    .into_iter()
                    .flat_map(of_kind)
                {
                    self.restore(record, &record.before)?;
                }
            } else {
                self.claim_both(journal)?;
            }
        }
        journal
            .new_folders
            .iter()
            .rev()
            .for_each(|folder| _ = fs::remove_dir(folder));
        // A registry that refuses this also refused the change that it would take back.
        _ = user_path::settle(self.env);
        durable::remove(&journal::path(self.env))?;
        Ok(journal.target.clone().map(|target| {
            let name = hosts::find(&target.host)
                .map_or(target.host.as_str(), |host| host.name)
                .into();
            Recovery {
                target,
                name,
                complete,
            }
        }))
    }

    /// A file that someone rewrote may hold our old part or our new one, so the receipt claims either.
    fn claim_both(&self, journal: &Journal) -> Result<(), Problem> {
        for record in &journal.records {
            match record.file.kind {
                FileKind::Receipt => _ = self.restore(record, &merged_receipt(record)?)?,
                FileKind::Ignore if record.before.is_some() => {
                    _ = self.restore(record, &record.before)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Makes the file hold `wanted`, unless it holds something that the step did not put there.
    fn restore(&self, record: &Record, wanted: &Content) -> Result<bool, Problem> {
        let file = &record.file;
        let now = match disk::read(&file.path) {
            _ if paths::real(&file.named) != file.path => return Ok(false),
            Err(problem) if problem.kind == ProblemKind::Broken => return Ok(false),
            now => now?.map(Arc::new),
        };
        if now == *wanted {
            return Ok(true);
        }
        if now != record.before && !record.was_written_as(now.as_deref().map(Vec::as_slice)) {
            return Ok(false);
        }
        match self.replace(file, &now, wanted) {
            Err(problem) if problem.kind == ProblemKind::Changed => Ok(false),
            result => result.map(|()| true),
        }
    }
}

fn merged_receipt(record: &Record) -> Result<Content, Problem> {
    let path = &record.file.path;
    let old = record
        .before
        .as_ref()
        .and_then(|bytes| Receipt::decode(path, bytes).ok());
    let new = record
        .new_receipt
        .as_ref()
        .and_then(|text| Receipt::decode(path, text.as_bytes()).ok());
    Ok(match (old, new) {
        (Some(mut old), Some(new)) => {
            old.absorb(&new);
            content(old.encode(path)?)
        }
        (None, Some(new)) => content(new.encode(path)?),
        (_, None) => record.before.clone(),
    })
}
