//! The desktop window: its frame, and the commands that the page can call. They parse, call the
//! same core that the command line does, and shape the answer.

mod activity;
mod alert;
mod another_tool;
mod backup;
#[cfg(test)]
mod bindings;
mod commands;
mod frame;
mod health;
mod history;
mod home;
mod import;
mod import_state;
mod instance;
mod launch;
mod lock;
mod memories;
mod menu;
mod model;
mod overview;
mod picker;
mod progress;
mod projects;
mod purge;
mod shown_files;
mod state;
mod sync;
mod to_check;
mod updates;
mod work;

use std::process::ExitCode;
use std::sync::Arc;

use instance::Instance;
use launch::Launch;
use memhtml_base::{Environment, Os};
use state::WindowState;

use crate::late_link;

const NO_DISPLAY: &str = "memhtml cannot open its window, because there is no display here.\n\
    Everything that the window does is on the command line too: run `memhtml --help`.";

pub fn run(env: Environment) -> ExitCode {
    if late_link::restart_without_console() {
        return ExitCode::SUCCESS;
    }
    match open(env) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            // With no display there is nowhere to show it.
            if message != NO_DISPLAY || Os::CURRENT != Os::Linux {
                alert::show(&message);
            }
            ExitCode::FAILURE
        }
    }
}

fn open(env: Environment) -> Result<(), String> {
    if env.os == Os::Linux {
        if env.var("DISPLAY").is_none() && env.var("WAYLAND_DISPLAY").is_none() {
            return Err(NO_DISPLAY.into());
        }
        avoid_blank_window(&env);
    }
    let Some(instance) = Instance::claim(&env) else {
        return Ok(());
    };
    let state = Arc::new(WindowState::new(env));
    // First, since loading the libraries leaves a core idle and starting the web view does not.
    let launch = Arc::new(Launch::start(&state));
    late_link::load_gui_libraries()?;
    late_link::detach_console();
    frame::run(state, launch, instance)
}

/// WebKitGTK's DMA-BUF renderer draws nothing on some GPUs, and a settings pane does not need it.
#[allow(unsafe_code)]
fn avoid_blank_window(env: &Environment) {
    const NAME: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";
    if env.var(NAME).is_none() {
        // SAFETY: `main` calls this before any other thread starts.
        unsafe { std::env::set_var(NAME, "1") };
    }
}
