//! What differs between trees, at the cost of what differs.

use std::collections::BTreeMap;
use std::path::Path;

use git2::{ErrorCode, FileMode, ObjectType, Oid, Repository, Tree, TreeEntry};

use super::unusable::is_unusable;
use crate::error::{Error, Result};
use crate::git;

const MAX_CHANGED_ENTRIES: usize = 1_000_000;

/// A blob and its mode.
pub type File = (Oid, i32);
/// By path; `None` removes the file.
pub type Edits = BTreeMap<String, Option<File>>;

fn is_tree(entry: &TreeEntry) -> bool {
    entry.kind() == Some(ObjectType::Tree)
}

/// The entries of `tree` that `other` does not have as they are.
fn beyond<'t>(tree: &'t Tree, other: Option<&'t Tree>) -> impl Iterator<Item = TreeEntry<'t>> {
    let key = |entry: &TreeEntry| (entry.id(), entry.filemode());
    tree.iter().filter(move |entry| {
        let same_name = other.and_then(|other| other.get_name_bytes(entry.name_bytes()));
        same_name.is_none_or(|known| key(&known) != key(entry))
    })
}

fn subtree(tree: Option<&Tree>, name: &[u8]) -> Option<Oid> {
    let entry = tree?.get_name_bytes(name).filter(is_tree)?;
    Some(entry.id())
}

/// The edits that turn the tree `from` into `to`, apart from files that git cannot check out.
pub fn differences(repository: &Repository, from: Option<Oid>, to: Oid) -> Result<Edits> {
    let (mut edits, mut count) = (Edits::new(), 0);
    let mut pending = vec![(String::new(), from, Some(to))];
    while let Some((folder, old, new)) = pending.pop() {
        let find = |id: Option<Oid>| id.map(|id| repository.find_tree(id)).transpose();
        let (old, new) = (find(old)?, find(new)?);
        let gone = old.iter().flat_map(|tree| beyond(tree, new.as_ref()));
        let come = new.iter().flat_map(|tree| beyond(tree, old.as_ref()));
        for (entry, is_new) in gone
            .map(|one| (one, false))
            .chain(come.map(|one| (one, true)))
        {
            let name = entry.name_bytes();
            let path = format!("{folder}{}", String::from_utf8_lossy(name));
            count += 1;
            if count > MAX_CHANGED_ENTRIES {
                return Err(Error::invalid(format!(
                    "More than {MAX_CHANGED_ENTRIES} files differ."
                )));
            } else if is_unusable(&path, name, is_tree(&entry)) {
                continue;
            } else if !is_tree(&entry) {
                edits.insert(path, is_new.then(|| (entry.id(), entry.filemode())));
            } else if is_new {
                pending.push((path + "/", subtree(old.as_ref(), name), Some(entry.id())));
            } else if subtree(new.as_ref(), name).is_none() {
                pending.push((path + "/", Some(entry.id()), None));
            }
        }
    }
    Ok(edits)
}

pub fn edited(repository: &Repository, base: Option<Oid>, edits: &Edits) -> Result<Oid> {
    let base = base.map(|id| repository.find_tree(id)).transpose()?;
    let edits: Vec<_> = edits
        .iter()
        .map(|(path, file)| (path.as_str(), *file))
        .collect();
    match git::edited_tree(repository, base.as_ref(), &edits, &mut Vec::new())? {
        Some(tree) => Ok(tree),
        None => Ok(repository.treebuilder(None)?.write()?),
    }
}

/// The id and the mode of what `tree` has at `path`.
pub fn entry_at(repository: &Repository, tree: Option<Oid>, path: &str) -> Result<Option<File>> {
    let Some(tree) = tree else { return Ok(None) };
    match repository.find_tree(tree)?.get_path(Path::new(path)) {
        Err(error) if error.code() == ErrorCode::NotFound => Ok(None),
        entry => Ok(Some(entry.map(|entry| (entry.id(), entry.filemode()))?)),
    }
}

/// `None` if it is not UTF-8.
pub fn text(repository: &Repository, blob: Oid) -> Result<Option<String>> {
    let blob = repository.find_blob(blob)?;
    Ok(str::from_utf8(blob.content()).ok().map(String::from))
}

pub fn plain_file(repository: &Repository, text: &str) -> Result<File> {
    Ok((repository.blob(text.as_bytes())?, FileMode::Blob.into()))
}
