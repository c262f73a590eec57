//! Claude Code's chats: `projects/<key>/<chat>.jsonl`, and its subagents' in a folder of that name.

use serde_json::Value;

use crate::host::chats::{self, Chats, Transcript};
use crate::host::{Message, dialect};

pub(super) const CHATS: Chats = Chats {
    find: |_, folder| {
        let mut found = Vec::new();
        for project in chats::entries(&folder.join("projects")) {
            found.extend(chats::logs(&project, 0).into_iter().map(Transcript::lines));
            for chat in chats::entries(&project) {
                let of_subagent = |file| Transcript {
                    session: chats::name(chat.file_name()),
                    is_aside: true,
                    ..Transcript::lines(file)
                };
                found.extend(
                    chats::logs(&chat.join("subagents"), 0)
                        .into_iter()
                        .map(of_subagent),
                );
            }
        }
        found
    },
    is_aside: |line| line["isSidechain"] == true,
    ..Chats::USUAL
};

pub(super) fn message(line: &Value) -> Option<Message> {
    if line["isApiErrorMessage"] == true {
        return Some(Message::Failure);
    }
    if line["type"] == "ai-title" {
        return Some(Message::Title(line["aiTitle"].as_str()?.into()));
    }
    let is_filler = line["isMeta"] == true
        || line["isCompactSummary"] == true
        || line["message"]["model"] == "<synthetic>";
    dialect::spoken(&line["type"], &line["message"]["content"]).filter(|_| !is_filler)
}
