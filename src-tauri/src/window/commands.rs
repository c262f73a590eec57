//! All that the page can ask for.

use std::path::PathBuf;
use std::sync::Arc;

use memhtml_app::connections::leaving::{self, Kept, Leftover};
use memhtml_app::connections::{self, Answer, Reviewed};
use memhtml_app::history;
use memhtml_app::memories::open_if_present;
use memhtml_app::settings::{self, StoreChoice};
use memhtml_install::{Check, Consent, Outcome, Profile, Request, Target};
use tauri::ipc::{Channel, Invoke};
use tauri::{State, WebviewWindow};
use tauri_plugin_shell::ShellExt;

use super::activity::{self, Run};
use super::launch::Launch;
use super::overview::Overview;
use super::state::WindowState;
use super::work::{Reply, Shared, our_fault, with_picked, work};
use super::{health, memories};

pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync + 'static {
    tauri::generate_handler![
        read_overview,
        review,
        review_undo,
        history_requests,
        review_history_on,
        switch_history_off,
        apply,
        check,
        health_report,
        ask_tool,
        leaving_requests,
        list_leftovers,
        list_kept,
        remove_leftovers,
        mend_settings,
        mend_store,
        show_file,
        super::another_tool::server_texts,
        super::another_tool::profile_to_copy,
        super::history::earlier_chats,
        super::history::accept_history,
        super::history::decline_history,
        super::history::saved_chats,
        super::history::delete_chat,
        super::import::plan_import,
        super::import::apply_import,
        super::import::undo_import,
        super::import::follow_imports,
        super::progress::cancel,
        super::purge::plan_purge,
        super::purge::apply_purge,
        super::purge::credentials_in,
        super::model::model_status,
        super::model::install_model,
        super::model::remove_model,
        super::sync::sync_status,
        super::sync::choose_sync_folder,
        super::sync::sync_code,
        super::sync::review_sync,
        super::sync::change_sync,
        super::sync::send_to_remote,
        super::backup::needs_mending,
        super::backup::mend_folder,
        super::sync::plan_move_out,
        super::sync::move_out,
        super::backup::choose_move,
        super::backup::move_store,
        super::backup::back_up,
        super::backup::export_markdown,
        super::backup::restore_backup,
        super::to_check::list_to_check,
        super::to_check::answer_question,
        super::to_check::undo_answer,
        super::updates::update_status,
        super::updates::set_daily_look,
        super::updates::dismiss_update,
        super::updates::look_for_update,
        super::updates::install_update,
        choose_project,
        forget_project,
        choose_profile,
        forget_profile,
        choose_store,
        set_store,
        set_paused,
        memories::list_memories,
        memories::closest_memories,
        memories::resembling_memories,
        memories::read_memory,
        memories::memory_versions,
        memories::change_memories,
        memories::choose_memory_project,
        memories::try_prompt,
        memories::read_drafts,
        memories::keep_draft,
        clear_history,
        super::home::read_calls,
        super::home::saved_lately,
        super::projects::list_project_entries,
        super::projects::remember_project,
        super::projects::change_project,
        super::projects::set_recall_mode,
        read_activity,
        clear_activity,
        set_zoom,
    ]
}

#[tauri::command]
async fn read_overview(state: Shared<'_>, launch: State<'_, Arc<Launch>>) -> Reply<Overview> {
    let launch = Arc::clone(&launch);
    work(state, move |s| Ok(launch.overview(s))).await
}

#[tauri::command]
async fn review(
    state: Shared<'_>,
    requests: Vec<Request>,
    store: Option<PathBuf>,
) -> Reply<Reviewed> {
    work(state, move |s| {
        Ok(shown(s, s.reviews().review(&s.env, &requests, store)?))
    })
    .await
}

#[tauri::command]
async fn review_undo(state: Shared<'_>) -> Reply<Reviewed> {
    work(state, |s| Ok(shown(s, s.reviews().review_undo(&s.env)?))).await
}

#[tauri::command]
async fn history_requests(state: Shared<'_>) -> Reply<Vec<Request>> {
    work(state, |s| Ok(history::requests(&s.env, true))).await
}

#[tauri::command]
async fn review_history_on(state: Shared<'_>, requests: Vec<Request>) -> Reply<Reviewed> {
    work(state, move |s| {
        Ok(shown(s, s.reviews().review_history_on(&s.env, &requests)?))
    })
    .await
}

#[tauri::command]
async fn switch_history_off(state: Shared<'_>) -> Reply<()> {
    work(state, |s| history::switch(&s.env, false)).await
}

/// Lets the page open the files that a review's obstacles name.
fn shown(state: &WindowState, reviewed: Reviewed) -> Reviewed {
    let tools = reviewed.review.tools.iter();
    state
        .files
        .allow_those_of(tools.flat_map(|tool| &tool.obstacles));
    reviewed
}

// In this command and the next, the reply repeats all progress, so a lost message costs nothing.
#[tauri::command]
async fn apply(state: Shared<'_>, number: u32, progress: Channel<Outcome>) -> Reply<Vec<Outcome>> {
    work(state, move |s| {
        s.reviews().apply(&s.env, number, &mut |outcome| {
            s.files.allow_those_of(&outcome.problems);
            s.files.allow(&outcome.backups);
            _ = progress.send(outcome.clone());
        })
    })
    .await
}

#[tauri::command]
async fn check(state: Shared<'_>, target: Target, progress: Channel<Check>) -> Reply<Vec<Check>> {
    let report = move |check: &Check| _ = progress.send(check.clone());
    work(state, move |s| Ok(health::check(s, target, report))).await
}

#[tauri::command]
async fn health_report(state: Shared<'_>) -> Reply<String> {
    work(state, |s| Ok(health::report(s))).await
}

#[tauri::command]
async fn ask_tool(state: Shared<'_>, target: Target) -> Reply<Answer> {
    work(state, move |s| connections::ask(&s.env, &target)).await
}

#[tauri::command]
async fn leaving_requests(state: Shared<'_>) -> Reply<Vec<Request>> {
    work(state, |s| {
        Ok(leaving::requests(
            &leaving::everything(&s.env)?,
            &Consent::default(),
        ))
    })
    .await
}

#[tauri::command]
async fn list_leftovers(state: Shared<'_>) -> Reply<Vec<Leftover>> {
    work(state, |s| Ok(leaving::leftovers(&s.env, &s.stores_used()))).await
}

#[tauri::command]
async fn list_kept(state: Shared<'_>) -> Reply<Vec<Kept>> {
    work(state, |s| leaving::kept(&s.env, &s.stores_used())).await
}

#[tauri::command]
async fn remove_leftovers(state: Shared<'_>) -> Reply<()> {
    work(state, |s| {
        leaving::remove_leftovers(&s.env, &s.stores_used())
    })
    .await
}

#[tauri::command]
async fn mend_settings(state: Shared<'_>) -> Reply<String> {
    work(state, |s| settings::mend(&s.env)).await
}

#[tauri::command]
async fn mend_store(state: Shared<'_>, target: Target) -> Reply<Vec<&'static str>> {
    work(state, move |s| memhtml_app::health::mend(&s.env, &target)).await
}

#[tauri::command]
async fn show_file(window: WebviewWindow, state: Shared<'_>, path: PathBuf) -> Reply<()> {
    work(state, move |s| Ok(s.files.show(window.shell(), &path)?)).await
}

#[tauri::command]
async fn choose_project(
    window: WebviewWindow,
    state: Shared<'_>,
    moved_from: Option<PathBuf>,
) -> Reply<Option<PathBuf>> {
    with_picked(window, state, "Choose a project", move |s, folder| {
        settings::add_project(&s.env, &folder, moved_from.as_deref())
    })
    .await
}

#[tauri::command]
async fn forget_project(state: Shared<'_>, project: PathBuf) -> Reply<()> {
    work(state, move |s| settings::forget_project(&s.env, &project)).await
}

#[tauri::command]
async fn choose_profile(
    window: WebviewWindow,
    state: Shared<'_>,
    host: String,
) -> Reply<Option<PathBuf>> {
    with_picked(window, state, "Choose a profile folder", |s, folder| {
        settings::add_profile(&s.env, host, &folder)
    })
    .await
}

#[tauri::command]
async fn forget_profile(state: Shared<'_>, host: String, folder: PathBuf) -> Reply<()> {
    let profile = Profile { host, folder };
    work(state, move |s| settings::forget_profile(&s.env, &profile)).await
}

#[tauri::command]
async fn choose_store(window: WebviewWindow, state: Shared<'_>) -> Reply<Option<StoreChoice>> {
    with_picked(window, state, "Choose the memory folder", |_, folder| {
        settings::store_in(&folder)
    })
    .await
}

#[tauri::command]
async fn set_store(state: Shared<'_>, store: PathBuf) -> Reply<()> {
    work(state, |s| settings::set_store(&s.env, store)).await
}

#[tauri::command]
async fn set_paused(state: Shared<'_>, project: Option<PathBuf>, paused: bool) -> Reply<()> {
    work(state, move |s| {
        memhtml_app::projects::set_paused(&s.env, project.as_deref(), paused).map(drop)
    })
    .await
}

/// Returns how many chats were removed.
#[tauri::command]
async fn clear_history(state: Shared<'_>) -> Reply<u64> {
    work(state, |s| {
        let store = open_if_present(&s.env, &s.store())?;
        store.map_or(Ok(0), |store| store.clear_history())
    })
    .await
}

#[tauri::command]
async fn read_activity(state: Shared<'_>) -> Reply<Vec<Run>> {
    work(state, |s| activity::read(&s.env)).await
}

#[tauri::command]
async fn clear_activity(state: Shared<'_>) -> Reply<()> {
    work(state, |s| memhtml_app::activity::clear(&s.env)).await
}

#[tauri::command]
fn set_zoom(window: WebviewWindow, factor: f64) -> Reply<()> {
    window.set_zoom(factor).map_err(our_fault)
}
