//! Our block in someone's prose or shell file: the lines between two marker lines.

use crate::code_fence::CodeTracker;
use crate::lines::{self, Cut, Span};
use crate::{EditError, ErrorKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Markers {
    Markdown,
    Shell,
}

impl Markers {
    /// The start line and the end line.
    pub fn lines(self) -> [&'static str; 2] {
        match self {
            Markers::Markdown => ["<!-- MEMHTML:START -->", "<!-- MEMHTML:END -->"],
            Markers::Shell => ["# MEMHTML:START", "# MEMHTML:END"],
        }
    }
}

/// The lines between the markers, joined by LF. Markers quoted in Markdown code do not count.
pub fn read(text: &str, markers: Markers) -> Result<Option<String>, EditError> {
    Ok(match locate(text, markers)? {
        Place::Block { body, .. } => Some(lines::without_ending(&text[body]).replace("\r\n", "\n")),
        Place::Free(_) => None,
    })
}

/// Replaces the block's body, or adds the block after one blank line: at the end of the file, or
/// above a code fence that is never closed. Line ends after the body's last line are dropped.
pub fn upsert(text: &str, markers: Markers, body: &str) -> Result<String, EditError> {
    let body = body.replace("\r\n", "\n");
    let body = body.trim_end_matches('\n');
    if read(text, markers)?.as_deref() == Some(body) {
        return Ok(text.into());
    }
    let body_lines = if body.is_empty() {
        String::new()
    } else {
        format!("{body}\n")
    };
    let [start, end] = markers.lines();
    let changed = match locate(text, markers)? {
        Place::Block { body, .. } => {
            let ending = if text[..body.start].ends_with("\r\n") {
                "\r\n"
            } else {
                "\n"
            };
            lines::splice(text, [(body, body_lines.replace('\n', ending))])
        }
        Place::Free(at) => lines::insert_apart(text, at, &format!("{start}\n{body_lines}{end}")),
    };
    EditError::check_size(changed.len())?;
    if !read(&changed, markers).is_ok_and(|found| found.as_deref() == Some(body)) {
        return Err(EditError::unsupported(
            "the memhtml block would not read back, because of a marker or an open code fence in it",
        ));
    }
    Ok(changed)
}

/// Removes the block and the blank line before it.
pub fn remove(text: &str, markers: Markers) -> Result<String, EditError> {
    Ok(match locate(text, markers)? {
        Place::Block { whole, .. } => lines::remove(
            text,
            &[Cut {
                span: whole,
                apart: true,
            }],
            &[],
        ),
        Place::Free(_) => text.into(),
    })
}

/// The body as the Node tool hashes it: code fences are not noticed, and carriage returns stay.
pub fn raw_body(text: &str, markers: Markers) -> Option<String> {
    let all: Vec<&str> = text.split('\n').collect();
    let [start, end] = markers.lines().map(|marker| {
        let mut found = (0..all.len())
            .filter(|index| all[*index].trim_matches(crate::json::is_json5_space) == marker);
        found.next().filter(|_| found.next().is_none())
    });
    Some(all.get(start? + 1..end?)?.join("\n"))
}

enum Place {
    Block {
        whole: Span,
        body: Span,
    },
    /// There is no block, and this is where one would go.
    Free(usize),
}

fn locate(text: &str, markers: Markers) -> Result<Place, EditError> {
    let [start_marker, end_marker] = markers.lines();
    let refuse = |message: &str, offset| {
        let hint = format!(
            "Leave one `{start_marker}` line and one `{end_marker}` line after it, or remove both; then try again."
        );
        Err(EditError::new(ErrorKind::Markers, message, hint).at(text, offset))
    };
    let is_markdown = markers == Markers::Markdown;
    let mut code = CodeTracker::default();
    let (mut start, mut block) = (None, None);
    for (offset, line) in lines::with_offsets(text) {
        if is_markdown && code.is_code(offset, line) {
            continue;
        }
        let trimmed = line.trim_matches(lines::BLANKS);
        let is_open = start.is_some() && block.is_none();
        // Text appended to a file with no final newline lands on the end marker's line.
        let is_end =
            trimmed == end_marker || (is_markdown && is_open && trimmed.starts_with(end_marker));
        match start {
            Some(_) if trimmed == start_marker => {
                return refuse("the memhtml start marker is repeated", offset);
            }
            None if trimmed == start_marker => start = Some(offset),
            Some(start) if is_end && is_open => {
                let whole = start..lines::skip_blanks(text, offset) + end_marker.len();
                block = Some(Place::Block {
                    whole,
                    body: lines::next(text, start)..offset,
                });
            }
            _ if is_end => {
                return refuse("a memhtml end marker has no start marker before it", offset);
            }
            _ => {}
        }
    }
    match (block, start) {
        (Some(block), _) => Ok(block),
        (None, Some(start)) => refuse("the memhtml start marker has no end marker after it", start),
        (None, None) => Ok(Place::Free(code.open_fence().unwrap_or(text.len()))),
    }
}
