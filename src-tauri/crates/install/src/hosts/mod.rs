//! The AI tools that we can connect. Each is one file of data.

mod site;

use std::path::PathBuf;

pub use site::Site;

use crate::artifact::Artifact;
use crate::check::Check;
use crate::problem::Problem;
use crate::request::Mode;

/// In the order in which they are listed and processed.
pub static HOSTS: &[Host] = &[];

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
}
