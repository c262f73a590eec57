//! The store's projects as a person sees and changes them.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Result};
use memhtml_install::Settings;
use memhtml_store::Store;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::callers::caller;
use crate::memories;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProjectRow {
    /// Its folder under `projects/`, by which it is addressed.
    pub workspace: String,
    pub name: String,
    /// That one, and those that were merged into it.
    pub workspaces: Vec<String>,
    /// False while no folder owns it, so that it matches any folder of its name.
    pub owned: bool,
    /// Everything saved in it is kept to it.
    pub private: bool,
    pub remotes: Vec<String>,
    /// Where it is on this computer.
    pub folders: Vec<PathBuf>,
    pub memories: u32,
    /// Why its memories reach no chat.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "change", rename_all = "kebab-case")]
pub enum ProjectChange {
    /// With no folder, the workspace goes back to matching by name.
    Assign {
        workspace: String,
        folder: Option<PathBuf>,
    },
    Rename {
        workspace: String,
        name: String,
    },
    Merge {
        workspace: String,
        into: String,
    },
    /// By its folder, since it may have no memory yet.
    KeepPrivate {
        folder: PathBuf,
        private: bool,
    },
}

pub fn list(env: &Environment, root: &Path) -> Result<Vec<ProjectRow>> {
    if !Store::exists(root) {
        return Ok(Vec::new());
    }
    let settings = Settings::load(env)?;
    let store = memories::open(env, root)?.with_caller(caller(env, &settings, None, None));
    let mut rows: Vec<_> = store
        .projects()?
        .into_iter()
        .map(ProjectRow::from)
        .collect();
    for known in settings.projects.iter().filter(|known| known.path.is_dir()) {
        let workspace = store.project_at(&known.path)?;
        let row = rows
            .iter_mut()
            .find(|row| Some(&row.workspace) == workspace.as_ref());
        if let Some(row) = row.filter(|row| !row.folders.contains(&known.path)) {
            row.folders.push(known.path.clone());
        }
    }
    Ok(rows)
}

pub fn change(env: &Environment, root: &Path, change: &ProjectChange) -> Result<()> {
    let store = memories::open_or_create(env, root)?.with_caller(caller(
        env,
        &Settings::load(env)?,
        None,
        None,
    ));
    match change {
        ProjectChange::Assign { workspace, folder } => {
            store.assign_project(workspace, folder.as_deref())
        }
        ProjectChange::Rename { workspace, name } => store.rename_project(workspace, name),
        ProjectChange::Merge { workspace, into } => store.merge_projects(workspace, into),
        ProjectChange::KeepPrivate { folder, private } => {
            store.set_project_private(&store.begin_project(folder)?, *private)
        }
    }
}

impl From<memhtml_store::Project> for ProjectRow {
    fn from(project: memhtml_store::Project) -> Self {
        Self {
            workspace: project.workspace,
            name: project.name,
            workspaces: project.workspaces,
            owned: project.owned,
            private: project.private,
            remotes: project.remotes,
            folders: project.folders,
            memories: project.memories,
            problem: project.problem,
        }
    }
}
