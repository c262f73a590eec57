//! Mending what other writers leave: equal memories, which the Node tool cannot index, and copies
//! that share one id.
//!
//! A file that is not committed is left alone, since someone may be about to edit it.

use std::collections::HashSet;

use git2::Repository;

use super::pending::Successor;
use super::route::{Change, Message};
use crate::error::Result;
use crate::folder::Loaded;
use crate::format::HeadEdit;
use crate::git::{self, Writer};
use crate::identity::{self, Past};
use crate::index::{Index, Label, Skipped};
use crate::paths;
use crate::projects::{Caller, set_apart};
use crate::store::Store;

const MAX_TRACED: usize = 2;

#[derive(Default)]
pub struct Repaired {
    pub commit: Option<String>,
    pub archived: Vec<String>,
    pub refused: Vec<Skipped>,
}

impl Store {
    /// Takes the write lock, and repairs.
    pub(crate) fn begin(&self) -> Result<Writer<'_>> {
        let writer = self.writer()?;
        self.repair(&writer)?;
        Ok(writer)
    }

    pub(crate) fn repair(&self, writer: &Writer) -> Result<Repaired> {
        let (ids, hashes) =
            self.with_index(|index| Ok((index.repeated_ids()?, index.repeated_hashes()?)))?;
        // It is no tool's doing.
        let store = self.clone().with_caller(Caller::default());
        let mut repaired = Repaired::default();
        if !ids.is_empty() {
            let tell_apart = |change: &mut Change| {
                ids.iter()
                    .try_for_each(|id| change.tell_apart(writer, id))?;
                Ok(((), Message::new("edit", "give each copy an id of its own")))
            };
            repaired.commit = store.change_as(writer, tell_apart)?.1;
        }
        if hashes.is_empty() {
            return Ok(repaired);
        }
        let (found, commit) = store.change_as(writer, |change| {
            let mut found = Repaired::default();
            for hash in &hashes {
                change.keep_one(writer, hash, &mut found)?;
            }
            let message = match found.archived.join(", ").as_str() {
                "" => Message::new("edit", "keep equal memories of two projects apart"),
                paths => Message::new("archive", format!("{paths} — duplicate")),
            };
            Ok((found, message))
        })?;
        let commit = commit.or(repaired.commit);
        Ok(Repaired { commit, ..found })
    }

    /// The active facts that hold this content, oldest first. The files are read, since a write
    /// must never be dropped on the word of a stale row.
    pub(super) fn holding(&self, index: &Index, hash: &str) -> Result<Vec<Loaded>> {
        let mut files = Vec::new();
        for entry in index.facts_with_hash(hash)? {
            files.extend(self.folder.load_if_valid(&entry.path)?);
        }
        files.retain(|file| file.memory.article.hash() == hash && !file.memory.is_task());
        Ok(files)
    }
}

impl Change<'_> {
    /// The file that was committed first keeps the id.
    fn tell_apart(&mut self, writer: &Writer, id: &str) -> Result<()> {
        let (repository, mut holders) = (git::open(self.store.root())?, Vec::new());
        let entries = self.index.labelled(Label::Identity, id)?;
        // Following a file back reads the whole history. Of many, only those whose paths are oldest are.
        let traced = match entries.len() > MAX_TRACED {
            true => Some(oldest_paths(
                &repository,
                entries.iter().map(|one| &*one.path),
            )?),
            false => None,
        };
        for entry in entries {
            if let Some(file) = self.store.folder.load_if_valid(&entry.path)?
                && writer.is_committed(&file.path, &file.source)?
            {
                let mut first = None;
                if traced
                    .as_ref()
                    .is_none_or(|paths| paths.contains(&file.path))
                {
                    let mut past = Past::of(&repository, &file.path, &file.memory)?;
                    while let Some((commit, _)) = past.step()? {
                        first = Some(commit.id());
                    }
                }
                holders.push((first, file));
            }
        }
        holders.sort_by_key(|(first, file)| (first.is_none(), file.path.len(), file.path.clone()));
        let mut original = 0;
        for at in 1..holders.len() {
            if let Some((later, earlier)) = holders[original].0.zip(holders[at].0)
                && repository.graph_descendant_of(later, earlier)?
            {
                original = at;
            }
        }
        let copies = holders.iter().enumerate().filter(|(at, _)| *at != original);
        for (_, (_, file)) in copies {
            let mut head = HeadEdit::new(&file.source);
            identity::fork(&mut head, &file.path, &file.memory);
            self.files.replace(file, &mut head)?;
        }
        Ok(())
    }

    /// Keeps the oldest of the memories with this content, and one for each other project or title.
    fn keep_one(&mut self, writer: &Writer, hash: &str, found: &mut Repaired) -> Result<()> {
        let mut kept: Vec<&Loaded> = Vec::new();
        let files = self.store.holding(self.index, hash)?;
        for file in &files {
            if !writer.is_committed(&file.path, &file.source)? {
                continue;
            }
            let workspace = paths::workspace(&file.path);
            let mut beside = kept
                .iter()
                .filter(|one| paths::workspace(&one.path) == workspace)
                .peekable();
            let title = beside.peek().map(|_| file.memory.title.as_str());
            let same = beside.find(|one| one.memory.own_title() == file.memory.own_title());
            let Some(path) = same.map(|one| one.path.as_str()) else {
                if !kept.is_empty() {
                    let (apart, _) = set_apart(&file.source, workspace, title)?;
                    self.files.replace(file, &mut HeadEdit::new(&apart))?;
                }
                kept.push(file);
                continue;
            };
            let head = HeadEdit::new(&file.source);
            match self.files.archive(file, head, Some(Successor::same(path))) {
                Ok(_) => found.archived.push(file.path.clone()),
                Err(cause) => found.refused.push(Skipped {
                    path: file.path.clone(),
                    reason: format!(
                        "It repeats another memory, and could not be archived. {cause}"
                    ),
                }),
            }
        }
        Ok(())
    }
}

/// The first of `paths` to have been committed, from one pass over the history.
fn oldest_paths<'p>(
    repository: &Repository,
    paths: impl Iterator<Item = &'p str>,
) -> Result<Vec<String>> {
    let Some(head) = git::head_commit(repository)? else {
        return Ok(Vec::new());
    };
    let mut wanted: HashSet<_> = paths.collect();
    let added = git::additions(repository, head.id(), None)?
        .into_iter()
        .rev();
    let found = added
        .map(|(_, path)| path)
        .filter(|path| wanted.remove(path.as_str()));
    Ok(found.take(MAX_TRACED).collect())
}
