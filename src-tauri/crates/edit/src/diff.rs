//! The preview of a change: lines compared as they are, and shown with their secrets hidden.

use std::time::{Duration, Instant};

use serde::Serialize;
use similar::{Algorithm, DiffOp, DiffTag};
use ts_rs::TS;

use crate::Syntax;
use crate::lines::{self, Span};
use crate::mask::Secrets;

const CONTEXT_LINES: usize = 3;
/// A longer line is cut down to the change, with `CONTEXT_BYTES` on each side.
const LONG_LINE: usize = 2000;
const CONTEXT_BYTES: usize = 120;
/// After this long, the comparison settles for a correct diff that may not be the shortest.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Diff {
    pub hunks: Vec<Hunk>,
    pub added: u32,
    pub removed: u32,
    pub lines_after_last_hunk: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Hunk {
    /// The unchanged lines folded away before it.
    pub lines_before: u32,
    pub lines: Vec<DiffLine>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DiffLine {
    pub change: LineChange,
    pub old_number: Option<u32>,
    pub new_number: Option<u32>,
    /// Masked, and without its line end.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum LineChange {
    Context,
    Added,
    Removed,
}

/// A change that masking hides still shows as a changed line.
pub fn diff(before: &str, after: &str, syntax: Option<Syntax>) -> Diff {
    let (start, tail) = common_lines(before, after);
    let skipped = before[..start].matches('\n').count();
    let [old, new] = [before, after].map(|text| Side::new(text, start..text.len() - tail, skipped));
    let operations = similar::capture_diff_slices_deadline(
        Algorithm::Myers,
        &old.lines,
        &new.lines,
        Some(Instant::now() + PATIENCE),
    );
    let groups = similar::group_diff_ops(operations, CONTEXT_LINES);
    let groups: Vec<Vec<Row>> = groups
        .iter()
        .map(|group| group.iter().flat_map(|op| rows(op, &old, &new)).collect())
        .collect();

    let [old_secrets, new_secrets] = [(before, 0), (after, 1)].map(|(text, side)| {
        let shown = groups
            .iter()
            .flatten()
            .filter_map(|row| row.sides[side].as_ref());
        Secrets::find(
            text,
            syntax,
            &shown
                .flat_map(|line| line.parts.clone())
                .collect::<Vec<_>>(),
        )
    });
    let mut diff = Diff::default();
    let mut old_lines_passed = 0;
    for rows in groups {
        let lines: Vec<_> = rows
            .iter()
            .map(|row| row.show(&old_secrets, &new_secrets))
            .collect();
        let count = |change| lines.iter().filter(|line| line.change == change).count() as u32;
        diff.added += count(LineChange::Added);
        diff.removed += count(LineChange::Removed);
        let numbers = || lines.iter().filter_map(|line| line.old_number);
        let lines_before = numbers()
            .next()
            .map_or(0, |first| first - 1 - old_lines_passed);
        old_lines_passed = numbers().next_back().unwrap_or(old_lines_passed);
        diff.hunks.push(Hunk {
            lines_before,
            lines,
        });
    }
    diff.lines_after_last_hunk = before.split_inclusive('\n').count() as u32 - old_lines_passed;
    diff
}

/// How many bytes both texts start with and end with, never counting a byte twice.
fn common_bytes(a: &[u8], b: &[u8]) -> (usize, usize) {
    // Whole chunks compare far faster than single bytes.
    const CHUNK: usize = 4096;
    let mut head = a
        .chunks_exact(CHUNK)
        .zip(b.chunks_exact(CHUNK))
        .take_while(|(a, b)| a == b)
        .count()
        * CHUNK;
    head += a[head..]
        .iter()
        .zip(&b[head..])
        .take_while(|(a, b)| a == b)
        .count();
    let (a, b) = (&a[head..], &b[head..]);
    let mut tail = a
        .rchunks_exact(CHUNK)
        .zip(b.rchunks_exact(CHUNK))
        .take_while(|(a, b)| a == b)
        .count()
        * CHUNK;
    tail += a[..a.len() - tail]
        .iter()
        .rev()
        .zip(b[..b.len() - tail].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    (head, tail)
}

/// Like `common_bytes`, in whole lines and leaving enough of them for context.
fn common_lines(before: &str, after: &str) -> (usize, usize) {
    // The comparison may slide a change by a few lines that repeat.
    const SPARE_LINES: usize = CONTEXT_LINES + 200;
    let (head, tail) = common_bytes(before.as_bytes(), after.as_bytes());
    let head = &before[..before.floor_char_boundary(head)];
    let tail = &before[before.ceil_char_boundary(before.len() - tail)..];
    (
        head.rmatch_indices('\n')
            .nth(SPARE_LINES)
            .map_or(0, |(at, _)| at + 1),
        tail.match_indices('\n')
            .nth(SPARE_LINES)
            .map_or(0, |(at, _)| tail.len() - at - 1),
    )
}

/// The lines of one text that are compared.
struct Side<'a> {
    lines: Vec<&'a str>,
    offsets: Vec<usize>,
    skipped: usize,
}

impl<'a> Side<'a> {
    fn new(text: &'a str, part: Span, skipped: usize) -> Self {
        let lines: Vec<_> = text[part.clone()].split_inclusive('\n').collect();
        let offsets = lines
            .iter()
            .scan(part.start, |next, line| {
                Some(std::mem::replace(next, *next + line.len()))
            })
            .collect();
        Side {
            lines,
            offsets,
            skipped,
        }
    }

    /// The line at `index`. If it is long, only what differs from `counterpart` is kept.
    fn excerpt(&self, index: usize, counterpart: &str) -> Excerpt {
        let line = lines::without_ending(self.lines[index]);
        let (mut start, mut end) = (0, line.len());
        if line.len() > LONG_LINE {
            let (head, tail) = common_bytes(
                line.as_bytes(),
                lines::without_ending(counterpart).as_bytes(),
            );
            (start, end) = (
                head.saturating_sub(CONTEXT_BYTES),
                line.len() - tail.saturating_sub(CONTEXT_BYTES),
            );
        }
        let cuts = if end - start > 2 * LONG_LINE {
            vec![start, start + LONG_LINE, end - LONG_LINE, end]
        } else {
            vec![start, end]
        };
        let offset = |at| self.offsets[index] + line.floor_char_boundary(at);
        Excerpt {
            number: (self.skipped + index + 1) as u32,
            line: offset(0)..offset(line.len()),
            parts: cuts
                .chunks(2)
                .map(|cut| offset(cut[0])..offset(cut[1]))
                .collect(),
        }
    }
}

struct Excerpt {
    number: u32,
    line: Span,
    parts: Vec<Span>,
}

impl Excerpt {
    fn show(&self, secrets: &Secrets) -> String {
        let mut text = String::new();
        let mut shown_to = self.line.start;
        for part in self.parts.iter().chain([&(self.line.end..self.line.end)]) {
            if part.start > shown_to {
                text.push('…');
            }
            text += &secrets.show(part.clone());
            shown_to = part.end;
        }
        text
    }
}

/// One line of the diff, as it is in the old text, the new one, or both.
struct Row {
    sides: [Option<Excerpt>; 2],
}

impl Row {
    fn show(&self, old_secrets: &Secrets, new_secrets: &Secrets) -> DiffLine {
        let [old, new] = &self.sides;
        let (change, text) = match (
            old.as_ref().map(|old| old.show(old_secrets)),
            new.as_ref().map(|new| new.show(new_secrets)),
        ) {
            // A line may be a secret in only one of the texts, as when the other does not parse.
            (Some(old), Some(new)) => (
                LineChange::Context,
                if old.contains('•') { old } else { new },
            ),
            (Some(old), None) => (LineChange::Removed, old),
            (None, new) => (LineChange::Added, new.unwrap_or_default()),
        };
        let [old_number, new_number] = [old, new].map(|side| side.as_ref().map(|line| line.number));
        DiffLine {
            change,
            old_number,
            new_number,
            text,
        }
    }
}

fn rows(operation: &DiffOp, old: &Side, new: &Side) -> Vec<Row> {
    let (tag, old_range, new_range) = operation.as_tag_tuple();
    if tag == DiffTag::Equal {
        let both = |(a, b)| Row {
            sides: [
                Some(old.excerpt(a, old.lines[a])),
                Some(new.excerpt(b, new.lines[b])),
            ],
        };
        return old_range.zip(new_range).map(both).collect();
    }
    let excerpts = |side: &Side, range: &Span, other: &Side, other_range: &Span| -> Vec<Excerpt> {
        let counterparts = other_range
            .clone()
            .map(|index| other.lines[index])
            .chain(std::iter::repeat(""));
        range
            .clone()
            .zip(counterparts)
            .map(|(index, counterpart)| side.excerpt(index, counterpart))
            .collect()
    };
    let removed = excerpts(old, &old_range, new, &new_range)
        .into_iter()
        .map(|line| Row {
            sides: [Some(line), None],
        });
    let added = excerpts(new, &new_range, old, &old_range)
        .into_iter()
        .map(|line| Row {
            sides: [None, Some(line)],
        });
    removed.chain(added).collect()
}
