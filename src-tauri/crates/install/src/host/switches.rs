//! The doctor's rows that are made by reading a host's settings for whatever would turn us off.

use std::path::{Path, PathBuf};

use memhtml_edit::{Document, Step, Syntax};
use serde_json::Value;

use super::site::Site;
use crate::host::check::{Check, CheckStatus, Fix};

pub(crate) const HOOKS_ENABLED: &str = "hooks-enabled";
pub(crate) const MCP_ENABLED: &str = "mcp-enabled";
pub(crate) const PROJECT_TRUST: &str = "project-trust";

/// A settings file. A missing or unreadable one has no values.
pub(crate) struct Config {
    pub path: PathBuf,
    document: Option<Document>,
    is_unreadable: bool,
    /// An administrator set it.
    pub is_policy: bool,
}

impl Config {
    pub fn read(site: &Site, path: PathBuf, syntax: Syntax) -> Self {
        let text = site.disk.text(&path).ok();
        Self::parse(path, syntax, text)
    }

    /// Outside a plan, which would want to know what it has read.
    pub fn at(path: PathBuf, syntax: Syntax) -> Self {
        let bytes = memhtml_base::disk::read_within(&path, 1 << 20).ok();
        let text = bytes
            .map(|bytes| bytes.map(|bytes| memhtml_base::text::decode_lossy(&bytes).into_owned()));
        Self::parse(path, syntax, text)
    }

    /// `text` is `None` if it could not be read, and holds `None` if there is nothing to read.
    pub fn parse(path: PathBuf, syntax: Syntax, text: Option<Option<String>>) -> Self {
        let parsed = text.and_then(|text| {
            text.map(|text| Document::parse(syntax, text))
                .transpose()
                .ok()
        });
        Self {
            path,
            is_unreadable: parsed.is_none(),
            document: parsed.flatten(),
            is_policy: false,
        }
    }

    /// The JSON files of these names in `folder`.
    pub fn each_in(site: &Site, folder: &Path, names: &[&str]) -> Vec<Self> {
        let read = |name: &&str| Self::read(site, folder.join(name), Syntax::Json);
        names.iter().map(read).collect()
    }

    pub fn into_policy(self) -> Self {
        Self {
            is_policy: true,
            ..self
        }
    }

    /// It sets something, or may.
    pub fn is_present(&self) -> bool {
        self.is_unreadable
            || self
                .get(&[])
                .as_object()
                .is_some_and(|members| !members.is_empty())
    }

    /// A registry key is no file to show.
    fn show(&self, check: Check) -> Check {
        match self.path.is_absolute() {
            true => check.fixed_by(Fix::ShowFile {
                path: self.path.clone(),
            }),
            false => check,
        }
    }

    pub fn document(&self) -> Option<&Document> {
        self.document.as_ref()
    }

    /// `Null` where there is nothing.
    pub fn get(&self, keys: &[&str]) -> Value {
        let steps: Vec<Step> = keys.iter().map(|&key| key.into()).collect();
        let found = self.document().and_then(|found| found.get(&steps).ok()?);
        found.unwrap_or_default()
    }

    pub fn lists_us(&self, keys: &[&str]) -> bool {
        lists_us(&self.get(keys))
    }
}

pub(crate) fn lists_us(list: &Value) -> bool {
    let is_us = |item: &Value| item == "memhtml";
    list.as_array().is_some_and(|items| items.iter().any(is_us))
}

/// The file whose value counts, among layers listed from the strongest, if that value is `value`.
pub(crate) fn layer_with<'a>(
    layers: impl IntoIterator<Item = &'a Config>,
    keys: &[&str],
    value: bool,
) -> Option<&'a Config> {
    let deciding = layers
        .into_iter()
        .find(|layer| !layer.get(keys).is_null())?;
    (truth(&deciding.get(keys)) == Some(value)).then_some(deciding)
}

/// The registry and device profiles spell a switch as a number or a word.
fn truth(value: &Value) -> Option<bool> {
    match value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_lowercase)
        .as_str()
    {
        "true" | "1" | "yes" | "on" => Some(true),
        "false" | "0" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// A setting that can turn off our hooks or our server.
pub(crate) struct Switch {
    row: &'static str,
    keys: &'static [&'static str],
    off: Off,
    only_as_policy: bool,
}

pub(crate) enum Off {
    /// The strongest layer that sets it says this.
    When(bool),
    /// The strongest layer that sets it has neither false nor a list: a mistyped lock stays shut.
    UnlessFalse,
    /// Some layer's list has this word.
    Lists(&'static str),
    /// Some layer's list has others and not us.
    OmitsUs,
}

impl Switch {
    /// The usual entry's own switch.
    pub const DISABLED: Self =
        Self::server(&["mcpServers", "memhtml", "disabled"], Off::When(true));

    pub const fn hooks(keys: &'static [&'static str], off: Off) -> Self {
        Self {
            row: HOOKS_ENABLED,
            keys,
            off,
            only_as_policy: false,
        }
    }

    pub const fn server(keys: &'static [&'static str], off: Off) -> Self {
        Self {
            row: MCP_ENABLED,
            keys,
            off,
            only_as_policy: false,
        }
    }

    /// The host ignores it in the user's own files.
    pub const fn only_as_policy(self) -> Self {
        Self {
            only_as_policy: true,
            ..self
        }
    }

    fn thrown_in<'a>(&self, layers: &'a [Config]) -> Option<&'a Config> {
        let mut layers = layers
            .iter()
            .filter(|layer| layer.is_policy || !self.only_as_policy);
        match self.off {
            Off::When(value) => layer_with(layers, self.keys, value),
            Off::UnlessFalse => layers
                .find(|layer| !layer.get(self.keys).is_null())
                .filter(|layer| !layer.get(self.keys).is_array())
                .filter(|layer| truth(&layer.get(self.keys)) != Some(false)),
            Off::Lists(word) => layers.find(|layer| {
                let list = layer.get(self.keys);
                list.as_array()
                    .is_some_and(|items| items.iter().any(|item| item == word))
            }),
            Off::OmitsUs => layers.find(|layer| {
                let list = layer.get(self.keys);
                list.get(0).is_some() && !lists_us(&list)
            }),
        }
    }
}

/// The rows about hooks and the server, with what `others` found about them, and then the rest of `others`.
pub(crate) fn rows(
    site: &Site,
    layers: &[Config],
    switches: &[Switch],
    mut others: Vec<Check>,
) -> Vec<Check> {
    let mut rows = Vec::new();
    for name in [HOOKS_ENABLED, MCP_ENABLED] {
        let found: Vec<Check> = others.extract_if(.., |check| check.name == name).collect();
        let switches: Vec<_> = switches
            .iter()
            .filter(|switch| switch.row == name)
            .collect();
        if (switches.is_empty() && found.is_empty())
            || (name == HOOKS_ENABLED && site.events().is_empty())
        {
            continue;
        }
        let mut row = Row::new(site, name, layers.iter().filter(|_| !switches.is_empty()));
        for switch in switches {
            if let Some(layer) = switch.thrown_in(layers) {
                row.off(layer, &switch.keys.join("."));
            }
        }
        row.findings.extend(found);
        rows.push(row.finish());
    }
    rows.extend(others);
    rows
}

/// For a host that keeps its trust in a project where we cannot read it.
pub(crate) fn unseen_trust(site: &Site, step: &str) -> Vec<Check> {
    let name = site.host.name;
    let detail = format!("{name} does not show whether you have allowed memhtml in this project.");
    let row = Check::unknown(PROJECT_TRUST, detail).suggest(step);
    site.project.map(|_| row).into_iter().collect()
}

pub(crate) struct Row<'a> {
    site: &'a Site<'a>,
    name: &'static str,
    findings: Vec<Check>,
}

impl<'a> Row<'a> {
    /// A row that cannot pass unless each of `sources` could be read.
    pub fn new<'c>(
        site: &'a Site<'a>,
        name: &'static str,
        sources: impl IntoIterator<Item = &'c Config>,
    ) -> Self {
        let unknown = |source: &Config| {
            let file = site.env.shorten(&source.path);
            let detail = format!("{file} could not be read, so this was not checked.");
            source.show(Check::unknown(name, detail))
        };
        let unreadable = sources.into_iter().filter(|source| source.is_unreadable);
        Self {
            site,
            name,
            findings: unreadable.map(unknown).collect(),
        }
    }

    /// `setting`, in `layer`, stops what this row is about.
    pub fn off(&mut self, layer: &Config, setting: &str) {
        let (host, file) = (self.site.host.name, self.site.env.shorten(&layer.path));
        let what = match self.name {
            MCP_ENABLED => "The memory tools are",
            _ => "Automatic recall is",
        };
        let (place, change) = match layer.is_policy {
            true => (
                format!("by your organisation's policy for {host}"),
                "Ask your administrator to change",
            ),
            false => (format!("in {host}'s settings"), "Change"),
        };
        let check = Check::fail(self.name, format!("{what} switched off {place}."));
        self.add(layer.show(check.suggest(format!("{change} “{setting}” in {file}."))));
    }

    pub fn needs_approval(&mut self, detail: &str, step: &str) {
        let check = Check::warn(self.name, detail).suggest(step);
        self.add(check.fixed_by(Fix::Approve));
    }

    pub fn add(&mut self, finding: Check) {
        self.findings.push(finding);
    }

    /// The gravest finding. What could not be read outranks a warning, which may rest on it.
    pub fn or_pass(self, detail: impl Into<String>) -> Check {
        let rank = |check: &Check| match check.status {
            CheckStatus::Fail => 0,
            CheckStatus::Unknown => 1,
            CheckStatus::Warn => 2,
            CheckStatus::Pass => 3,
        };
        let gravest = self.findings.into_iter().min_by_key(rank);
        gravest.unwrap_or_else(|| Check::pass(self.name, detail))
    }

    /// For the two rows about off switches.
    pub fn finish(self) -> Check {
        let what = match self.name {
            MCP_ENABLED => "the memory tools",
            _ => "automatic recall",
        };
        let detail = format!("No setting of {} switches off {what}.", self.site.host.name);
        self.or_pass(detail)
    }
}
