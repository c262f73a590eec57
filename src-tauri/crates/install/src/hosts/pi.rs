//! Pi. It has no command hooks, so an extension of ours starts the program.

use crate::host::chats::{self, Chats, Transcript};
use crate::host::spec::{At, Folder, Hooks, Host, Instructions, Loads, Server};
use crate::host::{Dialect, HookEvent, command, switches};
use crate::host::{Message, dialect};

pub(super) const HOST: Host = Host {
    id: "pi",
    name: "Pi",
    is_tested: true,
    folder: Folder::Home(".pi/agent"),
    profile_variable: Some("PI_CODING_AGENT_DIR"),
    project: Ok(".pi"),
    mangles: command::has_variable,
    server: Server {
        // Otherwise the model reaches our tools only by writing a script.
        entry: |site| site.server_entry_with([("exposure", "direct".into())]),
        ..Server::json(At::Own("mcp.json"))
    },
    hooks: Hooks::Plugin {
        files: &[(
            At::Own("extensions/memhtml.js"),
            concat!(include_str!("ask.js"), "\n", include_str!("pi/plugin.js")),
        )],
        listed_in: None,
    },
    dialect: Dialect {
        events: &[
            (HookEvent::SessionStart, "before_agent_start, first turn"),
            (HookEvent::UserPromptSubmit, "before_agent_start"),
            (HookEvent::Stop, "agent_settled"),
        ],
        message: |line| match &line["message"] {
            said if said["stopReason"] == "error" => Some(Message::Failure),
            said => dialect::spoken(&said["role"], &said["content"]),
        },
        chats: Chats {
            find: |_, folder| {
                chats::logs(&folder.join("sessions"), 1)
                    .into_iter()
                    .map(Transcript::lines)
                    .collect()
            },
            session: &["/id"],
            ..Chats::USUAL
        },
        marks_commands_with: Some("PI_CODING_AGENT"),
        ..Dialect::COMMON
    },
    instructions: Instructions::Among(IN_EACH_FOLDER, IN_EACH_FOLDER),
    checks: |site, _| switches::unseen_trust(site, TRUST),
    status_command: &["pi", "mcp", "list"],
    reload: Some("Restart Pi, or type /reload."),
    trust: Some(TRUST),
    ..Host::USUAL
};

const IN_EACH_FOLDER: Loads = Loads::First(&["AGENTS.override.md", "AGENTS.md", "CLAUDE.md"]);
const TRUST: &str = "Open the project in Pi, and trust the folder when asked.";
