//! Zed's own agent, which has no hooks.

use std::path::PathBuf;

use memhtml_base::Os;
use serde_json::json;

use crate::host::spec::{At, Folder, Host, Instructions, Loads, Off, Server, ServerFolder, Switch};
use crate::host::{Site, places, switches};

pub(super) const HOST: Host = Host {
    id: "zed",
    name: "Zed",
    server_folder: ServerFolder::Unknown,
    folder: Folder::By(folder),
    variables: &[FLATPAK, "XDG_CONFIG_HOME"],
    project: Ok(".zed"),
    server: Server {
        keys: &["context_servers", "memhtml"],
        entry: |site| site.server_entry_with([("args", json!([]))]),
        ..Server::json(At::Own("settings.json"))
    },
    instructions: Instructions::Among(
        Loads::AGENTS,
        Loads::First(&[
            ".rules",
            ".cursorrules",
            ".windsurfrules",
            ".clinerules",
            ".github/copilot-instructions.md",
            "AGENT.md",
            "AGENTS.md",
            "CLAUDE.md",
            "GEMINI.md",
        ]),
    ),
    switches: &[
        Switch::server(&["context_servers", "memhtml", "enabled"], Off::When(false)),
        Switch::server(&["disable_ai"], Off::When(true)),
    ],
    checks: |site, _| switches::unseen_trust(site, TRUST),
    trust: Some(TRUST),
    ..Host::USUAL
};

const FLATPAK: &str = "FLATPAK_XDG_CONFIG_HOME";
const TRUST: &str = "Open the project in Zed, and trust the folder when asked.";

fn folder(site: &Site) -> PathBuf {
    match (site.env.os, site.path_variable(FLATPAK)) {
        (Os::MacOs, _) => places::below(&site.env.home, ".config/zed"),
        (Os::Linux, Some(parent)) => parent.join("zed"),
        _ => Folder::ConfigOrRoaming("zed", "Zed").of(site),
    }
}
