//! Into the archive and back, and a task's status, since a task that is done is archived.

use serde::Serialize;

use super::pending::Successor;
use super::route::{Change, Message, Reworked, Whereabouts};
use crate::error::{Error, Result};
use crate::folder::Loaded;
use crate::format::{ARCHIVED_FROM, HeadEdit, LAST_EDITED, Memory, TaskStatus};
use crate::store::Store;
use crate::{paths, time};

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Archived {
    pub path: String,
    pub archive_path: String,
    pub commit_sha: Option<String>,
    /// What was replaced as a credential.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TaskUpdated {
    pub path: String,
    pub task_status: TaskStatus,
    pub archived: bool,
    pub archive_path: Option<String>,
    pub commit_sha: Option<String>,
    pub unchanged: bool,
    /// What was replaced as a credential.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Change<'_> {
    /// `kept` is a memory that says the same, and stands for this one from now on.
    pub fn archive(
        &mut self,
        old: &Loaded,
        head: HeadEdit,
        kept: Option<&str>,
    ) -> Result<Whereabouts> {
        let archived = self.files.archive(old, head, kept.map(Successor::same))?;
        self.gone.insert(old.path.clone());
        Ok(Whereabouts {
            from: old.path.clone(),
            path: kept.map_or(archived, String::from),
            deduped: kept.is_some(),
        })
    }

    fn set_status(&mut self, task: &Loaded, status: TaskStatus) -> Result<Whereabouts> {
        if !task.memory.is_task() {
            return Err(Error::invalid(format!("{} is not a task.", task.path)));
        }
        let mut head = HeadEdit::new(&task.source);
        head.set("task-status", status.as_str());
        if status == TaskStatus::Done && !paths::is_archived(&task.path) {
            return self.archive(task, head, None);
        } else if task.memory.metas.task_status != Some(status) {
            head.set("updated", &self.files.now);
        }
        self.put(task, head, &task.path)
    }
}

impl Store {
    /// One memory, with a reason for the commit's message.
    pub fn archive(&self, path: &str, reason: &str) -> Result<Archived> {
        let ((went, warnings), commit_sha) = self.change(|change| {
            let (old, mut warnings) = (change.load(path)?, Vec::new());
            let went = change.archive(&old, HeadEdit::new(&old.source), None)?;
            let reason = self.screen(reason, &old, &mut warnings);
            Ok(((went, warnings), archived_because(&old.path, reason)))
        })?;
        Ok(Archived {
            path: went.from,
            archive_path: went.path,
            commit_sha,
            warnings,
        })
    }

    pub fn forget(&self, paths: &[String]) -> Result<Reworked> {
        self.change_each("archive", paths, |change, old| {
            change.archive(old, HeadEdit::new(&old.source), None)
        })
    }

    /// `Done` also archives the task.
    pub fn set_task_status(
        &self,
        path: &str,
        status: TaskStatus,
        reason: Option<&str>,
    ) -> Result<TaskUpdated> {
        let ((went, warnings), commit_sha) = self.change(|change| {
            let (task, mut warnings) = (change.load(path)?, Vec::new());
            let went = change.set_status(&task, status)?;
            let reason = reason.map(|text| self.screen(text, &task, &mut warnings));
            let message = match went.path == went.from {
                true => Message::new("task", format!("{} {}", status.as_str(), task.path))
                    .because(reason),
                false => archived_because(&task.path, reason.unwrap_or_else(|| "done".into())),
            };
            Ok(((went, warnings), message))
        })?;
        Ok(TaskUpdated {
            task_status: status,
            archived: paths::is_archived(&went.path),
            archive_path: (went.path != went.from).then_some(went.path),
            path: went.from,
            unchanged: commit_sha.is_none(),
            commit_sha,
            warnings,
        })
    }

    pub fn finish_tasks(&self, paths: &[String]) -> Result<Reworked> {
        self.change_each("archive", paths, |change, task| {
            change.set_status(task, TaskStatus::Done)
        })
    }

    /// Back from the archive to where each was. One that is active again already stays archived.
    pub fn restore(&self, paths: &[String]) -> Result<Reworked> {
        self.change_each("restore", paths, |change, old| {
            let (metas, now) = (&old.memory.metas, &change.files.now);
            let mut head = HeadEdit::new(&old.source);
            // Its words are as old as they were.
            let edited = old
                .memory
                .note(LAST_EDITED)
                .filter(|at| time::parse(at).is_some());
            head.set("status", "active")
                .set("updated", edited.unwrap_or(&metas.created_at));
            for name in [
                "memhtml-archived",
                "memhtml-superseded-by",
                ARCHIVED_FROM,
                LAST_EDITED,
            ] {
                head.unset(name);
            }
            if metas.valid_until.as_ref().is_some_and(|until| until <= now) {
                head.unset("memhtml-valid-until");
            }
            if metas.task_status == Some(TaskStatus::Done) {
                head.set("task-status", TaskStatus::Todo.as_str());
            }
            change.put(old, head, &origin(&old.path, &old.memory)?)
        })
    }
}

/// The subject may be cut short, so the reason also stands whole below it.
fn archived_because(path: &str, reason: String) -> Message {
    Message::new("archive", format!("{path} — {reason}")).because(Some(reason))
}

/// Where an archived memory was. What its file says of that cannot take it to another project.
fn origin(path: &str, memory: &Memory) -> Result<String> {
    if !paths::is_archived(path) {
        return Err(Error::invalid(format!("{path} is not in the archive.")));
    }
    let stated = memory.archived_from.as_deref();
    let known = stated.map(|stated| stated.trim_start_matches('/'));
    let mut known = known.into_iter().chain(paths::before_archiving(path));
    let origin = known.find(|origin| {
        paths::is_memory(origin)
            && !paths::is_archived(origin)
            && paths::workspace(origin) == paths::workspace(path)
    });
    let in_inbox = || format!("areas/inbox/{}.html", paths::split(path).1);
    Ok(origin.map_or_else(in_inbox, String::from))
}
