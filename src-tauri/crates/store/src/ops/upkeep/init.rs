//! Creating a store, with no git program and no git identity.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::disk::{create_private, restrict};
use crate::error::{At, ErrorKind};
use crate::git::{self, FileChange};

use crate::{Error, Result, Store, paths};

const GITIGNORE: &str =
    ".memhtml/index.db\n.memhtml/state.db\n.memhtml/index.db-*\n.memhtml/state.db-*\n";
const GITATTRIBUTES: &str = "index.html merge=ours\nsitemap.xml merge=ours\n*.html diff=html\n";
const SCAFFOLD: [(&str, &str); 12] = [
    ("projects/.gitkeep", ""),
    ("areas/.gitkeep", ""),
    ("resources/.gitkeep", ""),
    ("archive/.gitkeep", ""),
    ("areas/arcs/.gitkeep", ""),
    ("resources/people/.gitkeep", ""),
    ("areas/inbox/.gitkeep", ""),
    (".memhtml/state/.gitkeep", ""),
    (".memhtml/sleep/.gitkeep", ""),
    (".gitignore", GITIGNORE),
    (".gitattributes", GITATTRIBUTES),
    ("README.html", include_str!("README.html")),
];

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct InitReport {
    pub root: PathBuf,
    pub created: bool,
    pub head_sha: String,
    pub wrote: Vec<String>,
}

impl Store {
    /// Safe to repeat: it writes and commits only the files that are absent.
    pub fn init(root: &Path) -> Result<InitReport> {
        Self::check_place(root)?;
        let created = !Self::exists(root);
        let store = Self::at(root);
        if created {
            make_private(root)?;
        }
        // This folder comes first, so that a half-made store is never taken for someone's project.
        fs::create_dir_all(root.join(".memhtml")).at(root)?;
        if !root.join(".git").exists() {
            git::create_repository(root)?;
        }
        let writer = store.writer()?;
        writer.configure()?;
        let absent = SCAFFOLD
            .iter()
            .filter(|(path, _)| root.join(path).symlink_metadata().is_err());
        let changes: Vec<_> = absent
            .map(|(path, text)| FileChange::create(path, *text))
            .collect();
        if !changes.is_empty() {
            writer.commit(
                &changes,
                &git::message("init", "create the store", &[]),
                store.now(),
            )?;
        }
        Ok(InitReport {
            root: root.into(),
            created,
            head_sha: git::head(root).unwrap_or_default(),
            wrote: changes.into_iter().map(|change| change.path).collect(),
        })
    }

    /// Refuses what `init` would refuse, and writes nothing.
    pub fn check_place(root: &Path) -> Result<()> {
        let refuse = |path: &Path, why: &str| {
            let (root, path) = (root.display(), path.display());
            Err(Error::new(
                ErrorKind::Storage,
                format!("{root} cannot hold memories: {path} {why}."),
            )
            .hint("Choose a new or empty folder."))
        };
        let inner = SCAFFOLD.iter().map(|(path, _)| root.join(path));
        for file in inner {
            let nearest = file
                .ancestors()
                .skip(1)
                .find(|path| path.symlink_metadata().is_ok());
            if let Some(path) = nearest.filter(|path| !path.is_dir()) {
                return refuse(path, "is not a folder");
            }
        }
        if root.join(".memhtml").is_dir() {
            return Ok(());
        }
        if root.join("HEAD").is_file() && root.join("objects").is_dir() {
            return refuse(root, "is a bare git repository");
        }
        if root.join(".git").exists() && git::holds_a_project(&git::open(root)?) {
            return refuse(root, "is the git repository of something else");
        }
        Ok(())
    }
}

/// A folder that holds other things keeps its mode, and only what we add to it is closed to others.
fn make_private(root: &Path) -> Result<()> {
    fs::create_dir_all(root).at(root)?;
    if fs::read_dir(root).at(root)?.next().is_none() {
        restrict(root);
        return Ok(());
    }
    let ours = [".memhtml"].into_iter().chain(paths::TOP_FOLDERS);
    ours.map(|name| root.join(name))
        .try_for_each(|folder| create_private(&folder))
}
