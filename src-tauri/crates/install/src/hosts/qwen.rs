//! Qwen Code.

use std::path::PathBuf;

use memhtml_edit::Syntax;
use serde_json::Value;

use crate::host::Message;
use crate::host::chats::{self, Chats, Transcript};
use crate::host::dialect::{self, PASCAL_CASE_EVENTS, string};
use crate::host::permissions;
use crate::host::spec::{
    At, Commands, Folder, Hooks, Host, Instructions, Loads, Off, Server, Switch,
};
use crate::host::switches::{self, Config};
use crate::host::untyped::Untyped::Between;
use crate::host::{Dialect, HookEvent, Payload, Site, command, parts};

pub(super) const HOST: Host = Host {
    id: "qwen",
    name: "Qwen Code",
    is_tested: true,
    folder: Folder::Home(".qwen"),
    profile_variable: Some("QWEN_HOME"),
    project: Ok(".qwen"),
    mangles: command::has_variable,
    server: Server {
        // Otherwise the model has to search for our tools.
        entry: |site| site.server_entry_with([("alwaysLoadTools", true.into())]),
        ..Server::json(At::Own(SETTINGS))
    },
    hooks: Hooks::Commands(Commands {
        handler: |site, event, _| Ok(handler(site, event)),
        ..Commands::json(At::Own(SETTINGS))
    }),
    dialect: Dialect {
        events: PASCAL_CASE_EVENTS,
        read: |value| Payload {
            prompt: string(value, &["/submitted_prompt", "/prompt"]).map(String::from),
            ..dialect::common(value)
        },
        render: dialect::pascal_case_json,
        message,
        chats: Chats {
            find: |_, folder| {
                let files = chats::entries(&folder.join("projects"))
                    .flat_map(|project| chats::logs(&project.join("chats"), 0));
                files.map(Transcript::lines).collect()
            },
            session: &["/sessionId"],
            is_aside: |line| line["isSidechain"] == true,
            ..Chats::USUAL
        },
        untyped: &[Between("<system-reminder>", "</system-reminder>")],
        marks_commands_with: Some("QWEN_CODE"),
        ..Dialect::COMMON
    },
    instructions: Instructions::Among(
        Loads::All(&["QWEN.md"]),
        Loads::All(&["AGENTS.md", "QWEN.md"]),
    ),
    permissions: Some(|site| permissions::allow_list(site, At::Own(SETTINGS), &[])),
    settings: Some(|site| {
        let read = |folder: PathBuf| Config::read(site, folder.join(SETTINGS), Syntax::Json);
        [site.folder_here(), site.folder()].map(read).into()
    }),
    switches: &[
        Switch::hooks(&["disableAllHooks"], Off::When(true)),
        Switch::server(&["mcp", "excluded"], Off::Lists("memhtml")),
        Switch::server(&["mcp", "allowed"], Off::OmitsUs),
    ],
    checks: |site, _| switches::unseen_trust(site, APPROVE),
    status_command: &["qwen", "mcp", "list"],
    trust: Some(APPROVE),
    ..Host::USUAL
};

const SETTINGS: &str = "settings.json";
const APPROVE: &str =
    "Approve “memhtml” in Qwen Code, or run `qwen mcp approve memhtml` in the project.";

/// A missing program blocks nothing, so a team's line needs no guard and suits every shell.
fn handler(site: &Site, event: HookEvent) -> Value {
    let mut handler = parts::handler_running(site.shell_line(&site.hook_words(event)), event);
    if site.is_for_windows() {
        // Left to itself it takes `cmd` or bash, by how it was started.
        handler["shell"] = "powershell".into();
    }
    handler
}

fn message(line: &serde_json::Value) -> Option<Message> {
    let is_added = line["type"] == "user"
        && line["provenance"]
            .as_str()
            .is_some_and(|from| from != "real_user");
    let parts = line["message"]["parts"].as_array().filter(|_| !is_added)?;
    let said = parts.iter().filter(|part| part["thought"] != true);
    dialect::spoken(&line["type"], &said.cloned().collect())
}
