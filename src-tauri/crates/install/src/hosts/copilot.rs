//! GitHub Copilot. Its command line and both agents in VS Code share hooks and instructions.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, paths};
use memhtml_edit::{Quirk, Syntax};
use serde_json::{Value, json};

use crate::host::chats::{self, Chats, Transcript};
use crate::host::check::Check;
use crate::host::dialect::{self, PASCAL_CASE_EVENTS, string};
use crate::host::policy::{self, Hive};
use crate::host::spec::{
    At, Commands, Folder, Hooks, Host, Instructions, Off, Server, Signs, Switch,
};
use crate::host::switches::{Config, PROJECT_TRUST, Row};
use crate::host::untyped::Untyped::{Between, Notice};
use crate::host::{
    Borrower, Dialect, HookEvent, Keeps, Message, Payload, Site, command, loads, places,
};
use crate::request::Mode;

pub(super) const HOST: Host = Host {
    id: "copilot",
    name: "GitHub Copilot",
    is_tested: true,
    folder: Folder::Home(".copilot"),
    signs: Signs::or_in(vs_code_folders),
    profile_variable: Some("COPILOT_HOME"),
    variables: &["COPILOT_HOME", "XDG_CONFIG_HOME"],
    project: Ok(".github"),
    mangles: command::has_variable,
    server: Server {
        entry,
        ..Server::json(At::Each("mcp-config.json", ".mcp.json"))
    },
    hooks: Hooks::Commands(Commands {
        grouped: false,
        handler: |site, event, _| Ok(handler(site, event)),
        rejects: &[Quirk::Comment, Quirk::TrailingComma],
        version: Some(|| 1.into()),
        ..Commands::json(At::Own(HOOKS_FILE))
    }),
    dialect: Dialect {
        // This spelling of the events gets the one payload that VS Code sends too.
        events: PASCAL_CASE_EVENTS,
        read,
        render,
        keeps: Keeps::UntilPreCompact,
        message,
        chats: Chats {
            find: |_, folder| {
                let files = chats::entries(&folder.join("session-state"))
                    .map(|chat| chat.join("events.jsonl"));
                files
                    .filter(|file| file.is_file())
                    .map(Transcript::lines)
                    .collect()
            },
            session: &["/data/sessionId"],
            folder: &["/data/context/cwd"],
            is_aside: |line| {
                line["agentId"].is_string() || line["data"]["parentToolCallId"].is_string()
            },
            ..Chats::USUAL
        },
        untyped: &[
            Between("<current_datetime>", "</current_datetime>"),
            Between("<reminder>", "</reminder>"),
            Notice("<system_notification>"),
        ],
        borrower: Some(Borrower {
            from: "claude",
            is_calling,
            own_hooks: HOOKS_FILE,
        }),
        command_at: ["/bash", "/powershell"],
        marks_commands_with: Some("COPILOT_CLI"),
        ..Dialect::COMMON
    },
    instructions: Instructions::Rule(
        At::Own("instructions/memhtml.instructions.md"),
        r#"applyTo: "**""#,
    ),
    also_loads: |site| {
        let in_project = ["AGENTS.md", "CLAUDE.md", ".github/copilot-instructions.md"];
        loads::each(site, &[], &in_project)
    },
    amend: |site, all| {
        let folders = vs_code_folders(site).into_iter();
        let in_use = folders.filter(|folder| site.project.is_none() && folder.is_dir());
        let profiles = in_use.flat_map(|folder| vs_code_profiles(site, folder));
        all.extend(profiles.map(|folder| VS_CODE.artifact_in(site, folder.join("mcp.json"))));
        Ok(())
    },
    settings: Some(settings),
    switches: &[
        Switch::hooks(&["disableAllHooks"], Off::When(true)),
        Switch::hooks(&["allowManagedHooksOnly"], Off::When(true)).only_as_policy(),
        Switch::hooks(PLUGINS_ONLY, Off::When(true)).only_as_policy(),
        Switch::hooks(PLUGINS_ONLY, Off::Lists("hooks")).only_as_policy(),
        Switch::server(PLUGINS_ONLY, Off::When(true)).only_as_policy(),
        Switch::server(PLUGINS_ONLY, Off::Lists("mcp")).only_as_policy(),
        Switch::server(&["disabledMcpServers"], Off::Lists("memhtml")),
    ],
    checks: |site, layers| {
        let trust = site.project.map(|project| project_trust(site, project));
        [policy::server_lists(site, layers)]
            .into_iter()
            .chain(trust)
            .collect()
    },
    status_command: &["copilot", "mcp", "list"],
    notes,
    reload: Some("Start a new chat in Copilot."),
    trust: Some(TRUST),
    ..Host::USUAL
};

/// VS Code's own agent reads a project's `.mcp.json`, but not Copilot's file for the user.
pub(super) const VS_CODE: Server = Server {
    keys: &["servers", "memhtml"],
    entry: |site| site.server_entry_with([("type", "stdio".into())]),
    ..Server::json(At::Own("mcp.json"))
};

const HOOKS_FILE: &str = "hooks/memhtml.json";
const PLUGINS_ONLY: &[&str] = &["strictPluginOnlyCustomization"];
const TRUST: &str = "Open the project in Copilot, and trust the folder when asked.";

/// A project's is shared with Claude Code, so there it must be the usual one.
fn entry(site: &Site) -> Value {
    let mut entry = site.server_entry();
    if site.project.is_none() {
        // Copilot adds this whenever it saves the file.
        entry["tools"] = json!(["*"]);
        // Otherwise the model has to search for our tools, once there are many.
        entry["deferTools"] = "never".into();
    }
    entry
}

fn vs_code_folders(site: &Site) -> Vec<PathBuf> {
    let editions = ["Code/User", "Code - Insiders/User"];
    editions.map(|name| Folder::App(name).of(site)).into()
}

/// The default profile's folder, then that of each other profile with servers of its own.
fn vs_code_profiles(site: &Site, user: PathBuf) -> Vec<PathBuf> {
    let state = places::below(&user, "globalStorage/storage.json");
    let listed = Config::read(site, state, Syntax::Json).get(&["userDataProfiles"]);
    let folder_of = |profile: &Value| {
        let folder = paths::normalize(&user.join("profiles").join(profile["location"].as_str()?));
        let has_own = profile["useDefaultFlags"]["mcp"] != true;
        (has_own && folder.starts_with(&user) && folder.is_dir()).then_some(folder)
    };
    let others = listed
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(folder_of);
    [user.clone()].into_iter().chain(others).collect()
}

fn handler(site: &Site, event: HookEvent) -> Value {
    let mut handler = json!({ "type": "command" });
    if !site.is_for_windows() {
        handler["bash"] = site.hook_line(event).into();
    }
    if site.is_for_windows() || site.is_portable() {
        handler["powershell"] = site.hook_line(event).into();
    }
    handler["timeoutSec"] = dialect::timeout(event).into();
    handler
}

fn notes(site: &Site) -> Vec<String> {
    let note =
        "Copilot takes one addition to each prompt, so another add-on's can displace the memories.";
    let note = (site.choices.mode == Mode::All).then(|| note.into());
    note.into_iter().collect()
}

fn settings(site: &Site) -> Vec<Config> {
    let managed = policy::folder(
        site,
        "/etc/github-copilot",
        "/Library/Application Support/GitHubCopilot",
        r"%PROGRAMFILES%\GitHubCopilot",
    );
    let mut layers = policy::profiles(site, "com.github.copilot");
    layers.push(policy::registry(Hive::Machine, "GitHubCopilot"));
    layers.push(policy::file(
        site,
        managed.join("managed-settings.json"),
        Syntax::Json,
    ));
    if site.project.is_some() {
        let folder = site.folder_here().join("copilot");
        layers.extend(Config::each_in(
            site,
            &folder,
            &["settings.local.json", "settings.json"],
        ));
    }
    layers.extend(Config::each_in(
        site,
        &site.folder(),
        &["settings.json", "config.json"],
    ));
    layers
}

fn project_trust(site: &Site, project: &Path) -> Check {
    let state = Config::read(site, site.folder().join("config.json"), Syntax::Json);
    let mut row = Row::new(site, PROJECT_TRUST, [&state]);
    let trusted = state.get(&["trustedFolders"]);
    let mut folders = trusted
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str);
    if !folders.any(|folder| project.starts_with(paths::real(Path::new(folder)))) {
        let detail = "Copilot ignores this project's settings until you trust the folder.";
        row.needs_approval(detail, TRUST);
    }
    row.or_pass("Copilot trusts this project.")
}

/// Claude Code sends no time. The variable alone proves nothing, since Copilot's children inherit it.
fn is_calling(env: &Environment, payload: &Value) -> bool {
    payload.get("timestamp").is_some()
        || (env.var("COPILOT_CLI").is_some() && payload.get("transcript_path").is_none())
}

fn read(value: &Value) -> Payload<'_> {
    Payload {
        session: string(value, &["/session_id", "/sessionId"]),
        transcript: string(value, &["/transcript_path", "/transcriptPath"]).map(Path::new),
        ..dialect::common(value)
    }
}

/// The command line reads the top-level key, and VS Code the nested one.
fn render(event: HookEvent, text: &str) -> String {
    let mut answer = dialect::hook_specific(PASCAL_CASE_EVENTS, event, text);
    answer["additionalContext"] = text.into();
    answer.to_string()
}

fn message(line: &Value) -> Option<Message> {
    if line["type"] == "session.error" {
        return Some(Message::Failure);
    }
    let role = line["type"].as_str()?.strip_suffix(".message")?;
    dialect::spoken(&role.into(), &line["data"]["content"])
}
