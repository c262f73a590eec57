//! The store's projects as a person sees and changes them.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Error, Result, log};
use memhtml_install::Settings;
use memhtml_store::{Project, Store};
use serde::Deserialize;
use ts_rs::TS;

use super::callers::caller;
use crate::memories;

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
    /// One that has no memories left.
    Remove {
        workspace: String,
    },
    /// By its folder if it has no workspace yet.
    KeepPrivate {
        workspace: Option<String>,
        folder: Option<PathBuf>,
        private: bool,
    },
}

pub fn list(env: &Environment, root: &Path) -> Result<Vec<Project>> {
    if !Store::exists(root) {
        return Ok(Vec::new());
    }
    let settings = Settings::load(env)?;
    let store = memories::open(env, root)?.with_caller(caller(env, &settings, None, None));
    // The list is right without it, and the next write reports what stops one.
    if let Err(error) = store.learn_projects() {
        log::failed(env, "projects", &error);
    }
    let mut rows = store.projects()?;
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
        ProjectChange::Remove { workspace } => store.remove_project(workspace),
        ProjectChange::KeepPrivate {
            workspace,
            folder,
            private,
        } => {
            let workspace = match (workspace, folder) {
                (Some(workspace), _) => workspace.clone(),
                (None, Some(folder)) => store.begin_project(folder)?,
                (None, None) => return Err(Error::invalid("Name a project or its folder.")),
            };
            store.set_project_private(&workspace, *private)
        }
    }
}

/// A sentence for each private project that has memories which still apply elsewhere.
pub fn privacy_warnings(
    env: &Environment,
    root: &Path,
    projects: &[Project],
) -> Result<Vec<String>> {
    let private = Vec::from_iter(projects.iter().filter(|project| project.private));
    if private.is_empty() {
        return Ok(Vec::new());
    }
    let strays = memories::open(env, root)?.strays()?;
    let warning = |project: &Project| {
        let own = strays
            .iter()
            .filter(|stray| stray.projects.contains(&project.workspace));
        let paths = Vec::from_iter(own.map(|stray| stray.path.as_str()));
        let (first, label) = (paths.first()?, &project.label);
        Some(match paths.len() {
            1 => format!("{first} was saved in {label}, and still applies in other projects."),
            count => format!(
                "{count} memories that were saved in {label} still apply in other projects, such as {first}."
            ),
        })
    };
    Ok(private.into_iter().filter_map(warning).collect())
}
