//! The page's commands for importing. The plans stay here, and the page names one by its number.

use std::path::PathBuf;

use memhtml_app::import::{Applied, ImportChoice, ImportPlan, Plan, Wanted, following};
use memhtml_base::{Error, ErrorKind, Progress};
use serde::{Deserialize, Serialize};
use tauri::WebviewWindow;
use tauri::ipc::Channel;
use ts_rs::TS;

use super::picker::{pick_files, pick_folder};
use super::progress::watch;
use super::work::{Reply, Shared, work};

#[derive(Deserialize, TS)]
#[serde(tag = "from", rename_all = "lowercase")]
pub enum ImportRequest {
    /// What is found, without the facts themselves.
    Offer,
    Found,
    Files,
    Folder,
    Paste {
        text: String,
    },
}

#[derive(Serialize, TS)]
pub struct NumberedPlan {
    number: u32,
    plan: ImportPlan,
}

/// `None` when the user closes the picker.
#[tauri::command]
pub async fn plan_import(
    state: Shared<'_>,
    window: WebviewWindow,
    request: ImportRequest,
    progress: Channel<Progress>,
) -> Reply<Option<NumberedPlan>> {
    let is_offer = matches!(request, ImportRequest::Offer);
    let (home, chosen) = (&state.env.home, |paths: Vec<PathBuf>| {
        Wanted::Files(paths, None)
    });
    let wanted = match request {
        ImportRequest::Offer | ImportRequest::Found => Some(Wanted::Found),
        ImportRequest::Files => pick_files(&window, "Choose files to import", home)
            .await
            .map(chosen),
        ImportRequest::Folder => {
            let folder = pick_folder(&window, "Choose a folder of notes", home).await;
            folder.map(|folder| chosen(vec![folder]))
        }
        ImportRequest::Paste { text } => Some(Wanted::Pasted(text.into())),
    };
    let Some(wanted) = wanted else {
        return Ok(None);
    };
    work(state, move |s| {
        let plan = Plan::new(&s.env, &s.store(), &wanted, &watch(s, progress))?;
        let mut shown = plan.shown.clone();
        shown.facts.retain(|_| !is_offer);
        let number = s.imports.keep(plan, is_offer);
        Ok(Some(NumberedPlan {
            number,
            plan: shown,
        }))
    })
    .await
}

/// Without a choice, the plan as it was offered. Says how many memories it added.
#[tauri::command]
pub async fn apply_import(
    state: Shared<'_>,
    number: u32,
    choice: Option<ImportChoice>,
    progress: Channel<Progress>,
) -> Reply<usize> {
    work(state, move |s| {
        let plan = s.imports.plan(number, &s.store()).ok_or_else(|| {
            Error::new(
                ErrorKind::Conflict,
                "This list is out of date, so nothing was imported.",
            )
            .hint("Look again.")
        })?;
        let choice = choice.unwrap_or_else(|| plan.usual_choice());
        let mut last = s.imports.last();
        *last = plan.apply(&s.env, &choice, &watch(s, progress))?;
        Ok(last.added())
    })
    .await
}

/// Says how many memories it removed.
#[tauri::command]
pub async fn undo_import(state: Shared<'_>) -> Reply<usize> {
    work(state, |s| {
        let mut last = s.imports.last();
        let removed = last.undo(&s.env)?;
        *last = Applied::default();
        Ok(removed)
    })
    .await
}

/// Says whether sources are followed, after setting that to `wanted`.
#[tauri::command]
pub async fn follow_imports(state: Shared<'_>, wanted: Option<bool>) -> Reply<bool> {
    work(state, move |s| {
        wanted.map_or(Ok(()), |is_on| following::switch(&s.env, is_on))?;
        Ok(following::is_on(&memhtml_install::Settings::load(&s.env)?))
    })
    .await
}
