//! Replacing a memory with a corrected one.

use serde::Serialize;

use super::additions::{Placed, Ready};
use super::pending::Successor;
use super::route::{Change, Message};
use crate::folder::Loaded;
use crate::format::{CORRECTION_REASON, HeadEdit};
use crate::projects::Filing;
use crate::text::{given, one_line};
use crate::{Draft, MemoryType, Provenance, Result, Store, Text, paths};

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

impl Store {
    /// Archives `target` and writes its replacement, which keeps its place, tags, entities and
    /// importance. If another memory says the new thing already, that one is the replacement.
    pub fn correct(&self, target: &str, correction: &Correction) -> Result<Corrected> {
        let ((corrected, from), commit_sha) = self.add(|change| {
            let old = change.load(target)?;
            let mut ready = Ready::new(self, correction.draft(&old))?;
            let reason = given(&correction.reason);
            let reason = reason.map(|text| self.screen(text, &old, &mut ready.warnings));
            let corrected = change.correct(&old, &ready, reason.as_deref())?;
            let Draft {
                title, provenance, ..
            } = ready.draft;
            let message = Message::new("correct", title).in_chat(&provenance);
            Ok(((corrected, provenance), message.because(reason)))
        })?;
        self.link_session(std::slice::from_ref(&corrected.path), "corrected", &from);
        Ok(Corrected {
            commit_sha,
            ..corrected
        })
    }
}

impl Change<'_> {
    fn correct(&mut self, old: &Loaded, ready: &Ready, reason: Option<&str>) -> Result<Corrected> {
        let Ready { draft, memory, .. } = ready;
        self.leaving = Some(old.path.clone());
        let folder = folder_of_successor(&self.filing, old, draft.memory_type);
        let Placed { path, hash, source } = self.place(ready, draft, folder.as_deref())??;
        let successor = Successor {
            path: &path,
            valid_from: Some(memory.valid_from()),
        };
        let head = HeadEdit::new(&old.source);
        let archived_path = self.files.archive(old, head, Some(successor))?;
        let naming_the_old = |source: &str| {
            let mut head = HeadEdit::new(source);
            head.link("supersedes", &archived_path);
            if let Some(reason) = reason {
                head.note(CORRECTION_REASON, &one_line(reason));
            }
            head
        };
        if let Some(source) = source {
            let mut head = naming_the_old(&source);
            head.set("valid-from", memory.valid_from());
            for alias in &old.memory.aliases {
                head.set("alias", alias);
            }
            self.files.create(&path, head.finish(&path)?);
        } else {
            let equal = self.store.folder.load(&path)?;
            self.files
                .replace(&equal, &mut naming_the_old(&equal.source))?;
        }
        Ok(Corrected {
            path,
            archived_path,
            commit_sha: None,
            content_hash: hash,
            warnings: ready.warnings.clone(),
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
