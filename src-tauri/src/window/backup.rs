//! The page's commands for the memory folder as a whole. Each gives `None` if its picker is closed.

use std::path::PathBuf;

use memhtml_app::backup::{self, Saved};
use memhtml_app::moving::{self, Moved};
use tauri::WebviewWindow;

use super::picker::pick_files;
use super::state::WindowState;
use super::work::{Reply, Shared, with_picked, work};

#[tauri::command]
pub async fn choose_move(window: WebviewWindow, state: Shared<'_>) -> Reply<Option<PathBuf>> {
    with_picked(window, state, "Choose where to move it", |s, folder| {
        moving::check(&s.env, &s.store(), &folder)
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
