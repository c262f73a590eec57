//! Opening the repository, and reading from it.

use std::fs;
use std::path::Path;

use git2::{ErrorCode, Repository, RepositoryOpenFlags};
use memhtml_base::paths::GitFolders;

use crate::error::Result;

/// Opens the repository at `root` itself, never one that encloses it.
pub fn open(root: &Path) -> Result<Repository> {
    Ok(Repository::open_ext(
        root,
        RepositoryOpenFlags::NO_SEARCH,
        [""; 0],
    )?)
}

/// The commit that `HEAD` names. Read from the files, since every prompt asks and starting libgit2 costs more.
pub fn head(root: &Path) -> Option<String> {
    let folders = GitFolders::of(root);
    let head = fs::read_to_string(folders.own.join("HEAD")).ok()?;
    let Some(name) = head.strip_prefix("ref:").map(str::trim) else {
        return Some(head.trim().into());
    };
    if let Ok(loose) = fs::read_to_string(folders.common.join(name)) {
        return Some(loose.trim().into());
    }
    let packed = fs::read_to_string(folders.common.join("packed-refs")).ok()?;
    let mut refs = packed.lines().filter_map(|line| line.split_once(' '));
    refs.find(|(_, packed)| *packed == name)
        .map(|(commit, _)| commit.into())
}

/// `None` if there is no such commit, or it has no such file.
pub fn file_at(root: &Path, commit: &str, path: &str) -> Result<Option<String>> {
    let repository = open(root)?;
    let entry = repository
        .find_commit_by_prefix(commit)
        .and_then(|found| found.tree()?.get_path(Path::new(path)));
    match entry.and_then(|entry| repository.find_blob(entry.id())) {
        Ok(blob) => Ok(Some(String::from_utf8_lossy(blob.content()).into())),
        Err(error)
            if commit.len() > 40
                || matches!(error.code(), ErrorCode::NotFound | ErrorCode::Ambiguous) =>
        {
            Ok(None)
        }
        Err(error) => Err(error.into()),
    }
}
