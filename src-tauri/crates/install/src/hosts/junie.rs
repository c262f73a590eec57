//! JetBrains Junie. Its hooks need an Early Access build, and the IDE ignores them.

use crate::host::spec::{At, Folder, Host, Instructions, Loads, Server, ServerFolder};

pub(super) const HOST: Host = Host {
    id: "junie",
    name: "Junie",
    server_folder: ServerFolder::Unknown,
    folder: Folder::Home(".junie"),
    profile_variable: Some("JUNIE_HOME"),
    project: Ok(".junie"),
    server: Server::json(At::Own("mcp/mcp.json")),
    instructions: Instructions::Among(
        Loads::AGENTS,
        Loads::First(&[".junie/AGENTS.md", "AGENTS.md", ".junie/guidelines.md"]),
    ),
    skills: Some(At::Each("~/.agents/skills", ".junie/skills")),
    ..Host::USUAL
};
