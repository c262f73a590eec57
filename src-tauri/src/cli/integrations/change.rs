//! The commands that change files. Each turns its flags into requests.

use clap::{Args, ValueEnum};
use memhtml_app::{connections, history};
use memhtml_base::{Environment, ErrorKind};
use memhtml_install::{Choices, Consent, Mode, Request, Settings, State, hosts, http_key};
use serde_json::json;

use super::run::Run;
use super::{Selected, Selection, command_for};
use crate::cli::{Context, Failure, Reply};

#[derive(Args)]
pub struct Install {
    #[command(flatten)]
    selection: Selection,
    /// When memories are brought up: on every prompt, at chat start, or only when asked
    #[arg(long, value_enum, default_value = "all")]
    hooks: Hooks,
    /// Call `memhtml` by name. In a project, write nothing tied to this computer, for sharing with a team
    #[arg(long)]
    bare_command: bool,
    /// Keep each prompt and part of its answer in session history, which this switches on
    #[arg(long)]
    capture: bool,
    /// Let Claude Code, Gemini CLI and Qwen Code search and save without asking each time
    #[arg(long)]
    allow_tools: bool,
    /// How the prompt hook reaches memhtml; `http` needs `memhtml serve http` running
    #[arg(long, value_enum, default_value = "command")]
    transport: Transport,
    /// The port of `memhtml serve http`
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    port: Option<u16>,
    #[command(flatten)]
    flags: ConnectFlags,
}

#[derive(Args)]
pub struct Repair {
    #[command(flatten)]
    selection: Selection,
    /// Every connection: the user's, each profile's and each remembered project's
    #[arg(long, conflicts_with_all = ["host", "project"])]
    everything: bool,
    #[command(flatten)]
    flags: ConnectFlags,
}

#[derive(Args)]
pub struct Undo {
    /// Show what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Args)]
struct ConnectFlags {
    /// Replace edited or hand-written memhtml entries, after a backup beside each file
    #[arg(long, conflicts_with = "keep_modified")]
    force: bool,
    #[command(flatten)]
    common: Flags,
}

#[derive(Args)]
pub struct Flags {
    /// Leave edited memhtml entries and read-only files as they are, and do the rest. A kept edit is remembered
    #[arg(long)]
    keep_modified: bool,
    /// Edit the target of a linked config, and keep the link
    #[arg(long)]
    follow_symlinks: bool,
    /// Start a broken config again from memhtml's last good copy, after a backup beside it
    #[arg(long)]
    restore: bool,
    /// Show what would change, and write nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Hooks {
    All,
    Session,
    None,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Transport {
    Command,
    Http,
}

impl Flags {
    pub fn consent(&self, force: bool) -> Consent {
        Consent {
            replace_all: force,
            keep_all: self.keep_modified,
            follow_symlinks: self.follow_symlinks,
            restore_all: self.restore,
            ..Consent::default()
        }
    }
}

impl Install {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        let env = &context.env;
        let selected = self.selection.resolve(env)?;
        if self.port.is_some() && self.transport != Transport::Http {
            return Err(Failure::new(
                ErrorKind::InvalidFlag,
                "--port goes with --transport http.",
            ));
        }
        let settings = Settings::load_or_salvage(env).0;
        let choices = Choices {
            mode: match self.hooks {
                Hooks::All => Mode::All,
                Hooks::Session => Mode::Session,
                Hooks::None => Mode::None,
            },
            bare: self.bare_command,
            capture: self.capture,
            allow_tools: self.allow_tools,
            transcripts: self.capture
                || history::is_on(env, &settings)
                || env.var("MEMHTML_TRACE_ROOT").is_some() && !settings.privacy.history_off,
            http_port: (self.transport == Transport::Http)
                .then(|| self.port.unwrap_or(http_key::DEFAULT_PORT)),
            trace_root: env
                .var("MEMHTML_TRACE_ROOT")
                .map(|typed| env.absolute(typed)),
            mcp_program: env.var("MEMHTML_MCP_BIN").map(|typed| env.absolute(typed)),
            ..Choices::new(&context.store)
        };
        if self.capture && !self.flags.common.dry_run {
            history::switch(env, true)?;
        }
        if let Some(missing) = choices
            .mcp_program
            .as_ref()
            .filter(|program| !program.is_file())
        {
            return Err(Failure::new(
                ErrorKind::NotFound,
                format!(
                    "MEMHTML_MCP_BIN names {}, which is not a file.",
                    missing.display()
                ),
            ));
        }
        let request = |host: &hosts::Host| Request {
            target: selected.target(env, host),
            // Only a tool that was asked for by name is refused for what it cannot take.
            choices: Some(Choices {
                http_port: choices
                    .http_port
                    .filter(|_| host.can_use_http || selected.host.is_some()),
                ..choices.clone()
            }),
            consent: self.flags.common.consent(self.flags.force),
        };
        let requests: Vec<_> = match selected.host {
            Some(host) => vec![request(host)],
            None => hosts::HOSTS
                .iter()
                .filter(|host| is_present(env, &selected, host))
                .map(request)
                .collect(),
        };
        Run {
            verb: "install",
            context,
            selected: &selected,
            dry_run: self.flags.common.dry_run,
        }
        .requests(&requests)
    }
}

fn is_present(env: &Environment, selected: &Selected, host: &hosts::Host) -> bool {
    let fits = selected.project.is_none() || host.project.is_ok();
    let is_connected = || memhtml_install::receipt_path(env, &selected.target(env, host)).exists();
    fits && (memhtml_install::is_detected(env, &memhtml_install::current_target(env, host))
        || is_connected())
}

impl Repair {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        let selected = self.selection.resolve(&context.env)?;
        let mut requests = Vec::new();
        for status in selected.statuses(&context.env, self.everything)? {
            let install = (status.state == State::NotInstalled)
                .then(|| command_for(&context.env, "install", &status.target));
            let consent = self.flags.common.consent(self.flags.force);
            let request = connections::repair_request(
                status,
                &context.store,
                context.repo_was_given,
                consent,
            );
            requests.push(request.map_err(|error| {
                install
                    .into_iter()
                    .fold(Failure::from(error), Failure::suggest)
            })?);
        }
        Run {
            verb: "repair",
            context,
            selected: &selected,
            dry_run: self.flags.common.dry_run,
        }
        .requests(&requests)
    }
}

impl Undo {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        let plan = memhtml_install::plan_undo(&context.env)?;
        let outcomes = if self.dry_run {
            plan.outcomes()
        } else {
            connections::apply(&context.env, &plan, &mut |_| {})?
        };
        let project = outcomes
            .first()
            .and_then(|outcome| outcome.target.project.clone());
        let selected = Selected {
            host: None,
            project,
            profile: None,
        };
        Run {
            verb: "undo",
            context,
            selected: &selected,
            dry_run: self.dry_run,
        }
        .report(&plan, &outcomes, |_| json!({}))
    }
}
