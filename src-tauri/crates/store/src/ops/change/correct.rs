//! Changing memories that exist: correct, archive, link, and a task's status.

use serde::Serialize;

use super::additions::{Additions, Placed, Ready};
use super::pending::{PendingCommit, Successor, message};
use crate::folder::Loaded;
use crate::format::{CORRECTION_REASON, HeadEdit};
use crate::projects::Filing;
use crate::text::{given, one_line};
use crate::{
    Draft, Error, MEMORY_RELS, MemoryType, Provenance, Result, Store, TASK_RELS, TaskStatus, Text,
    git, paths,
};

#[derive(Debug, Clone)]
pub struct Correction {
    pub title: String,
    pub text: Text,
    /// The old memory's, unless given.
    pub memory_type: Option<MemoryType>,
    pub reason: Option<String>,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Corrected {
    pub path: String,
    pub archived_path: String,
    pub commit_sha: Option<String>,
    pub content_hash: String,
    /// What was replaced as a credential.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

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
pub struct Linked {
    /// `None` when the link was there already.
    pub commit_sha: Option<String>,
    pub src_path: String,
    pub dst_path: String,
    pub rel: String,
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

impl Store {
    /// Archives `target` and writes its replacement, which keeps its place, tags, entities and
    /// importance. If another memory says the new thing already, that one is the replacement.
    pub fn correct(&self, target: &str, correction: &Correction) -> Result<Corrected> {
        let writer = self.begin()?;
        let old = self.folder.load_typed(target)?;
        self.view()?.check_change(&old.path)?;
        let ready = Ready::new(self, correction.draft(&old))?;
        let Ready { draft, memory, .. } = &ready;
        let (additions, Placed { path, hash, source }) = self.with_index(|index| {
            let mut additions = Additions::new(self)?;
            additions.leaving = Some(old.path.clone());
            let folder = folder_of_successor(&additions.filing, &old, draft.memory_type);
            let placed = additions.place(index, &ready, draft, folder.as_deref())??;
            Ok((additions, placed))
        })?;
        let mut edit = additions.edit;
        let equal = source
            .is_none()
            .then(|| self.folder.load(&path))
            .transpose()?;
        let source = source.unwrap_or_default();
        let successor = Successor {
            path: &path,
            valid_from: Some(memory.valid_from()),
        };
        let archived_path = edit.archive(&old, HeadEdit::new(&old.source), Some(successor))?;
        let mut head = HeadEdit::new(equal.as_ref().map_or(&source, |file| &file.source));
        head.link("supersedes", &archived_path);
        let mut warnings = ready.warnings.clone();
        let reason = given(&correction.reason).map(|text| self.screen(text, &old, &mut warnings));
        let reason = reason.as_deref();
        if let Some(reason) = reason {
            head.note(CORRECTION_REASON, &one_line(reason));
        }
        match &equal {
            Some(file) => edit.replace(file, &head)?,
            None => {
                head.set("valid-from", memory.valid_from());
                for alias in &old.memory.aliases {
                    head.set("alias", alias);
                }
                edit.create(&path, head.finish(&path)?);
            }
        }
        let commit_sha = edit.commit(
            &writer,
            &message("correct", &draft.title, &draft.provenance, reason),
        )?;
        self.link_session(std::slice::from_ref(&path), "corrected", &draft.provenance);
        Ok(Corrected {
            path,
            archived_path,
            commit_sha,
            content_hash: hash,
            warnings,
        })
    }

    pub fn archive(&self, path: &str, reason: &str) -> Result<Archived> {
        // Duplicates are not mended first, since this call may be someone's own choice among them.
        let writer = self.writer()?;
        let old = self.folder.load_typed(path)?;
        self.view()?.check_change(&old.path)?;
        let mut edit = PendingCommit::new(&self.folder, self.now());
        let archive_path = edit.archive(&old, HeadEdit::new(&old.source), None)?;
        let mut warnings = Vec::new();
        let reason = self.screen(reason, &old, &mut warnings);
        let commit_sha = edit.commit(&writer, &archive_message(&old.path, &reason))?;
        Ok(Archived {
            warnings,
            path: old.path,
            archive_path,
            commit_sha,
        })
    }

    pub fn link(&self, source: &str, rel: &str, target: &str) -> Result<Linked> {
        let is_task_rel = TASK_RELS.contains(&rel);
        if !is_task_rel && !MEMORY_RELS.contains(&rel) {
            let known = [MEMORY_RELS, TASK_RELS].concat().join(", ");
            return Err(Error::invalid(format!(
                "{rel:?} is not a kind of link; use one of {known}."
            )));
        }
        let writer = self.writer()?;
        let (source, target) = (
            self.folder.load_typed(source)?,
            self.folder.load_typed(target)?,
        );
        let view = self.view()?;
        view.check_change(&source.path)
            .and_then(|()| view.check_read(&target.path))?;
        if source.path == target.path {
            return Err(Error::invalid("A memory cannot be linked to itself."));
        }
        if let Some(odd) = [&source, &target]
            .into_iter()
            .find(|end| end.memory.is_task() != is_task_rel)
        {
            let (joins, is) = if is_task_rel {
                ("tasks", "is not")
            } else {
                ("memories", "is")
            };
            return Err(Error::invalid(format!(
                "{rel} joins two {joins}, and {} {is} a task.",
                odd.path
            )));
        }
        let mut edit = PendingCommit::new(&self.folder, self.now());
        if !source
            .memory
            .links
            .iter()
            .any(|link| link.rel == rel && link.href[1..] == target.path)
        {
            edit.replace(
                &source,
                HeadEdit::new(&source.source).link(rel, &target.path),
            )?;
        }
        let text = format!("{rel} {} -> {}", source.path, target.path);
        let commit_sha = edit.commit(&writer, &git::message("link", &text, &[]))?;
        Ok(Linked {
            commit_sha,
            src_path: source.path,
            dst_path: target.path,
            rel: rel.into(),
        })
    }

    /// `Done` also archives the task.
    pub fn set_task_status(
        &self,
        path: &str,
        status: TaskStatus,
        reason: Option<&str>,
    ) -> Result<TaskUpdated> {
        let writer = self.writer()?;
        let task = self.folder.load_typed(path)?;
        self.view()?.check_change(&task.path)?;
        if !task.memory.is_task() {
            return Err(Error::invalid(format!("{} is not a task.", task.path)));
        }
        let mut warnings = Vec::new();
        let reason = reason.map(|text| self.screen(text, &task, &mut warnings));
        let reason = reason.as_deref();
        let was_archived = paths::is_archived(&task.path);
        let mut edit = PendingCommit::new(&self.folder, self.now());
        let mut head = HeadEdit::new(&task.source);
        head.set("task-status", status.as_str())
            .set("updated", &edit.now);
        let mut archive_path = None;
        let mut text = message(
            "task",
            &format!("{} {}", status.as_str(), task.path),
            &Provenance::default(),
            reason,
        );
        if status == TaskStatus::Done && !was_archived {
            archive_path = Some(edit.archive(&task, head, None)?);
            text = archive_message(&task.path, reason.unwrap_or("done"));
        } else if task.memory.metas.task_status != Some(status) {
            edit.replace(&task, &head)?;
        }
        let commit_sha = edit.commit(&writer, &text)?;
        Ok(TaskUpdated {
            path: task.path,
            task_status: status,
            archived: was_archived || archive_path.is_some(),
            archive_path,
            unchanged: commit_sha.is_none(),
            commit_sha,
            warnings,
        })
    }
}

impl Correction {
    fn draft(&self, old: &Loaded) -> Draft {
        let metas = &old.memory.metas;
        let memory_type = self.memory_type.unwrap_or(metas.memory_type);
        let is_task = memory_type == MemoryType::Task;
        Draft {
            workspace: paths::workspace(&old.path).map(String::from),
            tags: old.memory.tags.clone(),
            entities: old.memory.entities.clone(),
            importance: metas.importance.map(i64::from),
            provenance: self.provenance.clone(),
            task_status: metas.task_status.filter(|_| is_task),
            due: metas.due_at.clone().filter(|_| is_task),
            ..Draft::new(&self.title, memory_type, self.text.clone())
        }
    }
}

/// A correction stays in its project, and what is said in a private project stays there.
fn folder_of_successor(filing: &Filing, old: &Loaded, memory_type: MemoryType) -> Option<String> {
    let workspace = paths::workspace(&old.path);
    let moves_in = filing.private_project().filter(|_| workspace.is_none());
    if moves_in.is_none() && memory_type == old.memory.metas.memory_type {
        return Some(paths::split(&old.path).0.into());
    }
    let tasks = if memory_type == MemoryType::Task {
        "/tasks"
    } else {
        ""
    };
    workspace
        .or(moves_in)
        .map(|workspace| format!("projects/{workspace}{tasks}"))
}

/// The subject may be cut short, so the reason also stands whole below it.
fn archive_message(path: &str, reason: &str) -> String {
    message(
        "archive",
        &format!("{path} — {reason}"),
        &Provenance::default(),
        Some(reason),
    )
}
