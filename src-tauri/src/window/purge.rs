//! The page's commands for credentials and for deleting a memory for good.

use memhtml_app::memories::{self, Draft, MemoryType, PurgeTarget, Text};
use memhtml_app::purge::{self, PurgeReport};
use serde::Serialize;
use ts_rs::TS;

use super::work::{Reply, Shared, work};

#[derive(Serialize, TS)]
pub struct ExposedMemory {
    path: String,
    title: String,
    kinds: Vec<String>,
}

#[tauri::command]
pub async fn plan_purge(state: Shared<'_>, target: PurgeTarget) -> Reply<PurgeReport> {
    work(state, move |s| {
        purge::plan(&s.env, &memories::open(&s.env, &s.store())?, &target)
    })
    .await
}

#[tauri::command]
pub async fn apply_purge(
    state: Shared<'_>,
    target: PurgeTarget,
    review: String,
) -> Reply<PurgeReport> {
    work(state, move |s| {
        purge::run(
            &s.env,
            &memories::open(&s.env, &s.store())?,
            &target,
            Some(&review),
        )
    })
    .await
}

/// The kinds of credential in a memory that is being typed.
#[tauri::command]
pub async fn credentials_in(state: Shared<'_>, title: String, text: String) -> Reply<Vec<String>> {
    let draft = Draft::new(&title, MemoryType::Semantic, Text::Prose(text));
    work(state, move |_| Ok(draft.credentials())).await
}

#[tauri::command]
pub async fn list_exposed(state: Shared<'_>) -> Reply<Vec<ExposedMemory>> {
    work(state, |s| {
        let Some(store) = memories::open_if_present(&s.env, &s.store())? else {
            return Ok(Vec::new());
        };
        let found = store.memories_with_credentials()?;
        let shown = found.into_iter().map(|one| ExposedMemory {
            path: one.path,
            title: one.title,
            kinds: one.kinds,
        });
        Ok(shown.collect())
    })
    .await
}
