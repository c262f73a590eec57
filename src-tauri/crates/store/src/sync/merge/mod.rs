//! The one merge. Its result depends on the commits alone, so every computer makes the same one.

mod changes;
mod other_files;
mod page;
mod placing;
mod workspaces;

use std::collections::{BTreeSet, HashMap};

use git2::{ErrorCode, Oid, Repository, Signature, Time};
use jiff::Timestamp;

use super::files::edited;
use super::quarantine::holds;
use crate::error::Result;
use crate::purge::Tombstones;
use crate::{git, time};
use page::Renames;
use placing::MergedFiles;
pub use workspaces::moved_workspaces;

pub(super) const AUTHOR: &str = "memhtml@localhost";

pub struct Merger<'r> {
    repository: &'r Repository,
    made: HashMap<[Oid; 2], Oid>,
}

impl<'r> Merger<'r> {
    pub fn new(repository: &'r Repository) -> Self {
        Self {
            repository,
            made: HashMap::new(),
        }
    }

    /// A commit that holds them all. `None` if there are none.
    pub fn join(&mut self, commits: &[Oid]) -> Result<Option<Oid>> {
        let sorted: BTreeSet<_> = commits.iter().copied().collect();
        let mut joined = None;
        'commits: for &commit in &sorted {
            for &other in sorted.iter().filter(|other| **other != commit) {
                if holds(self.repository, other, commit)? {
                    continue 'commits;
                }
            }
            joined = Some(match joined {
                Some(earlier) => self.merge([commit.min(earlier), commit.max(earlier)])?,
                None => commit,
            });
        }
        Ok(joined)
    }

    fn merge(&mut self, ids: [Oid; 2]) -> Result<Oid> {
        if let Some(known) = self.made.get(&ids) {
            return Ok(*known);
        }
        let repository = self.repository;
        let parents = [
            &repository.find_commit(ids[0])?,
            &repository.find_commit(ids[1])?,
        ];
        let second = parents[0].time().seconds().max(parents[1].time().seconds());
        let sides = parents.map(|parent| parent.tree_id());
        let tree = match sides[0] == sides[1] {
            true => sides[0],
            false => {
                let mut purged = Tombstones::at(repository, ids[0])?;
                purged.merge(Tombstones::at(repository, ids[1])?);
                merged_tree(repository, self.base(ids)?, sides, &purged, second)?
            }
        };
        let author = Signature::new("memhtml", AUTHOR, &Time::new(second, 0))?;
        let message = git::message("sync", "merge two computers' changes", &[]);
        let commit = repository.commit(
            None,
            &author,
            &author,
            &message,
            &repository.find_tree(tree)?,
            &parents,
        )?;
        self.made.insert(ids, commit);
        Ok(commit)
    }

    /// The tree that both began from. Where merges have crossed, it is the merge of the common ancestors.
    fn base(&mut self, ids: [Oid; 2]) -> Result<Option<Oid>> {
        let mut bases = match self.repository.merge_bases(ids[0], ids[1]) {
            Err(error) if error.code() == ErrorCode::NotFound => Vec::new(),
            bases => bases?.to_vec(),
        };
        bases.extend(git::newest_twins(self.repository, ids)?);
        let base = self.join(&bases)?.map(|id| self.repository.find_commit(id));
        Ok(base.transpose()?.map(|commit| commit.tree_id()))
    }
}

fn merged_tree(
    repository: &Repository,
    base: Option<Oid>,
    sides: [Oid; 2],
    purged: &Tombstones,
    second: i64,
) -> Result<Oid> {
    let (base, sides) = workspaces::tell_apart(repository, base, sides)?;
    let fill = |renames: &Renames| {
        MergedFiles::fill(
            repository,
            base,
            changes::decide(repository, base, sides, renames)?,
            purged,
        )
    };
    let mut merged = fill(&Renames::new())?;
    // Links have no say in where a memory goes, so a second pass can point them there.
    let renames = merged.renames();
    if !renames.is_empty() {
        merged = fill(&renames)?;
    }
    let now = time::format(Timestamp::from_second(second).unwrap_or(Timestamp::UNIX_EPOCH));
    edited(repository, base, &merged.into_edits(repository, &now)?)
}

/// Whether the commits that `tip` has beyond `head` include a merge that git made.
pub fn has_merge_by_git(repository: &Repository, tip: Oid, head: Oid) -> Result<bool> {
    let mut walk = repository.revwalk()?;
    walk.push(tip)?;
    walk.hide(head)?;
    for id in walk {
        let commit = repository.find_commit(id?)?;
        if commit.parent_count() > 1 && commit.author().email_bytes() != AUTHOR.as_bytes() {
            return Ok(true);
        }
    }
    Ok(false)
}
