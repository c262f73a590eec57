//! Hermes Agent. Its desktop app never runs shell hooks, so a Python plugin starts the program.

use std::path::PathBuf;

use memhtml_base::Os;
use memhtml_edit::Syntax;
use serde_json::{Value, json};

use crate::host::dialect::{self, string};
use crate::host::spec::{At, Folder, Hooks, Host, Off, Server, Switch};
use crate::host::switches::Config;
use crate::host::{Dialect, Hiding, HookEvent, Keeps, Payload, Site, places, policy, text};

pub(super) const HOST: Host = Host {
    id: "hermes",
    name: "Hermes Agent",
    is_tested: true,
    folder: Folder::By(folder),
    profile_variable: Some("HERMES_HOME"),
    project: Err("Hermes Agent has no settings for a single project."),
    server: Server {
        syntax: Syntax::Yaml,
        keys: &["mcp_servers", "memhtml"],
        ..Server::json(At::Own("config.yaml"))
    },
    hooks: Hooks::Plugin {
        files: &[
            (
                At::Own("plugins/memhtml/__init__.py"),
                include_str!("hermes/plugin.py"),
            ),
            (
                At::Own("plugins/memhtml/plugin.yaml"),
                include_str!("hermes/plugin.yaml"),
            ),
        ],
        listed_in: Some(&["plugins", "enabled"]),
    },
    dialect: Dialect {
        events: &[
            (HookEvent::SessionStart, "pre_llm_call, first turn"),
            (HookEvent::UserPromptSubmit, "pre_llm_call"),
            (HookEvent::Stop, "post_llm_call"),
        ],
        read,
        render,
        keeps: Keeps::ForAWhile,
        has_one_hook: true,
        ..Dialect::COMMON
    },
    skills: Some(At::Own("skills")),
    hiding,
    settings: Some(settings),
    switches: &[
        Switch::hooks(&["plugins", "disabled"], Off::Lists("memhtml")),
        Switch::hooks(&["plugins", "enabled"], Off::OmitsUs).only_as_policy(),
        Switch::server(&["mcp_servers", "memhtml", "enabled"], Off::When(false)),
    ],
    status_command: &["hermes", "mcp", "test", "memhtml"],
    notes: text::shared_agent_notes,
    ..Host::USUAL
};

/// The ways in which the owner talks to it on this computer. The rest are chat services.
const LOCAL_PLATFORMS: &[&str] = &["cli", "tui", "desktop", "acp"];

fn folder(site: &Site) -> PathBuf {
    let home = places::profile(site).unwrap_or_else(|| match site.env.os {
        Os::Windows => site.env.local_app_data().join("hermes"),
        Os::Linux | Os::MacOs => site.env.home.join(".hermes"),
    });
    if home
        .parent()
        .is_some_and(|parent| parent.ends_with("profiles"))
    {
        return home;
    }
    let active = site.disk.text(&home.join("active_profile")).ok().flatten();
    let is_name = |name: &str| {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
        !name.is_empty() && name.chars().all(is_allowed)
    };
    match active.as_deref().map(str::trim) {
        Some(name) if name != "default" && is_name(name) => home.join("profiles").join(name),
        _ => home,
    }
}

/// It reads a project's instructions although it cannot be connected for one.
fn hiding(site: &Site) -> Vec<Hiding> {
    let Some(project) = site.project else {
        return Vec::new();
    };
    let named = |names: &[&str]| names.iter().map(|name| project.join(name)).collect();
    let is_users_rule = |file: &PathBuf| {
        file.extension().is_some_and(|end| end == "mdc") && !file.ends_with("memhtml.mdc")
    };
    let mut rules = site.disk.files_in(&project.join(".cursor").join("rules"));
    rules.retain(is_users_rule);
    rules.push(project.join(".cursorrules"));
    Hiding::first_of(&[
        named(&[".hermes.md", "HERMES.md"]),
        named(&["AGENTS.md"]),
        named(&["CLAUDE.md"]),
        rules,
    ])
}

fn settings(site: &Site) -> Vec<Config> {
    let managed = site.env.var("HERMES_MANAGED_DIR").unwrap_or("/etc/hermes");
    vec![
        policy::file(
            site,
            PathBuf::from(managed).join("config.yaml"),
            Syntax::Yaml,
        ),
        Config::read(site, site.folder().join("config.yaml"), Syntax::Yaml),
    ]
}

/// The form that its shell hooks get, which the plugin sends too.
fn read(value: &Value) -> Payload<'_> {
    let common = dialect::common(value);
    let extra = &value["extra"];
    Payload {
        turn: string(extra, &["/turn_id"]),
        prompt: dialect::words(&extra["user_message"]).or(common.prompt),
        answer: dialect::words(&extra["assistant_response"]),
        opens_chat: extra["is_first_turn"] == true,
        is_foreign: match string(extra, &["/platform"]) {
            Some(platform) => !LOCAL_PLATFORMS.contains(&platform),
            None => string(extra, &["/sender_id"]).is_some(),
        },
        ..common
    }
}

/// Its shell hooks' pipes may use a code page other than UTF-8.
fn render(_: HookEvent, text: &str) -> String {
    dialect::ascii_only(&json!({ "context": text }).to_string())
}
