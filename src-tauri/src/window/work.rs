//! How a command hands its work to a thread that may block.

use std::path::PathBuf;
use std::sync::Arc;

use memhtml_base::{Error, ErrorKind, Result, log};
use memhtml_install::Problem;
use tauri::{State, WebviewWindow};

use super::picker::pick_folder;
use super::state::WindowState;

pub(super) type Shared<'a> = State<'a, Arc<WindowState>>;
/// The page gets an error as a `Problem`, which leaves out the hints that need a terminal.
pub(super) type Reply<T> = Result<T, Problem>;

pub(super) async fn work<T: Send + 'static>(
    state: Shared<'_>,
    body: impl FnOnce(&WindowState) -> Result<T> + Send + 'static,
) -> Reply<T> {
    let state = Arc::clone(&state);
    tauri::async_runtime::spawn_blocking(move || {
        body(&state)
            .inspect_err(|error| log::failed(&state.env, "window", error))
            .map_err(Problem::from)
            .inspect_err(|problem| state.files.allow_those_of([problem]))
    })
    .await
    .map_err(our_fault)?
}

pub(super) fn our_fault(error: tauri::Error) -> Problem {
    let message = format!("Something went wrong inside memhtml: {error}");
    Error::new(ErrorKind::Unknown, message)
        .hint("Try again.")
        .into()
}

/// Opens the picker, and passes the folder to `body` unless the user cancels.
pub(super) async fn with_picked<T: Send + 'static>(
    window: WebviewWindow,
    state: Shared<'_>,
    title: &str,
    body: impl FnOnce(&WindowState, PathBuf) -> Result<T> + Send + 'static,
) -> Reply<Option<T>> {
    match pick_folder(&window, title, &state.env.home).await {
        Some(folder) => work(state, |s| body(s, folder)).await.map(Some),
        None => Ok(None),
    }
}
