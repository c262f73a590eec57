//! One program: with no arguments the window, otherwise the hook, a server or the command line.

mod cli;
mod hook;
mod http;
#[cfg(feature = "window")]
mod late_link;
mod mcp;
mod process;
#[cfg(feature = "window")]
mod window;

use std::ffi::OsString;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut arguments = std::env::args_os();
    let env = process::environment(arguments.next());
    let arguments: Vec<OsString> = arguments.collect();
    if let Some(env) = &env {
        memhtml_install::adopt_earlier_state(env);
    }
    if hook::is_requested(&arguments) {
        if let Some(env) = &env {
            hook::run(env, &arguments);
        }
        return ExitCode::SUCCESS;
    }
    if let Some(env) = &env {
        memhtml_app::jobs::follow_commits(env);
        process::log_panics(env);
    }
    #[cfg(feature = "window")]
    if let (Some(env), true) = (&env, arguments.is_empty()) {
        return window::run(env.clone());
    }
    cli::run(env, arguments)
}
