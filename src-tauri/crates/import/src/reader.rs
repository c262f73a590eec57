//! Reading files within the limits, and collecting what they give. What cannot be read is named,
//! and stops nothing else.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use memhtml_base::Environment;
use walkdir::{DirEntry, WalkDir};

use crate::pattern::pattern;
use crate::{Fact, Fence, Loader, Place, Source, dates};

pub const MAX_FILE_BYTES: usize = 32 << 20;
pub const MAX_FACT_BYTES: usize = 64 << 10;
pub const MAX_FACTS: usize = 50_000;
/// In one folder and those below it, of any type.
pub const MAX_FILES: usize = 200_000;

/// Lines and punctuation in one file. Parsing costs memory for each.
const MAX_MARKS: usize = 3_000_000;
const DAMAGE: char = char::REPLACEMENT_CHARACTER;
const MAX_NAMED_LINES: usize = 10;

/// Told how many facts there are so far. Reading stops once it says no.
pub type KeepGoing<'a> = &'a dyn Fn(usize) -> bool;

#[derive(Debug, Default)]
pub struct Found {
    pub facts: Vec<Fact>,
    pub unread: Vec<Unread>,
    /// Chosen files that hold a chat app's conversations, which are history and not facts.
    pub chat_exports: Vec<PathBuf>,
    /// Something lay behind the fence, so a fact that is missing may only be unseen.
    pub met_fence: bool,
}

#[derive(Debug, Clone)]
pub struct Unread {
    /// A `Source::id`.
    pub source: &'static str,
    /// A sentence that names the file and the cause, and quotes nothing from the file.
    pub message: String,
}

/// A text, and what all its facts have in common.
pub(crate) struct Note {
    pub path: PathBuf,
    /// With LF line ends.
    pub text: String,
    pub common: Fact,
}

impl Note {
    pub fn name(&self) -> &str {
        let name = self.path.file_stem().and_then(|name| name.to_str());
        name.unwrap_or_default()
    }

    pub fn placed(mut self, place: &Place) -> Self {
        self.common.place = place.clone();
        self
    }

    /// Says that `host` loads this file, in the place that the note has now.
    pub fn loaded_by(mut self, host: &'static str) -> Self {
        self.common.loaders.push(Loader {
            host,
            file: self.path.clone(),
            within: self.common.place.clone(),
        });
        self
    }
}

pub(crate) struct Reader<'a> {
    pub env: &'a Environment,
    pub fence: Fence,
    keep_going: KeepGoing<'a>,
    source: &'static str,
    found: Found,
}

impl<'a> Reader<'a> {
    pub fn new(env: &'a Environment, keep_going: KeepGoing<'a>) -> Self {
        Self {
            env,
            fence: Fence::default(),
            keep_going,
            source: "",
            found: Found::default(),
        }
    }

    pub fn finish(mut self) -> Found {
        self.found.facts.retain(|fact| !self.fence.bars_fact(fact));
        self.found.met_fence = self.fence.was_met();
        self.found
    }

    /// A source that passes the limit is left out whole, since half of it would pass for all.
    pub fn read_source(&mut self, source: &'static Source, read: impl FnOnce(&mut Self)) {
        let before = self.found.facts.len();
        self.source = source.id;
        read(self);
        if self.found.facts.len() > MAX_FACTS {
            self.found.facts.truncate(before);
            let why = format!("one import takes at most {MAX_FACTS} facts, so choose a part");
            self.refuse(source.name, &why);
        }
    }

    pub fn is_stopped(&self) -> bool {
        let count = self.found.facts.len();
        count > MAX_FACTS || !(self.keep_going)(count)
    }

    pub fn add(&mut self, facts: impl IntoIterator<Item = Fact>) {
        let room = (MAX_FACTS + 1).saturating_sub(self.found.facts.len());
        pattern!(BLANK_FIELD = r"\A\w+(?: \w+)?:\s*(?:\(optional\))?\z");
        let said = |fact: &Fact| {
            fact.body.contains(char::is_alphanumeric) && !BLANK_FIELD.is_match(&fact.body)
        };
        for mut fact in facts.into_iter().filter(said).take(room) {
            if fact
                .headings
                .iter()
                .chain([&fact.body])
                .any(|text| text.contains(DAMAGE))
            {
                fact.doubt = Some("Some of its letters are damaged");
            }
            if fact.body.len() > MAX_FACT_BYTES {
                let limit = MAX_FACT_BYTES >> 10;
                let why = format!("it is longer than the limit of {limit} KB for one fact");
                self.refuse(&format!("A passage in {}", fact.origin), &why);
            } else {
                self.found.facts.push(fact);
            }
        }
    }

    pub fn add_chat_export(&mut self, path: &Path) {
        self.found.chat_exports.push(path.into());
    }

    pub fn refuse(&mut self, what: &str, why: &str) {
        self.found.unread.push(Unread {
            source: self.source,
            message: format!("{what} was not read: {why}."),
        });
    }

    pub fn has_refused(&self) -> bool {
        self.is_stopped() || !self.found.unread.is_empty()
    }

    pub fn refuse_file(&mut self, path: &Path, why: &str) {
        self.refuse(&self.env.shorten(path), why);
    }

    /// `None`, and no complaint, where there is no such file.
    pub fn note(&mut self, path: &Path) -> Option<Note> {
        let bytes = self.bytes(path)?;
        self.decode(path, &bytes)
    }

    pub fn bytes(&mut self, path: &Path) -> Option<Vec<u8>> {
        if self.is_stopped() || self.fence.bars(path) {
            return None;
        }
        self.unless_failed(path, read_file(path))
    }

    pub fn decode(&mut self, path: &Path, bytes: &[u8]) -> Option<Note> {
        let text = self.unless_failed(path, decode(bytes))?;
        let is_mark = |byte: &u8| b"\n*_`[]{<>|&\\!-,:".contains(byte);
        if text.len() > MAX_MARKS && text.bytes().filter(is_mark).count() > MAX_MARKS {
            let why =
                format!("it has more than {MAX_MARKS} lines and punctuation marks, so split it");
            self.refuse_file(path, &why);
            return None;
        }
        let damaged = text
            .lines()
            .zip(1..)
            .filter(|(line, _)| line.contains(DAMAGE));
        let mut lines: Vec<_> = damaged
            .map(|(_, number): (_, usize)| number.to_string())
            .take(MAX_NAMED_LINES + 1)
            .collect();
        if let Some(last) = lines.get_mut(MAX_NAMED_LINES) {
            *last = "and more".into();
        }
        if !lines.is_empty() {
            let what = format!(
                "Part of {} (line {})",
                self.env.shorten(path),
                lines.join(", ")
            );
            self.refuse(
                &what,
                "it is not text in the encoding UTF-8, so the facts there are left unticked",
            );
        }
        Some(Note {
            path: path.into(),
            text,
            common: self.fact_in(path),
        })
    }

    /// A fact that has nothing yet but its origin, and its file's date.
    pub fn fact_in(&self, path: &Path) -> Fact {
        let changed = path.metadata().and_then(|file| file.modified());
        Fact {
            source: self.source,
            origin: self.env.shorten(path),
            date: changed.ok().and_then(dates::of_file),
            ..Fact::default()
        }
    }

    /// The folders directly in `folder`, by name.
    pub fn folders(&mut self, folder: &Path) -> Vec<PathBuf> {
        if self.fence.bars(folder) {
            return Vec::new();
        }
        let listed = self.unless_failed(folder, fs::read_dir(folder));
        let entries = listed.into_iter().flatten().flatten();
        let mut folders: Vec<_> = entries.map(|entry| entry.path()).collect();
        folders.retain(|path| path.is_dir());
        folders.sort();
        folders
    }

    /// The Markdown files in `folder` and below, but not hidden ones or those under a name in `skip`.
    pub fn markdown_files(&mut self, folder: &Path, skip: &[&str]) -> Vec<PathBuf> {
        self.files(folder, &["md", "markdown"], skip)
    }

    pub fn files(&mut self, folder: &Path, extensions: &[&str], skip: &[&str]) -> Vec<PathBuf> {
        if self.fence.bars(folder) {
            return Vec::new();
        }
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || skip.contains(&&*name))
        };
        let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
        let mut files = Vec::new();
        for (count, entry) in walk.filter_entry(is_wanted).enumerate() {
            if count > MAX_FILES {
                let why = format!("it holds more than {MAX_FILES} files, so choose a part");
                self.refuse_file(folder, &why);
                return Vec::new();
            }
            match entry {
                _ if self.is_stopped() => break,
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if has_extension(entry.path(), extensions) => {
                    files.push(entry.into_path());
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    self.unless_failed(&path, error.into_io_error().map_or(Ok(()), Err));
                }
            }
        }
        files
    }

    pub fn unless_failed<T>(&mut self, path: &Path, result: io::Result<T>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => {}
                ErrorKind::PermissionDenied => {
                    self.refuse_file(path, "you have no permission to read it");
                }
                _ => self.refuse_file(path, &error.to_string()),
            },
        }
        None
    }
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|one| found.eq_ignore_ascii_case(one)))
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = path.metadata()?;
    // Opening a pipe would wait for ever.
    if !file.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    check_size(file.len())?;
    read_within_limit(File::open(path)?)
}

pub(crate) fn read_within_limit(from: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64).map(|()| bytes)
}

pub(crate) fn check_size(bytes: u64) -> io::Result<()> {
    if bytes <= MAX_FILE_BYTES as u64 {
        return Ok(());
    }
    let limit = MAX_FILE_BYTES >> 20;
    Err(io::Error::other(format!(
        "it is larger than the limit of {limit} MB, so split it"
    )))
}

pub(crate) fn decode(bytes: &[u8]) -> io::Result<String> {
    check_size(bytes.len() as u64)?;
    let text = memhtml_base::text::decode_lossy(bytes).replace('\0', "\u{fffd}");
    match text.matches(DAMAGE).count() * 5 > text.chars().count() {
        true => Err(io::Error::other(
            "it is not text in the encoding UTF-8, so save it as UTF-8",
        )),
        false => Ok(tidy(&text)),
    }
}

/// With LF line ends, and without what a web page or a terminal leaves in a copied text.
pub(crate) fn tidy(text: &str) -> String {
    pattern!(UNSEEN = r"\x1b\[[0-9;]*m|[\x00\x1b\u{feff}]");
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    UNSEEN
        .replace_all(&text, "")
        .replace(['\u{a0}', '\u{202f}'], " ")
}
