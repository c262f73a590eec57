//! The conversations in ChatGPT's and Claude's data exports. A file may have gigabytes, so they are
//! read one at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use memhtml_install::hosts::Message;
use serde_json::Value;

use super::{Bookmarks, Line, Part, Take};
use crate::dates;
use crate::formats::packed::{self, Archive};
use crate::reader::MAX_FILE_BYTES;

pub(super) fn read(file: &Path, known: &Bookmarks, take: Take) -> io::Result<()> {
    let mut start = [0; 2];
    File::open(file)?.read_exact(&mut start)?;
    if start != *b"PK" {
        return read_list(File::open(file)?, known, take).map(drop);
    }
    let mut archive = Archive::open(file)?;
    for at in archive.entries(packed::holds_chats) {
        if !read_list(archive.entry(at)?, known, take)? {
            break;
        }
    }
    Ok(())
}

/// Says whether it came to the end.
fn read_list(from: impl Read, known: &Bookmarks, take: Take) -> io::Result<bool> {
    let mut reader = BufReader::new(from);
    let invalid = |why: &str| io::Error::other(format!("it is no list of conversations ({why})"));
    // Between two conversations there are only commas and spaces.
    while let Some(&next) = reader.fill_buf()?.first() {
        match next {
            b']' => return Ok(true),
            b'{' => {}
            _ => {
                reader.consume(1);
                continue;
            }
        }
        let mut one = reader.by_ref().take(MAX_FILE_BYTES as u64);
        let read = serde_json::Deserializer::from_reader(&mut one)
            .into_iter::<Value>()
            .next();
        let chat = match read {
            Some(Ok(chat)) => chat,
            _ if one.limit() == 0 => return Err(invalid("one is larger than the limit of 32 MB")),
            Some(Err(error)) => return Err(invalid(&error.to_string())),
            None => break,
        };
        let mut part =
            part(&chat).ok_or_else(|| invalid("neither ChatGPT nor Claude writes them so"))?;
        part.bytes = MAX_FILE_BYTES as u64 - one.limit();
        let version = part.lines.len().to_string();
        if !super::is_unchanged(known, &part.key, &version)
            && !take(part.without_known(version, known))
        {
            return Ok(false);
        }
    }
    Err(invalid("it is cut short"))
}

fn part(chat: &Value) -> Option<Part> {
    let (tool, mut lines) = match chat["chat_messages"].as_array() {
        Some(messages) => (
            "claude.ai",
            messages
                .iter()
                .enumerate()
                .filter_map(claude_line)
                .collect(),
        ),
        None => ("chatgpt", chatgpt_lines(chat)?),
    };
    let named = |keys: &[&str]| {
        keys.iter()
            .find_map(|key| chat[key].as_str().filter(|text| !text.is_empty()))
    };
    let session = named(&["uuid", "conversation_id", "id", "current_node"])?;
    lines.extend(
        named(&["title", "name"]).map(|title| line(Message::Title(title.into()), "", &Value::Null)),
    );
    Some(Part {
        key: format!("{tool}#{session}"),
        tool,
        session: session.into(),
        lines,
        ..Part::default()
    })
}

fn line(message: Message, id: &str, time: &Value) -> Line {
    Line {
        message,
        id: id.into(),
        at: dates::exact(time),
        folder: None,
        is_aside: false,
    }
}

fn said<'a>(speaker: &Value, texts: impl Iterator<Item = &'a str>) -> Option<Message> {
    let text = Some(texts.collect::<Vec<_>>().join("\n")).filter(|text| !text.trim().is_empty())?;
    match speaker.as_str()? {
        "user" | "human" => Some(Message::Prompt(text)),
        "assistant" => Some(Message::Answer(text)),
        _ => None,
    }
}

/// `text` also holds what the model thought, where there is `content` to tell the two apart.
fn claude_line((at, message): (usize, &Value)) -> Option<Line> {
    let blocks = message["content"].as_array().into_iter().flatten();
    let texts = blocks
        .filter(|block| block["type"] == "text")
        .filter_map(|block| block["text"].as_str());
    let said = said(&message["sender"], texts)
        .or_else(|| said(&message["sender"], message["text"].as_str().into_iter()))?;
    Some(line(said, &at.to_string(), &message["created_at"]))
}

/// From the last message up through its parents, which leaves out abandoned branches.
fn chatgpt_lines(chat: &Value) -> Option<Vec<Line>> {
    let nodes = chat["mapping"].as_object()?;
    let node = |id: &Value| nodes.get_key_value(id.as_str()?);
    let path = std::iter::successors(node(&chat["current_node"]), |(_, child)| {
        node(&child["parent"])
    });
    let mut lines: Vec<_> = path
        .take(nodes.len())
        .filter_map(|(id, node)| {
            let message = &node["message"];
            let is_shown = message["metadata"]["is_visually_hidden_from_conversation"] != true
                && message["recipient"].as_str().is_none_or(|to| to == "all");
            let parts = message["content"]["parts"]
                .as_array()
                .filter(|_| is_shown)?;
            let said = said(
                &message["author"]["role"],
                parts.iter().filter_map(Value::as_str),
            )?;
            let time = Some(&message["create_time"]).filter(|time| !time.is_null());
            Some(line(said, id, time.unwrap_or(&chat["create_time"])))
        })
        .collect();
    lines.reverse();
    Some(lines)
}
