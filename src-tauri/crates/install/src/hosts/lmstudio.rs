//! LM Studio, which takes an MCP server and nothing else. Its newer app, Bionic, shares its folder
//! but keeps a list of its own.

use std::path::PathBuf;

use memhtml_base::text::without_mark;
use memhtml_edit::Syntax;
use serde_json::{Value, json};

use crate::host::check::Check;
use crate::host::parts::STRICT;
use crate::host::spec::{At, Folder, Host, Server, ServerFolder};
use crate::host::switches::Config;
use crate::host::{Site, places};
use crate::pieces::artifact::{Artifact, Role};

pub(super) const HOST: Host = Host {
    id: "lmstudio",
    name: "LM Studio",
    server_folder: ServerFolder::None,
    folder: Folder::By(folder),
    profile_variable: Some("LMSTUDIO_HOME"),
    server: Server {
        rejects: STRICT,
        ..Server::json(At::Own("mcp.json"))
    },
    skills: None,
    amend: |site, all| {
        all.extend(bionic_list(site).map(|file| bionic_item(site, file)));
        Ok(())
    },
    checks: |site, _| Vec::from_iter(bionic_row(site)),
    notes: |_| vec!["Quit LM Studio first. While it runs, it can undo this change.".into()],
    further_steps: |site| {
        let by_hand = bionic_row(site).map(|_| BIONIC_BY_HAND);
        let steps = ["If a chat does not use it, switch on “memhtml” in its Program tab."];
        steps.into_iter().chain(by_hand).map(String::from).collect()
    },
    ..Host::USUAL
};

const BIONIC: &str = "apps/bionic";
/// Bionic wants a UUID for each server. Any will do.
const BIONIC_ID: &str = "6d656d68-746d-4c00-8000-6d656d68746d";

/// The file is not documented, so it is written only while it has the shape that we know.
fn bionic_list(site: &Site) -> Option<PathBuf> {
    let file = places::below(
        &places::below(&folder(site), BIONIC),
        ".internal/ng-mcp.json",
    );
    let list = Config::read(site, file, Syntax::Json);
    let is_known = |server: &Value| server["id"].is_string() && server["connection"].is_object();
    let has_known_shape = list.get(&["servers"]).as_array()?.iter().all(is_known);
    has_known_shape.then_some(list.path)
}

fn bionic_item(site: &Site, file: PathBuf) -> Artifact {
    let connection = site.server_entry_with([("type", "stdio".into())]);
    let item =
        json!({ "id": BIONIC_ID, "name": "memhtml", "enabled": true, "connection": connection });
    Artifact::list_item(Role::McpEntry, file, Syntax::Json, &["servers"], item)
        .known_by("name")
        .rejecting(STRICT)
}

fn bionic_row(site: &Site) -> Option<Check> {
    let is_left_out = places::below(&folder(site), BIONIC).is_dir() && bionic_list(site).is_none();
    let detail = "Bionic has no list of servers that memhtml can add itself to.";
    is_left_out.then(|| Check::warn("bionic", detail).suggest(BIONIC_BY_HAND))
}

const BIONIC_BY_HAND: &str = "In Bionic's settings, add a local MCP server with the fields that memhtml's Tools screen shows for another tool.";

/// In the order in which its own library looks.
fn folder(site: &Site) -> PathBuf {
    let home = &site.env.home;
    let pointed_at = || {
        let text = site
            .disk
            .text(&home.join(".lmstudio-home-pointer"))
            .ok()??;
        let named = PathBuf::from(without_mark(&text).trim());
        named.is_absolute().then_some(named)
    };
    let older = || Some(places::below(home, ".cache/lm-studio")).filter(|folder| folder.is_dir());
    places::profile(site)
        .or_else(pointed_at)
        .or_else(older)
        .unwrap_or_else(|| home.join(".lmstudio"))
}
