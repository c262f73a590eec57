//! The page's commands for credentials and for deleting a memory for good.

use memhtml_app::memories::{self, Draft, MemoryType, PurgeTarget, Text};
use memhtml_app::purge::{self, PurgeReport};

use super::work::{Reply, Shared, work};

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
