//! Where a path really leads.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// The kernel gives up on a chain of links at about the same length.
const MAX_LINKS: u32 = 40;

/// Drops `.`, `..` and doubled separators without asking the disk.
pub fn normalize(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = clean.pop(),
            other => clean.push(other),
        }
    }
    clean
}

/// The path with every link resolved, whether or not its end, or a link's target, exists yet.
/// A loop of links is returned unresolved, and fails when it is opened.
pub fn real(path: &Path) -> PathBuf {
    follow(path, &mut { MAX_LINKS })
}

fn follow(path: &Path, links_left: &mut u32) -> PathBuf {
    if let Ok(resolved) = dunce::canonicalize(path) {
        return resolved;
    }
    let (Some(parent), Some(last)) = (path.parent(), path.components().next_back()) else {
        return path.into();
    };
    let parent = follow(parent, links_left);
    let joined = normalize(&parent.join(last));
    match fs::read_link(&joined) {
        Ok(target) if *links_left > 0 => {
            *links_left -= 1;
            follow(&parent.join(target), links_left)
        }
        _ => joined,
    }
}

/// Inside `root`, and not among git's own files, where a write could become a program to run.
pub fn is_in_work_tree(root: &Path, path: &Path) -> bool {
    path.strip_prefix(root).is_ok_and(|rest| {
        rest.components().next().is_some()
            && rest.components().all(|part| match part {
                Component::Normal(name) => !name.eq_ignore_ascii_case(".git"),
                _ => false,
            })
    })
}

/// `path` with `suffix` added to its file name.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Whether `root` is a memory folder.
pub fn is_store(root: &Path) -> bool {
    root.join(".git").exists() && root.join(".memhtml").is_dir()
}

/// In a linked work tree or a submodule, `.git` is a file that names these.
pub struct GitFolders {
    pub own: PathBuf,
    pub common: PathBuf,
}

impl GitFolders {
    pub fn of(root: &Path) -> Self {
        let dot_git = root.join(".git");
        let pointer = fs::read_to_string(&dot_git).unwrap_or_default();
        let own = pointer
            .strip_prefix("gitdir:")
            .map_or(dot_git, |to| root.join(to.trim()));
        let common = fs::read_to_string(own.join("commondir"));
        let common = common.map_or_else(|_| own.clone(), |to| own.join(to.trim()));
        Self { own, common }
    }
}
