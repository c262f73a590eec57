//! A plan is a value: for each file, the bytes before and after. The review shows it, and the
//! transaction runs that same value or stops because a file changed.

mod backup;
mod baseline;
pub(crate) mod exclude;
mod file;
pub(crate) mod guard;
mod jobs;
mod keeping;
mod last_good;
pub(crate) mod on_path;
pub(crate) mod queue;
mod record;
pub(crate) mod review;
mod target;
mod wanted;
pub(crate) mod warnings;
mod ways_out;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use memhtml_base::durable::{self, Access};
use memhtml_base::{Environment, paths};
use memhtml_edit::Syntax;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::computer::disk::{Content, Disk};
use crate::computer::problem::Problem;
use crate::connection::receipt::EntryKind;
use crate::hosts;
use crate::pieces::artifact::Role;
use crate::request::{Request, Target};

pub(crate) use backup::first_backup;
pub(crate) use target::plan_step;

#[derive(Debug, Clone, Default)]
pub struct Plan {
    pub(crate) steps: Vec<TargetPlan>,
}

/// Writes nothing. Each request sees the files as the ones before it will leave them.
pub fn plan(env: &Environment, requests: &[Request]) -> Plan {
    let disk = Disk::default();
    Plan {
        steps: queue::queue(env, requests)
            .iter()
            .filter_map(|queued| queued.plan(env, &disk))
            .collect(),
    }
}

impl Plan {
    /// What applying would report, with every change marked as planned.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let mut outcomes: Vec<_> = self.steps.iter().map(|step| step.outcome.clone()).collect();
        for outcome in &mut outcomes {
            outcome.backups.clear();
            outcome
                .entries
                .iter_mut()
                .for_each(|entry| entry.action = EntryAction::Planned);
        }
        outcomes
    }

    /// The whole new text of each of the user's files for one target, unmasked.
    pub fn contents(&self, target: &Target) -> Vec<(PathBuf, String, Option<Syntax>)> {
        let steps = self
            .steps
            .iter()
            .filter(|step| step.outcome.target == *target);
        let files = steps
            .flat_map(|step| &step.changes)
            .filter(|change| change.file.kind == FileKind::Users);
        files
            .filter_map(|Change { file, after, .. }| {
                Some((
                    file.named.clone(),
                    String::from_utf8_lossy(after.as_ref()?).into(),
                    file.syntax,
                ))
            })
            .collect()
    }
}

/// One target's part of a plan, and one transaction.
#[derive(Debug, Clone)]
pub(crate) struct TargetPlan {
    /// What is reported once the step has run. With problems, it never runs.
    pub outcome: Outcome,
    /// In the order of writing. Those that change nothing are there to be compared.
    pub changes: Vec<Change>,
    pub create_store: Option<PathBuf>,
    pub copy_program: bool,
    /// Removed afterwards if they are empty, innermost first.
    pub remove_folders: Vec<PathBuf>,
    pub vouch: Option<Vouch>,
    pub sentences: Vec<String>,
    /// Which file each of those is about, where it is about one.
    pub explained: Vec<(PathBuf, String)>,
}

/// What the user's settings remember about a project that they connect.
#[derive(Debug, Clone)]
pub(crate) struct Vouch {
    pub reach: String,
    pub portable_store: Option<PathBuf>,
}

impl TargetPlan {
    pub fn new(target: &Target) -> Self {
        let name = hosts::find(&target.host).map_or(target.host.as_str(), |host| host.name);
        let outcome = Outcome {
            target: target.clone(),
            name: name.into(),
            action: Action::Nothing,
            changed: false,
            problems: Vec::new(),
            entries: Vec::new(),
            backups: Vec::new(),
            kept: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
            next_steps: Vec::new(),
        };
        Self {
            outcome,
            changes: Vec::new(),
            create_store: None,
            copy_program: false,
            remove_folders: Vec::new(),
            vouch: None,
            sentences: Vec::new(),
            explained: Vec::new(),
        }
    }

    pub fn refused(target: &Target, action: Action, problems: Vec<Problem>) -> Self {
        let mut step = Self::new(target);
        step.outcome.action = action;
        step.outcome.problems = problems;
        step
    }

    pub fn writes(&self) -> impl DoubleEndedIterator<Item = &Change> {
        self.changes
            .iter()
            .filter(|change| change.before != change.after)
    }

    /// Settles whether the step does anything, and lets later steps see its files.
    pub fn finish(mut self, disk: &Disk, action: Action) -> Self {
        self.outcome.changed =
            self.writes().next().is_some() || self.create_store.is_some() || self.copy_program;
        self.outcome.action = if self.outcome.changed {
            action
        } else {
            Action::Nothing
        };
        for change in self.writes() {
            disk.assume(&change.file.path, change.after.clone());
        }
        self
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Change {
    pub file: File,
    pub before: Content,
    pub after: Content,
}

/// The journal stores this, so its serialized form is a file format.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct File {
    /// With links resolved: what is really written.
    pub path: PathBuf,
    /// As the host knows it.
    pub named: PathBuf,
    pub kind: FileKind,
    pub access: Access,
    pub syntax: Option<Syntax>,
    pub locked_by_host: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FileKind {
    Users,
    Receipt,
    /// Keeps files of ours out of git.
    Ignore,
    /// Our record of a file's earlier text.
    Baseline,
    Backup,
}

impl Change {
    pub fn new(disk: &Disk, kind: FileKind, named: &Path, after: Content) -> Result<Self, Problem> {
        let path = paths::real(named);
        let access = durable::access_of(&path).unwrap_or(Access::Private);
        let file = File {
            path,
            named: named.into(),
            kind,
            access,
            syntax: None,
            locked_by_host: false,
        };
        Ok(Self {
            file,
            before: disk.read(named)?,
            after,
        })
    }

    /// For a file that does not exist yet.
    pub fn created_as(mut self, access: Access) -> Self {
        if self.before.is_none() {
            self.file.access = access;
        }
        self
    }
}

pub(crate) fn content(bytes: impl Into<Vec<u8>>) -> Content {
    Some(Arc::new(bytes.into()))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Connect,
    Update,
    Disconnect,
    Nothing,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub target: Target,
    pub name: String,
    pub action: Action,
    pub changed: bool,
    /// If there are any, nothing was changed for this tool.
    pub problems: Vec<Problem>,
    pub entries: Vec<EntryReport>,
    pub backups: Vec<PathBuf>,
    /// Files where our part stays because it was edited, or could not be removed.
    pub kept: Vec<PathBuf>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub next_steps: Vec<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct EntryReport {
    pub path: PathBuf,
    pub role: Role,
    pub kind: EntryKind,
    pub action: EntryAction,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum EntryAction {
    Created,
    Updated,
    Unchanged,
    Planned,
    Removed,
}
