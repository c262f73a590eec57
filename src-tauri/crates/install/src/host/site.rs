//! Everything that a host's file may ask about the place where it is being connected.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use memhtml_base::Environment;
use serde_json::{Value, json};

use super::dialect::{HookEvent, Keeps};
use super::spec::Host;
use super::spec::ServerFolder;
use crate::computer::disk::Disk;
use crate::pieces::artifact::Piece;
use crate::request::{Choices, Mode};

/// Names the host to the server that it starts, which then keeps to the chat's project.
pub const HOST_VARIABLE: &str = "MEMHTML_HOST";
/// The chat's folder, in the entry of a host that can fill it in.
pub const FOLDER_VARIABLE: &str = "MEMHTML_FOLDER";
/// Its value in a project's files, which several hosts may read.
pub const ANY_HOST: &str = "any";

/// While any file of `by` exists, the host reads none of `hidden`.
pub struct Hiding {
    pub by: Vec<PathBuf>,
    pub hidden: Vec<PathBuf>,
}

impl Hiding {
    /// For a host that reads only the first of these groups that it finds.
    pub(crate) fn first_of(groups: &[Vec<PathBuf>]) -> Vec<Self> {
        (1..groups.len())
            .map(|rank| Self {
                by: groups[..rank].concat(),
                hidden: groups[rank].clone(),
            })
            .collect()
    }
}

pub struct Site<'a> {
    pub env: &'a Environment,
    pub host: &'static Host,
    /// Every listed host, so that a choice for this one disturbs none of them.
    pub peers: &'static [Host],
    /// `None` at the user's scope.
    pub project: Option<&'a Path>,
    /// The values of `Host::all_variables`: from the profile, else the environment, else the receipt.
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
            .map(|value| memhtml_base::paths::real(&self.env.absolute(value)))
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

    /// The hooks that the choices call for, each with the host's name for it.
    pub fn events(&self) -> Vec<(HookEvent, &'static str)> {
        let Choices { mode, capture, .. } = *self.choices;
        let reads_transcript = capture || self.indexes_transcripts();
        let forgets_at_compact = self.host.dialect.keeps == Keeps::UntilPreCompact;
        let wanted = |event| match event {
            HookEvent::SessionStart if self.host.dialect.opens_with_prompt => mode == Mode::Session,
            HookEvent::SessionStart => mode >= Mode::Session,
            HookEvent::UserPromptSubmit => mode == Mode::All,
            HookEvent::Stop => capture,
            HookEvent::PreCompact => reads_transcript || (mode == Mode::All && forgets_at_compact),
            HookEvent::SessionEnd => reads_transcript,
        };
        let offered = self.host.dialect.events.iter().copied();
        offered.filter(|&(event, _)| wanted(event)).collect()
    }

    /// The folder of transcripts that an installed hook names.
    pub fn trace_root(&self) -> Option<PathBuf> {
        let ends = |&(event, _): &(HookEvent, &str)| event == HookEvent::SessionEnd;
        let is_named = self.indexes_transcripts()
            && !self.is_portable()
            && self.host.dialect.events.iter().any(ends);
        is_named.then(|| {
            let chosen = self.choices.trace_root.clone();
            chosen.unwrap_or_else(|| self.folder())
        })
    }

    pub(crate) fn indexes_transcripts(&self) -> bool {
        let is_chosen = self.choices.trace_root.is_some() && !self.is_portable();
        self.choices.transcripts
            && self.choices.mode == Mode::All
            && (self.host.has_indexable_transcripts || is_chosen)
    }

    /// `hook_arguments` with the flags that this event needs.
    pub(crate) fn hook_words(&self, event: HookEvent) -> Vec<String> {
        let mut words = self.hook_arguments(event.name());
        if let Some(root) = self.trace_root().filter(|_| event.winds_up()) {
            words.extend(["--trace-root".into(), self.env.text(&root)]);
        }
        if self.choices.capture && (event.winds_up() || event == HookEvent::UserPromptSubmit) {
            words.push("--capture".into());
        }
        words
    }

    /// The argument list of each wanted hook, for a plugin to start.
    pub(crate) fn plugin_commands(&self) -> BTreeMap<&'static str, Vec<String>> {
        let events = self.events().into_iter();
        events
            .map(|(event, _)| (event.name(), self.hook_words(event)))
            .collect()
    }

    /// The MCP entry in the form that most hosts take.
    pub(crate) fn server_entry(&self) -> Value {
        let mut words = self.server_arguments().into_iter();
        let mut entry = json!({ "command": words.next() });
        if words.len() > 0 {
            entry["args"] = words.collect();
        }
        if let Some(variables) = self.server_variables() {
            entry["env"] = variables;
        }
        entry
    }

    /// A variable, not a flag, names the host, so that an older memhtml on `PATH` still starts.
    pub(crate) fn server_variables(&self) -> Option<Value> {
        let mut variables = json!({});
        if !self.is_portable() {
            variables["MEMHTML_ROOT"] = self.env.text(&self.choices.store).into();
        }
        variables[HOST_VARIABLE] = self.project.map_or(self.host.id, |_| ANY_HOST).into();
        if let ServerFolder::Named(placeholder) = self.host.server_folder {
            variables[FOLDER_VARIABLE] = placeholder.into();
        }
        Some(variables)
    }

    /// `server_entry`, and those of `more` that it lacks.
    pub(crate) fn server_entry_with<const N: usize>(&self, more: [(&str, Value); N]) -> Value {
        let mut entry = self.server_entry();
        for (key, value) in more {
            if entry.get(key).is_none() {
                entry[key] = value;
            }
        }
        entry
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.host.folder.of(self)
    }

    /// Its folder in the project, or at the user's scope its own.
    pub(crate) fn folder_here(&self) -> PathBuf {
        let in_project = |project: &Path| project.join(self.host.project.unwrap_or_default());
        self.project.map_or_else(|| self.folder(), in_project)
    }

    pub(crate) fn program_word(&self) -> String {
        if self.choices.bare {
            "memhtml".into()
        } else {
            self.env.text(self.program)
        }
    }
}
