//! What can turn us off in Claude Code.

use memhtml_base::Os;
use memhtml_edit::Syntax;
use serde_json::Value;

use super::files::{hooks_file, http_port, state_file};
use super::managed;
use crate::host::check::{Check, Fix};
use crate::host::switches::{
    self, Config, HOOKS_ENABLED, MCP_ENABLED, Off, PROJECT_TRUST, Row, Switch,
};
use crate::host::{Site, http_key, http_probe, policy};

pub const APPROVE: &str = "Open the project in Claude Code, and allow “memhtml” when it asks.";

type TypeTest = fn(&Value) -> bool;

/// A value of the wrong type in one of these makes Claude Code drop the whole file.
const TYPED_SETTINGS: &[(&str, TypeTest)] = &[
    ("cleanupPeriodDays", Value::is_number),
    ("disableAllHooks", Value::is_boolean),
    ("env", Value::is_object),
    ("model", Value::is_string),
    ("permissions", Value::is_object),
];

const PLUGINS_ONLY: &[&str] = &["strictPluginOnlyCustomization"];
const BARE_MODE: &[&str] = &["env", "CLAUDE_CODE_SIMPLE"];
const SAFE_MODE: &[&str] = &["env", "CLAUDE_CODE_SAFE_MODE"];

pub const SWITCHES: &[Switch] = &[
    Switch::hooks(&["disableAllHooks"], Off::When(true)),
    Switch::hooks(&["allowManagedHooksOnly"], Off::UnlessFalse).only_as_policy(),
    Switch::hooks(PLUGINS_ONLY, Off::UnlessFalse).only_as_policy(),
    Switch::hooks(PLUGINS_ONLY, Off::Lists("hooks")).only_as_policy(),
    Switch::hooks(BARE_MODE, Off::When(true)),
    Switch::hooks(SAFE_MODE, Off::When(true)),
    Switch::server(BARE_MODE, Off::When(true)),
    Switch::server(SAFE_MODE, Off::When(true)),
    Switch::server(PLUGINS_ONLY, Off::UnlessFalse).only_as_policy(),
    Switch::server(PLUGINS_ONLY, Off::Lists("mcp")).only_as_policy(),
    Switch::server(&["permissions", "deny"], Off::Lists("mcp__memhtml")),
    Switch::server(&["permissions", "deny"], Off::Lists("mcp__memhtml__*")),
    Switch::server(&["permissions", "deny"], Off::Lists("mcp__*")),
    Switch::server(&["permissions", "deny"], Off::Lists("*")),
];

/// From the strongest, which are the administrator's.
pub fn layers(site: &Site) -> Vec<Config> {
    let mut layers = managed::layers(site);
    if site.project.is_some() {
        layers.extend(Config::each_in(
            site,
            &site.folder_here(),
            &["settings.local.json", "settings.json"],
        ));
    }
    layers.extend(Config::each_in(site, &site.folder(), &["settings.json"]));
    layers
}

pub fn others(site: &Site, layers: &[Config]) -> Vec<Check> {
    let state = Config::read(site, state_file(site), Syntax::Json);
    let mut rows = vec![
        hooks(site, layers),
        policy::server_lists(site, layers),
        server(site, layers, &state),
    ];
    rows.extend(managed::findings(site, layers));
    rows.extend(site.project.map(|_| approval(site, layers, &state)));
    rows.extend(http_port(site).map(|port| http_probe::check(site, port)));
    rows
}

fn hooks(site: &Site, layers: &[Config]) -> Check {
    let mut row = Row::new(site, HOOKS_ENABLED, layers);
    if let Some(port) = http_port(site) {
        let url = http_probe::prompt_url(port);
        let mut require = |key, wanted: &str| {
            if let Some((layer, allowed)) = policy::allow_list(layers, key)
                && !allowed
                    .iter()
                    .filter_map(Value::as_str)
                    .any(|pattern| fits(pattern, wanted))
            {
                row.off(layer, key);
            }
        };
        require("allowedHttpHookUrls", &url);
        if site.project.is_some() {
            require("httpHookAllowedEnvVars", http_key::VARIABLE);
        }
    }
    let path = hooks_file(site);
    let ours = layers.iter().find(|layer| layer.path == path);
    let mistyped = TYPED_SETTINGS.iter().find(|(key, fits)| {
        let value = ours.map(|layer| layer.get(&[key])).unwrap_or_default();
        !value.is_null() && !fits(&value)
    });
    if let Some((key, _)) = mistyped {
        let file = site.env.shorten(&path);
        let detail = format!("Claude Code ignores {file}, where “{key}” is of the wrong type.");
        row.add(Check::fail(HOOKS_ENABLED, detail).fixed_by(Fix::ShowFile { path }));
    }
    row.finish()
}

/// `*` in the pattern stands for any text.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text
        .strip_prefix(start)
        .and_then(|text| text.strip_suffix(end));
    let mut parts = middle.split('*');
    between
        .and_then(|text| parts.try_fold(text, |text, part| Some(text.split_once(part)?.1)))
        .is_some()
}

fn server(site: &Site, layers: &[Config], state: &Config) -> Check {
    let mut row = Row::new(site, MCP_ENABLED, layers.iter().chain([state]));
    for layer in layers {
        if site.project.is_some() && layer.lists_us(&["disabledMcpjsonServers"]) {
            row.off(layer, "disabledMcpjsonServers");
        }
    }
    let here = project_key(site);
    if site.project.is_some() {
        for list in ["disabledMcpServers", "disabledMcpjsonServers"] {
            if state.lists_us(&["projects", &here, list]) {
                row.off(state, list);
            }
        }
    } else if state.lists_us(&["projects", &here, "disabledMcpServers"]) {
        let folder = site.env.shorten(&site.env.cwd);
        let detail = format!("The memory tools are switched off for chats in {folder}.");
        let step = "Type /mcp in Claude Code there, and enable “memhtml”.";
        row.add(Check::warn(MCP_ENABLED, detail).suggest(step));
    }
    row.finish()
}

fn approval(site: &Site, layers: &[Config], state: &Config) -> Check {
    let mut row = Row::new(site, PROJECT_TRUST, layers.iter().chain([state]));
    let is_approved = state.lists_us(&["projects", &project_key(site), "enabledMcpjsonServers"])
        || switches::layer_with(layers, &["enableAllProjectMcpServers"], true).is_some()
        || layers
            .iter()
            .any(|layer| layer.lists_us(&["enabledMcpjsonServers"]));
    if !is_approved {
        let detail = "Claude Code is waiting for you to allow the memory tools in this project.";
        row.needs_approval(detail, APPROVE);
    }
    row.or_pass("You have allowed the memory tools in this project.")
}

/// Claude Code spells these keys with forward slashes on every system.
fn project_key(site: &Site) -> String {
    let text = site.env.text(site.project.unwrap_or(&site.env.cwd));
    match site.env.os {
        Os::Windows => text.replace('\\', "/"),
        _ => text,
    }
}
