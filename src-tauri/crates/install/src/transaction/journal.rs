//! What a step is about to change, on disk before it changes anything. A killed process runs no
//! destructor, so the next run has only this to undo from.
//!
//! The file is one line of JSON, then each record's earlier bytes, end to end.

use std::fs;
use std::path::{Path, PathBuf};

use memhtml_base::digest::sha256;
use memhtml_base::{Environment, OwnFile, durable, versioned};
use serde::{Deserialize, Serialize};

use crate::computer::disk::Content;
use crate::computer::lists::extend_unique;
use crate::computer::problem::{Problem, ProblemKind};
use crate::plan::{Change, File, FileKind, TargetPlan, content};
use crate::request::Target;

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Journal {
    /// `None` for a change that belongs to no connection.
    pub target: Option<Target>,
    /// Outermost first.
    pub new_folders: Vec<PathBuf>,
    pub records: Vec<Record>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Record {
    #[serde(flatten)]
    pub file: File,
    before_length: Option<usize>,
    after_sha256: Option<String>,
    /// A receipt's new text, which recovery may need to merge with the old.
    pub new_receipt: Option<String>,
    #[serde(skip)]
    pub before: Content,
}

impl Record {
    pub fn was_written_as(&self, bytes: Option<&[u8]>) -> bool {
        bytes.map(sha256) == self.after_sha256
    }
}

pub(super) fn path(env: &Environment) -> PathBuf {
    OwnFile::Journal.path(env)
}

pub(super) fn last_run_folder(env: &Environment) -> PathBuf {
    OwnFile::LastRun.path(env)
}

impl Journal {
    pub fn of(step: &TargetPlan) -> Self {
        let has_receipt = step
            .changes
            .iter()
            .any(|change| change.file.kind == FileKind::Receipt);
        Self::of_changes(
            has_receipt.then(|| step.outcome.target.clone()),
            step.writes(),
        )
    }

    pub fn of_changes<'c>(
        target: Option<Target>,
        changes: impl Iterator<Item = &'c Change>,
    ) -> Self {
        let mut new_folders = Vec::new();
        let mut records = Vec::new();
        for change in changes {
            if change.after.is_some() {
                extend_unique(
                    &mut new_folders,
                    durable::missing_parents(&change.file.path),
                );
            }
            let receipt = change
                .after
                .as_ref()
                .filter(|_| change.file.kind == FileKind::Receipt);
            records.push(Record {
                file: change.file.clone(),
                before_length: change.before.as_ref().map(|bytes| bytes.len()),
                after_sha256: change.after.as_deref().map(sha256),
                new_receipt: receipt.map(|bytes| String::from_utf8_lossy(bytes).into()),
                before: change.before.clone(),
            });
        }
        Self {
            target,
            new_folders,
            records,
        }
    }

    pub fn begin(&self, env: &Environment) -> Result<(), Problem> {
        let path = path(env);
        let mut bytes = versioned::encode(&path, FORMAT, self)?;
        // JSON has no raw line break inside a string, so these are only layout.
        bytes.retain(|&byte| byte != b'\n');
        bytes.push(b'\n');
        self.records
            .iter()
            .filter_map(|record| record.before.as_ref())
            .for_each(|before| bytes.extend_from_slice(before));
        Ok(durable::write_private(&path, &bytes)?)
    }

    /// The commit point. The journal is kept as step `number` of the last run, for Undo.
    pub fn commit(env: &Environment, number: usize) -> Result<(), Problem> {
        let folder = last_run_folder(env);
        if number == 0 {
            memhtml_base::disk::remove_tree(&folder)?;
        }
        let kept = folder.join(format!("{number:04}"));
        durable::create_parents(&kept, durable::Access::Private)?;
        Ok(durable::rename(&path(env), &kept)?)
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        let bytes = fs::read(path).map_err(|error| Problem::io("read", path, &error))?;
        let cut_short = || {
            Problem::with_file(
                ProblemKind::Broken,
                path,
                "is cut short.",
                "Delete it, then check each connection.",
            )
        };
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let mut journal: Self = versioned::decode(path, FORMAT, parts.next().unwrap_or_default())?;
        let mut rest = parts.next().unwrap_or_default();
        for record in &mut journal.records {
            if let Some(length) = record.before_length {
                record.before = content(rest.split_off(..length).ok_or_else(cut_short)?);
            }
        }
        Ok(journal)
    }
}

/// In the order in which they ran.
pub(crate) fn last_run(env: &Environment) -> Result<Vec<Journal>, Problem> {
    let folder = last_run_folder(env);
    let steps = (0..)
        .map(|number: usize| folder.join(format!("{number:04}")))
        .take_while(|path| path.exists());
    steps.map(|path| Journal::read(&path)).collect()
}
