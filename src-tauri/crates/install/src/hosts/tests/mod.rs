#![allow(clippy::unwrap_used)]

mod another;
mod checks;
mod commands;
mod declared;
mod instructions;
mod manual;
mod places;
mod policies;
mod shapes;

use std::fs;
use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Os, paths};
use serde_json::Value;
use tempfile::TempDir;

use super::{HOSTS, Host, Site, find};
use crate::{Artifact, Choices, Disk, Piece, Problem};

const SYSTEMS: [Os; 3] = [Os::Linux, Os::MacOs, Os::Windows];

/// A scratch home, and the choices for a connection in it.
struct Computer {
    env: Environment,
    choices: Choices,
    project: Option<PathBuf>,
    /// Also holds the system's files, which a test must not really write.
    system: Vec<(PathBuf, String)>,
    _scratch: TempDir,
}

impl Computer {
    fn new(os: Os) -> Self {
        let scratch = TempDir::new().unwrap();
        let env = Environment::new(os, paths::real(scratch.path()));
        Self {
            choices: Choices::new(env.home.join("memhtml")),
            env,
            project: None,
            system: Vec::new(),
            _scratch: scratch,
        }
    }

    /// A name that ends in `/` is a folder.
    fn with(self, name: &str, text: &str) -> Self {
        let path = self.env.home.join(name);
        if name.ends_with('/') {
            fs::create_dir_all(path).unwrap();
        } else {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        self
    }

    fn with_system(mut self, path: &str, text: &str) -> Self {
        self.system.push((paths::real(path.as_ref()), text.into()));
        self
    }

    fn in_project(mut self) -> Self {
        self.project = Some(self.env.home.join("app"));
        self.with("app/", "")
    }

    fn shared(mut self) -> Self {
        self.choices.bare = true;
        self.in_project()
    }

    fn set(mut self, variable: &str, value: &str) -> Self {
        self.env.vars.insert(variable.into(), value.into());
        self
    }

    fn at<T>(&self, id: &str, ask: impl FnOnce(&Site) -> T) -> T {
        self.at_host(find(id).unwrap(), ask)
    }

    fn at_host<T>(&self, host: &'static Host, ask: impl FnOnce(&Site) -> T) -> T {
        let disk = Disk::default();
        for (path, text) in &self.system {
            disk.assume(path, Some(text.clone().into_bytes().into()));
        }
        let choices = Choices {
            mode: self.choices.mode.min(host.widest_mode()),
            ..self.choices.clone()
        };
        ask(&Site {
            env: &self.env,
            host,
            peers: HOSTS,
            project: self.project.as_deref(),
            variables: &host.variables_in(&self.env),
            choices: &choices,
            program: &self.env.executable,
            disk: &disk,
            claimed: &[],
        })
    }

    fn artifacts(&self, id: &str) -> Result<Vec<Artifact>, Problem> {
        self.at(id, |site| site.host.artifacts(site))
    }

    /// Relative to the home folder, with forward slashes.
    fn name_of(&self, path: &Path) -> String {
        let rest = path.strip_prefix(&self.env.home).unwrap();
        rest.to_str().unwrap().replace('\\', "/")
    }

    /// The files that a host would get, each once, as one line.
    fn files(&self, id: &str) -> String {
        let mut names = Vec::new();
        for artifact in self.artifacts(id).unwrap() {
            let name = self.name_of(&artifact.path);
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names.join(" ")
    }

    /// The handler for the start of a chat, where the host has command hooks.
    fn handler(&self, id: &str) -> Option<Value> {
        let mut artifacts = self.artifacts(id).unwrap().into_iter();
        artifacts.find_map(|artifact| match artifact.piece {
            Piece::Hook { handler, .. } => Some(handler),
            _ => None,
        })
    }
}

fn status(computer: &Computer, id: &str, row: &str) -> crate::CheckStatus {
    let checks = computer.at(id, |site| site.host.all_checks(site));
    checks
        .iter()
        .find(|check| check.name == row)
        .unwrap()
        .status
}

fn project_hosts() -> impl Iterator<Item = &'static str> {
    let hosts = HOSTS.iter().filter(|host| host.project.is_ok());
    hosts.map(|host| host.id)
}
