//! Replacing a memory with a corrected one.

use serde::Serialize;

use super::additions::{Placed, Ready};
use super::pending::Successor;
use super::route::{Change, Message};
use super::spread::overridden_by;
use crate::folder::Loaded;
use crate::format::{CORRECTION_REASON, HeadEdit, OVERRIDES, Steering};
use crate::text::{given, one_line};
use crate::{Draft, MemoryType, Provenance, Result, Store, Text, paths};

#[derive(Debug, Clone)]
pub struct Correction {
    pub title: String,
    pub text: Text,
    /// The old memory's, unless given.
    pub memory_type: Option<MemoryType>,
    pub reason: Option<String>,
    pub valid_until: Option<String>,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Corrected {
    pub path: String,
    /// `None` if the old memory stays, for the chats that the new one does not reach.
    pub archived_path: Option<String>,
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
        self.correct_with_cues(target, correction, &[])
    }

    /// `correct`. The replacement has the old memory's cues, unless there are any here.
    pub fn correct_with_cues(
        &self,
        target: &str,
        correction: &Correction,
        cues: &[String],
    ) -> Result<Corrected> {
        let ((corrected, from), commit_sha) = self.add(|change| {
            let old = change.load(target)?;
            let mut ready = Ready::new(self, correction.draft(&old, cues))?;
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
        let succession = self
            .filing
            .succeed(&old.path, &old.memory, draft.memory_type)?;
        let folder = succession.folder;
        if succession.keeps_old {
            return self.correct_here(old, ready, folder.as_deref(), reason);
        }
        self.leaving = Some(old.path.clone());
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
            if paths::workspace(&path) == paths::workspace(&old.path) {
                self.filing.inherit(&mut head, &old.memory);
                overridden_by(old).for_each(|target| _ = head.link("contradicts", target));
            }
            for alias in &old.memory.aliases {
                head.set("alias", alias);
            }
            self.files.create(&path, head.finish(&path)?);
        } else {
            let equal = self.store.folder.load(&path)?;
            let mut head = naming_the_old(&equal.source);
            if Steering::of(&equal.memory) == Steering::Usual
                && draft.steering == Steering::OnlyWhenAsked
            {
                draft.steering.write(&mut head);
            }
            self.files.replace(&equal, &mut head)?;
        }
        Ok(Corrected {
            path,
            archived_path: Some(archived_path),
            commit_sha: None,
            content_hash: hash,
            warnings: ready.warnings.clone(),
        })
    }

    /// The new memory takes the old one's place only in its own chats.
    fn correct_here(
        &mut self,
        old: &Loaded,
        ready: &Ready,
        folder: Option<&str>,
        reason: Option<&str>,
    ) -> Result<Corrected> {
        let Placed { path, hash, source } = self.place(ready, &ready.draft, folder)??;
        if let Some(source) = source {
            let mut head = HeadEdit::new(&source);
            head.link("contradicts", &old.path).note(OVERRIDES, "yes");
            if let Some(reason) = reason {
                head.note(CORRECTION_REASON, &one_line(reason));
            }
            self.files.create(&path, head.finish(&path)?);
        }
        Ok(Corrected {
            path,
            archived_path: None,
            commit_sha: None,
            content_hash: hash,
            warnings: ready.warnings.clone(),
        })
    }
}

impl Correction {
    fn draft(&self, old: &Loaded, cues: &[String]) -> Draft {
        let metas = &old.memory.metas;
        let memory_type = self.memory_type.unwrap_or(metas.memory_type);
        let is_task = memory_type == MemoryType::Task;
        Draft {
            workspace: paths::workspace(&old.path).map(String::from),
            tags: old.memory.tags.clone(),
            entities: old.memory.entities.clone(),
            cues: match cues.is_empty() {
                true => old.memory.cues(),
                false => cues.into(),
            },
            importance: metas.importance.map(i64::from),
            provenance: self.provenance.clone(),
            task_status: metas.task_status.filter(|_| is_task),
            due: metas.due_at.clone().filter(|_| is_task),
            valid_until: self.valid_until.clone(),
            steering: Steering::of(&old.memory),
            ..Draft::new(&self.title, memory_type, self.text.clone())
        }
    }
}
