//! The projects that the window lists: the store's, and the folders that this computer remembers.

use std::path::{Path, PathBuf};

use memhtml_app::memories::Project;
use memhtml_app::projects::{self, Here, ProjectChange};
use memhtml_base::{Environment, Result};
use memhtml_install::{Mode, Settings};
use serde::Serialize;
use ts_rs::TS;

use super::overview::project_folders;
use super::work::{Reply, Shared, work};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProjectEntry {
    /// `None` for a folder that has no memories yet.
    stored: Option<Project>,
    folders: Vec<PathBuf>,
    /// In each of its folders, and apart from a pause everywhere.
    paused: bool,
    /// The most that any of its folders allows.
    recall_mode: Option<Mode>,
}

fn list(env: &Environment, root: &Path) -> Result<Vec<ProjectEntry>> {
    let rows = projects::list(env, root)?;
    let mut settings = Settings::load(env)?;
    settings.paused = false;
    let entry = |folders: Vec<PathBuf>, stored| {
        let places = folders.iter();
        let places: Vec<_> = places
            .map(|folder| Here::new(env, &settings, Some(folder)))
            .collect();
        let modes: Option<Vec<_>> = places.iter().map(Here::recall_mode).collect();
        ProjectEntry {
            paused: !places.is_empty() && places.iter().all(Here::is_paused),
            recall_mode: modes.into_iter().flatten().max(),
            stored,
            folders,
        }
    };
    let mut entries: Vec<_> = project_folders(&settings)
        .into_iter()
        .filter(|folder| !rows.iter().any(|row| row.folders.contains(folder)))
        .map(|folder| entry(vec![folder], None))
        .collect();
    entries.extend(
        rows.into_iter()
            .map(|row| entry(row.folders.clone(), Some(row))),
    );
    Ok(entries)
}

#[tauri::command]
pub async fn list_project_entries(state: Shared<'_>) -> Reply<Vec<ProjectEntry>> {
    work(state, |s| list(&s.env, &s.store())).await
}

#[tauri::command]
pub async fn change_project(state: Shared<'_>, change: ProjectChange) -> Reply<()> {
    work(state, move |s| {
        projects::change(&s.env, &s.store(), &change)
    })
    .await
}

#[tauri::command]
pub async fn set_recall_mode(state: Shared<'_>, project: PathBuf, mode: Option<Mode>) -> Reply<()> {
    work(state, move |s| {
        projects::set_recall_mode(&s.env, &project, mode)
    })
    .await
}

#[tauri::command]
pub async fn remember_project(state: Shared<'_>, folder: PathBuf) -> Reply<PathBuf> {
    work(state, move |s| {
        memhtml_app::settings::add_project(&s.env, &folder, None)
    })
    .await
}
