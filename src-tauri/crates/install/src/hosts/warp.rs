//! Warp's agent, which has no hooks.

use std::path::PathBuf;

use memhtml_base::Os;
use memhtml_edit::Syntax;

use crate::host::parts::{self, STRICT};
use crate::host::spec::{At, Folder, Host, Instructions, Loads, Server, ServerFolder, Signs};
use crate::host::switches::{self, Config};
use crate::host::{Site, places};

pub(super) const HOST: Host = Host {
    id: "warp",
    name: "Warp",
    server_folder: ServerFolder::Unknown,
    folder: Folder::Home(".warp"),
    signs: Signs::or_in(|site| settings_folder(site).into_iter().collect()),
    variables: &["XDG_CONFIG_HOME"],
    project: Ok(".warp"),
    server: SERVER,
    instructions: Instructions::Among(
        Loads::SHARED_AGENTS,
        Loads::First(&["WARP.md", "AGENTS.md"]),
    ),
    // It offers every copy of a skill.
    also_loads: |site| {
        let claudes = At::Each("~/.claude/skills", ".claude/skills");
        vec![parts::skill_file(site, claudes)]
    },
    amend: |site, all| {
        if let Some(keys) = other_spelling(site) {
            all[0] = Server { keys, ..SERVER }.artifact(site);
        }
        Ok(())
    },
    checks: |site, _| switches::unseen_trust(site, START),
    reload: Some("Open a new tab in Warp."),
    trust: Some(START),
    ..Host::USUAL
};

const SERVER: Server = Server {
    rejects: STRICT,
    ..Server::json(At::Own(".mcp.json"))
};
const OTHER_SPELLINGS: [&[&str]; 2] = [&["mcp", "servers", "memhtml"], &["servers", "memhtml"]];
const START: &str =
    "Start “memhtml” in Warp's settings, under MCP servers. A project's never starts by itself.";

fn settings_folder(site: &Site) -> Option<PathBuf> {
    match site.env.os {
        Os::Linux => Some(Folder::Config("warp-terminal").of(site)),
        Os::MacOs => None,
        Os::Windows => Some(places::below(&site.env.local_app_data(), "warp/Warp")),
    }
}

/// It reads one list of servers, so ours joins the list that the file has.
fn other_spelling(site: &Site) -> Option<&'static [&'static str]> {
    let file = Config::read(site, SERVER.file.of(site), Syntax::Json);
    let has_list = |keys: &&[&str]| file.get(&keys[..keys.len() - 1]).is_object();
    OTHER_SPELLINGS.into_iter().find(has_list)
}
