//! `memhtml integrations …`: connect, inspect and disconnect AI tools.

mod change;
mod inspect;
mod leave;
mod run;
mod shell;
mod text;

use std::path::PathBuf;

use clap::{Args, Subcommand};
use memhtml_base::{Environment, ErrorKind, paths};
use memhtml_install::hosts::{self, Host};
use memhtml_install::{Status, Target};

use super::{Context, Failure, Reply};

#[derive(Subcommand)]
pub enum IntegrationsCommand {
    /// Connect a tool, or every tool found on this computer
    #[command(
        after_help = "Examples:\n  memhtml integrations install\n  memhtml integrations install --project . --bare-command --dry-run"
    )]
    Install(change::Install),
    /// Disconnect a tool. Memories are never touched
    Uninstall(leave::Uninstall),
    /// Connect again with the recorded choices, after a move, an upgrade or erased entries
    Repair(change::Repair),
    /// Reverse the last install, repair or uninstall
    Undo(change::Undo),
    /// Show each tool's state
    List {
        /// Also list the project that holds this folder
        #[arg(long, value_name = "DIR")]
        project: Option<PathBuf>,
    },
    /// Check that memories can reach each connected tool
    Doctor(Selection),
    /// Run a tool's own status command
    Ask {
        /// A tool's id, as `integrations list` shows it
        host: String,
    },
    /// Print or write the lines that put `memhtml` on a terminal's PATH
    Shell(shell::Shell),
}

/// Which connections a command is about.
#[derive(Args)]
pub struct Selection {
    /// A tool's id, as `integrations list` shows it
    host: Option<String>,
    /// Act on the project that holds this folder, not on the user's own files
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// Act on an extra profile folder of the tool
    #[arg(
        long,
        value_name = "DIR",
        requires = "host",
        conflicts_with = "project"
    )]
    profile: Option<PathBuf>,
}

/// A `Selection` checked against this computer.
pub struct Selected {
    host: Option<&'static Host>,
    project: Option<PathBuf>,
    profile: Option<PathBuf>,
}

pub fn run(command: IntegrationsCommand, context: &Context) -> Result<Reply, Failure> {
    if let Some(recovery) = memhtml_install::recover(&context.env)? {
        eprintln!(
            "memhtml: an interrupted change to {} was undone.",
            recovery.name
        );
    }
    match command {
        IntegrationsCommand::Install(install) => install.run(context),
        IntegrationsCommand::Uninstall(uninstall) => uninstall.run(context),
        IntegrationsCommand::Repair(repair) => repair.run(context),
        IntegrationsCommand::Undo(undo) => undo.run(context),
        IntegrationsCommand::List { project } => inspect::list(&context.env, project),
        IntegrationsCommand::Doctor(selection) => {
            inspect::doctor(&context.env, &selection.resolve(&context.env)?)
        }
        IntegrationsCommand::Ask { host } => inspect::ask(&context.env, find_host(&host)?),
        IntegrationsCommand::Shell(shell) => shell.run(context),
    }
}

fn find_host(id: &str) -> Result<&'static Host, Failure> {
    hosts::find(id).ok_or_else(|| {
        let known: Vec<_> = hosts::HOSTS.iter().map(|host| host.id).collect();
        Failure::new(
            ErrorKind::UnknownHost,
            format!("There is no tool called {id}."),
        )
        .suggest(format!("Use one of: {}.", known.join(", ")))
    })
}

impl Selection {
    fn resolve(&self, env: &Environment) -> Result<Selected, Failure> {
        Ok(Selected {
            host: self.host.as_deref().map(find_host).transpose()?,
            project: self
                .project
                .as_ref()
                .map(|folder| memhtml_install::project_root(env, folder))
                .transpose()?,
            profile: self
                .profile
                .as_ref()
                .map(|folder| paths::real(&env.absolute(folder))),
        })
    }
}

impl Selected {
    /// The one target that the flags and the host's own variable point at.
    fn target(&self, env: &Environment, host: &Host) -> Target {
        match (&self.project, &self.profile) {
            (None, None) => memhtml_install::current_target(env, host),
            _ => Target {
                host: host.id.into(),
                project: self.project.clone(),
                profile: self.profile.clone(),
            },
        }
    }

    /// The connected targets that match. A named host stands for all its profiles, unless a flag or
    /// its variable picks one; if it is not connected it stands for itself.
    fn connected(&self, env: &Environment) -> Vec<Target> {
        let mut targets = memhtml_install::connected_targets(env, self.project.as_deref());
        let Some(host) = self.host else {
            return targets;
        };
        let named = self.target(env, host);
        let is_picked = self.profile.is_some()
            || (host
                .profile_variable
                .is_some_and(|name| env.var(name).is_some())
                && targets.contains(&named));
        targets.retain(|target| target.host == host.id && (!is_picked || *target == named));
        if targets.is_empty() {
            vec![named]
        } else {
            targets
        }
    }

    fn statuses(&self, env: &Environment, everything: bool) -> Result<Vec<Status>, Failure> {
        if everything {
            return Ok(memhtml_install::every_connection(env)?);
        }
        let status = |target| memhtml_install::status(env, target);
        Ok(self.connected(env).iter().filter_map(status).collect())
    }

    fn root<'a>(&'a self, env: &'a Environment) -> &'a PathBuf {
        self.project.as_ref().unwrap_or(&env.home)
    }

    fn scope(&self) -> &'static str {
        if self.project.is_some() {
            "project"
        } else {
            "user"
        }
    }
}

/// The command that acts on `target`, for a suggestion.
fn command_for(env: &Environment, verb: &str, target: &Target) -> String {
    let mut words: Vec<String> = ["memhtml", "integrations", verb, &target.host]
        .map(Into::into)
        .into();
    for (flag, folder) in [
        ("--project", &target.project),
        ("--profile", &target.profile),
    ] {
        words.extend(
            folder
                .iter()
                .flat_map(|folder| [flag.into(), env.text(folder)]),
        );
    }
    memhtml_install::typed_command(env.os, &words)
}
