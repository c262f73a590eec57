//! A host's declaration, which says only what differs from `Host::USUAL`, and what follows from it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use memhtml_base::Environment;

use crate::computer::disk::Disk;
use crate::request::Choices;

pub(crate) use super::loads::Loads;
pub(crate) use super::parts::{Commands, Hooks, Instructions, Server};
pub(crate) use super::places::{At, Folder};
pub(crate) use super::switches::{Off, Switch};

use super::check::Check;
use super::dialect::{Dialect, HookEvent};
use super::site::{Hiding, Site};
use super::switches::{self, Config};
use super::{command, loads, parts};
use crate::computer::problem::Problem;
use crate::pieces::artifact::Artifact;
use crate::request::Mode;

const ONLY_WHEN_ASKED: &str =
    "It recalls only when asked: memhtml has no proven way to add memories to its prompts.";

/// What a host tells its MCP server of the chat's folder, apart from any roots.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ServerFolder {
    /// It starts the server there.
    Chats,
    /// It replaces this text in our entry with the open folder.
    Named(&'static str),
    /// It may start the server anywhere.
    Unknown,
    /// It starts its servers once for all chats, and a chat has no folder.
    None,
    /// Likewise, but its server also stands in for that of this other host, whose chats have one.
    NoneUnlessServing(&'static str),
}

impl ServerFolder {
    pub fn is_chat_app(self) -> bool {
        matches!(self, Self::None | Self::NoneUnlessServing(_))
    }
}

pub struct Host {
    pub id: &'static str,
    pub name: &'static str,
    /// The real program ran a turn with what we install. The rest follow their documentation.
    pub is_tested: bool,
    pub server_folder: ServerFolder,
    /// Its folder for this user.
    pub(crate) folder: Folder,
    /// Whether it has moved its files out of this folder, to `folder`. A receipt follows them.
    pub(crate) has_left: fn(&Path) -> bool,
    pub(crate) signs: Signs,
    /// The variable that names a whole profile folder.
    pub profile_variable: Option<&'static str>,
    /// The variables that move its files. Left empty where `profile_variable` is the only one.
    pub(crate) variables: &'static [&'static str],
    /// Its folder in a project, or why it cannot be connected for one.
    pub project: Result<&'static str, &'static str>,
    /// Whether it would take part of this path for a variable or a comment. Such a path is refused.
    pub(crate) mangles: fn(&str) -> bool,

    pub(crate) server: Server,
    pub(crate) hooks: Hooks,
    /// How it calls a hook and reads the answer. Its events decide which modes it takes.
    pub dialect: Dialect,
    pub(crate) instructions: Instructions,
    /// The folder of skills that it reads.
    pub(crate) skills: Option<At>,
    /// What lets it search and save without asking, where it would ask.
    pub(crate) permissions: Option<fn(&Site) -> Vec<Artifact>>,
    /// Whether it is set to load this file of its own notes.
    pub loads_note: fn(&Path) -> bool,
    /// Other tools' files that it loads too. While one has our block or skill, it gets none of its own.
    pub(crate) also_loads: fn(&Site) -> Vec<PathBuf>,
    /// Changes what the server, hooks and instructions would write, for a host whose files depend on each other.
    pub(crate) amend: fn(&Site, &mut Vec<Artifact>) -> Result<(), Problem>,
    /// Which of its instruction files stop it from reading which others, beyond what `instructions` says.
    pub(crate) hiding: fn(&Site) -> Vec<Hiding>,

    /// Its settings, from the strongest. Left out where the server's file is the only one.
    pub(crate) settings: Option<fn(&Site) -> Vec<Config>>,
    pub(crate) switches: &'static [Switch],
    /// What no switch can say. A row about hooks or the server is merged into the switches' own.
    pub(crate) checks: fn(&Site, &[Config]) -> Vec<Check>,
    /// Its own command that reports on MCP servers; empty if it has none.
    pub status_command: &'static [&'static str],

    /// Why it takes no wider mode, or what is uncertain about its widest.
    pub(crate) mode_note: Option<&'static str>,
    /// What the user should know before applying.
    pub(crate) notes: fn(&Site) -> Vec<String>,
    /// How the user makes it read its files again. Left out where a restart does.
    pub(crate) reload: Option<&'static str>,
    /// How the user lets it use a project's files.
    pub(crate) trust: Option<&'static str>,
    pub(crate) further_steps: fn(&Site) -> Vec<String>,
    pub can_use_http: bool,
    /// Its transcripts are in a form that session history can index, under its own folder.
    pub has_indexable_transcripts: bool,
}

/// Where to look for a tool, beside its own folder.
#[derive(Clone, Copy)]
pub(crate) struct Signs {
    /// Further folders that only this tool makes.
    pub folders: fn(&Site) -> Vec<PathBuf>,
    /// What another tool keeps in this one's folder.
    pub foreign: fn(&Site) -> Vec<PathBuf>,
}

impl Signs {
    pub const USUAL: Self = Self::or_in(|_| Vec::new());

    pub const fn or_in(folders: fn(&Site) -> Vec<PathBuf>) -> Self {
        Self {
            folders,
            foreign: |_| Vec::new(),
        }
    }
}

impl Host {
    pub(crate) const USUAL: Self = Self {
        id: "",
        name: "",
        is_tested: false,
        server_folder: ServerFolder::Chats,
        folder: Folder::Home(""),
        has_left: |_| false,
        signs: Signs::USUAL,
        profile_variable: None,
        variables: &[],
        project: Err("It has no settings for a single project."),
        mangles: command::has_braced_variable,
        server: Server::json(At::Own("mcp.json")),
        hooks: Hooks::None,
        dialect: Dialect::COMMON,
        instructions: Instructions::None,
        skills: Some(At::Each("~/.agents/skills", ".agents/skills")),
        permissions: None,
        loads_note: |_| true,
        also_loads: |_| Vec::new(),
        amend: |_, _| Ok(()),
        hiding: |_| Vec::new(),
        settings: None,
        switches: &[],
        checks: |_, _| Vec::new(),
        status_command: &[],
        mode_note: None,
        notes: |_| Vec::new(),
        reload: None,
        trust: None,
        further_steps: |_| Vec::new(),
        can_use_http: false,
        has_indexable_transcripts: false,
    };

    /// The most that it can take.
    pub fn widest_mode(&self) -> Mode {
        if self.dialect.has(HookEvent::UserPromptSubmit) {
            Mode::All
        } else if self.dialect.has(HookEvent::SessionStart) {
            Mode::Session
        } else {
            Mode::None
        }
    }

    pub fn note_on_modes(&self) -> Option<&'static str> {
        let has_no_hooks = self.dialect.events.is_empty();
        self.mode_note.or(has_no_hooks.then_some(ONLY_WHEN_ASKED))
    }

    pub fn can_allow_tools(&self) -> bool {
        self.permissions.is_some()
    }

    pub fn can_capture(&self) -> bool {
        self.dialect.has(HookEvent::Stop)
    }

    /// A receipt records them, because the window may not inherit them.
    pub fn all_variables(&self) -> &[&'static str] {
        match self.variables {
            [] => self.profile_variable.as_slice(),
            listed => listed,
        }
    }

    /// Where its transcripts are when no hook names a folder.
    pub fn usual_trace_root(&'static self, env: &Environment) -> Option<PathBuf> {
        self.has_indexable_transcripts
            .then(|| self.usual_folder(env))
    }

    /// Its folder as this process's variables place it.
    pub fn usual_folder(&'static self, env: &Environment) -> PathBuf {
        self.folder.of(&Site {
            env,
            host: self,
            peers: &[],
            project: None,
            variables: &self.variables_in(env),
            choices: &Choices::new(""),
            program: &env.executable,
            disk: &Disk::default(),
            claimed: &[],
        })
    }

    pub(crate) fn variables_in(&self, env: &Environment) -> BTreeMap<String, String> {
        self.all_variables()
            .iter()
            .filter_map(|&name| Some((name.into(), env.var(name)?.into())))
            .collect()
    }

    /// Written in this order and removed in the reverse, so a plugin goes before the entry that names it.
    pub fn artifacts(&self, site: &Site) -> Result<Vec<Artifact>, Problem> {
        site.require_literal_paths(self.mangles)?;
        let mut all = vec![self.server.artifact(site)];
        all.extend(self.hooks.artifacts(site, &self.server)?);
        if loads::borrowed_block(site).is_none() {
            all.extend(self.instructions.artifact(site));
        }
        (self.amend)(site, &mut all)?;
        // Each teammate decides that for themselves.
        if let Some(permissions) = self
            .permissions
            .filter(|_| site.choices.allow_tools && !site.is_portable())
        {
            all.extend(permissions(site));
        }
        if loads::borrowed_skill(site).is_none() {
            all.extend(self.skills.map(|folder| parts::skill(site, folder)));
        }
        Ok(all)
    }

    pub(crate) fn all_hiding(&self, site: &Site) -> Vec<Hiding> {
        let mut all = self.instructions.hiding(site);
        all.extend((self.hiding)(site));
        all
    }

    pub(crate) fn all_notes(&self, site: &Site) -> Vec<String> {
        let not_again = |what: &str, file: PathBuf| {
            let (name, file) = (self.name, site.env.shorten(&file));
            format!("{what} not added again, because {name} reads {file}.")
        };
        let block = loads::borrowed_block(site)
            .map(|file| not_again("The instructions are", file))
            .or_else(|| self.instructions.placement(site)?.note);
        let skill = loads::borrowed_skill(site)
            .map(|file| not_again("The guide to searching and saving is", file));
        let notes = block.into_iter().chain(skill);
        notes.chain((self.notes)(site)).collect()
    }

    /// What is left for the user afterwards.
    pub(crate) fn next_steps(&self, site: &Site) -> Vec<String> {
        let restart = || format!("Restart {}.", self.name);
        let mut steps = vec![self.reload.map_or_else(restart, String::from)];
        steps.extend(site.project.and(self.trust).map(String::from));
        steps.extend((self.further_steps)(site));
        steps
    }

    pub(crate) fn all_checks(&self, site: &Site) -> Vec<Check> {
        let layers = match self.settings {
            Some(read) => read(site),
            None => vec![Config::read(
                site,
                self.server.file.of(site),
                self.server.syntax,
            )],
        };
        switches::rows(site, &layers, self.switches, (self.checks)(site, &layers))
    }
}
