//! Kiro, the editor and its command line. Some versions send a hook no prompt and drop its answer.

use crate::host::spec::{At, Folder, Host, Instructions, Loads, Server, ServerFolder, Switch};

pub(super) const HOST: Host = Host {
    id: "kiro",
    name: "Kiro",
    server_folder: ServerFolder::Unknown,
    folder: Folder::Home(".kiro"),
    profile_variable: Some("KIRO_HOME"),
    project: Ok(".kiro"),
    server: Server::json(At::Own("settings/mcp.json")),
    instructions: Instructions::Among(
        Loads::All(&["steering/memhtml.md"]),
        Loads::All(&["AGENTS.md", ".kiro/steering/memhtml.md"]),
    ),
    skills: Some(At::Own("skills")),
    switches: &[Switch::DISABLED],
    ..Host::USUAL
};
