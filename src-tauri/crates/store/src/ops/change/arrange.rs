//! Moving, forgetting and restoring many memories at once, and taking any of that back.

use std::collections::{HashMap, HashSet};

use super::pending::{PendingCommit, Successor};
use super::rework::{Rework, Reworked, Whereabouts};
use crate::error::{Error, ErrorKind, Result};
use crate::folder::Loaded;
use crate::format::{ARCHIVED_FROM, HeadEdit, Memory, MemoryType, TaskStatus};
use crate::git::{self, FileChange, Snapshot};
use crate::store::Store;
use crate::{disk, paths};

/// The link between two memories that someone has compared and kept.
pub(crate) const KEPT_APART: &str = "laterally_related";

/// Which chats a memory is for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Applies {
    /// A preference of no project.
    EveryChat,
    /// Any other memory of no project.
    WhenRelevant,
    /// In the project with this workspace.
    Project(String),
}

impl Applies {
    /// The type that a memory of this type must have to apply so.
    pub fn memory_type(&self, now: MemoryType) -> MemoryType {
        match (self, now) {
            (_, MemoryType::Task) | (Self::Project(_), _) => now,
            (Self::EveryChat, _) => MemoryType::UserPreference,
            (Self::WhenRelevant, MemoryType::UserPreference) => MemoryType::Semantic,
            (Self::WhenRelevant, _) => now,
        }
    }

    pub fn workspace(&self) -> Option<&str> {
        match self {
            Self::Project(workspace) => Some(workspace),
            _ => None,
        }
    }
}

impl Rework<'_> {
    /// Gives `head` its type, and returns the path at which it applies as asked.
    pub(crate) fn arrange(
        &self,
        old: &Loaded,
        head: &mut HeadEdit,
        asked: Option<MemoryType>,
        applies: Option<&Applies>,
    ) -> Result<String> {
        let was = old.memory.metas.memory_type;
        let asked = asked.unwrap_or(was);
        let memory_type = applies.map_or(asked, |applies| applies.memory_type(asked));
        if (memory_type == MemoryType::Task) != old.memory.is_task() {
            return Err(Error::invalid(
                "A task stays a task, and a memory a memory.",
            ));
        }
        if memory_type != was {
            head.set("type", memory_type.as_str());
        }
        let filing = &self.additions.filing;
        let folder = match applies.map(Applies::workspace) {
            Some(workspace) if filing.is_beside(&old.path, workspace) => {
                return Ok(old.path.clone());
            }
            None => return Ok(old.path.clone()),
            Some(None) => "areas/inbox".into(),
            Some(Some(known)) if filing.catalog.exists(known) => format!("projects/{known}"),
            Some(Some(unknown)) => {
                let message = format!("There is no project {unknown}.");
                return Err(Error::new(ErrorKind::NotFound, message));
            }
        };
        let tasks = if old.memory.is_task() { "/tasks" } else { "" };
        Ok(format!(
            "{folder}{tasks}/{}.html",
            paths::split(&old.path).1
        ))
    }

    fn archive(&mut self, old: &Loaded, head: HeadEdit, kept: Option<&str>) -> Result<Whereabouts> {
        let successor = kept.map(|path| Successor {
            path,
            valid_from: None,
        });
        let archived = self.additions.edit.archive(old, head, successor)?;
        self.additions.gone.insert(old.path.clone());
        Ok(Whereabouts {
            from: old.path.clone(),
            path: kept.map_or(archived, String::from),
            deduped: kept.is_some(),
        })
    }
}

impl Store {
    /// A memory that would repeat one in its new place is archived instead.
    pub fn move_memories(&self, paths: &[String], to: &Applies) -> Result<Reworked> {
        self.rework("move", paths, |work, index, old| {
            if paths::is_archived(&old.path) {
                let message = format!("{} is in the archive, so nothing was moved.", old.path);
                return Err(Error::invalid(message).hint("Restore it first."));
            }
            let mut head = HeadEdit::new(&old.source);
            let wanted = work.arrange(old, &mut head, None, Some(to))?;
            match work.put(index, old, head, &wanted)? {
                put if put.deduped => {
                    work.archive(old, HeadEdit::new(&old.source), Some(&put.path))
                }
                put => Ok(put),
            }
        })
    }

    pub fn forget(&self, paths: &[String]) -> Result<Reworked> {
        self.rework("archive", paths, |work, _, old| {
            work.archive(old, HeadEdit::new(&old.source), None)
        })
    }

    /// Marks tasks as done, which archives them.
    pub fn finish_tasks(&self, paths: &[String]) -> Result<Reworked> {
        self.rework("archive", paths, |work, _, old| {
            if !old.memory.is_task() {
                return Err(Error::invalid(format!("{} is not a task.", old.path)));
            }
            let mut head = HeadEdit::new(&old.source);
            head.set("task-status", TaskStatus::Done.as_str());
            work.archive(old, head, None)
        })
    }

    /// Back from the archive to where each was. One that is active again already stays archived.
    pub fn restore(&self, paths: &[String]) -> Result<Reworked> {
        self.rework("restore", paths, |work, index, old| {
            let (metas, now) = (&old.memory.metas, &work.additions.edit.now);
            let mut head = HeadEdit::new(&old.source);
            head.set("status", "active").set("updated", now);
            for name in ["memhtml-archived", "memhtml-superseded-by", ARCHIVED_FROM] {
                head.unset(name);
            }
            if metas.valid_until.as_ref().is_some_and(|until| until <= now) {
                head.unset("memhtml-valid-until");
            }
            if metas.task_status == Some(TaskStatus::Done) {
                head.set("task-status", TaskStatus::Todo.as_str());
            }
            work.put(index, old, head, &origin(&old.path, &old.memory)?)
        })
    }

    /// Records that these are not duplicates of each other.
    pub fn keep_apart(&self, paths: &[String]) -> Result<Reworked> {
        self.rework("link", paths, |work, index, old| {
            let mut head = HeadEdit::new(&old.source);
            for earlier in paths.iter().take_while(|path| **path != old.path) {
                head.link(KEPT_APART, &self.folder.memory_path(earlier)?);
            }
            work.put(index, old, head, &old.path)
        })
    }

    /// Puts back the memories that a commit changed, unless any has changed again.
    pub fn undo(&self, commit: &str) -> Result<Option<String>> {
        let writer = self.writer()?;
        let changes = self.reversed(commit)?;
        let touched: HashSet<_> = changes.iter().map(|change| &change.path).collect();
        let mut hashes = Vec::new();
        for FileChange { path, after, .. } in &changes {
            let returning = after.as_deref().filter(|_| !paths::is_archived(path));
            // A file that is not a valid memory repeats nothing.
            let memory = returning.and_then(|source| Memory::parse(source).ok());
            hashes.extend(
                memory
                    .filter(|one| !one.is_task())
                    .map(|one| one.article.hash()),
            );
        }
        self.with_index(|index| {
            for hash in &hashes {
                let holders = self.holding(index, hash)?;
                if let Some(other) = holders.iter().find(|file| !touched.contains(&file.path)) {
                    return Err(too_late(&format!("{} says the same now", other.path)));
                }
            }
            Ok(())
        })?;
        let mut edit = PendingCommit::new(&self.folder, self.now());
        let leaving = changes.iter().filter(|change| change.after.is_none());
        let leaving: HashMap<_, _> = leaving
            .map(|change| (paths::split(&change.path).1, &change.path))
            .collect();
        for change in changes.iter().filter(|change| change.before.is_none()) {
            if let Some(from) = leaving.get(paths::split(&change.path).1) {
                edit.carry_usage(from, &change.path);
            }
        }
        edit.include(changes);
        self.commit_reworked(&writer, edit, "undo", "an earlier change")
    }

    /// What returns comes first, so that no moment is without a memory.
    fn reversed(&self, commit: &str) -> Result<Vec<FileChange>> {
        let (repository, view) = (git::open(self.root())?, self.view()?);
        let found = git::commit_named(&repository, commit)?.filter(|one| one.parent_count() == 1);
        let commit = found.ok_or_else(|| too_late("it is no longer in the history"))?;
        let parent = commit.parent(0)?;
        let mut then = Snapshot::of(&repository, Some(&parent))?;
        let mut since = Snapshot::of(&repository, Some(&commit))?;
        let [from, to] = [&parent, &commit].map(|one| one.id().to_string());
        let mut changes = Vec::new();
        for path in git::changed_paths(&repository, &from, &to)? {
            if !paths::is_memory(&path) {
                continue;
            }
            view.check_change(&path)?;
            let bytes = disk::read_if_present(&paths::on_disk(self.root(), &path)?)?;
            let before = bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            if !since.holds(&path, before.as_deref())? {
                return Err(too_late(&format!("{path} has changed again")));
            }
            changes.push(FileChange {
                after: then.text(&path)?,
                before,
                path,
            });
        }
        changes.sort_by_key(|change| change.after.is_none());
        Ok(changes)
    }
}

fn too_late(why: &str) -> Error {
    Error::new(
        ErrorKind::Conflict,
        format!("That cannot be undone: {why}."),
    )
    .hint("Nothing was changed. Look among the memory's versions, or in the archive.")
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
