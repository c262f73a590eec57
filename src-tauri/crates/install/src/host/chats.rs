//! Where a host keeps its chats, and what a line of one says besides its message.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use memhtml_base::Environment;

#[derive(Clone, Copy)]
pub struct Chats {
    /// False for a host whose chats we cannot read.
    pub is_known: bool,
    /// Is given the host's folder.
    pub find: fn(&Environment, &Path) -> Vec<Transcript>,
    /// JSON pointers into a line. The first line may speak for all.
    pub session: &'static [&'static str],
    pub folder: &'static [&'static str],
    pub id: &'static [&'static str],
    pub time: &'static [&'static str],
    /// It was said to or by a subagent.
    pub is_aside: fn(&Value) -> bool,
}

impl Chats {
    pub(crate) const NONE: Self = Self {
        is_known: false,
        ..Self::USUAL
    };
    pub(crate) const USUAL: Self = Self {
        is_known: true,
        find: |_, _| Vec::new(),
        session: &[],
        folder: &["/cwd"],
        id: &["/uuid", "/id"],
        time: &["/timestamp"],
        is_aside: |_| false,
    };
}

/// A file of chats, and what its place says of it.
#[derive(Debug, Clone)]
pub struct Transcript {
    pub file: PathBuf,
    /// How far it has been read is kept under this, which stays if its tool moves the file.
    pub key: PathBuf,
    pub form: Form,
    /// Unless its first line names another.
    pub session: String,
    pub folder: Option<PathBuf>,
    pub is_aside: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Form {
    /// One chat, with a JSON value on each line.
    Lines,
    /// The same, compressed with Zstandard.
    CompressedLines,
    /// One chat as one JSON value, with its lines in this member.
    Document(&'static str),
    /// Many chats in SQLite, in any of these layouts.
    Database(&'static [Layout]),
}

#[derive(Debug)]
pub struct Layout {
    /// Gives each chat's id, folder and title, whether it is a subagent's, and a text that changes with it.
    pub chats: &'static str,
    /// Gives, for the chat `?1`, each message's id, time, speaker (`user`, `assistant` or `error`) and text.
    pub messages: &'static str,
}

impl Transcript {
    pub(crate) fn new(file: PathBuf, form: Form) -> Self {
        Self {
            session: name(file.file_stem()),
            key: file.clone(),
            file,
            form,
            folder: None,
            is_aside: false,
        }
    }

    pub(crate) fn lines(file: PathBuf) -> Self {
        Self::new(file, Form::Lines)
    }
}

pub(crate) fn name(part: Option<&OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let listed = fs::read_dir(folder).into_iter().flatten().flatten();
    listed.map(|entry| entry.path())
}

/// The files that end in `.jsonl`, at most `depth` folders below.
pub(crate) fn logs(folder: &Path, depth: usize) -> Vec<PathBuf> {
    files(folder, depth, &[".jsonl"])
}

pub(crate) fn files(folder: &Path, depth: usize, endings: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in entries(folder) {
        let name = name(path.file_name());
        if endings.iter().any(|ending| name.ends_with(ending)) && path.is_file() {
            found.push(path);
        } else if depth > 0 {
            found.extend(files(&path, depth - 1, endings));
        }
    }
    found
}
