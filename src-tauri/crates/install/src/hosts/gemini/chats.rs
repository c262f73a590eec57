//! Gemini CLI's chats: `tmp/<project>/chats/session-*.jsonl`, and once `.json`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::host::chats::{self, Chats, Form, Transcript};
use crate::host::{Message, dialect};

pub(super) const CHATS: Chats = Chats {
    find: |_, folder| {
        chats::entries(&folder.join("tmp"))
            .flat_map(|project| of_project(&project))
            .collect()
    },
    session: &["/sessionId"],
    is_aside: |line| line["kind"] == "subagent",
    ..Chats::USUAL
};

fn of_project(project: &Path) -> Vec<Transcript> {
    let marker = Some(project.join(".project_root")).filter(|file| file.is_file());
    let root = marker.and_then(|file| fs::read_to_string(file).ok());
    let transcript = |file: std::path::PathBuf| {
        let form = match file.extension()?.to_str()? {
            "jsonl" => Form::Lines,
            "json" => Form::Document("messages"),
            _ => return None,
        };
        Some(Transcript {
            folder: root.as_deref().map(|root| root.trim().into()),
            ..Transcript::new(file, form)
        })
    };
    chats::entries(&project.join("chats"))
        .filter(|file| file.is_file())
        .filter_map(transcript)
        .collect()
}

pub(super) fn message(line: &Value) -> Option<Message> {
    let text = dialect::words(&line["content"])?;
    match line["type"].as_str()? {
        "user" => Some(Message::Prompt(text)),
        "gemini" => Some(Message::Answer(text)),
        "error" => Some(Message::Failure),
        _ => None,
    }
}
