//! OpenCode, versions 1 and 2. It has no command hooks, so a plugin of ours starts the program.

mod chats;

use std::path::PathBuf;

use memhtml_edit::Syntax;
use serde_json::{Value, json};

use crate::host::check::Check;
use crate::host::instructions::{self, Placement};
use crate::host::spec::{At, Folder, Hooks, Host, Instructions, Off, Server, Switch};
use crate::host::switches::{Config, HOOKS_ENABLED, MCP_ENABLED};
use crate::host::untyped::Untyped::{Between, Placeholder};
use crate::host::{Dialect, Hiding, HookEvent, Payload, Site, dialect, policy};

pub(super) const HOST: Host = Host {
    id: "opencode",
    name: "OpenCode",
    is_tested: true,
    folder: Folder::Config("opencode"),
    variables: &["XDG_CONFIG_HOME"],
    project: Ok(".opencode"),
    mangles: |path| path.contains("{env:") || path.contains("{file:"),
    server: Server {
        keys: &["mcp", "memhtml"],
        entry,
        ..Server::json(At::By(|site| {
            let parent = site.project.map_or_else(|| site.folder(), Into::into);
            config_file(site, CONFIGS.map(|name| parent.join(name)))
        }))
    },
    hooks: Hooks::Plugin {
        files: &[(
            At::Own("plugins/memhtml.js"),
            include_str!("opencode/plugin.js"),
        )],
        listed_in: None,
    },
    dialect: Dialect {
        events: &[
            (
                HookEvent::SessionStart,
                "experimental.chat.system.transform",
            ),
            (HookEvent::UserPromptSubmit, "chat.message"),
            (HookEvent::Stop, "session.idle"),
            (HookEvent::SessionEnd, "dispose"),
        ],
        read,
        chats: chats::CHATS,
        untyped: &[
            Between("<system-reminder>", "</system-reminder>"),
            Placeholder("[Image "),
            Placeholder("[PDF "),
            Placeholder("[Pasted ~"),
        ],
        marks_commands_with: Some("OPENCODE"),
        ..Dialect::COMMON
    },
    instructions: Instructions::BlockBy(placement),
    hiding: |site| Hiding::first_of(&instruction_files(site).map(|file| vec![file])),
    settings: Some(settings),
    switches: &[
        Switch::server(&["mcp", "memhtml", "enabled"], Off::When(false)),
        Switch::server(&["tools", "memhtml*"], Off::When(false)),
        Switch::server(&["tools", "memhtml_*"], Off::When(false)),
    ],
    checks,
    status_command: &["opencode", "mcp", "list"],
    ..Host::USUAL
};

const CONFIGS: [&str; 2] = ["opencode.jsonc", "opencode.json"];

/// All of them are merged, so the entry stays where it is when a stronger file appears.
pub(super) fn config_file(site: &Site, [commented, plain]: [PathBuf; 2]) -> PathBuf {
    let holds_entry = |file: &PathBuf| {
        let config = Config::read(site, file.clone(), Syntax::Json);
        !config.get(&["mcp", "memhtml", "command"]).is_null()
    };
    let is_claimed = site.claimed.iter().any(|(path, _)| *path == plain);
    let stays_in_plain = holds_entry(&plain) && (is_claimed || !holds_entry(&commented));
    if site.disk.has_file(&commented) && !stays_in_plain {
        commented
    } else {
        plain
    }
}

fn entry(site: &Site) -> Value {
    let mut entry = json!({ "type": "local", "command": site.server_arguments() });
    if let Some(variables) = site.server_variables() {
        entry["environment"] = variables;
    }
    entry["enabled"] = true.into();
    entry
}

/// Its own file, then the one that it falls back to.
fn instruction_files(site: &Site) -> [PathBuf; 2] {
    match site.project {
        Some(project) => [project.join("AGENTS.md"), project.join("CLAUDE.md")],
        None => [
            site.folder().join("AGENTS.md"),
            site.env.home.join(".claude").join("CLAUDE.md"),
        ],
    }
}

fn placement(site: &Site) -> Placement {
    let [own, fallback] = instruction_files(site);
    let mut candidates = vec![own];
    candidates.extend(site.disk.has_file(&fallback).then_some(fallback));
    instructions::choose(site, &candidates)
}

fn settings(site: &Site) -> Vec<Config> {
    let managed = policy::folder(
        site,
        "/etc/opencode",
        "/Library/Application Support/opencode",
        r"%PROGRAMDATA%\opencode",
    );
    let mut layers = policy::profiles(site, "ai.opencode.managed");
    layers.extend(CONFIGS.map(|name| policy::file(site, managed.join(name), Syntax::Json)));
    let mut folders = Vec::from_iter(site.env.var("OPENCODE_CONFIG_DIR").map(PathBuf::from));
    if let Some(project) = site.project {
        folders.extend([site.folder_here(), project.into()]);
    }
    layers.extend(
        folders
            .iter()
            .flat_map(|folder| Config::each_in(site, folder, &CONFIGS)),
    );
    layers.extend(
        site.env
            .var("OPENCODE_CONFIG")
            .map(|file| Config::read(site, file.into(), Syntax::Json)),
    );
    layers.extend(Config::each_in(site, &site.folder(), &CONFIGS));
    layers
}

fn checks(site: &Site, _: &[Config]) -> Vec<Check> {
    let variable = "OPENCODE_DISABLE_PROJECT_CONFIG";
    if site.project.is_none() || !matches!(site.env.var(variable), Some("1" | "true")) {
        return Vec::new();
    }
    let detail = format!("OpenCode ignores a project's settings while {variable} is set.");
    [HOOKS_ENABLED, MCP_ENABLED]
        .map(|row| Check::fail(row, &detail))
        .into()
}

fn read(value: &Value) -> Payload<'_> {
    Payload {
        // The chat-start text lives in the plugin's memory, which asks for it only when it has none.
        starts_afresh: true,
        ..dialect::common(value)
    }
}
