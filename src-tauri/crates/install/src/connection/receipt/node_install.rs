//! Turns a receipt of the Node tool, which has only hashes, into claims like our own.

use memhtml_base::digest::sha256;
use memhtml_edit::Syntax;
use serde_json::{Value, json};

use super::{Claim, Entry, EntryKind, Receipt, node_hash};
use crate::pieces::artifact::{Artifact, Piece, Role};
use crate::pieces::open_file::OpenFile;
use crate::pieces::piece::steps;
use crate::pieces::{hook_command, hook_list};

/// No file that we can read holds a NUL, so a claim of it is either missing or modified.
pub const UNKNOWN: &str = "\0";

/// `today` is what we would write for the host, which tells where its MCP entry and hooks go.
pub fn claims(
    receipt: &Receipt,
    entry: &Entry,
    open: &mut OpenFile,
    today: &[Artifact],
) -> Vec<Claim> {
    let like_today = today
        .iter()
        .find(|artifact| artifact.role == entry.role)
        .map(|artifact| &artifact.piece);
    let unknown = match (entry.kind, entry.role, like_today) {
        (EntryKind::File, ..) => Piece::File {
            text: UNKNOWN.into(),
        },
        (_, Role::InstructionBlock, _) => Piece::Block {
            body: UNKNOWN.into(),
        },
        (_, _, Some(Piece::Member { syntax, keys, .. })) => Piece::Member {
            syntax: *syntax,
            keys: keys.clone(),
            value: json!({ "command": UNKNOWN }),
        },
        (_, _, Some(Piece::Hook { event, grouped, .. })) => {
            Piece::hook(event, *grouped, json!({ "command": UNKNOWN }))
        }
        _ => return Vec::new(),
    };
    let hash_matches = node_hash::of(&unknown, open, receipt) == entry.sha256;
    let mut pieces = match &unknown {
        Piece::Hook { grouped, .. } => hooks(receipt, open, *grouped, hash_matches),
        _ => {
            let current = unknown.current(open).ok().flatten();
            current
                .and_then(|piece| as_written(piece, receipt, entry, hash_matches))
                .into_iter()
                .collect()
        }
    };
    if pieces.is_empty() {
        pieces.push(unknown);
    }
    pieces
        .into_iter()
        .map(|piece| Claim {
            path: entry.path.clone(),
            role: entry.role,
            piece,
        })
        .collect()
}

/// The piece, if it still means what the Node tool wrote although a host may have reprinted it.
fn as_written(
    mut piece: Piece,
    receipt: &Receipt,
    entry: &Entry,
    hash_matches: bool,
) -> Option<Piece> {
    let is_intact = match &mut piece {
        Piece::File { text } | Piece::Block { body: text } => {
            sha256(text.replace("\r\n", "\n")) == entry.sha256
        }
        Piece::Member {
            value: Value::Object(members),
            ..
        } => {
            members
                .retain(|key, _| ["command", "args", "env", "environment"].contains(&key.as_str()));
            is_node_server(&Value::Object(members.clone()), receipt)
        }
        _ => false,
    };
    (hash_matches || is_intact).then_some(piece)
}

fn is_node_server(entry: &Value, receipt: &Receipt) -> bool {
    let listed = |value: &Value| {
        value
            .as_array()
            .cloned()
            .unwrap_or_else(|| value.as_str().map(Value::from).into_iter().collect())
    };
    let words = Value::from([listed(&entry["command"]), listed(&entry["args"])].concat());
    let variables = entry.get("env").unwrap_or(&entry["environment"]);
    let binary = &receipt.binary;
    let expected = if receipt.bare_command {
        json!(["memhtml-mcp"])
    } else {
        json!([binary.node, binary.mcp])
    };
    words == expected && *variables == json!({ "MEMHTML_ROOT": receipt.memhtml_root })
}

fn hooks(receipt: &Receipt, open: &mut OpenFile, grouped: bool, hash_matches: bool) -> Vec<Piece> {
    let Ok(Some(Value::Object(events))) =
        open.read(Syntax::Json, |document| document.get(&["hooks".into()]))
    else {
        return Vec::new();
    };
    let program = if receipt.bare_command {
        "memhtml".into()
    } else {
        receipt.binary.cli.to_string_lossy()
    };
    let is_intact = |handler: &Value| {
        let timeouts = [Value::Null, 10.into(), 30.into()];
        hash_matches || (hook_command::is_plain(handler) && timeouts.contains(&handler["timeout"]))
    };
    let is_the_receipts = |handler: &Value| {
        let store = hook_command::flag(handler, "--repo");
        hook_command::words(handler)
            .iter()
            .any(|word| *word == program)
            && store.is_some_and(|store| receipt.memhtml_root.as_os_str() == store.as_str())
    };
    let mut pieces = Vec::new();
    for event in events.keys() {
        let list = steps(&hook_list::usual_keys(event));
        let found = open
            .read(Syntax::Json, |document| hook_list::find(document, &list))
            .unwrap_or_default();
        let handlers = found.into_iter().map(|found| found.handler);
        for mut handler in handlers.filter(is_the_receipts) {
            if !is_intact(&handler) {
                handler["timeout"] = UNKNOWN.into();
            }
            pieces.push(Piece::hook(event, grouped, handler));
        }
    }
    pieces
}
