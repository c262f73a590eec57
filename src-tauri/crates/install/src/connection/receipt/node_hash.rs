//! The hash that the Node tool expects in a receipt entry. We write it and read its receipts by it,
//! but judge our own installs by their claims.

use std::collections::BTreeMap;

use memhtml_base::digest::sha256;
use memhtml_edit::Syntax;
use memhtml_edit::block::{self, Markers};
use serde_json::Value;

use super::Receipt;
use crate::pieces::artifact::Piece;
use crate::pieces::open_file::OpenFile;
use crate::pieces::piece::steps;

const EVENTS: [&str; 4] = [
    "session-start",
    "user-prompt-submit",
    "pre-compact",
    "session-end",
];

/// Of whatever `draft` holds in the place of `piece`.
pub fn of(piece: &Piece, open: &mut OpenFile, receipt: &Receipt) -> String {
    let bytes = match piece {
        Piece::File { .. } => return sha256(open.text()),
        Piece::Block { .. } => block::raw_body(open.text(), Markers::Markdown),
        Piece::Member {
            syntax: Syntax::Toml,
            ..
        } => block::raw_body(open.text(), Markers::Shell),
        Piece::Member { syntax, keys, .. } | Piece::ListItem { syntax, keys, .. } => open
            .read(*syntax, |document| document.get(&steps(keys)))
            .ok()
            .flatten()
            .map(|value| value.to_string()),
        Piece::Hook { .. } => serde_json::to_string(&owned_hooks(open, receipt)).ok(),
    };
    sha256(bytes.unwrap_or_default())
}

/// The list elements that the Node tool counts as the receipt's, by event.
pub fn owned_hooks(open: &mut OpenFile, receipt: &Receipt) -> BTreeMap<String, Vec<Value>> {
    let Ok(Some(Value::Object(events))) =
        open.read(Syntax::Json, |document| document.get(&["hooks".into()]))
    else {
        return BTreeMap::new();
    };
    let owned = |list: &Value| {
        list.as_array()
            .into_iter()
            .flatten()
            .filter(|element| is_owned(element, receipt))
            .cloned()
            .collect::<Vec<_>>()
    };
    events
        .into_iter()
        .map(|(event, list)| (event, owned(&list)))
        .filter(|(_, list)| !list.is_empty())
        .collect()
}

fn is_owned(element: &Value, receipt: &Receipt) -> bool {
    let handlers =
        std::iter::once(element).chain(element["hooks"].as_array().into_iter().flatten());
    let commands: Vec<&str> = handlers
        .filter_map(|handler| handler["command"].as_str())
        .collect();
    let is_ours = |command: &&str| {
        let words: Vec<&str> = command.split_whitespace().collect();
        let names_program = if receipt.bare_command {
            command.starts_with("memhtml hook ")
        } else {
            command.contains(&*receipt.binary.cli.to_string_lossy())
        };
        names_program
            && words
                .windows(3)
                .any(|run| run[0] == "hook" && EVENTS.contains(&run[1]) && run[2] == "--host")
    };
    !commands.is_empty() && commands.iter().all(is_ours)
}
