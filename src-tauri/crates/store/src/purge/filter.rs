//! Whether a set of tombstones keeps, edits or removes a file. Only the file and the tombstones count.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::tombstone::{Mark, Tombstone};
use super::version::Version;
use crate::error::{At, Result};
use crate::format::{CORRECTION_REASON, HeadEdit, MAX_BYTES};
use crate::{disk, paths};

#[derive(Clone)]
pub struct Filter<'a>(pub Vec<&'a Tombstone>);

pub enum Verdict {
    Keep,
    Remove,
    Edit {
        text: String,
        /// What was cut out of it.
        cuts: Vec<String>,
    },
}

/// The files that can hold a memory or name one.
enum Role {
    Memory,
    /// The Node tool's listings and reports, which it makes again.
    Generated,
    /// One record to a line, such as the Node tool's export of usage.
    Lines,
}

fn role(path: &str) -> Option<Role> {
    if Version::may_be_at(path) {
        Some(Role::Memory)
    } else if path.starts_with(".memhtml/") && path.ends_with(".jsonl") {
        Some(Role::Lines)
    } else {
        let is_listing = ["index.html", "sitemap.xml"].contains(&path)
            || path
                .strip_suffix("/index.html")
                .is_some_and(|folder| paths::is_memory(&format!("{folder}/a.html")));
        (is_listing || path.starts_with(".memhtml/sleep/")).then_some(Role::Generated)
    }
}

impl Filter<'_> {
    pub fn concerns(path: &str) -> bool {
        role(path).is_some()
    }

    /// As much of a file in the work tree as `judge` needs. Empty if it has gone.
    pub fn read(root: &Path, path: &str) -> Result<Vec<u8>> {
        let file = root.join(path);
        let is_large = file
            .metadata()
            .is_ok_and(|found| found.len() > MAX_BYTES as u64);
        if !is_large || matches!(role(path), Some(Role::Generated | Role::Lines)) {
            return Ok(disk::read_if_present(&file)?.unwrap_or_default());
        }
        let mut start = Vec::new();
        let opened = File::open(&file).at(&file)?;
        opened
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut start)
            .at(&file)?;
        Ok(start)
    }

    pub(super) fn has(&self, mark: Mark) -> bool {
        self.0.iter().any(|one| one.has(mark))
    }

    /// Whether one of the purges saw this exact version, as opposed to a later edit of it.
    pub(super) fn knows(&self, version: &Version) -> bool {
        let of = &version.traits;
        let marks = [version.exact(), Mark::Place(of), Mark::Version(of)];
        marks.into_iter().any(|mark| self.has(mark))
    }

    pub(super) fn condemns(&self, version: &Version) -> bool {
        self.has(Mark::Id(&version.traits.id)) || self.knows(version)
    }

    pub fn judge(&self, path: &str, bytes: &[u8]) -> Verdict {
        let text = || str::from_utf8(bytes).unwrap_or_default();
        let (text, cuts) = match role(path) {
            Some(Role::Memory) if self.condemns(&Version::read(path, bytes)) => {
                return Verdict::Remove;
            }
            Some(Role::Generated) if self.is_named_in(text()) => return Verdict::Remove,
            Some(Role::Memory) if bytes.len() <= MAX_BYTES && self.is_named_in(text()) => {
                self.unlinked(text())
            }
            Some(Role::Lines) => {
                let lines = text().split_inclusive('\n').map(String::from);
                let (cuts, kept): (Vec<_>, Vec<_>) = lines.partition(|line| self.is_named_in(line));
                (kept.concat(), cuts)
            }
            _ => return Verdict::Keep,
        };
        match cuts.is_empty() {
            true => Verdict::Keep,
            false => Verdict::Edit { text, cuts },
        }
    }

    /// `source` without the links and metas that name a purged path, and the parts that were cut.
    /// The memory's own words always stay.
    fn unlinked(&self, source: &str) -> (String, Vec<String>) {
        let mut head = HeadEdit::new(source);
        let mut cuts = head.remove(|tag| self.is_named_in(tag));
        // The reason for a correction tells what the purged memory said.
        if cuts.iter().any(|tag| tag.contains("memhtml-supersedes")) {
            head.remove(|tag| tag.contains(&format!("name=\"{CORRECTION_REASON}\"")));
        }
        let source = head.into_text();
        let mut parts = source.split(" href=\"");
        let mut text = String::from(parts.next().unwrap_or_default());
        for part in parts {
            let is_in_tag = text.rfind('<') > text.rfind('>');
            match part.split_once('"') {
                Some((target, rest)) if is_in_tag && self.is_named_in(target) => {
                    cuts.push(target.into());
                    text.push_str(rest);
                }
                _ => text.extend([" href=\"", part]),
            }
        }
        (text, cuts)
    }

    fn is_named_in(&self, text: &str) -> bool {
        const LONGEST_PATH: usize = 1024;
        let is_purged = |path: &str| {
            let path = path.replace("&amp;", "&");
            let mut spellings = [&*path].into_iter().chain(paths::before_archiving(&path));
            let is_in_store = paths::TOP_FOLDERS.iter().any(|top| path.starts_with(top));
            is_in_store && spellings.any(|path| self.has(Mark::Path(path)))
        };
        text.match_indices(".html").any(|(at, ending)| {
            let run =
                &text[text.ceil_char_boundary(at.saturating_sub(LONGEST_PATH))..at + ending.len()];
            let run = run.rsplit(['"', '<', '>', '\n']).next().unwrap_or(run);
            // A path may hold spaces, so each word may be its start.
            let starts = run
                .match_indices([' ', '\'', '=', '(', '['])
                .map(|(at, _)| at + 1);
            [0].into_iter()
                .chain(starts)
                .any(|start| is_purged(run[start..].trim_start_matches(['.', '/'])))
        })
    }
}
