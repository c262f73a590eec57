//! The MCP memory server: a graph in the file that a tool's entry for it names, or else beside its script.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use memhtml_base::{Os, paths};
use serde_json::Value;

use crate::Place;
use crate::computer::{self, Computer};
use crate::formats::exports;
use crate::reader::{self, Reader};

const VARIABLE: &str = "MEMORY_FILE_PATH";
const SCRIPT_FOLDER: &str = "node_modules/@modelcontextprotocol/server-memory/dist";
const HOST_CONFIGS: &[(&str, &str)] = &[
    ("claude-desktop", "claude_desktop_config.json"),
    ("codex", "config.toml"),
    ("copilot", "mcp-config.json"),
    ("cursor", "mcp.json"),
    ("gemini", "settings.json"),
    ("hermes", "config.yaml"),
    ("openclaw", "openclaw.json"),
    ("opencode", "opencode.json"),
    ("opencode", "opencode.jsonc"),
];
const PROJECT_CONFIGS: &[&str] = &[".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json"];

struct Graphs<'a> {
    computer: &'a Computer<'a>,
    installed: Vec<PathBuf>,
    files: BTreeMap<PathBuf, Place>,
}

pub(super) fn find(computer: &Computer, reader: &mut Reader) {
    let mut graphs = Graphs {
        computer,
        installed: installed(computer, reader),
        files: BTreeMap::new(),
    };
    for (file, place) in configs(computer) {
        // Most configs have no such entry, and their faults are no business of an import.
        let text = reader::read_file(&file).and_then(|bytes| reader::decode(&bytes));
        if text.is_ok_and(|text| {
            text.contains(VARIABLE)
                || text.contains("server-memory")
                || text.contains("memory/dist")
        }) {
            graphs.search(&computer::settings(reader, &file), &place);
        }
    }
    for folder in graphs.installed.clone() {
        graphs.add_usual(&folder);
    }
    for (file, place) in graphs.files {
        if let Some(note) = reader.note(&file) {
            exports::read(reader, &note.placed(&place));
        }
    }
}

/// The user's come first, so that a file which they name too belongs to no project.
fn configs(computer: &Computer) -> Vec<(PathBuf, Place)> {
    let mut own = Vec::from_iter(computer.claude_state_files());
    for (host, name) in HOST_CONFIGS {
        own.extend(computer.folders_of(host).iter().map(|home| home.join(name)));
    }
    own.extend(computer.vs_code_folders().map(|user| user.join("mcp.json")));
    let mut all: Vec<_> = own
        .into_iter()
        .map(|file| (file, Place::Everywhere))
        .collect();
    for project in computer.projects() {
        all.extend(
            PROJECT_CONFIGS
                .iter()
                .map(|name| (project.join(name), computer.place(project))),
        );
    }
    all
}

/// The script's folder wherever npx or npm has put it.
fn installed(computer: &Computer, reader: &mut Reader) -> Vec<PathBuf> {
    let env = computer.env;
    let cache = match env.os {
        Os::Windows => env.local_app_data().join("npm-cache"),
        Os::Linux | Os::MacOs => computer.folder("npm_config_cache", ".npm"),
    };
    let mut roots = reader.folders(&cache.join("_npx"));
    roots.push(computer.application_data().join("npm"));
    roots.extend(
        env.search_path()
            .iter()
            .map(|bin| bin.with_file_name("lib")),
    );
    let folders = roots.iter().map(|root| root.join(SCRIPT_FOLDER));
    folders.filter(|folder| folder.is_dir()).collect()
}

impl Graphs<'_> {
    /// Each tool nests its entries in its own way.
    fn search(&mut self, value: &Value, place: &Place) {
        if value.get("command").is_some() {
            return self.add_entry(value, place);
        }
        for (key, inner) in value.as_object().into_iter().flatten() {
            match Path::new(key).is_absolute() {
                true => self.search(inner, &self.computer.place(Path::new(key))),
                false => self.search(inner, place),
            }
        }
    }

    fn add_entry(&mut self, entry: &Value, place: &Place) {
        let env = self.computer.env;
        let lists = ["command", "args"]
            .into_iter()
            .filter_map(|key| entry[key].as_array());
        let mut words = lists.flatten().filter_map(Value::as_str);
        let script = words.find(|word| word.contains("memory") && word.ends_with("index.js"));
        let beside = script.map(|script| env.absolute(script).with_file_name(""));
        let named = ["env", "environment"]
            .iter()
            .find_map(|key| entry[key][VARIABLE].as_str());
        let Some(named) = named.filter(|named| !named.is_empty()) else {
            return beside.iter().for_each(|folder| self.add_usual(folder));
        };
        let mut named = named.replace("${HOME}", "~").replace("${userHome}", "~");
        if let Place::Folder(project) = place {
            named = named.replace("${workspaceFolder}", &project.to_string_lossy());
        }
        if named.starts_with('~') || Path::new(&named).is_absolute() {
            return self.add(&env.absolute(named), place);
        }
        for folder in beside.map_or_else(|| self.installed.clone(), |folder| vec![folder]) {
            self.add(&folder.join(&named), place);
        }
    }

    fn add_usual(&mut self, folder: &Path) {
        for name in ["memory.jsonl", "memory.json"] {
            self.add(&folder.join(name), &Place::Everywhere);
        }
    }

    fn add(&mut self, file: &Path, place: &Place) {
        self.files.entry(paths::real(file)).or_insert(place.clone());
    }
}
