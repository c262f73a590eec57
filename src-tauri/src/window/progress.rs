//! How a long command tells the page how far it is, and how the page cancels it.

use std::cell::Cell;
use std::time::{Duration, Instant};

use memhtml_base::Progress;
use tauri::ipc::Channel;

use super::lock::lock;
use super::state::WindowState;
use super::work::Shared;

const PAUSE: Duration = Duration::from_millis(80);

/// A `Watch` that passes progress on a few times a second, until the page cancels that channel.
pub fn watch(state: &WindowState, channel: Channel<Progress>) -> impl Fn(Progress) -> bool {
    let sent = Cell::new((None, Instant::now()));
    move |progress| {
        let (stage, at) = sent.get();
        if stage != Some(progress.stage) || at.elapsed() >= PAUSE {
            sent.set((Some(progress.stage), Instant::now()));
            // A page that has gone needs no progress.
            _ = channel.send(progress);
        }
        !lock(&state.cancelled).contains(&channel.id())
    }
}

#[tauri::command]
pub fn cancel(state: Shared<'_>, channel: u32) {
    lock(&state.cancelled).insert(channel);
}
