//! Runs a tool's own status command, and returns what it printed in a form that can be shared.

use memhtml_base::{Environment, Result};
use memhtml_install::{Printed, Target};
use serde::Serialize;
use ts_rs::TS;

const OUTPUT_LIMIT: usize = 64 << 10;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    pub command: String,
    pub output: String,
    pub timed_out: bool,
}

pub fn ask(env: &Environment, target: &Target) -> Result<Answer> {
    let command = memhtml_install::status_command(env, target)?;
    let Printed { text, timed_out } = command.printed()?;
    // Whole lines only: half a token would not be recognised, and so not masked.
    let mut kept = String::new();
    for line in text.split_inclusive('\n') {
        if kept.len() + line.len() < OUTPUT_LIMIT {
            kept += line;
        }
    }
    let plain = anstream::adapter::strip_str(&kept).to_string();
    let name = command.program.file_stem().unwrap_or_default();
    Ok(Answer {
        command: format!("{} {}", name.display(), command.arguments.join(" ")),
        output: without_secrets(env, plain.trim()),
        timed_out,
    })
}

/// Masks secrets, and the path of the home folder.
pub fn without_secrets(env: &Environment, text: &str) -> String {
    let has_own_home = env.home.parent().is_some();
    if has_own_home {
        memhtml_edit::mask(&text.replace(&env.text(&env.home), "~"), None)
    } else {
        memhtml_edit::mask(text, None)
    }
}
