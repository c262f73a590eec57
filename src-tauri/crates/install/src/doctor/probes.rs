//! The checks that start a program, the way a host would: with next to no environment.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use memhtml_base::{Os, release};
use serde_json::{Value, json};

use crate::computer::child::{Finished, Running};
use crate::computer::{program, user_path};
use crate::connection::inspection::{Condition, Inspection};
use crate::connection::receipt::Receipt;
use crate::connection::resolved::Connection;
use crate::host::check::{Check, Fix};
use crate::pieces::artifact::Piece;

const RUN_LIMIT: Duration = Duration::from_secs(10);
/// Twice as long, because the Node tool's server opens and migrates its database first.
const HANDSHAKE_LIMIT: Duration = Duration::from_secs(20);
/// Lengthens the hook's deadlines on a slow computer.
const HOOK_PATIENCE: &str = "MEMHTML_HOOK_EXTRA_SECONDS";
/// What the handshake calls itself, so that the server does not take it for a tool.
pub const DOCTOR_CLIENT: &str = "memhtml-doctor";
const PROTOCOL: &str = "2025-06-18";
const WINDOWS_VARIABLES: &[&str] = &[
    "SYSTEMROOT",
    "USERPROFILE",
    "LOCALAPPDATA",
    "APPDATA",
    "TEMP",
    "PATHEXT",
];

pub(super) struct Prober<'a> {
    pub connection: &'a Connection<'a>,
    pub receipt: &'a Receipt,
}

impl Prober<'_> {
    pub fn version(&self) -> Check {
        const NAME: &str = "cli-version";
        let mut words = self.entry_point(&self.receipt.binary.cli, "memhtml");
        words.push("manifest".into());
        let finished = match self.start(NAME, &words, &[], "", RUN_LIMIT) {
            Ok(running) => running.finish(),
            Err(check) => return check,
        };
        let manifest: Value = serde_json::from_str(&finished.stdout).unwrap_or_default();
        match manifest["data"]["version"].as_str() {
            Some(version) if version == self.receipt.binary.version => {
                Check::pass(NAME, format!("memhtml {version} starts."))
            }
            Some(version) => Check::warn(
                NAME,
                format!("memhtml is now version {version}, and was connected as another."),
            )
            .fixed_by(Fix::Repair),
            None => failed(NAME, "memhtml did not report its version", &finished),
        }
    }

    pub fn handshake(&self) -> Check {
        const NAME: &str = "mcp-handshake";
        let (words, is_portable) = if self.receipt.is_node_tools() {
            (
                self.entry_point(&self.receipt.binary.mcp, "memhtml-mcp"),
                false,
            )
        } else {
            self.connection
                .at_recorded_site(|site| (site.server_arguments(), site.is_portable()))
        };
        let store = self.connection.env.text(&self.receipt.memhtml_root);
        let variables: &[_] = if is_portable {
            &[]
        } else {
            &[("MEMHTML_ROOT", store.as_str())]
        };
        let client = json!({ "name": DOCTOR_CLIENT, "version": release::version() });
        let params =
            json!({ "protocolVersion": PROTOCOL, "capabilities": {}, "clientInfo": client });
        let request =
            json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params });
        let running = match self.start(
            NAME,
            &words,
            variables,
            &format!("{request}\n"),
            HANDSHAKE_LIMIT,
        ) {
            Ok(running) => running,
            Err(check) => return check,
        };
        let mut messages = std::iter::from_fn(|| running.next_line())
            .filter_map(|line| serde_json::from_str::<Value>(&line).ok());
        match messages.find(|message| message["id"] == 1) {
            Some(reply) if reply["result"]["serverInfo"]["name"] == "memhtml" => {
                Check::pass(NAME, "The memory tools start and answer.")
            }
            Some(_) => Check::fail(
                NAME,
                "Another program answered in place of the memory tools.",
            )
            .fixed_by(Fix::Repair),
            None => failed(NAME, "The memory tools did not answer", &running.finish()),
        }
    }

    /// A hook exits 0 whatever happens, so it proves that it works by handing back a word of ours.
    pub fn hook(&self, inspection: &Inspection) -> Check {
        const NAME: &str = "hook-run";
        if self.receipt.is_node_tools() {
            return Check::unknown(
                NAME,
                "The npm version of memhtml cannot show whether automatic recall works.",
            );
        }
        let env = self.connection.env;
        let word = format!("memhtml-probe-{}", env.now().as_nanosecond());
        let payload = json!({ "session_id": word, "cwd": self.connection.root, "prompt": "Does automatic recall work?" });
        let words = self.stored_hook(inspection).unwrap_or_else(|| {
            self.connection
                .at_recorded_site(|site| site.hook_arguments("session-start"))
        });
        let finished = match self.start(
            NAME,
            &words,
            &[("MEMHTML_PROBE", &word)],
            &payload.to_string(),
            RUN_LIMIT,
        ) {
            Ok(running) => running.finish(),
            Err(check) => return check,
        };
        if finished.status.is_some_and(|status| status.success()) && finished.stdout.contains(&word)
        {
            Check::pass(
                NAME,
                format!(
                    "Automatic recall works when started the way {} starts it.",
                    self.connection.host.name
                ),
            )
        } else {
            failed(NAME, "Automatic recall gave no answer", &finished)
        }
    }

    /// The stored command that brings up memories, in its shell. `None` where a plugin starts us.
    fn stored_hook(&self, inspection: &Inspection) -> Option<Vec<String>> {
        // A project's files and receipt may name anything, so there we run what we would write.
        let mut pieces: Vec<&Piece> = inspection
            .today
            .iter()
            .map(|artifact| &artifact.piece)
            .collect();
        if self.connection.target.project.is_none() {
            let intact = inspection
                .claims
                .iter()
                .filter(|(_, condition)| matches!(condition, Condition::Intact));
            pieces.splice(..0, intact.map(|(claim, _)| &claim.piece));
        }
        let handler_for = |event: &str| {
            pieces.iter().find_map(|piece| match piece {
                Piece::Hook { handler, .. }
                    if crate::pieces::hook_command::words(handler)
                        .iter()
                        .any(|word| word == event) =>
                {
                    Some(handler)
                }
                _ => None,
            })
        };
        let handler = handler_for("user-prompt-submit").or_else(|| handler_for("session-start"))?;
        if handler["args"].is_array() {
            return Some(crate::pieces::hook_command::words(handler));
        }
        let [in_sh, on_windows] = self.connection.host.dialect.command_at;
        let (shell, pointer): (&[&str], _) = match self.connection.env.os {
            Os::Windows => (
                &["powershell", "-NoProfile", "-NonInteractive", "-Command"],
                on_windows,
            ),
            Os::Linux | Os::MacOs => (&["/bin/sh", "-c"], in_sh),
        };
        // A team's hook has one line for every system.
        let command = handler
            .pointer(pointer)
            .or(handler.pointer(in_sh))?
            .as_str()?;
        // A line for `cmd` may begin with a quoted program, which PowerShell has to be told to run.
        let command = match self.connection.env.os {
            Os::Windows if command.starts_with('"') => format!("& {command}"),
            _ => command.into(),
        };
        Some(
            shell
                .iter()
                .copied()
                .chain([command.as_str()])
                .map(Into::into)
                .collect(),
        )
    }

    fn entry_point(&self, path: &Path, bare_name: &str) -> Vec<String> {
        let text = |path| self.connection.env.text(path);
        match (self.receipt.bare_command, self.receipt.is_node_tools()) {
            (true, _) => vec![bare_name.into()],
            (false, true) => vec![text(&self.receipt.binary.node), text(path)],
            (false, false) => vec![text(path)],
        }
    }

    fn start(
        &self,
        name: &str,
        words: &[String],
        variables: &[(&str, &str)],
        input: &str,
        limit: Duration,
    ) -> Result<Running, Check> {
        let connection = self.connection;
        let is_trusted = connection.is_vouched()
            && !(self.receipt.is_node_tools() && connection.target.project.is_some());
        if !is_trusted {
            let detail = "This connection was not made with this app on this computer, so what it names was not run.";
            return Err(Check::unknown(name, detail).fixed_by(Fix::Repair));
        }
        let (env, search_path) = (connection.env, self.search_path());
        let [first, arguments @ ..] = words else {
            return Err(Check::unknown(name, "There is nothing to run."));
        };
        let program = if Path::new(first).is_absolute() {
            Some(first.into())
        } else {
            program::find_in(env, &search_path, first)
        };
        let program = program.ok_or_else(|| {
            Check::fail(
                name,
                format!(
                    "The tool looks for {first} by its name, and cannot find it on this computer."
                ),
            )
            .fixed_by(Fix::Repair)
        })?;
        let mut command = Command::new(&program);
        // A server finds a shared project's store by its working folder.
        command
            .args(arguments)
            .current_dir(&connection.root)
            .env_clear()
            .env("HOME", &env.home);
        command.env(
            "PATH",
            std::env::join_paths(search_path).unwrap_or_default(),
        );
        if env.os == Os::Windows {
            command.envs(
                WINDOWS_VARIABLES
                    .iter()
                    .filter_map(|name| Some((name, env.var(name)?))),
            );
        }
        command.envs(
            env.var(HOOK_PATIENCE)
                .map(|seconds| (HOOK_PATIENCE, seconds)),
        );
        command.envs(variables.iter().copied());
        Running::start(command, input, limit).map_err(|error| {
            Check::fail(
                name,
                format!(
                    "{} could not be started: {}.",
                    env.shorten(&program),
                    memhtml_base::error::cause(&error)
                ),
            )
            .fixed_by(Fix::Repair)
        })
    }

    /// A desktop launch gives a host little more than the system's folders. A bare name needs the user's.
    fn search_path(&self) -> Vec<PathBuf> {
        let env = self.connection.env;
        let mut folders = if self.receipt.bare_command || env.os == Os::Windows {
            env.search_path()
        } else {
            Vec::new()
        };
        if self.receipt.bare_command {
            folders.extend(user_path::in_new_terminal(env, self.connection.disk));
        }
        if let Some(project) = &self.connection.target.project {
            folders.retain(|folder| !memhtml_base::paths::real(folder).starts_with(project));
        }
        if env.os != Os::Windows {
            folders.extend(["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from));
        }
        folders
    }
}

fn failed(name: &str, what: &str, finished: &Finished) -> Check {
    let last_words = finished
        .stderr
        .lines()
        .rev()
        .find(|line| !line.trim().is_empty());
    let why = match (finished.status, last_words) {
        (_, Some(line)) => format!(
            ": {}",
            memhtml_edit::mask(line, None)
                .trim_end_matches('.')
                .chars()
                .take(300)
                .collect::<String>()
        ),
        (None, _) => " in time".into(),
        (Some(status), _) if !status.success() => ": the program stopped with an error".into(),
        _ => String::new(),
    };
    Check::fail(name, format!("{what}{why}.")).fixed_by(Fix::Repair)
}
