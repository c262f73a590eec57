//! When each memory was last given and how often, and the prompts that it was not relevant to.
//!
//! A hook only appends a line, in one write. The lines hold ids and no text: of a prompt there are
//! only three hexadecimal digits for each word, which many other words share.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::Write;
use std::time::Instant;

use jiff::Timestamp;
use memhtml_base::durable;

use crate::disk::{read_if_present, remove_if_present, rename};
use crate::error::{At, Result};
use crate::folder::Folder;

/// The names carry the format version, so that another version's files are never read.
const LOG: &str = "given-1.log";
/// The log, with one line for each memory.
const SUMS: &str = "given-1.sums";
const BEING_SUMMED: &str = "given-1.old";
const NOT_RELEVANT: &str = "not-relevant-1";
const LOCK: &str = "given.lock";
const MAX_LOG_BYTES: u64 = 256 << 10;
const MAX_WORDS: usize = 32;
const CHAT_START: &str = "start";

/// Why a memory was given.
#[derive(Debug, Clone, PartialEq)]
pub enum Occasion {
    ChatStart,
    Prompt(BTreeSet<u16>),
}

#[derive(Debug, Clone)]
pub struct Giving {
    pub id: String,
    /// The last time, in seconds.
    pub at: i64,
    pub times: u32,
    pub occasion: Occasion,
}

/// The occasions on which someone said that a memory was not relevant, by its id.
#[derive(Default)]
pub struct NotRelevant(HashMap<String, Vec<Occasion>>);

fn digest(term: &str) -> u16 {
    (crc32fast::hash(term.as_bytes()) & 0xfff) as u16
}

impl Occasion {
    pub fn of_prompt<'a>(terms: impl IntoIterator<Item = &'a String>) -> Self {
        let mut digests = BTreeSet::new();
        for term in terms {
            if digests.len() < MAX_WORDS {
                digests.insert(digest(term));
            }
        }
        Self::Prompt(digests)
    }

    fn text(&self) -> String {
        match self {
            Self::ChatStart => CHAT_START.into(),
            Self::Prompt(words) => words
                .iter()
                .fold("-".into(), |all, one| format!("{all}{one:03x}")),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let Some(digits) = text.strip_prefix('-') else {
            return (text == CHAT_START).then_some(Self::ChatStart);
        };
        let words = (0..digits.len())
            .step_by(3)
            .map(|at| u16::from_str_radix(digits.get(at..at + 3)?, 16).ok());
        words.collect::<Option<_>>().map(Self::Prompt)
    }
}

impl Giving {
    pub fn once(id: &str, now: Timestamp, occasion: &Occasion) -> Self {
        Self {
            id: id.into(),
            at: now.as_second(),
            times: 1,
            occasion: occasion.clone(),
        }
    }

    fn line(&self) -> String {
        format!(
            "{} {} {} {}\n",
            self.at,
            self.times,
            self.occasion.text(),
            self.id
        )
    }

    fn parse(line: &str) -> Option<Self> {
        let mut fields = line.splitn(4, ' ');
        Some(Self {
            at: fields.next()?.parse().ok()?,
            times: fields.next()?.parse().ok()?,
            occasion: Occasion::parse(fields.next()?)?,
            id: fields.next()?.into(),
        })
    }
}

pub fn record(folder: &Folder, all: &[Giving]) -> Result<()> {
    append(folder, LOG, all)
}

/// The oldest first. A line that a crash has torn is passed over.
pub fn all(folder: &Folder) -> Result<Vec<Giving>> {
    read(folder, &[SUMS, BEING_SUMMED, LOG])
}

/// One for each memory, by its id.
pub fn summed(all: Vec<Giving>) -> HashMap<String, Giving> {
    let mut sums = HashMap::<_, Giving>::new();
    for mut giving in all {
        giving.times += sums.get(&giving.id).map_or(0, |earlier| earlier.times);
        sums.insert(giving.id.clone(), giving);
    }
    sums
}

/// Keeps the log short.
pub fn sum_up_if_long(folder: &Folder) -> Result<()> {
    let is_long = fs::metadata(folder.private(LOG)).is_ok_and(|log| log.len() > MAX_LOG_BYTES);
    if is_long && let Some(_lock) = folder.lock(LOCK, Some(Instant::now()))? {
        rename(&folder.private(LOG), &folder.private(BEING_SUMMED))?;
        let sums = summed(read(folder, &[SUMS, BEING_SUMMED])?);
        let text = String::from_iter(sums.values().map(Giving::line));
        durable::write_private(&folder.private(SUMS), text.as_bytes())?;
        remove_if_present(&folder.private(BEING_SUMMED))?;
    }
    Ok(())
}

impl NotRelevant {
    pub fn load(folder: &Folder) -> Result<Self> {
        let mut all = Self::default();
        for Giving { id, occasion, .. } in read(folder, &[NOT_RELEVANT])? {
            all.0.entry(id).or_default().push(occasion);
        }
        Ok(all)
    }

    pub fn add(folder: &Folder, givings: &[Giving]) -> Result<()> {
        let _lock = folder.lock(LOCK, None)?;
        append(folder, NOT_RELEVANT, givings)
    }

    pub fn take_back(folder: &Folder, ids: &[String]) -> Result<()> {
        let _lock = folder.lock(LOCK, None)?;
        let all = read(folder, &[NOT_RELEVANT])?;
        let kept = Vec::from_iter(
            all.iter()
                .filter(|one| !ids.contains(&one.id))
                .map(Giving::line),
        );
        match kept.len() == all.len() {
            true => Ok(()),
            false => {
                durable::write_private(&folder.private(NOT_RELEVANT), kept.concat().as_bytes())
            }
        }
    }

    pub fn names(&self, id: &str) -> bool {
        self.0.contains_key(id)
    }

    /// Whether `now` is like an occasion on which the memory, which has these terms, was not
    /// relevant: it shares no new word with the memory, and some word with that prompt.
    pub fn covers(&self, id: &str, terms: &str, now: &Occasion) -> bool {
        self.0
            .get(id)
            .into_iter()
            .flatten()
            .any(|then| match (then, now) {
                (Occasion::Prompt(then), Occasion::Prompt(now)) => {
                    let held = terms
                        .split([' ', '|'])
                        .filter(|term| !term.is_empty())
                        .map(digest);
                    let shared = BTreeSet::from_iter(held.filter(|term| now.contains(term)));
                    let is_alike = 3 * now.intersection(then).count() >= now.len();
                    shared.is_subset(then) && (is_alike || !shared.is_empty())
                }
                _ => then == now,
            })
    }
}

fn append(folder: &Folder, name: &str, all: &[Giving]) -> Result<()> {
    if all.is_empty() {
        return Ok(());
    }
    let (path, text) = (
        folder.private(name),
        String::from_iter(all.iter().map(Giving::line)),
    );
    let file = File::options().create(true).append(true).open(&path);
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .at(&path)
}

fn read(folder: &Folder, names: &[&str]) -> Result<Vec<Giving>> {
    let mut all = Vec::new();
    for name in names {
        let bytes = read_if_present(&folder.private(name))?.unwrap_or_default();
        all.extend(
            String::from_utf8_lossy(&bytes)
                .lines()
                .filter_map(Giving::parse),
        );
    }
    Ok(all)
}
