//! A chat in a file of JSON, read from where the last run stopped.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use memhtml_base::digest::sha256;
use memhtml_install::hosts::{Host, Transcript};
use serde_json::Value;

use super::{Bookmarks, Line, Part, Take};
use crate::{dates, reader};

/// A transcript whose first bytes have changed was rewritten, not appended to.
const OPENING_BYTES: u64 = 512;
/// A longer line is passed over.
const MAX_LINE_BYTES: u64 = 16 << 20;
const PART_BYTES: u64 = 4 << 20;
const PART_LINES: usize = 400;

/// What holds for a line that does not say otherwise.
struct Chat {
    host: &'static Host,
    session: String,
    folder: Option<String>,
    is_aside: bool,
}

impl Chat {
    fn new(host: &'static Host, transcript: &Transcript, first: &Value) -> Self {
        let chats = &host.dialect.chats;
        let placed = transcript
            .folder
            .as_ref()
            .map(|folder| folder.to_string_lossy().into());
        Self {
            host,
            session: text(first, chats.session).unwrap_or_else(|| transcript.session.clone()),
            folder: text(first, chats.folder).or(placed),
            // A first line that is itself a message speaks only for itself.
            is_aside: transcript.is_aside
                || (chats.is_aside)(first) && (host.dialect.message)(first).is_none(),
        }
    }

    fn line(&self, record: &Value, bytes: &[u8]) -> Option<Line> {
        let chats = &self.host.dialect.chats;
        Some(Line {
            message: super::typed(self.host, (self.host.dialect.message)(record)?)?,
            id: text(record, chats.id).unwrap_or_else(|| sha256(bytes)),
            at: chats
                .time
                .iter()
                .find_map(|pointer| dates::exact(record.pointer(pointer)?)),
            folder: text(record, chats.folder).or_else(|| self.folder.clone()),
            is_aside: self.is_aside || (chats.is_aside)(record),
        })
    }

    fn part(&self, key: &str) -> Part {
        Part {
            key: key.into(),
            tool: self.host.id,
            session: self.session.clone(),
            ..Part::default()
        }
    }
}

fn text(record: &Value, pointers: &[&str]) -> Option<String> {
    let mut found = pointers
        .iter()
        .filter_map(|pointer| record.pointer(pointer)?.as_str());
    found.find(|text| !text.is_empty()).map(String::from)
}

pub(super) fn read(
    host: &'static Host,
    transcript: &Transcript,
    known: &Bookmarks,
    take: Take,
) -> io::Result<()> {
    let file = File::open(&transcript.file)?;
    let size = file.metadata()?.len();
    let open_at = |offset| {
        (&file).seek(SeekFrom::Start(offset))?;
        Ok((offset <= size).then_some(&file))
    };
    read_from(&open_at, host, transcript, known, take)
}

/// `open_at` gives the text from an offset on, or `None` if it is shorter.
pub(super) fn read_from<R: Read>(
    open_at: &dyn Fn(u64) -> io::Result<Option<R>>,
    host: &'static Host,
    transcript: &Transcript,
    known: &Bookmarks,
    take: Take,
) -> io::Result<()> {
    let key = transcript.key.to_string_lossy();
    let buffered = |text| BufReader::with_capacity(64 << 10, text);
    let whole = || open_at(0)?.ok_or(io::Error::from(io::ErrorKind::UnexpectedEof));
    let mut first = Vec::new();
    whole()?.take(OPENING_BYTES).read_to_end(&mut first)?;
    let opening = |offset: u64| sha256(&first[..first.len().min(offset as usize)]);
    let resumed = known.get(&*key).filter(|(at, was)| *was == opening(*at));
    let mut offset = resumed.map_or(0, |(offset, _)| *offset);
    match open_at(offset)?.map(|mut rest| rest.read(&mut [0])) {
        Some(Ok(0)) => return Ok(()),
        Some(more) => _ = more?,
        None => offset = 0,
    }

    let mut bytes = Vec::new();
    next_line(&mut buffered(whole()?), &mut bytes)?;
    let chat = Chat::new(host, transcript, &parse(&bytes).unwrap_or_default());
    let Some(mut reader) = open_at(offset)?.map(buffered) else {
        return Ok(());
    };
    loop {
        let mut part = Part {
            carries_on: offset > 0,
            ..chat.part(&key)
        };
        let mut is_last = false;
        while !is_last && part.bytes < PART_BYTES && part.lines.len() < PART_LINES {
            let length = next_line(&mut reader, &mut bytes)?;
            let record = parse(&bytes);
            // A last line that is still being written is left for the next run.
            is_last =
                length == 0 || record.is_none() && !bytes.is_empty() && !bytes.ends_with(b"\n");
            part.bytes += if is_last { 0 } else { length };
            part.lines
                .extend(record.and_then(|record| chat.line(&record, &bytes)));
        }
        offset += part.bytes;
        part.bookmark = (offset, opening(offset));
        if part.bytes == 0 || !take(part) || is_last {
            return Ok(());
        }
    }
}

fn parse(line: &[u8]) -> Option<Value> {
    serde_json::from_str(&memhtml_base::text::decode_lossy(line)).ok()
}

/// Says how long the line was. `bytes` is left empty for one past the limit.
fn next_line(reader: &mut impl BufRead, bytes: &mut Vec<u8>) -> io::Result<u64> {
    bytes.clear();
    let length = reader.take(MAX_LINE_BYTES).read_until(b'\n', bytes)? as u64;
    if length < MAX_LINE_BYTES || bytes.ends_with(b"\n") {
        return Ok(length);
    }
    bytes.clear();
    Ok(length + reader.skip_until(b'\n')? as u64)
}

pub(super) fn read_document(
    host: &'static Host,
    transcript: &Transcript,
    member: &str,
    known: &Bookmarks,
    take: Take,
) -> io::Result<()> {
    let (key, version) = (
        transcript.file.to_string_lossy(),
        super::version_of(&transcript.file),
    );
    if super::is_unchanged(known, &key, &version) {
        return Ok(());
    }
    let bytes = reader::read_file(&transcript.file)?;
    let document: Value = serde_json::from_slice(&bytes)?;
    let chat = Chat::new(host, transcript, &document);
    let records = document[member]
        .as_array()
        .into_iter()
        .flatten()
        .enumerate();
    let lines = records.filter_map(|(at, record)| chat.line(record, at.to_string().as_bytes()));
    let part = Part {
        lines: lines.collect(),
        bytes: bytes.len() as u64,
        ..chat.part(&key)
    };
    take(part.without_known(version, known));
    Ok(())
}
