//! Which folder one of Claude Code's project keys stands for. A key cannot be decoded, so folders
//! are encoded and compared.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::computer::Computer;
use crate::reader::has_extension;

const MAX_KEY: usize = 200;
/// A transcript names its folder in its first few records.
const TRANSCRIPT_START: u64 = 1 << 20;
const MAX_TRANSCRIPTS: usize = 20;
const MAX_VISITS: usize = 2_000;

/// `None` if no folder has the key, or if several have and nothing says which is meant.
pub fn folder(computer: &Computer, project: &Path) -> Option<PathBuf> {
    let key = project.file_name()?.to_str()?;
    let holder = |folder: &Path| {
        let mut outwards = folder.ancestors();
        outwards.find(|one| is_key_of(key, one)).map(Path::to_owned)
    };
    let entries = fs::read_dir(project)
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    let transcripts = entries.filter(|file| has_extension(file, &["jsonl"]));
    let mut worked_in = transcripts
        .take(MAX_TRANSCRIPTS)
        .filter_map(|file| working_folder(&file));
    worked_in.find_map(|folder| holder(&folder)).or_else(|| {
        let mut all: Vec<_> = computer
            .projects()
            .iter()
            .filter_map(|one| holder(one))
            .collect();
        if all.is_empty() {
            all = on_disk(computer, key);
        }
        all.dedup();
        all.pop().filter(|_| all.is_empty())
    })
}

/// Whether the key may stand for a folder behind the fence, which even searching for would enter.
pub fn is_barred(computer: &Computer, project: &Path) -> bool {
    let key = format!("{}-", project.file_name().unwrap_or_default().display());
    (computer.fence).bars_any(|closed| key.starts_with(&(flatten(closed) + "-")))
}

fn working_folder(transcript: &Path) -> Option<PathBuf> {
    let start = BufReader::new(File::open(transcript).ok()?.take(TRANSCRIPT_START));
    start.lines().map_while(Result::ok).find_map(|line| {
        let record: Value = serde_json::from_str(&line).ok()?;
        record["cwd"].as_str().map(PathBuf::from)
    })
}

/// Goes down from the root, into each folder whose own key starts this one.
fn on_disk(computer: &Computer, key: &str) -> Vec<PathBuf> {
    let home = &computer.env.home;
    let leads_on = |folder: &Path| {
        let start = flatten(folder) + "-";
        let shared = start.len().min(MAX_KEY);
        key.get(..shared)
            .is_some_and(|own| own.eq_ignore_ascii_case(&start[..shared]))
    };
    // The folders above the home folder may be closed to listing.
    let mut pending = vec![match key.split_once("--") {
        _ if leads_on(home) => home.clone(),
        Some((drive, _)) if cfg!(windows) && drive.len() == 1 => format!("{drive}:\\").into(),
        _ => "/".into(),
    }];
    let mut found = Vec::from_iter(is_key_of(key, home).then(|| home.clone()));
    for _ in 0..MAX_VISITS {
        let Some(folder) = pending.pop() else { break };
        for path in fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
        {
            if is_key_of(key, &path) && path.is_dir() {
                found.push(path);
            } else if leads_on(&path) {
                pending.push(path);
            }
        }
    }
    found
}

fn is_key_of(key: &str, folder: &Path) -> bool {
    match cfg!(windows) {
        true => encode(folder).eq_ignore_ascii_case(key),
        false => encode(folder) == key,
    }
}

fn flatten(folder: &Path) -> String {
    let plain = |unit| {
        u8::try_from(unit)
            .ok()
            .filter(u8::is_ascii_alphanumeric)
            .map_or('-', char::from)
    };
    folder.to_string_lossy().encode_utf16().map(plain).collect()
}

/// A long key is cut, and gains the Java string hash of the path in base 36.
fn encode(folder: &Path) -> String {
    let key = flatten(folder);
    if key.len() <= MAX_KEY {
        return key;
    }
    let add = |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into());
    let hash = folder
        .to_string_lossy()
        .encode_utf16()
        .fold(0, add)
        .unsigned_abs();
    let rests = std::iter::successors(Some(hash), |rest| (*rest >= 36).then_some(rest / 36));
    let digits: Vec<char> = rests
        .filter_map(|rest| char::from_digit(rest % 36, 36))
        .collect();
    format!(
        "{}-{}",
        &key[..MAX_KEY],
        String::from_iter(digits.iter().rev())
    )
}
