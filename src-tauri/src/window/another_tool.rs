//! The server's entry, for a tool that the user sets up by hand.

use memhtml_app::memories;
use memhtml_install::Status;
use memhtml_install::hosts::{self, ServerText};

use super::work::{Reply, Shared, work};

/// Also puts in place what the entry names, since no plan will: the program and the memory folder.
#[tauri::command]
pub async fn server_texts(state: Shared<'_>) -> Reply<Vec<ServerText>> {
    work(state, |s| {
        let root = s.store();
        let texts = hosts::server_texts(&s.env, &root)?;
        memhtml_install::lend_program(&s.env)?;
        // A new folder in the place of a lost one would hide the loss.
        let is_lost = |status: &Status| status.store_missing;
        if !memhtml_install::connections(&s.env).iter().any(is_lost) {
            memories::open_or_create(&s.env, &root)?;
        }
        Ok(texts)
    })
    .await
}

#[tauri::command]
pub async fn profile_to_copy(state: Shared<'_>) -> Reply<String> {
    work(state, |s| {
        memhtml_app::chat::profile_to_copy(&s.env, &s.store())
    })
    .await
}
