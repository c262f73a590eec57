//! OpenClaw. It has no command hooks, so a plugin of ours starts the program.

mod includes;

use std::path::PathBuf;

use memhtml_edit::Syntax;
use serde_json::{Value, json};

use crate::computer::problem::{Problem, ProblemKind};
use crate::host::check::Check;
use crate::host::dialect::{self, string};
use crate::host::spec::{At, Folder, Hooks, Host, Off, Server, Switch};
use crate::host::switches::{Config, HOOKS_ENABLED, MCP_ENABLED, Row};
use crate::host::{Dialect, HookEvent, Keeps, Payload, Site, text};
use crate::pieces::artifact::{Artifact, Role};

pub(super) const HOST: Host = Host {
    id: "openclaw",
    name: "OpenClaw",
    is_tested: true,
    folder: Folder::By(folder),
    profile_variable: Some(FOLDER_VARIABLE),
    variables: &[
        FOLDER_VARIABLE,
        "OPENCLAW_HOME",
        "OPENCLAW_PROFILE",
        "OPENCLAW_CONFIG_PATH",
    ],
    project: Err("OpenClaw has no settings for a single project."),
    server: Server {
        syntax: Syntax::Json5,
        keys: SERVER_KEYS,
        ..Server::json(At::By(config_file))
    },
    hooks: Hooks::Plugin {
        files: &[
            (
                At::Own("extensions/memhtml/index.js"),
                include_str!("openclaw/plugin.js"),
            ),
            (
                At::Own("extensions/memhtml/openclaw.plugin.json"),
                include_str!("openclaw/plugin.json"),
            ),
        ],
        listed_in: None,
    },
    dialect: Dialect {
        events: &[
            (HookEvent::SessionStart, "before_prompt_build, system text"),
            (HookEvent::UserPromptSubmit, "before_prompt_build"),
            (HookEvent::Stop, "agent_end"),
        ],
        read,
        keeps: Keeps::Nothing,
        // It has a `memory_search` of its own, and does not list ours until the model looks for them.
        tool_prefix: "memhtml__",
        drives_with: Some("OPENCLAW_MCP_TOKEN"),
        has_one_hook: true,
        ..Dialect::COMMON
    },
    skills: Some(At::Own("skills")),
    amend,
    settings: Some(|site| {
        let file = config_file(site);
        let text = includes::merged(site, &file)
            .0
            .as_object()
            .map(|all| json!(all).to_string());
        vec![Config::parse(file, Syntax::Json, Some(text))]
    }),
    switches: &[
        Switch::hooks(&["plugins", "enabled"], Off::When(false)),
        Switch::hooks(&["plugins", "deny"], Off::Lists("memhtml")),
        Switch::hooks(&["plugins", "allow"], Off::OmitsUs),
        Switch::hooks(
            &["plugins", "entries", "memhtml", "enabled"],
            Off::When(false),
        ),
        Switch::server(&["mcp", "servers", "memhtml", "enabled"], Off::When(false)),
    ],
    checks,
    status_command: &["openclaw", "mcp", "probe", "memhtml"],
    notes: text::shared_agent_notes,
    reload: Some(
        "Restart OpenClaw. It will say that it cannot verify where the memhtml plugin came from, and will run it all the same.",
    ),
    ..Host::USUAL
};

const SERVER_KEYS: &[&str] = &["mcp", "servers", "memhtml"];
const FOLDER_VARIABLE: &str = "OPENCLAW_STATE_DIR";

/// The ways in which the owner talks to it on this computer. The rest are chat services.
const LOCAL_CHANNELS: &[&str] = &["webchat", "tui", "cli"];
/// On those channels the sender is the id of one of its own clients.
const LOCAL_SENDERS: &[&str] = &["cli", "webchat", "webchat-ui", "gateway-client"];
const SHARED_CHATS: &[&str] = &[
    "group", "channel", "direct", "dm", "hook", "cron", "subagent",
];

fn folder(site: &Site) -> PathBuf {
    if let Some(folder) = site.path_variable(FOLDER_VARIABLE) {
        return folder;
    }
    let home = site.path_variable("OPENCLAW_HOME");
    let home = home.as_ref().unwrap_or(&site.env.home);
    let profile = site.variables.get("OPENCLAW_PROFILE");
    if let Some(name) = profile.filter(|name| !name.eq_ignore_ascii_case("default")) {
        return home.join(format!(".openclaw-{name}"));
    }
    let [current, former] = [".openclaw", ".clawdbot"].map(|name| home.join(name));
    if !current.exists() && former.is_dir() {
        former
    } else {
        current
    }
}

fn config_file(site: &Site) -> PathBuf {
    site.path_variable("OPENCLAW_CONFIG_PATH")
        .unwrap_or_else(|| {
            let [current, former] =
                ["openclaw.json", "clawdbot.json"].map(|name| folder(site).join(name));
            if !site.disk.has_file(&current) && site.disk.has_file(&former) {
                former
            } else {
                current
            }
        })
}

/// Each entry goes into the file that its place is included from.
fn amend(site: &Site, all: &mut Vec<Artifact>) -> Result<(), Problem> {
    let config = config_file(site);
    if site.env.var("OPENCLAW_CONFIG_READONLY") == Some("1") {
        return Err(Problem::with_file(
            ProblemKind::Unsupported,
            &config,
            "is managed by another program: OPENCLAW_CONFIG_READONLY is set.",
            "Add memhtml through the program that manages it.",
        ));
    }
    let member = |role, keys: &[&str], value| {
        let (file, keys) = includes::locate(site, &config, keys)?;
        Ok::<_, Problem>(Artifact::member(role, file, Syntax::Json5, keys, value))
    };
    all[0] = member(Role::McpEntry, SERVER_KEYS, site.server_entry())?;
    if !site.events().is_empty() {
        // Without the flag the plugin loads, and never sees a prompt.
        let entry = json!({ "enabled": true, "hooks": { "allowConversationAccess": true } });
        all.push(member(
            Role::Plugin,
            &["plugins", "entries", "memhtml"],
            entry,
        )?);
        // The list shuts out every plugin that it omits, so it is joined but never begun.
        if has_allow_list(&includes::merged(site, &config).0) {
            let (file, keys) = includes::locate(site, &config, &["plugins", "allow"])?;
            let item = "memhtml".into();
            all.push(Artifact::list_item(
                Role::Plugin,
                file,
                Syntax::Json5,
                keys,
                item,
            ));
        }
    }
    Ok(())
}

fn has_allow_list(config: &Value) -> bool {
    let list = config["plugins"]["allow"].as_array();
    list.is_some_and(|names| !names.is_empty())
}

fn checks(site: &Site, layers: &[Config]) -> Vec<Check> {
    let (config, sources) = includes::merged(site, &config_file(site));
    let entry = &config["plugins"]["entries"]["memhtml"];
    let mut plugin = Row::new(site, HOOKS_ENABLED, &sources);
    for layer in layers.iter().filter(|_| entry.is_object()) {
        if entry["hooks"]["allowConversationAccess"] != true {
            plugin.off(layer, "allowConversationAccess");
        }
        if entry["hooks"]["allowPromptInjection"] == false {
            plugin.off(layer, "allowPromptInjection");
        }
    }
    vec![
        plugin.finish(),
        Row::new(site, MCP_ENABLED, &sources).finish(),
    ]
}

/// A handler's two arguments, as `{event, ctx}`.
fn read(value: &Value) -> Payload<'_> {
    let common = dialect::common(value);
    let (event, ctx) = (&value["event"], &value["ctx"]);
    let last_said = |role: &str| {
        let mut messages = event["messages"].as_array()?.iter().rev();
        let this_turn = messages.find(|said| said["role"] == role || said["role"] == "user")?;
        dialect::words(&this_turn["content"]).filter(|_| this_turn["role"] == role)
    };
    Payload {
        session: string(ctx, &["/sessionId", "/sessionKey"]).or(common.session),
        turn: string(ctx, &["/runId"]),
        folder: string(ctx, &["/workspaceDir"])
            .map(PathBuf::from)
            .or(common.folder),
        prompt: string(event, &["/currentUserMessage", "/prompt"])
            .map(String::from)
            .or_else(|| last_said("user"))
            .or(common.prompt),
        answer: last_said("assistant"),
        carried: string(value, &["/carried"]),
        is_foreign: is_foreign(ctx),
        ..common
    }
}

/// A run that names no channel may still answer into one, so every sign counts.
fn is_foreign(ctx: &Value) -> bool {
    let is_other = |field: &str, is_local: fn(&str) -> bool| {
        string(ctx, &[field]).is_some_and(|value| !is_local(value))
    };
    let is_local_channel = |channel: &str| LOCAL_CHANNELS.contains(&channel);
    is_other("/channel", is_local_channel)
        || is_other("/messageProvider", is_local_channel)
        || is_other("/trigger", |trigger| trigger == "user")
        || is_other("/senderId", |id| {
            LOCAL_SENDERS.contains(&id) || id.starts_with("openclaw-")
        })
        // After `agent:<name>:` comes the kind of chat.
        || is_other("/sessionKey", |key| {
            !key.split(':').skip(2).any(|part| SHARED_CHATS.contains(&part))
        })
}
