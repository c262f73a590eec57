//! Everything that a host's file may ask about the place where it is being connected.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Host;
use crate::artifact::Piece;
use crate::disk::Disk;
use crate::environment::Environment;
use crate::request::Choices;

pub struct Site<'a> {
    pub env: &'a Environment,
    pub host: &'static Host,
    /// `None` at the user's scope.
    pub project: Option<&'a Path>,
    /// The values of `Host::variables`: from the profile, else the environment, else the receipt.
    pub variables: &'a BTreeMap<String, String>,
    /// With `mode` already lowered to the host's widest.
    pub choices: &'a Choices,
    /// The lasting path of our executable. Unused when `choices.bare`.
    pub program: &'a Path,
    /// Read through this, so that an earlier step's files are seen.
    pub disk: &'a Disk,
    /// What this host's receipt already claims, so that a choice between files can stay put.
    pub claimed: &'a [(PathBuf, Piece)],
}

impl Site<'_> {
    /// A variable that names a file or folder, with links resolved: the user chose that root.
    pub fn path_variable(&self, name: &str) -> Option<PathBuf> {
        self.variables
            .get(name)
            .map(|value| crate::paths::real(&self.env.absolute(value)))
    }

    /// The argument list of one of our hooks, starting with the program. `event` is our own name for it.
    pub fn hook_arguments(&self, event: &str) -> Vec<String> {
        let mut words = vec![
            self.program_word(),
            "hook".into(),
            event.into(),
            "--host".into(),
            self.host.id.into(),
        ];
        if !self.is_portable() {
            words.extend(["--repo".into(), self.env.text(&self.choices.store)]);
        }
        words
    }

    /// The argument list that starts the MCP server.
    pub fn server_arguments(&self) -> Vec<String> {
        match &self.choices.mcp_program {
            Some(other) if !self.is_portable() => vec![self.env.text(other)],
            _ => vec![self.program_word(), "serve".into(), "mcp".into()],
        }
    }

    /// Shared with a team, so nothing written may depend on this computer.
    pub fn is_portable(&self) -> bool {
        self.choices.bare && self.project.is_some()
    }

    fn program_word(&self) -> String {
        if self.choices.bare {
            "memhtml".into()
        } else {
            self.env.text(self.program)
        }
    }
}
