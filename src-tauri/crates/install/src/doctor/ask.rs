//! Asks a tool itself what it thinks of its MCP servers.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use memhtml_base::Environment;

use crate::computer::disk::Disk;
use crate::computer::problem::{Problem, ProblemKind};
use crate::computer::{child, program};
use crate::connection::resolved::Connection;
use crate::request::Target;

/// Some hosts start every MCP server before they answer.
const ASK_LIMIT: Duration = Duration::from_secs(90);

/// A tool's own status command, ready to be started.
pub struct StatusCommand {
    pub program: PathBuf,
    pub arguments: &'static [&'static str],
    /// To be set on top of our own environment.
    pub variables: Vec<(String, String)>,
    /// The home folder, because in a project a tool would start whatever that project names.
    pub folder: PathBuf,
}

pub fn status_command(env: &Environment, target: &Target) -> Result<StatusCommand, Problem> {
    let disk = Disk::default();
    let connection = Connection::open(env, &disk, target)?;
    let unavailable = |message: String| {
        Problem::new(
            ProblemKind::Unsupported,
            message,
            "The health checks need no command.",
        )
    };
    let [name, arguments @ ..] = connection.host.status_command else {
        return Err(unavailable(format!(
            "{} has no status command.",
            connection.host.name
        )));
    };
    let program = program::find_program(env, name).ok_or_else(|| {
        unavailable(format!(
            "The {name} command was not found on this computer."
        ))
    })?;
    // A script looks for its interpreter beside itself, which a desktop launch has not on PATH.
    let folders = program
        .parent()
        .map(PathBuf::from)
        .into_iter()
        .chain(env.search_path());
    let search_path = std::env::join_paths(folders)
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let variables = connection
        .variables
        .into_iter()
        .chain([("PATH".into(), search_path)])
        .collect();
    Ok(StatusCommand {
        program,
        arguments,
        variables,
        folder: env.home.clone(),
    })
}

pub struct Printed {
    /// Unmasked, and with whatever colours the tool gave it.
    pub text: String,
    pub timed_out: bool,
}

impl StatusCommand {
    /// What it printed, with secrets masked.
    pub fn run(&self) -> Result<String, Problem> {
        let Printed { text, timed_out } = self.printed()?;
        let stopped = if timed_out { Self::STOPPED } else { "" };
        Ok(memhtml_edit::mask([&text, stopped].join("\n").trim(), None))
    }

    pub const STOPPED: &str = "It did not finish in time, and was stopped.";

    pub fn printed(&self) -> Result<Printed, Problem> {
        let mut command = Command::new(&self.program);
        command
            .args(self.arguments)
            .envs(self.variables.iter().cloned())
            .current_dir(&self.folder);
        let finished = child::Running::start(command, "", ASK_LIMIT)
            .map_err(|error| Problem::io("start", &self.program, &error))?
            .finish();
        Ok(Printed {
            text: [finished.stdout, finished.stderr].join("\n"),
            timed_out: finished.status.is_none(),
        })
    }
}
