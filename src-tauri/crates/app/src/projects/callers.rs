//! Telling the store who calls it, and from where.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Result, paths};
use memhtml_install::Settings;
use memhtml_install::hosts::{self, ANY_HOST, HOST_VARIABLE, Host};
use memhtml_store::{Caller, Reach, Store};

use crate::memories;

/// A caller in `folder`, which is `host`'s chat if that is given.
pub fn caller(
    env: &Environment,
    settings: &Settings,
    host: Option<&'static Host>,
    folder: Option<&Path>,
) -> Caller {
    // An assistant that is not for one project at a time keeps a work folder of its own.
    let is_its_own = |folder: &&Path| {
        host.is_some_and(|host| {
            host.project.is_err() && paths::real(folder).starts_with(host.usual_folder(env))
        })
    };
    let remembered = settings.projects.iter().map(|project| project.path.clone());
    Caller {
        tool: host.map(|host| host.id.into()),
        folder: folder
            .filter(|folder| !is_its_own(folder))
            .map(PathBuf::from),
        plain_projects: remembered.collect(),
        home: Some(env.home.clone()),
        reach: Reach::Store,
    }
}

/// The store for someone at the command line, in the working folder. Damaged settings do not stop
/// them: they only say which folders without git are projects.
pub fn as_person(env: &Environment, root: &Path) -> Result<Store> {
    let (settings, _) = Settings::load_or_salvage(env);
    Ok(memories::open(env, root)?.with_caller(caller(env, &settings, None, Some(&env.cwd))))
}

/// A client of the MCP server.
#[derive(Debug, Clone, Default)]
pub struct Agent {
    /// What it calls itself.
    pub client: Option<String>,
    /// The folders that it says are open.
    pub roots: Vec<PathBuf>,
    /// It started this process, so the working folder and the variables are its own.
    pub is_parent: bool,
}

impl Agent {
    /// The id of the host whose entry started the server. A project's entry names none, so there
    /// the client's own name says, as `claude-code` does.
    pub fn host_id<'a>(&'a self, env: &'a Environment) -> Option<&'a str> {
        let named = env.var(HOST_VARIABLE).filter(|_| self.is_parent)?;
        let Some(client) = self.client.as_deref().filter(|_| named == ANY_HOST) else {
            return Some(named);
        };
        let mut words = client.split(|letter: char| !letter.is_alphanumeric());
        let host = words.find_map(|word| hosts::find(&word.to_lowercase()));
        Some(host.map_or(client, |host| host.id))
    }

    /// The store as it may see it. An entry that we installed is kept to the chat's project.
    pub fn store(&self, env: &Environment, root: &Path) -> Result<Store> {
        let (id, (settings, _)) = (self.host_id(env), Settings::load_or_salvage(env));
        let host = id.and_then(hosts::find);
        // A chat app starts its servers once, wherever it was itself started.
        let is_chat_app = host.is_some_and(|host| host.is_chat_app);
        let cwd = Some(env.cwd.as_path()).filter(|_| self.is_parent && !is_chat_app);
        let in_roots = cwd.filter(|cwd| self.roots.iter().any(|root| cwd.starts_with(root)));
        let folder = in_roots
            .or(self.roots.first().map(PathBuf::as_path))
            .or(cwd);
        Ok(memories::open(env, root)?.with_caller(Caller {
            tool: id.map(String::from).or_else(|| self.client.clone()),
            reach: if id.is_some() {
                Reach::Project
            } else {
                Reach::Agent
            },
            ..caller(env, &settings, host, folder)
        }))
    }
}
