//! Telling the store who calls it, and from where.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Error, Result, log, paths};
use memhtml_install::hosts::{self, ANY_HOST, FOLDER_VARIABLE, HOST_VARIABLE, Host, ServerFolder};
use memhtml_install::{Settings, connected_targets, show_edited_files};
use memhtml_store::{Caller, Reach, Store};

use crate::memories;

/// The author of what is written in the window.
const USER: &str = "user";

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
        loads_note: host.map(|host| host.loads_note),
        ..Caller::default()
    }
}

/// The store for someone at the command line, in the working folder. Damaged settings do not stop
/// them: they only say which folders without git are projects.
pub fn as_person(env: &Environment, root: &Path) -> Result<Store> {
    let (settings, _) = Settings::load_or_salvage(env);
    Ok(memories::open(env, root)?.with_caller(caller(env, &settings, None, Some(&env.cwd))))
}

/// The store for the person at the window, who is in no folder.
pub fn as_user(env: &Environment, root: &Path) -> Result<Store> {
    Ok(memories::open(env, root)?.with_caller(Caller {
        tool: Some(USER.into()),
        ..Caller::default()
    }))
}

/// The store for a command in the working folder. A model's command keeps to that folder's project,
/// whether it says that it `is_for_chat` or its tool has marked it.
pub fn as_command(env: &Environment, root: &Path, is_for_chat: bool) -> Result<Store> {
    let has_marked = |host: &&Host| {
        let mark = host.dialect.marks_commands_with;
        mark.is_some_and(|name| env.var(name).is_some())
    };
    let host = hosts::HOSTS.iter().find(has_marked);
    if host.is_none() && !is_for_chat {
        return as_person(env, root);
    }
    let (settings, _) = Settings::load_or_salvage(env);
    Ok(memories::open(env, root)?.with_caller(Caller {
        reach: Reach::Project,
        ..caller(env, &settings, host, Some(&env.cwd))
    }))
}

/// A client of the MCP server.
#[derive(Debug, Clone, Default)]
pub struct Agent {
    /// What it calls itself.
    pub client: Option<String>,
    /// The folders that it says are open.
    pub roots: Vec<PathBuf>,
    /// The folder that its model says it works in. That counts only where nothing better is known.
    pub stated_folder: Option<String>,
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

    /// Whether its model may have to say which folder the chat is in.
    pub fn may_be_asked_for_folder(&self, env: &Environment) -> bool {
        let Some(id) = self.host_id(env) else {
            return false;
        };
        let is_connected = |other| {
            connected_targets(env, None)
                .iter()
                .any(|target| target.host == other)
        };
        match hosts::find(id).map_or(ServerFolder::Unknown, |host| host.server_folder) {
            ServerFolder::Chats | ServerFolder::None => false,
            ServerFolder::Unknown | ServerFolder::Named(_) => true,
            ServerFolder::NoneUnlessServing(other) => is_connected(other),
        }
    }

    /// The chat's folder, and whether that is only a guess.
    fn folder(
        &self,
        env: &Environment,
        settings: &Settings,
        host: Option<&'static Host>,
    ) -> Result<(Option<PathBuf>, bool)> {
        let is_chat_app = host.is_some_and(|host| host.server_folder.is_chat_app());
        let cwd = Some(&env.cwd).filter(|_| self.is_parent && !is_chat_app);
        let may_ask = self.may_be_asked_for_folder(env);
        let stated = self.stated_folder.as_deref();
        let is_open = |folder: &Path| self.roots.iter().any(|root| folder.starts_with(root));
        if let Some(first) = self.roots.first() {
            let stated = stated.and_then(|typed| full_path(env, typed));
            let open = stated
                .into_iter()
                .chain(cwd.cloned())
                .find(|folder| is_open(folder));
            let is_guess = may_ask && open.is_none() && self.roots.len() > 1;
            return Ok((Some(open.unwrap_or_else(|| first.clone())), is_guess));
        }
        if !may_ask {
            return Ok((cwd.cloned(), false));
        }
        // A host that does not know the variable in our entry passes it on as it stands.
        let named = env
            .var(FOLDER_VARIABLE)
            .and_then(|typed| full_path(env, typed));
        let known = caller(env, settings, host, None);
        let is_a_project = |folder: &&PathBuf| {
            known
                .checkout_at(folder)
                .is_some_and(|found| found.is_declared)
        };
        if let Some(folder) = named.or(cwd.filter(is_a_project).cloned()) {
            return Ok((Some(folder), false));
        }
        let Some(typed) = stated else {
            return Ok((None, true));
        };
        let not_one = || {
            Error::invalid(
                "The argument cwd must be the full path of a folder on this computer, or ~.",
            )
        };
        Ok((Some(full_path(env, typed).ok_or_else(not_one)?), false))
    }

    /// The store as it may see it. An entry that we installed is kept to the chat's project.
    pub fn store(&self, env: &Environment, root: &Path) -> Result<Store> {
        let (id, (settings, _)) = (self.host_id(env), Settings::load_or_salvage(env));
        let host = id.and_then(hosts::find);
        let (folder, is_folder_unknown) = self.folder(env, &settings, host)?;
        Ok(memories::open(env, root)?.with_caller(Caller {
            tool: id.map(String::from).or_else(|| self.client.clone()),
            reach: if id.is_some() {
                Reach::Project
            } else {
                Reach::Agent
            },
            is_folder_unknown,
            ..caller(env, &settings, host, folder.as_deref())
        }))
    }
}

/// Notes where a tool is at work, so that its project is known there whatever becomes of the folder.
/// A chat goes on without that, so a failure is only logged.
pub fn note_chat(env: &Environment, store: &Store) {
    if let Err(error) = store.note_chat(None) {
        log::failed(env, "projects", &error);
    }
    show_edited(env, store.caller());
}

/// Gives back to git each file that we hid in the caller's project, if someone has written to it.
pub fn show_edited(env: &Environment, caller: &Caller) {
    if let Some(folder) = &caller.folder
        && let Err(problem) = show_edited_files(env, folder)
    {
        log::failed(env, "projects", &problem.into());
    }
}

fn full_path(env: &Environment, typed: &str) -> Option<PathBuf> {
    let is_full = typed.starts_with('~') || Path::new(typed).is_absolute();
    Some(paths::real(&env.absolute(typed))).filter(|folder| is_full && folder.is_dir())
}
