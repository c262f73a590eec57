//! Jan, which takes an MCP server and nothing else.

use std::path::PathBuf;

use memhtml_base::Os;
use memhtml_edit::Syntax;
use serde_json::json;

use crate::host::parts::STRICT;
use crate::host::spec::{At, Folder, Host, Off, Server, ServerFolder, Switch};
use crate::host::switches::Config;
use crate::host::{Site, places};

pub(super) const HOST: Host = Host {
    id: "jan",
    name: "Jan",
    server_folder: ServerFolder::None,
    folder: Folder::By(folder),
    variables: &["XDG_DATA_HOME", "XDG_CONFIG_HOME"],
    mangles: |_| false,
    server: Server {
        entry: |site| site.server_entry_with([("args", json!([])), ("active", true.into())]),
        rejects: STRICT,
        ..Server::json(SERVERS_FILE)
    },
    skills: None,
    switches: &[Switch::server(
        &["mcpServers", "memhtml", "active"],
        Off::When(false),
    )],
    notes: |site| {
        let is_new = !site.disk.has_file(&SERVERS_FILE.of(site));
        Vec::from_iter(is_new.then(|| NEVER_OPENED.into()))
    },
    ..Host::USUAL
};

const SERVERS_FILE: At = At::Own("mcp_config.json");
const NEVER_OPENED: &str =
    "Open Jan once before you connect it, or it will not list the servers that it comes with.";

/// The user can move it from inside the app, which leaves the old copy behind.
fn folder(site: &Site) -> PathBuf {
    let home = &site.env.home;
    let (own, older) = match site.env.os {
        Os::Linux => {
            let data = site.path_variable("XDG_DATA_HOME");
            let data = data.unwrap_or_else(|| places::below(home, ".local/share"));
            (data.join("Jan"), Some(Folder::Config("Jan").of(site)))
        }
        Os::MacOs | Os::Windows => (Folder::App("Jan").of(site), None),
    };
    let moved_to = |folder: PathBuf| {
        let settings = Config::read(site, folder.join("settings.json"), Syntax::Json);
        let named = PathBuf::from(settings.get(&["data_folder"]).as_str()?);
        named.is_absolute().then_some(named)
    };
    let mut places = older
        .into_iter()
        .chain([own.clone(), own.with_file_name("jan.ai.app")]);
    places
        .find_map(moved_to)
        .unwrap_or_else(|| own.join("data"))
}
