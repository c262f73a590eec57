//! Kilo Code, which is built on OpenCode and takes the same plugin.

use std::path::PathBuf;

use super::opencode;
use crate::host::spec::{At, Folder, Host, Instructions, Loads, Server};
use crate::host::switches::Config;
use crate::host::{Site, loads, text};
use crate::pieces::artifact::{Artifact, Role};

pub(super) const HOST: Host = Host {
    id: "kilo",
    name: "Kilo Code",
    is_tested: true,
    folder: Folder::Config("kilo"),
    variables: &["XDG_CONFIG_HOME"],
    project: Ok(".kilo"),
    mangles: opencode::HOST.mangles,
    server: Server {
        file: At::By(|site| opencode::config_file(site, configs(site))),
        ..opencode::HOST.server
    },
    hooks: opencode::HOST.hooks,
    dialect: opencode::HOST.dialect,
    instructions: Instructions::Among(
        Loads::All(&["~/.kilo/rules/memhtml.md"]),
        Loads::First(&["AGENTS.md", "CLAUDE.md"]),
    ),
    also_loads,
    amend: |site, all| {
        if must_not_create_settings(site) {
            all[0] = server_plugin(site);
        }
        Ok(())
    },
    settings: Some(|site| Config::each_in(site, &site.folder_here(), &CONFIGS)),
    switches: opencode::HOST.switches,
    status_command: &["kilo", "mcp", "list"],
    ..Host::USUAL
};

const CONFIGS: [&str; 2] = ["kilo.jsonc", "kilo.json"];
const SERVER_PLUGIN: At = At::Own("plugins/memhtml-server.js");

fn configs(site: &Site) -> [PathBuf; 2] {
    CONFIGS.map(|name| site.folder_here().join(name))
}

/// Kilo takes settings that it finds at its first run for an earlier version's, and then allows
/// every shell command. That run leaves a marker. A plugin that stood in until then stays.
fn must_not_create_settings(site: &Site) -> bool {
    let plugin = SERVER_PLUGIN.of(site);
    let marker = site.folder().join(".bash-permission-migrated");
    let mut proofs = configs(site).into_iter().chain([marker]);
    site.project.is_none()
        && (site.claimed.iter().any(|(path, _)| *path == plugin)
            || !proofs.any(|file| site.disk.has_file(&file)))
}

fn server_plugin(site: &Site) -> Artifact {
    let entry = format!("= {:#}", (opencode::HOST.server.entry)(site));
    let source = text::lf(include_str!("kilo/server.js")).replacen("= {}", &entry, 1);
    Artifact::file(Role::McpEntry, SERVER_PLUGIN.of(site), source)
}

/// It falls back to Claude Code's file while it has no `AGENTS.md` of its own.
fn also_loads(site: &Site) -> Vec<PathBuf> {
    match site.disk.has_file(&site.folder().join("AGENTS.md")) {
        true => Vec::new(),
        false => loads::each(site, &["~/.claude/CLAUDE.md"], &[]),
    }
}
