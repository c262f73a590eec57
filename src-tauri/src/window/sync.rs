//! The page's commands for other computers.

use std::path::PathBuf;

use memhtml_app::sync::{
    self, Allowed, MoveOut, MovedOut, SyncChange, SyncDone, SyncOffer, SyncStatus,
};
use tauri::WebviewWindow;

use super::picker::pick_folder;
use super::work::{Reply, Shared, work};

#[tauri::command]
pub async fn sync_status(state: Shared<'_>) -> Reply<SyncStatus> {
    work(state, |s| sync::status(&s.env, &s.store())).await
}

#[tauri::command]
pub async fn choose_sync_folder(
    window: WebviewWindow,
    state: Shared<'_>,
) -> Reply<Option<SyncOffer>> {
    let picked = pick_folder(
        &window,
        "Choose a folder that your computers share",
        &state.env.home,
    )
    .await;
    work(state, move |s| {
        picked
            .map(|folder| sync::offer(&s.env, &s.store(), &folder))
            .transpose()
    })
    .await
}

#[tauri::command]
pub async fn sync_code(state: Shared<'_>) -> Reply<Option<String>> {
    work(state, |s| sync::code(&s.env, &s.store())).await
}

#[tauri::command]
pub async fn review_sync(state: Shared<'_>, change: SyncChange) -> Reply<Vec<String>> {
    work(state, move |s| sync::review(&s.env, &s.store(), &change)).await
}

#[tauri::command]
pub async fn change_sync(state: Shared<'_>, change: SyncChange) -> Reply<SyncDone> {
    work(state, |s| {
        sync::change(&s.env, &s.store(), change, &Allowed::in_the_window())
    })
    .await
}

/// Sends what the last sync held back from the remote.
#[tauri::command]
pub async fn send_to_remote(
    state: Shared<'_>,
    overwrite: bool,
    private_projects: Vec<String>,
) -> Reply<SyncDone> {
    let allowed = Allowed {
        to_overwrite_remote: overwrite,
        private_projects,
        ..Allowed::in_the_window()
    };
    work(state, move |s| {
        sync::change(&s.env, &s.store(), SyncChange::Now, &allowed)
    })
    .await
}

#[tauri::command]
pub async fn plan_move_out(state: Shared<'_>) -> Reply<MoveOut> {
    work(state, |s| sync::plan_move_out(&s.env, &s.store())).await
}

#[tauri::command]
pub async fn move_out(state: Shared<'_>, to: PathBuf, code: Option<String>) -> Reply<MovedOut> {
    work(state, move |s| {
        sync::move_out(&s.env, &s.store(), &to, code)
    })
    .await
}
