//! Removing every object that nothing leads to, loose or packed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use git2::{ObjectType, Repository};

use super::damage::loose_id;
use super::listing::Listings;
use super::objects::Objects;
use super::packfile::{Named, PackFile};
use super::{Writer, open, roots};
use crate::disk::{self, remove_if_present};
use crate::error::Result;

impl Writer<'_> {
    /// Nothing goes until all that stays is on the disk, so a kill at any point loses nothing.
    pub fn prune(&mut self) -> Result<()> {
        let index = self.repository.path().join("index");
        let unwanted = self.holding(&index, || unwanted(&open(&self.folder.root)?))?;
        // Windows deletes no pack that is mapped.
        self.repository = open(&self.folder.root)?;
        unwanted.iter().try_for_each(|file| remove_if_present(file))
    }
}

/// The files to remove, in a safe order. If there were packs, all that stays is now in a new one.
fn unwanted(repository: &Repository) -> Result<Vec<PathBuf>> {
    let folder = repository.commondir().join("objects");
    let (packs, info) = (folder.join("pack"), folder.join("info"));
    // Listed first, so that what another program adds from here on is left alone.
    let mut files = disk::files_under(&folder)?;
    let is_cache = |file: &Path| {
        ["packs", "commit-graph", "commit-graphs"]
            .iter()
            .any(|name| file.starts_with(info.join(name)))
    };
    files.retain(|file| !file.starts_with(&info) || is_cache(file));
    let kept = reachable(repository)?;
    let ends = |file: &Path, ending| file.extension().is_some_and(|found| found == ending);
    if files.iter().any(|file| ends(file, "pack")) {
        let new = PackFile::of(&packs, &Objects::new(repository)?, &kept)?.install()?;
        files.retain(|file| !new.contains(file));
    } else {
        let kept: HashSet<_> = kept.into_iter().map(|(id, _)| id).collect();
        files.retain(|file| !loose_id(file).is_some_and(|id| kept.contains(&id)));
    }
    // What describes packs and commits goes before them.
    let is_summary =
        |file: &Path| is_cache(file) || file.to_string_lossy().contains("multi-pack-index");
    files.sort_by_key(|file| (!is_summary(file), ends(file, "pack"), ends(file, "idx")));
    Ok(files)
}

/// Each object that is here, the newest first.
fn reachable(repository: &Repository) -> Result<Vec<Named>> {
    let objects = Objects::new(repository)?;
    let roots = roots::root_ids(repository)?;
    let mut pending: Vec<Named> = roots.iter().map(|id| (*id, String::new())).collect();
    let staged = roots::staged(repository)?.into_iter();
    pending.extend(staged.map(|(path, id)| (id, path)));
    for (id, _, record) in objects.history(&roots, |_| false)? {
        let named = record.ids("object").chain(record.tree()).chain([id]);
        pending.extend(named.map(|id| (id, String::new())));
    }
    let (mut found, mut seen, mut listings) = (Vec::new(), HashSet::new(), Listings::default());
    while let Some((id, path)) = pending.pop() {
        if !seen.insert(id) {
            continue;
        }
        let Some(kind) = objects.kind(id)? else {
            continue;
        };
        // What the folder's last version had too has been met already.
        if kind == ObjectType::Tree {
            for entry in listings.next(&objects, &path, Some(id))?.come() {
                pending.push((entry.id()?, format!("{path}/{}", entry.name())));
            }
        }
        found.push((id, path));
    }
    Ok(found)
}
