//! The page's commands for other computers.

use std::path::PathBuf;

use memhtml_app::sync::{self, Leave, MoveOut, Route, SyncOffer, SyncStatus};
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

/// Returns how many memory files came, as does `sync_now`.
#[tauri::command]
pub async fn start_sync(state: Shared<'_>, folder: PathBuf) -> Reply<usize> {
    work(state, |s| {
        Ok(sync::start(
            &s.env,
            &s.store(),
            Route::Folder(folder),
            Leave::OF_THE_WINDOW,
        )?
        .received)
    })
    .await
}

#[tauri::command]
pub async fn sync_now(state: Shared<'_>) -> Reply<usize> {
    work(state, |s| {
        Ok(sync::now(&s.env, &s.store(), Leave::OF_THE_WINDOW)?.received)
    })
    .await
}

#[tauri::command]
pub async fn stop_sync(state: Shared<'_>) -> Reply<()> {
    work(state, |s| sync::stop(&s.env, &s.store())).await
}

#[tauri::command]
pub async fn plan_move_out(state: Shared<'_>) -> Reply<MoveOut> {
    work(state, |s| sync::plan_move_out(&s.env, &s.store())).await
}

#[tauri::command]
pub async fn move_out(state: Shared<'_>, to: PathBuf) -> Reply<Option<PathBuf>> {
    work(state, move |s| sync::move_out(&s.env, &s.store(), &to)).await
}
