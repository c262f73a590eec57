//! What someone asks for: which tool, where, and how it should be connected.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// When memories are offered without being asked for. Ordered from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    None,
    Session,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    User,
    Project,
}

/// One tool in one place. It has at most one receipt.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Target {
    /// A `Host::id`.
    pub host: String,
    /// A project's folder; `None` is the user's scope.
    pub project: Option<PathBuf>,
    /// An extra profile folder, at the user's scope.
    pub profile: Option<PathBuf>,
}

impl Target {
    pub fn new(host: &str, project: Option<&Path>) -> Self {
        Self {
            host: host.into(),
            project: project.map(Into::into),
            profile: None,
        }
    }

    pub fn scope(&self) -> Scope {
        if self.project.is_some() {
            Scope::Project
        } else {
            Scope::User
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    pub store: PathBuf,
    /// Lowered to what the tool can take.
    pub mode: Mode,
    /// Name the program as `memhtml`. In a project, write no path of this computer at all.
    pub bare: bool,
    /// Save each turn to session history.
    pub capture: bool,
    /// Index the tool's own transcripts, where they can be read and every prompt is answered.
    #[serde(default = "yes")]
    pub transcripts: bool,
    /// Let the tool search and save without asking each time.
    #[serde(default)]
    pub allow_tools: bool,
    /// Send the prompt hook to `memhtml serve http` on this port.
    pub http_port: Option<u16>,
    /// Where transcripts are, when not in the tool's usual place.
    pub trace_root: Option<PathBuf>,
    /// Another MCP server to start instead of ours.
    pub mcp_program: Option<PathBuf>,
}

fn yes() -> bool {
    true
}

impl Choices {
    pub fn new(store: impl Into<PathBuf>) -> Self {
        Self {
            store: store.into(),
            mode: Mode::All,
            bare: false,
            capture: false,
            transcripts: true,
            allow_tools: false,
            http_port: None,
            trace_root: None,
            mcp_program: None,
        }
    }
}

/// Answers to obstacles, by `Problem::path`. An answer for one file wins over one for all.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Consent {
    /// Back these files up, then put our part in.
    pub replace: Vec<PathBuf>,
    pub replace_all: bool,
    /// Leave our edited part of these files as it is.
    pub keep: Vec<PathBuf>,
    pub keep_all: bool,
    pub follow_symlinks: bool,
    /// Back these broken files up, then start from our last good copy.
    pub restore: Vec<PathBuf>,
    pub restore_all: bool,
    /// Ask about edits that were kept earlier as if they were new.
    pub ask_again: bool,
}

impl Consent {
    pub(crate) fn replaces(&self, path: &Path) -> bool {
        lists(&self.replace, path) || (self.replace_all && !lists(&self.keep, path))
    }

    pub(crate) fn restores(&self, path: &Path) -> bool {
        self.restore_all || lists(&self.restore, path)
    }

    pub(crate) fn keeps(&self, path: &Path) -> bool {
        lists(&self.keep, path) || (self.keep_all && !lists(&self.replace, path))
    }
}

fn lists(paths: &[PathBuf], path: &Path) -> bool {
    paths.iter().any(|listed| listed == path)
}

/// The wanted state of one target. Install, update, repair and uninstall are all this.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Request {
    pub target: Target,
    /// `None` disconnects.
    pub choices: Option<Choices>,
    #[serde(default)]
    pub consent: Consent,
}
