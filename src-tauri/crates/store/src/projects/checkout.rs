//! A project as it lies on this computer: a repository's work tree, or a plain folder.

use std::cell::OnceCell;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::UNIX_EPOCH;

use memhtml_base::paths::GitFolders;
use serde::{Deserialize, Serialize};

use super::names;
use super::remote::{self, Origin};
use crate::text::sha256;

/// Where people keep everything, so a chat in one of them is in no project.
const CATCH_ALLS: [&str; 4] = ["Desktop", "Documents", "Downloads", "OneDrive"];
const PROGRAMS_AT_HOME: [&str; 3] = ["AppData", "Applications", "Library"];
const PROGRAMS: [&str; 7] = [
    "Applications",
    "Program Files",
    "Program Files (x86)",
    "Windows",
    "opt",
    "snap",
    "usr",
];
/// How far a clone of a local clone is followed.
const MAX_HOPS: usize = 3;
const MAX_COMMITS_WALKED: usize = 5000;

#[derive(Debug, Clone)]
pub struct Checkout {
    /// The top of the work tree, or the folder itself.
    pub root: PathBuf,
    /// The repository's folder name, whichever of its work trees this is.
    pub name: String,
    /// The folder that it was found from.
    pub(super) start: PathBuf,
    /// What all the repository's work trees share.
    git: Option<PathBuf>,
    /// A repository, or a folder that the user made a project.
    pub is_declared: bool,
    ancestry: OnceCell<Ancestry>,
}

/// The repository and the local ones that it was cloned from.
#[derive(Debug, Clone, Default)]
struct Ancestry {
    remotes: Vec<String>,
    sources: Vec<PathBuf>,
    /// The name of the repository that they all come from.
    origin_name: Option<String>,
}

/// How a repository with no remote, or a plain folder, is known again. It holds no path.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FolderMark {
    /// The same through a rename, on one disk.
    pub(super) file: String,
    /// The same after a restore from a backup.
    place: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first_commit: Option<String>,
}

impl Checkout {
    /// `None` for the home folder, the top of a disk and the like. A repository is found by looking
    /// for `.git`, not by asking git, whose configuration could name any folder as the work tree.
    pub fn find(folder: &Path, home: Option<&Path>, plain_projects: &[PathBuf]) -> Option<Self> {
        let start = dunce::canonicalize(folder).unwrap_or_else(|_| folder.into());
        let is_too_wide = |folder: &Path| is_too_wide(folder, home);
        let mut within = start.ancestors().take_while(|folder| !is_too_wide(folder));
        let (root, git, is_declared) = match within.clone().find(|top| top.join(".git").exists()) {
            Some(top) => (top, Some(shared_git_folder(top)), true),
            None => match within.find(|root| plain_projects.iter().any(|known| known == root)) {
                Some(root) => (root, None, true),
                None if is_too_wide(&start) || is_catch_all(&start, home) => return None,
                None => (start.as_path(), None, false),
            },
        };
        Some(Self {
            is_declared,
            start: start.clone(),
            ..Self::new(root, git)
        })
    }

    fn new(root: &Path, git: Option<PathBuf>) -> Self {
        Self {
            name: git
                .as_deref()
                .and_then(repository_name)
                .unwrap_or_else(|| last_name(root)),
            root: root.into(),
            is_declared: git.is_some(),
            git,
            ancestry: OnceCell::new(),
            start: root.into(),
        }
    }

    /// This very folder, whatever holds it.
    pub(super) fn at(root: &Path) -> Self {
        Self::new(
            root,
            root.join(".git").exists().then(|| shared_git_folder(root)),
        )
    }

    /// The folders and repositories that hold it or its main work tree, the nearest first.
    pub(super) fn enclosing(&self) -> impl Iterator<Item = Self> {
        let places = [Some(&*self.root), self.main_work_tree()]
            .into_iter()
            .flatten();
        let above = places.flat_map(|place| place.ancestors().skip(1));
        above
            .filter(|folder| folder.parent().is_some())
            .map(Self::at)
    }

    /// The folders between the one that it was found from and its top, the nearest first.
    pub(super) fn inner_folders(&self) -> impl Iterator<Item = Self> {
        let below_top = self
            .start
            .ancestors()
            .take_while(|folder| *folder != self.root);
        below_top.map(|folder| Self::new(folder, None))
    }

    /// Short words that any checkout of the same project shares at least one of.
    pub fn keys(&self) -> Vec<String> {
        [self.own_marks(), self.origins()].concat()
    }

    /// The mark of its `.git` folder, or of the folder itself if it has none.
    pub(super) fn own_mark(&self) -> Option<String> {
        file_mark(self.git.as_ref().unwrap_or(&self.root))
    }

    /// The mark of a repository's folder, which it had before `git init` too.
    pub(super) fn top_mark(&self) -> Option<String> {
        self.git.as_ref()?;
        file_mark(self.main_work_tree().unwrap_or(&self.root))
    }

    /// Those two.
    pub(super) fn own_marks(&self) -> Vec<String> {
        [self.own_mark(), self.top_mark()]
            .into_iter()
            .flatten()
            .collect()
    }

    /// What it was cloned from: the marks of local repositories, then the remotes.
    pub(super) fn origins(&self) -> Vec<String> {
        let marks = self.sources().iter().filter_map(|folder| file_mark(folder));
        marks.chain(self.remotes().iter().cloned()).collect()
    }

    /// Its name, if that is unlike the name of what it was cloned from.
    pub(super) fn cloned_as(&self) -> Option<&str> {
        let origin = self.ancestry().origin_name.as_ref()?;
        (!names::are_alike(origin, &self.name)).then_some(&self.name)
    }

    pub(super) fn has_commits(&self) -> bool {
        let repository = self
            .git
            .as_ref()
            .and_then(|git| git2::Repository::open_bare(git).ok());
        repository.is_some_and(|repository| repository.head().is_ok())
    }

    pub(super) fn first_commit(&self) -> Option<String> {
        first_commit(self.git.as_ref()?)
    }

    /// The same folder, or another work tree of the same clone.
    pub(super) fn is_same_clone(&self, other: &Self) -> bool {
        self.root == other.root || (self.git.is_some() && self.git == other.git)
    }

    /// The keys of the folders and repositories that hold it.
    pub fn outer_keys(&self) -> Vec<String> {
        self.enclosing().flat_map(|outer| outer.keys()).collect()
    }

    /// The work tree that a linked one was made from.
    pub fn main_work_tree(&self) -> Option<&Path> {
        let git = self.git.as_deref().filter(|git| git.ends_with(".git"))?;
        git.parent().filter(|top| *top != self.root)
    }

    pub fn is_repository(&self) -> bool {
        self.git.is_some()
    }

    /// Its `.git` folder lies within another repository's.
    pub(super) fn is_submodule(&self) -> bool {
        let above = self.git.as_deref().and_then(Path::parent);
        above.is_some_and(|above| above.iter().any(|name| name == ".git"))
    }

    pub(super) fn remotes(&self) -> &[String] {
        &self.ancestry().remotes
    }

    fn sources(&self) -> &[PathBuf] {
        &self.ancestry().sources
    }

    /// What a new record needs to know it again, besides its remotes.
    pub(super) fn marks(&self) -> Vec<FolderMark> {
        if self.remotes().iter().any(|key| !remote::is_local(key)) {
            return Vec::new();
        }
        let own = self.git.as_ref().unwrap_or(&self.root);
        let mark = |folder: &PathBuf| {
            Some(FolderMark {
                file: file_mark(folder)?,
                place: self.place(folder),
                first_commit: self.git.as_ref().and_then(|_| first_commit(folder)),
            })
        };
        [own]
            .into_iter()
            .chain(self.sources())
            .filter_map(mark)
            .collect()
    }

    /// Whether it stands where the marked one stood, and is like it.
    pub(super) fn is_restored(&self) -> impl Fn(&FolderMark) -> bool {
        let folder = self.git.as_ref().unwrap_or(&self.root);
        let place = self.place(folder);
        move |mark| {
            mark.place == place
                && (self.git.is_none()
                    || (mark.first_commit.is_some() && mark.first_commit == first_commit(folder)))
        }
    }

    /// A repository also has its first commit to go by, so the last two names of its path will do.
    fn place(&self, folder: &Path) -> String {
        let depth = if self.git.is_some() { 3 } else { usize::MAX };
        let names = folder
            .iter()
            .rev()
            .take(depth)
            .map(|name| name.to_string_lossy());
        short_digest(&names.collect::<Vec<_>>().join("/"))
    }

    fn ancestry(&self) -> &Ancestry {
        self.ancestry.get_or_init(|| {
            let mut ancestry = Ancestry::default();
            let mut next = self.git.clone();
            while let Some(git) = next.take().filter(|_| ancestry.sources.len() < MAX_HOPS) {
                match remote::origin(&git) {
                    Some(Origin::Network(key)) => {
                        ancestry.origin_name = Some(last_name(key.as_ref()));
                        ancestry.remotes.push(key);
                    }
                    Some(Origin::Local(path)) => {
                        let source = git.parent().unwrap_or(&git).join(path);
                        let named = source.to_string_lossy();
                        let named = named.trim_end_matches('/').trim_end_matches(".git");
                        ancestry.origin_name = Some(last_name(named.as_ref()));
                        ancestry.remotes.push(remote::local_key(&source));
                        next = match source.join(".git").exists() {
                            true => Some(shared_git_folder(&source)),
                            false => dunce::canonicalize(&source).ok(),
                        };
                        ancestry.sources.extend(next.clone());
                    }
                    None => {}
                }
            }
            ancestry
        })
    }
}

fn is_too_wide(folder: &Path, home: Option<&Path>) -> bool {
    folder.parent().is_none() || home.is_some_and(|home| home.starts_with(folder))
}

fn shared_git_folder(top: &Path) -> PathBuf {
    let common = GitFolders::of(top).common;
    dunce::canonicalize(&common).unwrap_or(common)
}

/// `api` for `api/.git`, `api/.bare` and `api.git`. A submodule's folder is named by its parent.
fn repository_name(git: &Path) -> Option<String> {
    let name = git.file_name()?.to_str()?;
    match name.starts_with('.') {
        true => git.parent().map(last_name),
        false => git
            .join("worktrees")
            .exists()
            .then(|| name.trim_end_matches(".git").into()),
    }
}

/// Split as text, since a host may report a Windows path on another system.
fn last_name(folder: &Path) -> String {
    let text = folder.to_string_lossy();
    let mut names = text.rsplit(['/', '\\']);
    names
        .find(|name| !name.is_empty())
        .unwrap_or_default()
        .into()
}

/// A desktop program starts its servers in its own folder, or the system's.
fn is_catch_all(folder: &Path, home: Option<&Path>) -> bool {
    let names = |path: &Path| -> Vec<String> {
        let normal = path
            .components()
            .filter(|part| matches!(part, Component::Normal(_)));
        normal
            .take(2)
            .map(|part| part.as_os_str().to_string_lossy().into())
            .collect()
    };
    match home
        .and_then(|home| folder.strip_prefix(home).ok())
        .map(names)
        .as_deref()
    {
        Some([only]) if CATCH_ALLS.contains(&&**only) => true,
        Some([_, cloud]) if ["CloudStorage", "Mobile Documents"].contains(&&**cloud) => false,
        Some([top, ..]) => top.starts_with('.') || PROGRAMS_AT_HOME.contains(&&**top),
        _ => match names(folder).as_slice() {
            [only] if only == "tmp" => true,
            [top, ..] => PROGRAMS.iter().any(|known| known.eq_ignore_ascii_case(top)),
            [] => true,
        },
    }
}

/// A folder keeps its number and its time of birth when it is renamed. A number alone is used again,
/// and folders that are unpacked together share a time.
fn file_mark(folder: &Path) -> Option<String> {
    let found = fs::metadata(folder).ok()?;
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino(&found);
    #[cfg(windows)]
    let number = winapi_util::Handle::from_path_any(folder)
        .and_then(winapi_util::file::information)
        .ok()?
        .file_index();
    let born = found
        .created()
        .ok()
        .and_then(|at| at.duration_since(UNIX_EPOCH).ok());
    Some(short_digest(&match born {
        Some(born) => format!("{number} {}", born.as_nanos()),
        None => format!("{number} {}", folder.display()),
    }))
}

fn first_commit(git: &Path) -> Option<String> {
    let repository = git2::Repository::open_bare(git).ok()?;
    let head = repository.head().ok()?.peel_to_commit().ok()?;
    let line = std::iter::successors(Some(head), |commit| commit.parent(0).ok());
    let first = line
        .take(MAX_COMMITS_WALKED)
        .find(|commit| commit.parent_count() == 0)?;
    Some(first.id().to_string())
}

fn short_digest(text: &str) -> String {
    sha256(text)[..16].into()
}
