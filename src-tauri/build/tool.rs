//! Runs the programs that the build needs.

use std::process::{Command, Stdio};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What `command` prints. A failure carries the command and all that it said.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stdin(Stdio::null()).output().map_err(|error| {
        format!(
            "could not start {}: {error}",
            command.get_program().display()
        )
    })?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{command:?} failed:\n{stdout}{stderr}").into());
    }
    Ok(stdout.trim().to_owned())
}
