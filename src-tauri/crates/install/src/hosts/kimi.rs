//! Kimi Code. Its command line and its editor extension share these files.

use memhtml_edit::Syntax;
use serde_json::json;

use crate::host::spec::{At, Commands, Folder, Hooks, Host, Instructions, Loads};
use crate::host::{Dialect, HookEvent, Keeps, Payload, command, dialect};

pub(super) const HOST: Host = Host {
    id: "kimi",
    name: "Kimi Code",
    is_tested: true,
    folder: Folder::Home(".kimi-code"),
    profile_variable: Some("KIMI_CODE_HOME"),
    project: Err("Kimi Code cannot be set up for one project alone."),
    // `cmd` fills in `%NAME%`, even between quotes.
    mangles: |path| path.contains('\\') && path.matches('%').count() > 1,
    hooks: Hooks::Commands(Commands {
        syntax: Syntax::Toml,
        keys: &["hooks"],
        grouped: false,
        // With any other key the hook does not run.
        handler: |site, event, name| {
            let line = match site.is_for_windows() {
                true => command::cmd(&site.hook_words(event)),
                false => site.hook_line(event),
            };
            Ok(json!({ "event": name, "command": line, "timeout": dialect::timeout(event) }))
        },
        ..Commands::json(At::Own("config.toml"))
    }),
    dialect: Dialect {
        events: &[
            (HookEvent::SessionStart, "UserPromptSubmit"),
            (HookEvent::UserPromptSubmit, "UserPromptSubmit"),
            (HookEvent::PreCompact, "PreCompact"),
        ],
        read: |value| Payload {
            prompt: dialect::words(&value["prompt"]),
            ..dialect::common(value)
        },
        render: |_, text| json!({ "message": text }).to_string(),
        keeps: Keeps::UntilPreCompact,
        opens_with_prompt: true,
        ..Dialect::COMMON
    },
    instructions: Instructions::Among(Loads::SHARED_AGENTS, Loads::AGENTS),
    notes: |site| Vec::from_iter(site.events().first().map(|_| SHOWN.into())),
    reload: Some("Start a new chat in Kimi Code."),
    ..Host::USUAL
};

const SHOWN: &str = "Kimi Code shows the memories that it is given, above its answer.";
