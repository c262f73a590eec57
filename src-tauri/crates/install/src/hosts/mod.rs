//! The AI tools that we can connect. Each is one file of data.

mod claude;
mod claude_desktop;
mod codex;
mod command;
mod copilot;
mod cursor;
mod dialect;
mod gemini;
mod hermes;
mod instructions;
mod openclaw;
mod opencode;
mod site;
mod switches;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use crate::text::guidance;
pub use dialect::{Borrower, Dialect, HookEvent, Keeps, Message, Payload};
pub use instructions::Hiding;
pub use site::Site;

use crate::artifact::Artifact;
use crate::check::Check;
use crate::disk::Disk;
use crate::environment::Environment;
use crate::problem::Problem;
use crate::request::{Choices, Mode};

/// In the order in which they are listed and processed.
pub static HOSTS: &[Host] = &[
    claude::HOST,
    codex::HOST,
    cursor::HOST,
    opencode::HOST,
    hermes::HOST,
    openclaw::HOST,
    claude_desktop::HOST,
    gemini::HOST,
    copilot::HOST,
];

pub fn find(id: &str) -> Option<&'static Host> {
    HOSTS.iter().find(|host| host.id == id)
}

pub struct Host {
    pub id: &'static str,
    pub name: &'static str,
    /// The variables that move its files. A receipt records them, because the window may not inherit them.
    pub variables: &'static [&'static str],
    /// The one of `variables` that names a whole profile folder.
    pub profile_variable: Option<&'static str>,
    /// Its folder for this user, whose presence means that it is installed.
    pub folder: fn(&Site) -> PathBuf,
    /// Why it cannot be connected for one project.
    pub no_project: Option<&'static str>,
    /// The most that it can take.
    pub widest_mode: Mode,
    /// Why it takes no more, or what is uncertain about its widest mode.
    pub mode_note: Option<&'static str>,
    pub can_capture: bool,
    pub can_use_http: bool,
    /// Written in this order and removed in the reverse, so a plugin goes before the entry that names it.
    pub artifacts: fn(&Site) -> Result<Vec<Artifact>, Problem>,
    /// What the user should know before applying.
    pub notes: fn(&Site) -> Vec<String>,
    /// What is left for the user afterwards.
    pub next_steps: fn(&Site) -> Vec<String>,
    /// Its trust and off switches. Only reads files.
    pub checks: fn(&Site) -> Vec<Check>,
    /// Its own command that reports on MCP servers; empty if it has none.
    pub status_command: &'static [&'static str],
    /// Which of its instruction files stop it from reading which others.
    pub hiding: fn(&Site) -> Vec<Hiding>,
    /// Its transcripts are in a form that session history can index, under its own folder.
    pub has_indexable_transcripts: bool,
    /// How it calls a hook and reads the answer.
    pub dialect: Dialect,
}

impl Host {
    /// Where its transcripts are when no hook names a folder.
    pub fn usual_trace_root(&'static self, env: &Environment) -> Option<PathBuf> {
        self.has_indexable_transcripts
            .then(|| self.usual_folder(env))
    }

    /// Its folder as this process's variables place it.
    pub fn usual_folder(&'static self, env: &Environment) -> PathBuf {
        (self.folder)(&Site {
            env,
            host: self,
            project: None,
            variables: &self.variables_in(env),
            choices: &Choices::new(""),
            program: &env.executable,
            disk: &Disk::default(),
            claimed: &[],
        })
    }

    fn variables_in(&self, env: &Environment) -> BTreeMap<String, String> {
        self.variables
            .iter()
            .filter_map(|&name| Some((name.into(), env.var(name)?.into())))
            .collect()
    }
}
