//! A tool that we do not know. Its user copies the server's entry by hand.

use std::collections::BTreeMap;
use std::path::Path;

use memhtml_base::Environment;
use serde::Serialize;
use ts_rs::TS;

use super::{codex, copilot, hermes, opencode};
use crate::computer::disk::Disk;
use crate::computer::problem::Problem;
use crate::computer::program;
use crate::host::spec::Server;
use crate::host::{Host, Site};
use crate::request::Choices;

/// No listed host has this id. Like theirs, it keeps the server to the chat's project.
const ANOTHER: Host = Host {
    id: "other",
    name: "another tool",
    ..Host::USUAL
};

const SHAPES: [(&str, Server); 5] = [
    ("JSON, as most tools take it", ANOTHER.server),
    ("JSON with “servers”, as in VS Code", copilot::VS_CODE),
    ("JSON with “mcp”, as in OpenCode", opencode::HOST.server),
    ("TOML", codex::HOST.server),
    ("YAML", hermes::HOST.server),
];

/// The server's entry in one shape.
#[derive(Debug, Clone, Serialize, TS)]
pub struct ServerText {
    pub shape: &'static str,
    pub text: String,
}

/// The entry for `store` in each common shape, and last as the fields of a form.
pub fn server_texts(env: &Environment, store: &Path) -> Result<Vec<ServerText>, Problem> {
    let site = Site {
        env,
        host: &ANOTHER,
        peers: &[],
        project: None,
        variables: &BTreeMap::new(),
        choices: &Choices::new(store),
        program: &program::lasting_path(env)?,
        disk: &Disk::default(),
        claimed: &[],
    };
    site.require_literal_paths(|_| false)?;
    let in_file = |(shape, server): (&'static str, Server)| ServerText {
        shape,
        text: server.artifact(&site).piece.sample(),
    };
    let in_form = ServerText {
        shape: "Separate fields, for a form",
        text: fields(&site),
    };
    Ok(SHAPES.map(in_file).into_iter().chain([in_form]).collect())
}

fn fields(site: &Site) -> String {
    let words = site.server_arguments();
    let mut text = format!(
        "Name: memhtml\nType: stdio\nCommand: {}\nArguments: {}\nEnvironment:\n",
        words[0],
        words[1..].join(" ")
    );
    let variables = site.server_variables().unwrap_or_default();
    for (name, value) in variables.as_object().into_iter().flatten() {
        text += &format!("{name}={}\n", value.as_str().unwrap_or_default());
    }
    text
}
