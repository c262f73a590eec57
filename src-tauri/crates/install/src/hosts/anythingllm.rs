//! AnythingLLM Desktop, which takes an MCP server and nothing else.

use crate::host::parts::STRICT;
use crate::host::spec::{At, Folder, Host, Off, Server, ServerFolder, Switch};

pub(super) const HOST: Host = Host {
    id: "anythingllm",
    name: "AnythingLLM",
    server_folder: ServerFolder::None,
    folder: Folder::App("anythingllm-desktop/storage"),
    variables: &["XDG_CONFIG_HOME"],
    mangles: |_| false,
    server: Server {
        rejects: STRICT,
        ..Server::json(At::Own("plugins/anythingllm_mcp_servers.json"))
    },
    skills: None,
    switches: &[Switch::server(
        &["mcpServers", "memhtml", "anythingllm", "autoStart"],
        Off::When(false),
    )],
    notes: |_| vec![ONLY_THE_AGENT.into()],
    reload: Some("Restart AnythingLLM, or choose Refresh on its Agent Skills page."),
    ..Host::USUAL
};

const ONLY_THE_AGENT: &str = "Only AnythingLLM's agent has the memory tools. If a chat does not use them, begin the message with @agent.";
