//! Codex's chats: `sessions/<year>/<month>/<day>/rollout-*.jsonl`.

use serde_json::Value;

use crate::host::chats::{self, Chats, Transcript};
use crate::host::{Message, dialect};

pub(super) const CHATS: Chats = Chats {
    find: |_, folder| {
        let all = ["sessions", "archived_sessions"].map(|name| chats::logs(&folder.join(name), 3));
        all.into_iter().flatten().map(Transcript::lines).collect()
    },
    session: &["/payload/id"],
    folder: &["/payload/cwd"],
    id: &[],
    is_aside: |line| line.pointer("/payload/source/subagent").is_some(),
    ..Chats::USUAL
};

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
