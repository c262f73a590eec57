//! Earlier chats, from the tools' own files and from the exports of chat apps. They are handed on
//! in small parts, each with a bookmark, so that memory stays flat and a later run goes on from there.

mod compressed;
mod database;
mod exports;
mod lines;

use std::collections::HashMap;
use std::io;
use std::path::Path;

use jiff::Timestamp;
use memhtml_install::hosts::{Form, Host, Message, Transcript};

/// How far a file, or one chat in it, has been read, and something that changes if it is rewritten.
pub type Bookmarks = HashMap<String, (u64, String)>;

#[derive(Debug, Clone, Default)]
pub struct Part {
    /// Its key in `Bookmarks`, and the value to keep there.
    pub key: String,
    pub bookmark: (u64, String),
    /// Its first answer belongs to the last prompt of the part before.
    pub carries_on: bool,
    pub tool: &'static str,
    pub session: String,
    pub lines: Vec<Line>,
    /// How much was read for it.
    pub bytes: u64,
}

#[derive(Debug, Clone)]
pub struct Line {
    pub message: Message,
    /// Tells it from the chat's other lines.
    pub id: String,
    pub at: Option<Timestamp>,
    pub folder: Option<String>,
    pub is_aside: bool,
}

/// Is given each part. Reading stops once it says no.
pub type Take<'a> = &'a mut dyn FnMut(Part) -> bool;

pub fn read(
    host: &'static Host,
    transcript: &Transcript,
    known: &Bookmarks,
    take: Take,
) -> io::Result<()> {
    match transcript.form {
        Form::Lines => lines::read(host, transcript, known, take),
        Form::CompressedLines => compressed::read(host, transcript, known, take),
        Form::Document(member) => lines::read_document(host, transcript, member, known, take),
        Form::Database(layouts) => {
            database::read(host, &transcript.file, layouts, known, take).map_err(io::Error::other)
        }
    }
}

/// ChatGPT's or Claude's `conversations.json`, zipped or not.
pub fn read_export(file: &Path, known: &Bookmarks, take: Take) -> io::Result<()> {
    exports::read(file, known, take)
}

/// How many chats it holds, without reading them.
pub fn count(transcript: &Transcript) -> usize {
    match transcript.form {
        _ if transcript.is_aside => 0,
        Form::Database(layouts) => database::count(&transcript.file, layouts),
        Form::Lines | Form::CompressedLines | Form::Document(_) => 1,
    }
}

impl Part {
    /// For a chat that is read whole each time that it changes: drops what was taken before, but for
    /// the last answer, which may have grown. The bookmark counts the prompts.
    fn without_known(mut self, version: String, known: &Bookmarks) -> Self {
        let is_prompt = |line: &Line| matches!(line.message, Message::Prompt(_));
        let taken = known.get(&self.key).map_or(0, |(prompts, _)| *prompts);
        self.bookmark = (
            self.lines.iter().filter(|line| is_prompt(line)).count() as u64,
            version,
        );
        self.carries_on = (1..=self.bookmark.0).contains(&taken);
        let mut left = if self.carries_on { taken } else { 0 };
        self.lines.retain(|line| {
            let is_new = left == 0;
            left -= u64::from(!is_new && is_prompt(line));
            is_new
        });
        self
    }
}

fn is_unchanged(known: &Bookmarks, key: &str, version: &str) -> bool {
    known.get(key).is_some_and(|(_, was)| was == version)
}

/// Changes when the file does.
fn version_of(file: &Path) -> String {
    let about = file.metadata().ok();
    let changed = about
        .as_ref()
        .and_then(|about| Timestamp::try_from(about.modified().ok()?).ok());
    format!(
        "{} {}",
        about.map_or(0, |about| about.len()),
        changed.unwrap_or_default()
    )
}

/// Of a prompt, what the person typed.
fn typed(host: &Host, message: Message) -> Option<Message> {
    match message {
        Message::Prompt(text) => host.dialect.typed(&text).map(Message::Prompt),
        other => Some(other),
    }
}
