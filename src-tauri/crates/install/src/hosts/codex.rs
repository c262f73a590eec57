//! Codex. The command line, the desktop app and the editor extension share these files.

mod chats;
mod checks;
mod entries;
mod managed;

use memhtml_edit::Syntax;
use serde_json::json;

use crate::host::dialect::{self, PASCAL_CASE_EVENTS};
use crate::host::parts::STRICT;
use crate::host::spec::{At, Commands, Folder, Hooks, Host, Instructions, Off, Server, Switch};
use crate::host::switches::Config;
use crate::host::untyped::Untyped::{Between, Notice, Outside, Placeholder};
use crate::host::{Dialect, Hiding};

pub(super) const HOST: Host = Host {
    id: "codex",
    name: "Codex",
    is_tested: true,
    folder: Folder::Home(".codex"),
    profile_variable: Some("CODEX_HOME"),
    project: Ok(".codex"),
    mangles: |_| false,
    server: Server {
        syntax: Syntax::Toml,
        keys: &["mcp_servers", "memhtml"],
        // Otherwise its current models are not even told our tools' names.
        entry: |site| site.server_entry_with([("omit_tools_from", json!(["deferred"]))]),
        ..Server::json(At::Own("config.toml"))
    },
    hooks: Hooks::Commands(Commands {
        handler: |site, event, _| Ok(entries::handler(site, event)),
        rejects: STRICT,
        approved_by_position: true,
        ..Commands::json(entries::HOOKS_FILE)
    }),
    dialect: Dialect {
        events: PASCAL_CASE_EVENTS,
        render: dialect::pascal_case_json,
        message: chats::message,
        chats: chats::CHATS,
        untyped: &[
            Notice("<environment_context>"),
            Notice("<turn_aborted>"),
            Notice("<subagent_notification>"),
            Notice("<user_shell_command>"),
            Notice("# AGENTS.md"),
            Outside("## My request for Codex:", ""),
            Between("<image name=", "</image>"),
            Placeholder("[Image #"),
            Placeholder("[Pasted Content "),
        ],
        http_client: Some("codex"),
        command_at: ["/command", "/commandWindows"],
        marks_commands_with: Some("CODEX_THREAD_ID"),
        ..Dialect::COMMON
    },
    instructions: Instructions::BlockBy(entries::placement),
    hiding: |site| Hiding::first_of(&entries::instruction_files(site).map(|file| vec![file])),
    loads_note,
    settings: Some(managed::layers),
    switches: &[
        Switch::hooks(&["features", "hooks"], Off::When(false)),
        Switch::hooks(&["features", "codex_hooks"], Off::When(false)),
        Switch::server(&["mcp_servers", "memhtml", "enabled"], Off::When(false)),
    ],
    checks: checks::all,
    status_command: &["codex", "mcp", "list"],
    trust: Some(checks::TRUST_PROJECT),
    further_steps: |site| Vec::from_iter(site.events().first().map(|_| checks::APPROVE.into())),
    ..Host::USUAL
};

/// Its memories are off unless switched on, and then a chat is given only their summary.
fn loads_note(file: &std::path::Path) -> bool {
    let memories = file
        .parent()
        .filter(|folder| folder.ends_with("memories") || folder.ends_with("memories_v2"));
    memories.is_none_or(|folder| {
        file.ends_with("memory_summary.md") && {
            let config = Config::at(folder.with_file_name("config.toml"), Syntax::Toml);
            config.get(&["features", "memories"]) == true
                && config.get(&["memories", "use_memories"]) != false
        }
    })
}
