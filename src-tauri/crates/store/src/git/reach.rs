//! Which objects a commit needs.

use std::collections::HashSet;

use git2::{Oid, Repository, Sort};

use super::listing::Listings;
use super::objects::Objects;
use super::packfile::Named;
use crate::error::{Error, Result};

/// No system holds a file below it, and a made-up tree could nest without end.
const MAX_PATH_BYTES: usize = 4096;

pub fn refuse_long(path: &str) -> Result<()> {
    match path.len() > MAX_PATH_BYTES {
        true => Err(Error::invalid(format!(
            "A path is longer than {MAX_PATH_BYTES} bytes."
        ))),
        false => Ok(()),
    }
}

/// What `tip` needs beyond `known`: folders and files, the newest first, and then commits, the
/// oldest first. Written in this order, a commit that is there has all that it needs.
pub fn new_objects(repository: &Repository, tip: Oid, known: Option<Oid>) -> Result<Vec<Named>> {
    let (mut found, mut seen) = (additions(repository, tip, known)?, HashSet::new());
    found.retain(|(id, _)| seen.insert(*id));
    Ok(found)
}

/// In the order of `new_objects`, with a content once for each path and commit that adds it.
pub fn additions(repository: &Repository, tip: Oid, known: Option<Oid>) -> Result<Vec<Named>> {
    let mut walk = repository.revwalk()?;
    walk.set_sorting(Sort::TOPOLOGICAL)?;
    walk.push(tip)?;
    known.iter().try_for_each(|id| walk.hide(*id))?;
    let (objects, mut additions) = (Objects::new(repository)?, Additions::default());
    let (mut found, mut commits) = (Vec::new(), Vec::new());
    for id in walk {
        let commit = repository.find_commit(id?)?;
        let before: Vec<_> = commit.parents().map(|parent| parent.tree_id()).collect();
        found.extend(additions.of(&objects, commit.tree_id(), &before)?);
        commits.push((commit.id(), String::new()));
    }
    found.extend(commits.into_iter().rev());
    Ok(found)
}

/// Finds what commits add to their parents.
#[derive(Default)]
pub struct Additions(Listings);

impl Additions {
    /// The folders and files in `tree` that none of the trees `before` has at their path. A folder's
    /// path ends in a slash.
    pub fn of(&mut self, objects: &Objects, tree: Oid, before: &[Oid]) -> Result<Vec<Named>> {
        let (mut found, mut compared) = (Vec::new(), HashSet::new());
        let mut pending = vec![(String::new(), tree, before.to_vec())];
        while let Some((folder, id, before)) = pending.pop() {
            refuse_long(&folder)?;
            if before.contains(&id) || !compared.insert((id, before.clone())) {
                continue;
            }
            // From the newer to the older, so what is gone is what the newer added.
            let mut back_to = |old| self.0.between(objects, &folder, [Some(id), old]);
            let first = back_to(before.first().copied())?;
            let others = before.iter().skip(1).map(|old| back_to(Some(*old)));
            let others = others.collect::<Result<Vec<_>>>()?;
            let lacked: Vec<HashSet<_>> = others.iter().map(|one| one.gone().collect()).collect();
            let replaced = others.iter().chain([&first]).flat_map(|one| one.come());
            let replaced: Vec<_> = replaced.filter(|old| old.is_tree()).collect();
            for entry in first.gone() {
                if entry.is_submodule() || !lacked.iter().all(|all| all.contains(&entry)) {
                    continue;
                }
                let path = format!("{folder}{}", entry.name());
                if entry.is_tree() {
                    let earlier = replaced.iter().filter(|old| old.label() == entry.label());
                    let earlier = earlier.map(|old| old.id()).collect::<Result<_>>()?;
                    pending.push((path + "/", entry.id()?, earlier));
                } else {
                    found.push((entry.id()?, path));
                }
            }
            found.push((id, folder));
        }
        Ok(found)
    }
}
