//! Cursor, the editor and its command line.

mod chats;

use std::path::PathBuf;

use memhtml_edit::{Quirk, Syntax};
use serde_json::{Value, json};

use crate::host::check::{Check, Fix};
use crate::host::dialect::{self, string};
use crate::host::spec::{At, Commands, Folder, Hooks, Host, Instructions, ServerFolder};
use crate::host::switches::{self, Config, HOOKS_ENABLED, Row};
use crate::host::untyped::Untyped::Outside;
use crate::host::{Borrower, Dialect, HookEvent, Keeps, Message, Payload, Site, command, loads};
use crate::request::Mode;

pub(super) const HOST: Host = Host {
    id: "cursor",
    name: "Cursor",
    server_folder: ServerFolder::Named("${workspaceFolder}"),
    folder: Folder::Home(".cursor"),
    project: Ok(".cursor"),
    // Its command line cuts each line of the hooks file at `//`, even inside a string.
    mangles: |path| command::has_braced_variable(path) || path.contains("//"),
    hooks: Hooks::Commands(Commands {
        grouped: false,
        handler: |site, event, _| {
            Ok(json!({ "command": site.hook_line(event), "timeout": dialect::timeout(event) }))
        },
        rejects: &[Quirk::TrailingComma],
        version: Some(|| 1.into()),
        ..Commands::json(At::Own(HOOKS_FILE))
    }),
    dialect: Dialect {
        events: &[
            (HookEvent::SessionStart, "sessionStart"),
            (HookEvent::UserPromptSubmit, "beforeSubmitPrompt"),
            (HookEvent::Stop, "stop"),
            (HookEvent::PreCompact, "preCompact"),
            (HookEvent::SessionEnd, "sessionEnd"),
        ],
        read,
        render: |_, text| json!({ "additional_context": text }).to_string(),
        // Some versions lose what they are given, so nothing counts as seen.
        keeps: Keeps::Nothing,
        message,
        chats: chats::CHATS,
        untyped: &[Outside("<user_query>", "</user_query>")],
        borrower: Some(Borrower {
            from: "claude",
            is_calling: |env, payload| {
                payload.get("cursor_version").is_some() || env.var("CURSOR_VERSION").is_some()
            },
            own_hooks: HOOKS_FILE,
        }),
        marks_commands_with: Some("CURSOR_AGENT"),
        ..Dialect::COMMON
    },
    instructions: Instructions::ProjectRule(
        At::Own("rules/memhtml.mdc"),
        "description: How to use the long-term memory\nalwaysApply: true",
    ),
    also_loads: |site| loads::each(site, &[], &["AGENTS.md"]),
    checks,
    status_command: &["cursor-agent", "mcp", "list"],
    mode_note: Some(BEST_EFFORT),
    notes: |site| Vec::from_iter((site.choices.mode == Mode::All).then(|| BEST_EFFORT.into())),
    reload: Some("Start a new chat in Cursor."),
    trust: Some(ENABLE),
    ..Host::USUAL
};

const HOOKS_FILE: &str = "hooks.json";
const BEST_EFFORT: &str =
    "Recall on every prompt is best effort: it uses a feature that Cursor does not document.";
const ENABLE: &str = "Trust the project in Cursor, and switch on “memhtml” in Cursor's settings.";

/// Any other name makes Cursor's command line reject the whole file.
const KNOWN_EVENTS: &str = "sessionStart sessionEnd beforeSubmitPrompt stop preCompact preToolUse \
    postToolUse postToolUseFailure subagentStart subagentStop beforeShellExecution \
    afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit \
    afterAgentResponse afterAgentThought beforeTabFileRead afterTabFileEdit workspaceOpen";

fn checks(site: &Site, _: &[Config]) -> Vec<Check> {
    let mut rows = vec![hooks_accepted(site)];
    rows.extend(switches::unseen_trust(site, ENABLE));
    rows
}

fn hooks_accepted(site: &Site) -> Check {
    let path = site.folder_here().join(HOOKS_FILE);
    let hooks = Config::read(site, path.clone(), Syntax::Json);
    let mut row = Row::new(site, HOOKS_ENABLED, [&hooks]);
    let file = site.env.shorten(&path);
    let fix = Fix::ShowFile { path };
    let has_version = hooks.get(&["version"]).as_u64().is_some_and(|n| n > 0);
    if hooks.document().is_some() && !has_version {
        let detail = format!("Cursor ignores {file} unless its “version” is a number above zero.");
        row.add(Check::fail(HOOKS_ENABLED, detail).fixed_by(fix.clone()));
    }
    let events = hooks.get(&["hooks"]);
    let mut names = events.as_object().into_iter().flat_map(|map| map.keys());
    // Only a warning, since a later Cursor may know more events than we do.
    if let Some(name) = names.find(|&name| !KNOWN_EVENTS.split(' ').any(|known| known == name)) {
        let detail = format!("Cursor may ignore all of {file}, if it does not know “{name}”.");
        row.add(Check::warn(HOOKS_ENABLED, detail).fixed_by(fix));
    }
    row.finish()
}

fn read(value: &Value) -> Payload<'_> {
    let roots = value["workspace_roots"].as_array().into_iter().flatten();
    Payload {
        other_folders: roots
            .skip(1)
            .filter_map(Value::as_str)
            .map(workspace)
            .collect(),
        session: string(value, &["/conversation_id", "/session_id"]),
        turn: string(value, &["/generation_id"]),
        folder: string(value, &["/workspace_roots/0", "/cwd"]).map(workspace),
        ..dialect::common(value)
    }
}

/// On Windows a root arrives as `/c:/Users/…`.
fn workspace(root: &str) -> PathBuf {
    match root.as_bytes() {
        [b'/', drive, b':', ..] if drive.is_ascii_alphabetic() => root[1..].into(),
        _ => root.into(),
    }
}

fn message(line: &Value) -> Option<Message> {
    dialect::spoken(&line["role"], &line["message"]["content"])
}
