//! A name for each commit that outlasts a purge, which gives commits other ids.
//!
//! A purge keeps every commit with its author, its dates and its place. Two computers can write
//! on one parent in one second, so our own commits also carry a header that tells them apart.

use std::collections::{HashMap, HashSet};

use git2::{Commit, Oid, Repository, Signature, Tree};

use super::objects::Objects;
use crate::error::Result;
use crate::text::sha256;

const HEADER: &str = "memhtml-change";
const REWRITTEN: [&str; 4] = ["tree ", "parent ", "gpgsig", "mergetag"];

/// Writes a commit with that header. No ref is moved.
pub fn commit(
    repository: &Repository,
    author: &Signature,
    message: &str,
    tree: &Tree,
    parents: &[&Commit],
) -> Result<Oid> {
    let content = repository.commit_create_buffer(author, author, message, tree, parents)?;
    let (text, digest) = (String::from_utf8_lossy(&content), sha256(&*content));
    // This is libgit2's way to add a header of any name.
    Ok(repository.commit_signed(&text, &digest[..16], Some(HEADER))?)
}

/// The newest commits of the first side that the second has under other ids, with the same files.
/// A computer that grafts a commit cannot always tell whether a purge takes its message.
pub fn newest_twins(repository: &Repository, [one, other]: [Oid; 2]) -> Result<Vec<Oid>> {
    let beyond = |tip, known| -> Result<Vec<Commit>> {
        let mut walk = repository.revwalk()?;
        walk.push(tip)?;
        walk.hide(known)?;
        walk.map(|id| Ok(repository.find_commit(id?)?)).collect()
    };
    let key = |commit: &Commit| {
        let header = commit.header_field_bytes(HEADER).ok().map(|it| it.to_vec());
        (commit.tree_id(), commit.time().seconds(), header)
    };
    let theirs: HashSet<_> = beyond(other, one)?.iter().map(key).collect();
    let mut twins = beyond(one, other)?;
    twins.retain(|commit| theirs.contains(&key(commit)));
    let older: HashSet<_> = twins.iter().flat_map(Commit::parent_ids).collect();
    let ids = twins.iter().map(Commit::id);
    Ok(ids.filter(|id| !older.contains(id)).collect())
}

/// The names that have been worked out or told so far.
#[derive(Default)]
pub struct LastingNames(HashMap<Oid, String>);

impl LastingNames {
    /// For a commit that is not here.
    pub fn learn(&mut self, commit: Oid, name: &str) {
        self.0.insert(commit, name.into());
    }

    pub fn of(&mut self, objects: &Objects, commit: Oid) -> Result<String> {
        let mut pending = vec![commit];
        while let Some(id) = pending.pop() {
            if self.0.contains_key(&id) {
                continue;
            }
            let Some((_, record)) = objects.record(id)? else {
                self.learn(id, "");
                continue;
            };
            let mut lasting = record.headers.clone();
            lasting.retain(|it| !REWRITTEN.iter().any(|name| it.starts_with(name.as_bytes())));
            let is_marked = lasting.iter().any(|it| it.starts_with(HEADER.as_bytes()));
            let parents = Vec::from_iter(record.ids("parent").filter(|_| !is_marked));
            if let Some(unnamed) = parents.iter().find(|one| !self.0.contains_key(one)) {
                pending.extend([id, *unnamed]);
                continue;
            }
            lasting.extend(parents.iter().map(|one| self.0[one].clone().into()));
            self.learn(id, &sha256(lasting.concat())[..32]);
        }
        Ok(self.0[&commit].clone())
    }
}
