//! A short follow-up, such as "and for staging?", leans on the prompt before it.
//!
//! Nothing of that prompt is kept but the row numbers of the memories that came near it, and how near.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use crate::error::{At, Result};
use crate::folder::Folder;
use crate::index::Id;
use crate::text::sha256;

/// The name carries the format version.
const FOLDER: &str = "topics-1";
/// A memory that came within this of the floor is part of the topic.
const REACH: f64 = 2.0;
/// The most that being so adds to its margin.
const MOST_LIFT: f64 = 3.0;
const MAX_WORDS: usize = 7;
const MAX_BYTES: usize = 80;
const OPENINGS: &str = "and|also|but|or|what about|how about|what if|same for|same with|now for|\
    now with|even|und|auch|y|et|e|en|och|og|a co|a dla|а|и|peki|那|还有|じゃあ|では|그럼|그리고";
const ENDINGS: &str = "too|instead|as well|then|auch|también|aussi|тоже|呢|は";

/// The memories that came near a chat's last full prompt, each with what that adds to its margin.
#[derive(Debug, Default)]
pub struct Topic(Vec<(Id, f64)>);

impl Topic {
    pub(super) fn of(margins: impl Iterator<Item = (Id, f64)>) -> Self {
        let lifts = margins.map(|(id, margin)| (id, (margin + REACH).min(MOST_LIFT)));
        Self(lifts.filter(|(_, lift)| *lift > 0.0).collect())
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        self.0.iter().map(|(id, _)| *id)
    }

    pub(super) fn lift(&self, id: Id) -> f64 {
        let found = self.0.iter().find(|it| it.0 == id);
        found.map_or(0.0, |(_, lift)| *lift)
    }

    /// Without its record, a follow-up is judged by itself.
    pub fn of_chat(folder: &Folder, session_id: &str) -> Self {
        let (file, chat) = place(folder, session_id);
        let text = fs::read_to_string(file).unwrap_or_default();
        let lines = text.strip_prefix(&chat).unwrap_or_default().lines();
        let row = |line: &str| {
            let (id, lift) = line.split_once(' ')?;
            let lift = lift.parse::<f64>().ok()?.min(MOST_LIFT);
            Some((Id(id.parse().ok()?), lift))
        };
        Self(lines.filter_map(row).collect())
    }

    pub fn keep(&self, folder: &Folder, session_id: &str) -> Result<()> {
        let (file, mut text) = place(folder, session_id);
        let rows = self.0.iter();
        text.extend(rows.map(|(Id(id), lift)| format!("\n{id} {lift:.1}")));
        // Written over in place: making a file costs more, and ext4 flushes one that was emptied first.
        let write = || {
            let mut options = fs::File::options();
            let mut open = options
                .write(true)
                .create(true)
                .truncate(false)
                .open(&file)?;
            open.write_all(text.as_bytes())?;
            open.set_len(text.len() as u64)
        };
        write().or_else(|_| {
            folder
                .private_folder(FOLDER)
                .and_then(|_| write().at(&file))
        })
    }
}

/// The file, and its first line. Chats share 256 files, so that none needs clearing away.
fn place(folder: &Folder, session_id: &str) -> (PathBuf, String) {
    let chat = sha256(session_id);
    (folder.private(FOLDER).join(&chat[..2]), chat[..32].into())
}

pub fn is_follow_up(prompt: &str) -> bool {
    if prompt.len() > MAX_BYTES {
        return false;
    }
    let prompt = prompt.to_lowercase();
    let words = prompt.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    let words = Vec::from_iter(words.skip_while(|word| ["ok", "okay", "thanks"].contains(word)));
    let text = words.join(" ");
    // Chinese, Japanese and Korean markers need no space beside them.
    let stands_alone = |marker: &str, is_spaced: bool| is_spaced || marker >= "\u{3000}";
    let opens = |marker| {
        let rest = text.strip_prefix(marker);
        rest.is_some_and(|rest: &str| stands_alone(marker, rest.starts_with(' ')))
    };
    let ends = |marker| {
        let rest = text.strip_suffix(marker);
        rest.is_some_and(|rest: &str| stands_alone(marker, rest.ends_with(' ')))
    };
    words.len() <= MAX_WORDS && (OPENINGS.split('|').any(opens) || ENDINGS.split('|').any(ends))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_short_prompt_that_carries_on_is_a_follow_up() {
        for (prompt, expected) in [
            ("And for staging?", true),
            ("ok, what about Android", true),
            ("on Windows too?", true),
            ("¿Y en producción?", true),
            ("测试环境呢？", true),
            ("android build fails", false),
            ("get a tattoo", false),
            ("and now write me a long poem about the sea", false),
        ] {
            assert_eq!(is_follow_up(prompt), expected, "{prompt}");
        }
    }
}
