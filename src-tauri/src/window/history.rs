//! The page's commands for chat history.

use memhtml_app::history::{self, EarlierChats, SavedChat};
use memhtml_app::memories;
use memhtml_base::Progress;
use tauri::ipc::Channel;

use super::progress::watch;
use super::work::{Reply, Shared, work};

#[tauri::command]
pub async fn earlier_chats(state: Shared<'_>) -> Reply<EarlierChats> {
    work(state, |s| history::earlier_chats(&s.env)).await
}

/// Says how many chats it read. With the number of an import's plan, that plan's exports come first.
#[tauri::command]
pub async fn accept_history(
    state: Shared<'_>,
    import: Option<u32>,
    progress: Channel<Progress>,
) -> Reply<u64> {
    work(state, move |s| {
        let (store, watch) = (
            memories::open_or_create(&s.env, &s.store())?,
            watch(s, progress),
        );
        history::accept(&s.env)?;
        let report = match import.and_then(|number| s.imports.plan(number, &s.store())) {
            Some(plan) => history::import_exports(&s.env, &store, plan.chat_exports(), &watch)?,
            None => history::index(&s.env, &store, &watch)?,
        };
        Ok(report.sessions_written)
    })
    .await
}

#[tauri::command]
pub async fn decline_history(state: Shared<'_>) -> Reply<()> {
    work(state, |s| history::decline(&s.env)).await
}

#[tauri::command]
pub async fn saved_chats(state: Shared<'_>, limit: usize) -> Reply<Vec<SavedChat>> {
    work(state, move |s| match memories::Store::exists(&s.store()) {
        true => history::saved_chats(&s.env, &s.store(), limit),
        false => Ok(Vec::new()),
    })
    .await
}

#[tauri::command]
pub async fn delete_chat(state: Shared<'_>, id: String) -> Reply<bool> {
    work(state, move |s| {
        memories::open(&s.env, &s.store())?.delete_chat(&id)
    })
    .await
}
