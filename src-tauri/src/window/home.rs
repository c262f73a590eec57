//! What Home reads after its first frame.

use memhtml_app::calls::{self, Calls};
use memhtml_app::memories::{self, mask_credentials};
use serde::Serialize;
use ts_rs::TS;

use super::work::{Reply, Shared, work};

const SHOWN: usize = 6;

#[derive(Default, Serialize, TS)]
pub struct Lately {
    /// Of the whole folder.
    count: u64,
    newest: Vec<SavedMemory>,
    /// In the last seven days: how many memories were used, and how many were saved.
    used: u64,
    learned: u64,
}

#[derive(Serialize, TS)]
pub struct SavedMemory {
    path: String,
    title: String,
    workspace: Option<String>,
    at: String,
}

#[tauri::command]
pub async fn read_calls(state: Shared<'_>) -> Reply<Calls> {
    work(state, |s| calls::read(&s.env)).await
}

#[tauri::command]
pub async fn saved_lately(state: Shared<'_>) -> Reply<Lately> {
    work(state, |s| {
        let Some(store) = memories::open_if_present(&s.env, &s.store())? else {
            return Ok(Lately::default());
        };
        let newest = store.recent(0, SHOWN)?.into_iter().map(|mut one| {
            // Home is on view unasked. The path is not shown, and must still open the memory.
            mask_credentials(&mut one.path.clone(), &mut one.title);
            SavedMemory {
                path: one.path,
                title: one.title,
                workspace: one.workspace,
                at: one.updated_at,
            }
        });
        let [used, learned] = store.this_week()?;
        Ok(Lately {
            used,
            learned,
            count: store.count()?,
            newest: newest.collect(),
        })
    })
    .await
}
