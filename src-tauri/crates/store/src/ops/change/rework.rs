//! One commit that rewrites, moves or archives memories that exist, and leaves no text active twice.

use std::collections::HashSet;

use serde::Serialize;

use super::additions::{Additions, Unique};
use super::pending::PendingCommit;
use crate::error::Result;
use crate::folder::Loaded;
use crate::format::{HeadEdit, Memory, without_set_apart};
use crate::git::{self, FileChange, Snapshot, Writer};
use crate::index::Index;
use crate::paths;
use crate::store::Store;

/// The trailer that names who made a commit.
pub(crate) const TOOL: &str = "Memhtml-Tool";

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reworked {
    /// `None` when all was as asked already. `Store::undo` takes it.
    pub commit_sha: Option<String>,
    pub memories: Vec<Whereabouts>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Whereabouts {
    pub from: String,
    pub path: String,
    /// The memory at `path` said the same already, and stands for this one.
    pub deduped: bool,
}

pub(crate) struct Rework<'a> {
    pub additions: Additions<'a>,
    /// The memories that name one which moves.
    linkers: HashSet<String>,
}

impl Rework<'_> {
    /// Has `old` hold `head` at `wanted`, or at a free name beside that. If a memory that reaches
    /// the same chats says the same, nothing is changed.
    pub fn put(
        &mut self,
        index: &Index,
        old: &Loaded,
        mut head: HeadEdit,
        wanted: &str,
    ) -> Result<Whereabouts> {
        let to = |path, deduped| Whereabouts {
            from: old.path.clone(),
            path,
            deduped,
        };
        let html = Memory::parse_file(&old.path, head.text())?.article.html;
        if without_set_apart(&html) != html {
            head.article(without_set_apart(&html));
        }
        let memory = Memory::parse_file(&old.path, head.text())?;
        self.additions.leaving = Some(old.path.clone());
        let workspace = paths::workspace(wanted);
        let (source, hash) = match self
            .additions
            .unique(index, head.text(), &memory, workspace)?
        {
            Unique::HeldBy { path, .. } => return Ok(to(path, true)),
            Unique::New { source, hash } => (source, hash),
        };
        let mut head = HeadEdit::new(&source);
        if source != old.source {
            head.set("content-hash", &hash);
        }
        let edit = &mut self.additions.edit;
        let mut path = old.path.clone();
        if wanted != old.path {
            path = edit.relocate(old, &head, wanted)?;
            let linkers = index.links_to(&old.path)?.into_iter();
            self.linkers.extend(linkers.map(|(_, path)| path));
            let earlier = memory.links.iter().filter(|link| link.rel == "supersedes");
            self.linkers
                .extend(earlier.map(|link| link.href[1..].to_owned()));
        } else if head.text() != old.source {
            edit.replace(old, &head)?;
        }
        self.additions.gone.insert(old.path.clone());
        if !memory.is_task() {
            self.additions.by_hash.insert(hash, path.clone());
        }
        Ok(to(path, false))
    }
}

impl Store {
    /// Runs `plan` on each of these memories under the write lock, and commits once.
    pub(crate) fn rework(
        &self,
        op: &str,
        typed: &[String],
        mut plan: impl FnMut(&mut Rework, &Index, &Loaded) -> Result<Whereabouts>,
    ) -> Result<Reworked> {
        let writer = self.writer()?;
        let (view, mut seen) = (self.view()?, HashSet::new());
        let mut files = Vec::new();
        for typed in typed {
            let file = self.folder.load_typed(typed)?;
            view.check_change(&file.path)?;
            if seen.insert(file.path.clone()) {
                files.push(file);
            }
        }
        let (work, memories) = self.with_index(|index| {
            let mut work = Rework {
                additions: Additions::new(self)?,
                linkers: HashSet::new(),
            };
            let memories = files.iter().map(|file| plan(&mut work, index, file));
            let memories = memories.collect::<Result<Vec<_>>>()?;
            Ok((work, memories))
        })?;
        let mut edit = work.additions.finish()?;
        let mut linkers = Vec::new();
        for path in work.linkers.iter().filter(|path| paths::is_memory(path)) {
            linkers.extend(self.folder.load_if_valid(path)?);
        }
        edit.follow_links(linkers);
        let subject = match files.as_slice() {
            [only] => only.path.clone(),
            many => format!("{} memories", many.len()),
        };
        Ok(Reworked {
            commit_sha: self.commit_reworked(&writer, edit, op, &subject)?,
            memories,
        })
    }

    /// What someone changed by hand is committed first, so that it stays a version to go back to.
    pub(crate) fn commit_reworked(
        &self,
        writer: &Writer,
        edit: PendingCommit,
        op: &str,
        subject: &str,
    ) -> Result<Option<String>> {
        let repository = git::open(self.root())?;
        let head = git::head_commit(&repository)?;
        let mut committed = Snapshot::of(&repository, head.as_ref())?;
        let mut by_hand = Vec::new();
        for FileChange { path, before, .. } in edit.changes() {
            if before.is_some() && !committed.holds(path, before.as_deref())? {
                by_hand.push(FileChange {
                    path: path.clone(),
                    before: before.clone(),
                    after: before.clone(),
                });
            }
        }
        if !by_hand.is_empty() {
            let message =
                git::message("edit", "keep changes made by hand", &[(TOOL, Some("hand"))]);
            writer.commit(&by_hand, &message, self.now())?;
        }
        let by = [(TOOL, self.caller.tool.as_deref())];
        edit.commit(writer, &git::message(op, subject, &by))
    }
}
