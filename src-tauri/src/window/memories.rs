//! The commands of the Memories screen.

use std::path::PathBuf;

use memhtml_app::library::drafts::{self, Drafts};
use memhtml_app::library::{self, Changed, Explained, Listing, MemoryChange, MemoryText, Typed};
use memhtml_app::memories::Version;
use tauri::WebviewWindow;

use super::lock::lock;
use super::work::{Reply, Shared, with_picked, work};

#[tauri::command]
pub async fn list_memories(state: Shared<'_>, known: u32) -> Reply<Listing> {
    work(state, move |s| {
        lock(&s.lister).list(&s.env, &s.store(), known)
    })
    .await
}

#[tauri::command]
pub async fn closest_memories(state: Shared<'_>, query: String) -> Reply<Vec<String>> {
    work(state, move |s| library::closest(&s.env, &s.store(), &query)).await
}

#[tauri::command]
pub async fn resembling_memories(
    state: Shared<'_>,
    text: String,
    workspace: Option<String>,
) -> Reply<Vec<String>> {
    work(state, move |s| {
        library::resembling(&s.env, &s.store(), &text, workspace.as_deref())
    })
    .await
}

#[tauri::command]
pub async fn read_memory(state: Shared<'_>, path: String) -> Reply<MemoryText> {
    work(state, move |s| library::read(&s.env, &s.store(), &path)).await
}

#[tauri::command]
pub async fn memory_versions(state: Shared<'_>, path: String) -> Reply<Vec<Version>> {
    work(state, move |s| library::versions(&s.env, &s.store(), &path)).await
}

#[tauri::command]
pub async fn change_memories(
    state: Shared<'_>,
    change: MemoryChange,
    allow_secret: bool,
) -> Reply<Changed> {
    work(state, move |s| {
        library::change(&s.env, &s.store(), change, allow_secret)
    })
    .await
}

/// The workspace of the chosen folder's project.
#[tauri::command]
pub async fn choose_memory_project(
    window: WebviewWindow,
    state: Shared<'_>,
) -> Reply<Option<String>> {
    with_picked(window, state, "Choose a project", |s, folder| {
        library::begin_project(&s.env, &s.store(), &folder)
    })
    .await
}

#[tauri::command]
pub async fn try_prompt(
    state: Shared<'_>,
    prompt: String,
    folder: Option<PathBuf>,
    tool: Option<String>,
) -> Reply<Explained> {
    work(state, move |s| {
        library::explain(
            &s.env,
            &s.store(),
            &prompt,
            folder.as_deref(),
            tool.as_deref(),
        )
    })
    .await
}

#[tauri::command]
pub async fn read_drafts(state: Shared<'_>) -> Reply<Drafts> {
    work(state, |s| drafts::load(&s.env)).await
}

#[tauri::command]
pub async fn keep_draft(state: Shared<'_>, path: String, typed: Option<Typed>) -> Reply<()> {
    work(state, move |s| drafts::keep(&s.env, &path, typed)).await
}
