//! What a chosen file or a paste holds, told by its content.

pub(crate) mod chat_reply;
mod claude_export;
pub(crate) mod database;
pub(crate) mod exports;
pub(crate) mod observations;
mod own_export;
pub(crate) mod packed;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::markdown::Page;
use crate::pattern::pattern;
use crate::reader::{Note, Reader, check_size, has_extension, read_within_limit};
use crate::sources::{basic_memory, claude, codex, hermes};
use crate::{Place, markdown};

pattern!(JSON = r#"\A\s*(?:```\w*\s*)?(?:\{\s*["}]|\[\s*(?:\{|"|\]\s*\z))"#);
const MARKDOWN: &[&str] = &["md", "markdown", "mdx", "mdc"];
const NOTES: &[&str] = &["md", "markdown", "txt"];
const EXPORTS: &[&str] = &["json", "zip", "gz"];
pattern!(
    /// How ChatGPT's and Claude's lists of conversations start, whatever the file is called.
    CONVERSATIONS = r#"(?s)\A\W*\[\s*\{.*"(?:mapping"\s*:\s*\{|chat_messages"\s*:\s*\[)"#
);
const OPENING_BYTES: u64 = 16 << 10;

pub(crate) fn read_path(reader: &mut Reader, path: &Path) {
    if !path.exists() {
        reader.refuse_file(path, "there is no such file or folder");
    } else if path.is_dir() {
        read_folder(reader, path);
    } else if path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() == 0)
    {
        reader.refuse_file(path, "it is empty");
    } else {
        read_file(reader, path);
    }
}

pub(crate) fn read_pasted(reader: &mut Reader, bytes: &[u8]) {
    if let Some(mut note) = reader.decode(Path::new("Pasted text"), bytes) {
        note.common.date = None;
        read_note(reader, note);
    }
}

fn read_folder(reader: &mut Reader, folder: &Path) {
    let mut files = reader.files(folder, &[NOTES, EXPORTS].concat(), &["node_modules"]);
    files.retain(|file| {
        has_extension(file, NOTES) || packed::holds_memories(file) || packed::holds_chats(file)
    });
    if files.is_empty() && !reader.has_refused() {
        reader.refuse_file(folder, "it holds no Markdown, text or export that memhtml knows by name, so choose the files themselves");
    }
    let is_machinery = markdown::machinery::in_vault(folder);
    let templates = files.extract_if(.., |file| is_machinery(file)).count();
    if templates > 0 {
        let what = format!(
            "Part of {} ({templates} of its files)",
            reader.env.shorten(folder)
        );
        reader.refuse(&what, "templates and drawings hold no facts");
    }
    files.iter().for_each(|file| read_file(reader, file));
}

fn read_file(reader: &mut Reader, path: &Path) {
    let mut start = Vec::new();
    if path.is_file() {
        let read =
            File::open(path).and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut start));
        if reader.unless_failed(path, read).is_none() {
            return;
        }
    }
    let all = match start.as_slice() {
        start if start.starts_with(b"SQLite format 3\0") => return database::read(reader, path),
        [b'P', b'K', 3, 4, ..] => {
            let unzipped = unzip(reader, path);
            reader.unless_failed(path, unzipped).unwrap_or_default()
        }
        [0x1f, 0x8b, ..] => Vec::from_iter(reader.unless_failed(path, packed::gunzip(path))),
        [b'%', b'P', b'D', b'F', ..] | [b'{', b'\\', b'r', b't', b'f', ..] => {
            return reader.refuse_file(
                path,
                "it is a formatted document, so paste its text instead",
            );
        }
        start
            if packed::holds_chats(path)
                || CONVERSATIONS.is_match(&String::from_utf8_lossy(start)) =>
        {
            return reader.add_chat_export(path);
        }
        _ => Vec::from_iter(reader.bytes(path)),
    };
    for bytes in all {
        if let Some(note) = reader.decode(path, &bytes) {
            read_note(reader, note);
        }
    }
}

/// The archive's files of memories, which together keep to the limit for one.
fn unzip(reader: &mut Reader, path: &Path) -> io::Result<Vec<Vec<u8>>> {
    let mut archive = packed::Archive::open(path)?;
    let memories = archive.entries(packed::holds_memories);
    if !archive.entries(packed::holds_chats).is_empty() {
        reader.add_chat_export(path);
    } else if memories.is_empty() {
        return Err(io::Error::other(
            "it is an archive with no export of memories or chats in it, so unpack it and choose the folder",
        ));
    }
    let (mut all, mut size) = (Vec::new(), 0);
    for at in memories {
        let bytes = read_within_limit(archive.entry(at)?)?;
        size += bytes.len() as u64;
        check_size(size)?;
        all.push(bytes);
    }
    Ok(all)
}

fn read_note(reader: &mut Reader, note: Note) {
    let is_markdown = has_extension(&note.path, MARKDOWN);
    if has_extension(&note.path, &["json", "jsonl"]) || !is_markdown && JSON.is_match(&note.text) {
        return exports::read(reader, &note);
    }
    let note = in_its_project(note);
    let page = Page::of(&note);
    let facts = if own_export::is_its_format(&page) {
        own_export::facts(page)
    } else if hermes::is_its_format(&note.text) {
        hermes::facts(&note)
    } else if codex::is_its_format(&note.text) {
        codex::task_groups(reader.env, &note)
    } else if claude::is_its_format(&page) {
        claude::facts(&note)
    } else {
        chat_reply::facts(&page, note.name(), is_markdown)
            .unwrap_or_else(|| basic_memory::facts(&note, true))
    };
    reader.add(facts);
}

/// Cline keeps its notes in `<project>/memory-bank`.
fn in_its_project(mut note: Note) -> Note {
    let bank = note
        .path
        .parent()
        .filter(|folder| folder.ends_with("memory-bank"));
    if let Some(project) = bank.and_then(Path::parent) {
        note.common.place = Place::Folder(project.into());
        let goes_stale = matches!(note.name(), "activeContext" | "progress");
        note.common.doubt = goes_stale.then_some("A status note, which goes stale");
    }
    note
}
