//! Where the tools keep their files on this computer, and which projects they have worked in.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Os, paths};
use memhtml_edit::{Document, Syntax};
use serde_json::Value;
use url::Url;

use crate::reader::{self, Reader};
use crate::{Fence, Place};

pub(crate) struct Computer<'a> {
    pub env: &'a Environment,
    pub fence: &'a Fence,
    /// Each host's folder, once for each of its profiles.
    hosts: Vec<(String, PathBuf)>,
    given_projects: &'a [PathBuf],
    projects: OnceCell<BTreeSet<PathBuf>>,
}

impl<'a> Computer<'a> {
    pub fn survey(env: &'a Environment, given_projects: &'a [PathBuf], fence: &'a Fence) -> Self {
        let statuses = memhtml_install::statuses(env, None).into_iter();
        Self {
            env,
            fence,
            hosts: statuses.map(|one| (one.target.host, one.folder)).collect(),
            given_projects,
            projects: OnceCell::new(),
        }
    }

    pub fn folders_of(&self, host: &str) -> BTreeSet<PathBuf> {
        let own = self.hosts.iter().filter(|(id, _)| id == host);
        own.map(|(_, folder)| folder.clone()).collect()
    }

    /// The folder that `variable` names, or else `usual` in the home folder.
    pub fn folder(&self, variable: &str, usual: &str) -> PathBuf {
        let named = self.env.var(variable).map(|typed| self.env.absolute(typed));
        named.unwrap_or_else(|| self.env.home.join(usual))
    }

    /// Where programs with a window keep their settings.
    pub fn application_data(&self) -> PathBuf {
        match self.env.os {
            Os::Linux => self.folder("XDG_CONFIG_HOME", ".config"),
            Os::MacOs => self.env.home.join("Library/Application Support"),
            Os::Windows => self.folder("APPDATA", "AppData/Roaming"),
        }
    }

    pub fn vs_code_folders(&self) -> [PathBuf; 2] {
        ["Code", "Code - Insiders"].map(|name| self.application_data().join(name).join("User"))
    }

    /// The files in which Claude Code lists its projects and servers.
    pub fn claude_state_files(&self) -> BTreeSet<PathBuf> {
        let mut folders = self.folders_of("claude");
        folders.insert(self.env.home.clone());
        folders.iter().map(|at| at.join(".claude.json")).collect()
    }

    /// What was noted in the home folder belongs to no project.
    pub fn place(&self, folder: &Path) -> Place {
        match folder.parent().is_none() || paths::real(folder) == self.env.home {
            true => Place::Everywhere,
            false => Place::Folder(folder.into()),
        }
    }

    /// Some may be gone. The lists only say where else to look, so one that is damaged is passed over.
    pub fn projects(&self) -> &BTreeSet<PathBuf> {
        self.projects.get_or_init(|| {
            let inside = |host, name| {
                self.folders_of(host)
                    .into_iter()
                    .map(move |at| at.join(name))
            };
            let lists = (self.claude_state_files().into_iter())
                .chain(inside("codex", "config.toml"))
                .chain(inside("gemini", "projects.json"))
                .chain([self
                    .folder("SERENA_HOME", ".serena")
                    .join("serena_config.yml")]);
            let mut all: BTreeSet<PathBuf> = self.given_projects.iter().cloned().collect();
            for list in lists.filter_map(|file| glance(&file)) {
                let keys = list["projects"].as_object().into_iter().flatten();
                let items = list["projects"].as_array().into_iter().flatten();
                let named = keys.map(|(key, _)| key.as_str());
                let named = named.chain(items.filter_map(Value::as_str));
                all.extend(named.map(|typed| self.env.absolute(typed)));
            }
            for user in self.vs_code_folders() {
                let opened = fs::read_dir(user.join("workspaceStorage")).into_iter();
                let opened = opened.flatten().flatten();
                let uris = opened.filter_map(|storage| vs_code_workspace(&storage.path()));
                all.extend(uris.filter_map(|uri| uri.to_file_path().ok()));
            }
            all.retain(|folder| {
                !self.fence.bars(folder) && self.place(folder) != Place::Everywhere
            });
            all
        })
    }
}

/// What a folder in VS Code's `workspaceStorage` is for.
pub(crate) fn vs_code_workspace(storage: &Path) -> Option<Url> {
    let opened = glance(&storage.join("workspace.json"))?;
    let uri = opened["folder"].as_str().or(opened["workspace"].as_str())?;
    Url::parse(uri).ok()
}

/// A settings file that says where a source is. One that does not parse is named.
pub(crate) fn settings(reader: &mut Reader, file: &Path) -> Value {
    let Some(note) = reader.note(file) else {
        return Value::Null;
    };
    parse(file, note.text).unwrap_or_else(|why| {
        reader.refuse_file(file, &why);
        Value::Null
    })
}

pub(crate) fn glance(file: &Path) -> Option<Value> {
    parse(file, reader::decode(&reader::read_file(file).ok()?).ok()?).ok()
}

pub(crate) fn parse(file: &Path, text: String) -> Result<Value, String> {
    let syntax = match file.extension().and_then(|name| name.to_str()) {
        Some("toml") => Syntax::Toml,
        Some("yaml" | "yml") => Syntax::Yaml,
        _ => Syntax::Json5,
    };
    match Document::parse(syntax, text).and_then(|document| document.get(&[])) {
        Ok(value) => Ok(value.unwrap_or(Value::Null)),
        Err(error) => Err(match error.position {
            Some(at) => format!("at line {}, {}", at.line, error.message),
            None => error.message,
        }),
    }
}
