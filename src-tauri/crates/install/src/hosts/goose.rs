//! Goose, the desktop app and its command line. Its hooks cannot add to a prompt.

use std::path::PathBuf;

use memhtml_base::Os;
use memhtml_edit::Syntax;
use serde_json::{Value, json};

use crate::host::spec::{At, Folder, Host, Instructions, Off, Server, Switch};
use crate::host::{Site, places};

pub(super) const HOST: Host = Host {
    id: "goose",
    name: "Goose",
    is_tested: true,
    folder: Folder::By(folder),
    profile_variable: Some("GOOSE_PATH_ROOT"),
    variables: &["GOOSE_PATH_ROOT", "XDG_CONFIG_HOME"],
    project: Err("Goose has no memory tools for a single project."),
    server: Server {
        syntax: Syntax::Yaml,
        keys: &["extensions", "memhtml"],
        entry,
        ..Server::json(At::Own("config.yaml"))
    },
    instructions: Instructions::Block(At::By(|site| shared_folder(site).join("AGENTS.md"))),
    skills: Some(At::By(|site| shared_folder(site).join("skills"))),
    switches: &[Switch::server(
        &["extensions", "memhtml", "enabled"],
        Off::When(false),
    )],
    ..Host::USUAL
};

fn folder(site: &Site) -> PathBuf {
    match (places::profile(site), site.env.os) {
        (Some(root), _) => root.join("config"),
        (None, Os::MacOs) => places::below(&site.env.home, ".config/goose"),
        (None, _) => Folder::ConfigOrRoaming("goose", "Block/goose/config").of(site),
    }
}

fn shared_folder(site: &Site) -> PathBuf {
    Folder::MovableHome(".agents").of(site)
}

fn entry(site: &Site) -> Value {
    let words = site.server_arguments();
    json!({
        "enabled": true,
        "type": "stdio",
        "name": "memhtml",
        "description": "Long-term memory",
        "cmd": words[0],
        "args": words[1..],
        "envs": site.server_variables(),
        "timeout": 300,
    })
}
