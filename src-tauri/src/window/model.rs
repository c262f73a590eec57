//! The page's commands for the language model.

use memhtml_app::model::{self, ModelStatus};
use memhtml_base::Progress;
use tauri::ipc::Channel;

use super::progress::watch;
use super::work::{Reply, Shared, work};

#[tauri::command]
pub async fn model_status(state: Shared<'_>) -> Reply<ModelStatus> {
    work(state, |state| model::status(&state.env, &state.store())).await
}

#[tauri::command]
pub async fn install_model(
    state: Shared<'_>,
    multilingual: bool,
    progress: Channel<Progress>,
) -> Reply<ModelStatus> {
    work(state, move |s| {
        model::install(
            &s.env,
            Some(multilingual),
            None,
            &s.store(),
            &watch(s, progress),
        )?;
        model::status(&s.env, &s.store())
    })
    .await
}

#[tauri::command]
pub async fn remove_model(state: Shared<'_>) -> Reply<ModelStatus> {
    work(state, |state| {
        model::remove(&state.env)?;
        model::status(&state.env, &state.store())
    })
    .await
}
