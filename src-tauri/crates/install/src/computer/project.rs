//! A project is a git top level, or any other folder.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, paths};

use crate::computer::problem::{Problem, ProblemKind};

/// The top level of the repository that holds `folder`, or else the folder itself. It is found by looking for `.git`, not by
/// asking git, whose configuration could name any other folder as the work tree.
pub fn project_root(env: &Environment, folder: &Path) -> Result<PathBuf, Problem> {
    let folder = paths::real(&env.absolute(folder));
    let refuse = |what: &str| {
        Err(Problem::with_file(
            ProblemKind::Unsupported,
            &folder,
            what,
            "Choose the project's own folder.",
        ))
    };
    if !folder.exists() {
        return refuse("does not exist.");
    }
    if !folder.is_dir() {
        return refuse("is not a folder.");
    }
    let covers_home = |top: &Path| env.home.starts_with(top) || top.parent().is_none();
    match folder.ancestors().find(is_top) {
        Some(top) if !covers_home(top) => Ok(top.into()),
        _ if covers_home(&folder) => {
            refuse("covers your whole home folder, which is not one project.")
        }
        _ => Ok(folder.clone()),
    }
}

/// Whether git tracks `file`, or would on the next `git add`.
pub(crate) fn would_be_committed(root: &Path, file: &Path) -> bool {
    let ask = || -> Option<bool> {
        let relative = file.strip_prefix(root).ok()?;
        let repository = git2::Repository::open(root).ok()?;
        let tracked = repository.index().ok()?.get_path(relative, 0).is_some();
        Some(tracked || !repository.is_path_ignored(relative).ok()?)
    };
    is_top(&root) && ask().unwrap_or(true)
}

pub(crate) fn is_tracked(root: &Path, file: &Path) -> bool {
    let ask = || -> Option<bool> {
        let index = git2::Repository::open(root).ok()?.index().ok()?;
        Some(index.get_path(file.strip_prefix(root).ok()?, 0).is_some())
    };
    ask() == Some(true)
}

/// The top level of whichever repository holds `file`, the home folder included.
pub(crate) fn repository_of(file: &Path) -> Option<&Path> {
    file.ancestors().find(is_top)
}

fn is_top(folder: &&Path) -> bool {
    folder.join(".git").is_file() || folder.join(".git/HEAD").exists()
}
