//! Cline. Its hook files cannot add to a prompt, so a plugin of ours starts the program.

use std::path::PathBuf;

use serde_json::Value;

use crate::host::dialect::{self, string};
use crate::host::parts::STRICT;
use crate::host::places::below;
use crate::host::spec::{
    At, Folder, Hooks, Host, Instructions, Loads, Server, ServerFolder, Switch,
};
use crate::host::untyped::Untyped::Notice;
use crate::host::{Dialect, HookEvent, Keeps, Payload, Site};

pub(super) const HOST: Host = Host {
    id: "cline",
    name: "Cline",
    is_tested: true,
    server_folder: ServerFolder::Unknown,
    folder: Folder::Home(".cline"),
    profile_variable: Some("CLINE_DIR"),
    variables: &["CLINE_DIR", "CLINE_DATA_DIR"],
    project: Err("Cline has no memory tools for a single project."),
    server: Server {
        rejects: STRICT,
        ..Server::json(At::By(servers_file))
    },
    hooks: Hooks::Plugin {
        files: &[(
            At::Own("plugins/memhtml.js"),
            concat!(
                include_str!("ask.js"),
                "\n",
                include_str!("cline/plugin.js")
            ),
        )],
        listed_in: None,
    },
    dialect: Dialect {
        events: &[
            (HookEvent::SessionStart, "beforeRun, first turn"),
            (HookEvent::UserPromptSubmit, "beforeRun"),
            (HookEvent::Stop, "afterRun"),
        ],
        read,
        keeps: Keeps::ForAWhile,
        untyped: &[Notice("[SYSTEM]")],
        ..Dialect::COMMON
    },
    instructions: Instructions::Among(Loads::SHARED_AGENTS, Loads::AGENTS),
    switches: &[Switch::DISABLED],
    mode_note: Some(ONLY_IN_A_TERMINAL),
    notes: |site| Vec::from_iter(site.events().first().map(|_| ONLY_IN_A_TERMINAL.into())),
    ..Host::USUAL
};

const ONLY_IN_A_TERMINAL: &str =
    "Cline recalls by itself only on its command line. In an editor it recalls when asked.";

fn servers_file(site: &Site) -> PathBuf {
    let data = site.path_variable("CLINE_DATA_DIR");
    let data = data.unwrap_or_else(|| site.folder().join("data"));
    below(&data, "settings/cline_mcp_settings.json")
}

/// What our plugin sends, or what Cline gives a hook file that someone wrote.
fn read(value: &Value) -> Payload<'_> {
    let owned = |pointers: &[&str]| string(value, pointers).map(String::from);
    Payload {
        session: string(value, &["/session_id", "/taskId"]),
        folder: string(value, &["/cwd", "/workspaceRoots/0"]).map(PathBuf::from),
        other_folders: dialect::other_roots(&value["workspaceRoots"]),
        prompt: string(value, &["/prompt", "/userPromptSubmit/prompt"]).map(unwrapped),
        answer: owned(&[
            "/last_assistant_message",
            "/turn/outputText",
            "/taskComplete/taskMetadata/result",
        ]),
        ..dialect::common(value)
    }
}

/// A typed prompt comes inside `<user_input mode="…">`.
fn unwrapped(prompt: &str) -> String {
    let inside = || {
        let (_, tagged) = prompt.split_once("<user_input")?;
        Some(tagged.split_once('>')?.1.rsplit_once("</user_input>")?.0)
    };
    inside().unwrap_or(prompt).into()
}
