//! What the store keeps of a memory outside git's history. Each step can be repeated.

use std::collections::BTreeSet;
use std::fs;

use crate::error::{Error, ErrorKind, Result};
use crate::purge::Removal;
use crate::store::Store;
use crate::{disk, git, index, recall, usage, vectors};

pub const NODE_INDEX: &str = ".memhtml/index.db";

pub fn remove(store: &Store, removal: &Removal, whole_chats: &BTreeSet<String>) -> Result<()> {
    let folder = &store.folder;
    empty_folders(store, removal);
    let (quotes, names) = (removal.quotes.finder()?, removal.names.finder()?);
    let is_quoted = |text: &str| quotes.finds_in(text);
    let is_named = |text: &str| is_quoted(text) || names.finds_in(text);
    git_leftovers(store, &is_named)?;
    // A sync that was killed leaves what it had unpacked.
    for file in disk::files_under(&folder.private(crate::sync::QUARANTINE))? {
        disk::remove_if_present(&file)?;
    }
    // We cannot clean the Node tool's index, so it goes whole. That tool rebuilds it.
    for ending in ["-wal", "-shm", "-journal", ""] {
        disk::remove_if_present(&store.root().join(format!("{NODE_INDEX}{ending}")))?;
    }
    usage::forget(folder, &removal.paths)?;
    for session_id in whole_chats {
        store.delete_chat(session_id)?;
    }
    store
        .chats()
        .forget(&removal.paths, &removal.turns, &is_quoted, &is_named)?;
    recall::Shown::forget_hashes(folder, &removal.hashes)?;
    index::scrub(folder, &removal.paths)?;
    vectors::prune(folder)?;
    let mut others = store.other_records.iter();
    others
        .try_for_each(|records| records.forget(&is_quoted))
        .map_err(|why| Error::new(ErrorKind::Storage, why))
}

/// A folder may be named after the memory's tag.
fn empty_folders(store: &Store, removal: &Removal) {
    for path in &removal.paths {
        let mut folders = path.rmatch_indices('/').map(|(end, _)| &path[..end]);
        // This stops at the first folder that is not empty.
        _ = folders.try_for_each(|folder| match fs::remove_dir(store.root().join(folder)) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        });
    }
}

/// Removes git's caches and leftovers. Its settings and hooks are the user's, and stay.
fn git_leftovers(store: &Store, is_named: &dyn Fn(&str) -> bool) -> Result<()> {
    for folder in git::git_folders(&git::open(store.root())?)? {
        let mut suspects = Vec::new();
        for file in disk::listing(&folder)? {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            if name == "COMMIT_EDITMSG" || name.starts_with("sharedindex.") {
                disk::remove_if_present(&file)?;
            } else if ["rr-cache", "lost-found"].contains(&&*name) {
                suspects.extend(disk::files_under(&file)?);
            } else if file.is_file() && (name.ends_with("MSG") || name.starts_with("memhtml-kept-"))
            {
                suspects.push(file);
            }
        }
        // A list of refs for web servers, which would name commits that are gone.
        disk::remove_if_present(&folder.join("info/refs"))?;
        for file in suspects {
            let bytes = disk::read_if_present(&file)?.unwrap_or_default();
            if is_named(&String::from_utf8_lossy(&bytes)) {
                disk::remove_if_present(&file)?;
            }
        }
    }
    Ok(())
}
