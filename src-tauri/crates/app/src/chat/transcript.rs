//! The last prompt and answer in a host's transcript of JSON lines.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use memhtml_install::hosts::{Dialect, Message};

/// A transcript grows without bound, and only its end is wanted.
const TAIL_BYTES: u64 = 8 << 20;

#[derive(Default)]
pub struct Exchange {
    pub prompt: Option<String>,
    pub answer: Option<String>,
}

/// Empty if the file cannot be read. Lines in a form that `dialect` does not know are skipped.
pub fn last_exchange(path: &Path, dialect: &Dialect) -> Exchange {
    let tail = read_tail(path).unwrap_or_default();
    let mut exchange = Exchange::default();
    let lines = tail.rsplit(|&byte| byte == b'\n');
    let records = lines.filter_map(super::payload::first_value);
    let own = records.filter(|record| !(dialect.chats.is_aside)(record));
    for said in own.filter_map(|record| (dialect.message)(&record)) {
        match said {
            Message::Answer(text) => _ = exchange.answer.get_or_insert(text),
            Message::Title(_) | Message::Failure => {}
            Message::Prompt(text) => {
                exchange.prompt = dialect.typed(&text);
            }
        }
        if exchange.prompt.is_some() {
            break;
        }
    }
    exchange
}

fn read_tail(path: &Path) -> Option<Vec<u8>> {
    // Opening a pipe would block.
    let size = fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len();
    let mut file = File::open(path).ok()?;
    file.seek(SeekFrom::Start(size.saturating_sub(TAIL_BYTES)))
        .ok()?;
    let mut tail = Vec::new();
    file.take(TAIL_BYTES).read_to_end(&mut tail).ok()?;
    Some(tail)
}
