//! Codex's chats: `sessions/<year>/<month>/<day>/rollout-*.jsonl`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::host::chats::{self, Chats, Form, Transcript};
use crate::host::{Message, dialect};

pub(super) const CHATS: Chats = Chats {
    find: |_, folder| rollouts(folder),
    session: &["/payload/id"],
    folder: &["/payload/cwd"],
    id: &[],
    is_aside: |line| line.pointer("/payload/source/subagent").is_some(),
    ..Chats::USUAL
};

/// Codex moves a chat's file when it is archived, and may compress it after a week.
fn rollouts(folder: &Path) -> Vec<Transcript> {
    let within = |name| chats::files(&folder.join(name), 3, &[".jsonl", ".jsonl.zst"]);
    let rollout = |file: PathBuf| {
        let name = chats::name(file.file_name());
        let (name, form) = match name.strip_suffix(".zst") {
            // While it has both, the plain one is the newer.
            Some(_) if file.with_extension("").exists() => return None,
            Some(plain) => (plain, Form::CompressedLines),
            None => (&*name, Form::Lines),
        };
        let plain = Transcript::new(folder.join(name), form);
        Some(Transcript { file, ..plain })
    };
    let files = ["sessions", "archived_sessions"]
        .into_iter()
        .flat_map(within);
    files.filter_map(rollout).collect()
}

pub(super) fn message(line: &Value) -> Option<Message> {
    let item = &line["payload"];
    match (line["type"].as_str()?, item["type"].as_str()?) {
        ("event_msg", "error") => Some(Message::Failure),
        ("event_msg", "task_complete") if !item["error"].is_null() => Some(Message::Failure),
        ("event_msg", "task_complete") => {
            dialect::words(&item["last_agent_message"]).map(Message::Answer)
        }
        ("response_item", "message") => {
            // What Codex and hooks add has the user's role too.
            let kinds =
                item["internal_chat_message_metadata_passthrough"]["content_item_kinds"].as_array();
            let is_typed =
                |kind: &Value| kind.as_str().is_some_and(|kind| kind.starts_with("user."));
            let is_added =
                item["role"] == "user" && kinds.is_some_and(|kinds| !kinds.iter().any(is_typed));
            dialect::spoken(&item["role"], &item["content"]).filter(|_| !is_added)
        }
        _ => None,
    }
}
