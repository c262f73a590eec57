//! The page's commands for the memory folder as a whole. Each gives `None` if its picker is closed.

use std::path::PathBuf;

use memhtml_app::backup::{self, Saved};
use memhtml_app::health;
use memhtml_app::moving::{self, Moved};
use memhtml_app::sync::{Cloud, cloud_around};
use serde::Serialize;
use tauri::WebviewWindow;
use ts_rs::TS;

use super::picker::pick_files;
use super::state::WindowState;
use super::work::{Reply, Shared, with_picked, work};

/// Where the memory folder would go.
#[derive(Serialize, TS)]
pub struct MovePlan {
    to: PathBuf,
    /// Set if that is inside a cloud folder.
    cloud: Option<Cloud>,
}

#[tauri::command]
pub async fn needs_mending(state: Shared<'_>) -> Reply<bool> {
    work(state, |s| Ok(health::needs_mending(&s.store()))).await
}

#[tauri::command]
pub async fn mend_folder(state: Shared<'_>) -> Reply<Vec<&'static str>> {
    work(state, |s| health::mend_store(&s.env, &s.store())).await
}

#[tauri::command]
pub async fn choose_move(window: WebviewWindow, state: Shared<'_>) -> Reply<Option<MovePlan>> {
    with_picked(window, state, "Choose where to move it", |s, folder| {
        let to = moving::check(&s.env, &s.store(), &folder)?;
        let cloud = cloud_around(&s.env, &to);
        Ok(MovePlan { to, cloud })
    })
    .await
}

#[tauri::command]
pub async fn move_store(state: Shared<'_>, to: PathBuf) -> Reply<Moved> {
    work(state, move |s| moving::move_store(&s.env, &s.store(), &to)).await
}

#[tauri::command]
pub async fn back_up(window: WebviewWindow, state: Shared<'_>) -> Reply<Option<Saved>> {
    with_picked(
        window,
        state,
        "Choose a folder for the backup",
        |s, folder| Ok(showable(s, backup::back_up(&s.env, &s.store(), &folder)?)),
    )
    .await
}

#[tauri::command]
pub async fn export_markdown(window: WebviewWindow, state: Shared<'_>) -> Reply<Option<Saved>> {
    with_picked(
        window,
        state,
        "Choose a folder for the notes",
        |s, folder| Ok(showable(s, backup::export(&s.env, &s.store(), &folder)?)),
    )
    .await
}

#[tauri::command]
pub async fn restore_backup(window: WebviewWindow, state: Shared<'_>) -> Reply<Option<Saved>> {
    let picked = pick_files(&window, "Choose a backup", &state.env.home).await;
    let Some(file) = picked.and_then(|files| files.into_iter().next()) else {
        return Ok(None);
    };
    work(state, move |s| {
        backup::restore(&s.env, &s.store(), &file, None).map(Some)
    })
    .await
}

fn showable(state: &WindowState, saved: Saved) -> Saved {
    state.files.allow([&saved.path]);
    saved
}
