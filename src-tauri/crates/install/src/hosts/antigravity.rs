//! Google Antigravity: the app, the editor and the command line. It lodges in Gemini CLI's folder.

use std::path::PathBuf;

use crate::host::parts::STRICT;
use crate::host::places::below;
use crate::host::spec::{
    At, Folder, Host, Instructions, Loads, Server, ServerFolder, Signs, Switch,
};
use crate::host::{Site, loads, presence};

pub(super) const HOST: Host = Host {
    id: "antigravity",
    name: "Antigravity",
    server_folder: ServerFolder::Unknown,
    folder: Folder::Home(".gemini/config"),
    signs: Signs::or_in(editions),
    project: Ok(".agents"),
    server: Server {
        rejects: STRICT,
        ..Server::json(At::By(servers_file))
    },
    // It loads Gemini CLI's files, so a rule of its own would bring the block twice.
    instructions: Instructions::Among(Loads::All(&["~/.gemini/GEMINI.md"]), Loads::AGENTS),
    also_loads: |site| loads::each(site, &[], &["GEMINI.md"]),
    skills: Some(At::Own("skills")),
    switches: &[Switch::DISABLED],
    ..Host::USUAL
};

/// Such as `antigravity` and `antigravity-cli`.
fn editions(site: &Site) -> Vec<PathBuf> {
    let is_edition = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default();
        name.to_string_lossy().starts_with("antigravity")
    };
    let beside = presence::entries(&site.env.home.join(".gemini"));
    beside.filter(is_edition).collect()
}

/// What in `~/.gemini` is no sign of Gemini CLI.
pub(super) fn kept_with_gemini(site: &Site) -> Vec<PathBuf> {
    let mut kept = editions(site);
    kept.extend(Some(below(&site.env.home, ".gemini/config")).filter(|own| own.is_dir()));
    if !kept.is_empty() {
        kept.push(below(&site.env.home, ".gemini/GEMINI.md"));
    }
    kept
}

/// An older build has its file in the edition's folder.
fn servers_file(site: &Site) -> PathBuf {
    let usual = At::Own("mcp_config.json").of(site);
    let older = below(&site.env.home, ".gemini/antigravity/mcp_config.json");
    let has = |file: &PathBuf| site.disk.has_file(file);
    match site.project.is_none() && !has(&usual) && has(&older) {
        true => older,
        false => usual,
    }
}
