//! The one route for a change: take the write lock, keep to the project wall, keep what someone
//! edited by hand, record who made it, and commit.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::additions::Holder;
use super::pending::PendingCommit;
use crate::error::Result;
use crate::folder::Loaded;
use crate::git::{self, FileChange, Writer};
use crate::index::{self, Index};
use crate::projects::{Filing, View};
use crate::store::Store;
use crate::text::given;
use crate::{Provenance, paths, vectors};

/// The trailer that names who made a commit.
pub const TOOL: &str = "Memhtml-Tool";

/// One commit in the making. Nothing is written until its plan has returned.
pub struct Change<'a> {
    pub store: &'a Store,
    pub index: &'a Index,
    pub files: PendingCommit<'a>,
    pub filing: Filing<'a>,
    view: OnceCell<View<'a>>,
    /// The active facts that this commit writes, by content hash.
    pub(super) by_hash: HashMap<String, Holder>,
    /// The stored memories that this commit moves, rewrites or archives.
    pub(super) gone: HashSet<String>,
    /// A memory that this commit replaces, whose text is free to be used again.
    pub(super) leaving: Option<String>,
    /// The memories that name one which moves.
    pub(super) linkers: HashSet<String>,
}

/// What a commit says of itself.
pub struct Message {
    op: &'static str,
    text: String,
    from: Provenance,
    reason: Option<String>,
}

/// What became of several memories.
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

impl Message {
    pub fn new(op: &'static str, text: impl Into<String>) -> Self {
        Self {
            op,
            text: text.into(),
            from: Provenance::default(),
            reason: None,
        }
    }

    pub fn in_chat(self, from: &Provenance) -> Self {
        let from = from.clone();
        Self { from, ..self }
    }

    pub fn because(self, reason: Option<String>) -> Self {
        Self { reason, ..self }
    }

    fn by(&self, tool: Option<&str>) -> String {
        let trailers = [
            ("Memhtml-Session", given(&self.from.session_id)),
            ("Memhtml-Prompt", given(&self.from.prompt_id)),
            ("Reason", given(&self.reason)),
            (TOOL, tool),
        ];
        git::message(self.op, &self.text, &trailers)
    }
}

impl<'a> Change<'a> {
    /// A memory that the caller may change.
    pub fn load(&self, typed: &str) -> Result<Loaded> {
        let view = self.view()?;
        let file = self.store.load_known(self.index, view, typed)?;
        view.check_change(&file.path)?;
        Ok(file)
    }

    pub fn view(&self) -> Result<&View<'a>> {
        if let Some(view) = self.view.get() {
            return Ok(view);
        }
        let view = self.store.view()?;
        Ok(self.view.get_or_init(|| view))
    }

    fn finish(mut self) -> Result<Vec<FileChange>> {
        let mut linkers = Vec::new();
        for path in self.linkers.iter().filter(|path| paths::is_memory(path)) {
            linkers.extend(self.store.folder.load_if_valid(path)?);
        }
        self.files.follow_links(linkers);
        if self.files.is_wanted() {
            self.files.include(self.filing.catalog.finish()?);
        }
        Ok(self.files.into_changes())
    }
}

impl Store {
    /// Runs `plan` under the write lock, and commits what it gathered. The commit is `None` if that
    /// is nothing. `plan` runs again if the index turns out to be damaged.
    pub(crate) fn change<T>(
        &self,
        plan: impl FnMut(&mut Change) -> Result<(T, Message)>,
    ) -> Result<(T, Option<String>)> {
        self.change_as(&self.writer()?, plan)
    }

    /// `change`, for one that adds memories. It first mends what other writers left.
    pub(crate) fn add<T>(
        &self,
        plan: impl FnMut(&mut Change) -> Result<(T, Message)>,
    ) -> Result<(T, Option<String>)> {
        self.change_as(&self.begin()?, plan)
    }

    /// `change`, which runs `plan` on each of these memories.
    pub(crate) fn change_each(
        &self,
        op: &'static str,
        typed: &[String],
        mut plan: impl FnMut(&mut Change, &Loaded) -> Result<Whereabouts>,
    ) -> Result<Reworked> {
        let (memories, commit_sha) = self.change(|change| {
            let (mut memories, mut seen) = (Vec::new(), HashSet::new());
            for typed in typed {
                let file = change.load(typed)?;
                if seen.insert(file.path.clone()) {
                    memories.push(plan(change, &file)?);
                }
            }
            let subject = match memories.as_slice() {
                [only] => only.from.clone(),
                many => format!("{} memories", many.len()),
            };
            Ok((memories, Message::new(op, subject)))
        })?;
        Ok(Reworked {
            commit_sha,
            memories,
        })
    }

    /// `change`, for a caller that holds the lock.
    pub(crate) fn change_as<T>(
        &self,
        writer: &Writer,
        mut plan: impl FnMut(&mut Change) -> Result<(T, Message)>,
    ) -> Result<(T, Option<String>)> {
        let now = self.now();
        let (value, message, changes) = self.with_index(|index| {
            let mut change = Change {
                store: self,
                index,
                files: PendingCommit::new(&self.folder, index, now),
                filing: Filing::new(&self.folder, &self.caller)?,
                view: OnceCell::new(),
                by_hash: HashMap::new(),
                gone: HashSet::new(),
                leaving: None,
                linkers: HashSet::new(),
            };
            let (value, message) = plan(&mut change)?;
            Ok((value, message, change.finish()?))
        })?;
        if changes.is_empty() {
            return Ok((value, None));
        }
        self.keep_hand_edits(writer, &changes)?;
        let commit = writer.commit(&changes, &message.by(self.caller.tool.as_deref()), now)?;
        // The commit stands. The next reader meets the same fault and reports it.
        _ = index::follow_commit(&self.folder);
        vectors::follow(&self.folder);
        Ok((value, Some(commit)))
    }
}
