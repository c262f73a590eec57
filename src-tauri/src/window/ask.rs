//! "Ask the tool": runs a tool's own status command, and returns what it printed.

use std::io;
use std::time::Duration;

use memhtml_install::{Environment, Problem, StatusCommand};
use serde::Serialize;
use tauri::AppHandle;
use tauri_plugin_shell::ShellExt;
use tauri_plugin_shell::process::CommandEvent;
use ts_rs::TS;

use super::health::without_secrets;

const TIME_LIMIT: Duration = Duration::from_secs(45);
const OUTPUT_LIMIT: usize = 64 << 10;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    command: String,
    output: String,
    timed_out: bool,
}

pub async fn ask(
    app: &AppHandle,
    env: &Environment,
    command: StatusCommand,
) -> Result<Answer, Problem> {
    let (mut events, _ended_on_drop) = app
        .shell()
        .command(&command.program)
        .args(command.arguments)
        .envs(command.variables)
        .current_dir(command.folder)
        .set_process_group(true)
        .kill_on_drop(true)
        .spawn()
        .map_err(|error| Problem::io("start", &command.program, &io::Error::other(error)))?;

    let mut printed = Vec::new();
    let read_to_end = async {
        while let Some(event) = events.recv().await {
            // Whole lines only: half a token would not be recognised, and so not masked.
            if let CommandEvent::Stdout(line) | CommandEvent::Stderr(line) = event
                && printed.len() + line.len() < OUTPUT_LIMIT
            {
                printed.extend(line);
            }
        }
    };
    let timed_out = tokio::time::timeout(TIME_LIMIT, read_to_end).await.is_err();
    let plain = anstream::adapter::strip_str(&String::from_utf8_lossy(&printed)).to_string();
    let name = command.program.file_stem().unwrap_or_default();
    Ok(Answer {
        command: format!("{} {}", name.display(), command.arguments.join(" ")),
        output: without_secrets(env, plain.trim()),
        timed_out,
    })
}
