//! Adding and removing lines so that each undoes the other, whatever the line ends.

use std::ops::Range;

pub type Span = Range<usize>;

pub const BLANKS: [char; 2] = [' ', '\t'];

/// Where the text starts, after any byte order mark.
pub fn body_start(text: &str) -> usize {
    if text.starts_with('\u{feff}') {
        '\u{feff}'.len_utf8()
    } else {
        0
    }
}

/// The line end that the file uses first.
pub fn ending(text: &str) -> &'static str {
    match text.find('\n') {
        Some(at) if text[..at].ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

pub fn start(text: &str, offset: usize) -> usize {
    text[..offset]
        .rfind('\n')
        .map_or(body_start(text).min(offset), |at| at + 1)
}

/// The start of the next line, or the end of the text.
pub fn next(text: &str, offset: usize) -> usize {
    text[offset..]
        .find('\n')
        .map_or(text.len(), |at| offset + at + 1)
}

/// The end of the line, before its line end.
pub fn end(text: &str, offset: usize) -> usize {
    offset + without_ending(&text[offset..next(text, offset)]).len()
}

pub fn without_ending(line: &str) -> &str {
    line.strip_suffix("\r\n")
        .or(line.strip_suffix('\n'))
        .unwrap_or(line)
}

/// Every line, without its line end, and where it starts.
pub fn with_offsets(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let first = body_start(text);
    text[first..]
        .split_inclusive('\n')
        .scan(first, |offset, line| {
            *offset += line.len();
            Some((*offset - line.len(), without_ending(line)))
        })
}

/// The indent of the line that holds `offset`.
pub fn indent(text: &str, offset: usize) -> &str {
    let from = start(text, offset);
    &text[from..skip_blanks(text, from)]
}

pub fn skip_blanks(text: &str, offset: usize) -> usize {
    text.len() - text[offset..].trim_start_matches(BLANKS).len()
}

pub fn skip_blanks_back(text: &str, offset: usize) -> usize {
    text[..offset].trim_end_matches(BLANKS).len()
}

pub fn is_first_on_line(text: &str, offset: usize) -> bool {
    let before = skip_blanks_back(text, offset);
    before == body_start(text) || text[..before].ends_with('\n')
}

pub fn is_last_on_line(text: &str, offset: usize) -> bool {
    let rest = &text[skip_blanks(text, offset)..];
    rest.is_empty() || rest.starts_with('\n') || rest.starts_with("\r\n")
}

/// Applies replacements. Where two overlap, the later one starts after the earlier.
pub fn splice<S: AsRef<str>>(text: &str, edits: impl IntoIterator<Item = (Span, S)>) -> String {
    let mut edits: Vec<_> = edits.into_iter().collect();
    edits.sort_by_key(|(span, _)| span.start);
    let added: usize = edits.iter().map(|(_, new)| new.as_ref().len()).sum();
    let mut result = String::with_capacity(text.len() + added);
    let mut copied = 0;
    for (span, new) in edits {
        result.push_str(&text[copied..span.start.max(copied)]);
        result.push_str(new.as_ref());
        copied = copied.max(span.end);
    }
    result + &text[copied..]
}

/// Inserts lines, given with LF between them, at the start of a line or the end of the text.
/// A file with no final newline still has none, which lets `remove` give the same bytes back.
pub fn insert(text: &str, at: usize, new: &str) -> String {
    let ending = ending(text);
    let new = new.replace('\n', ending);
    let new = if is_first_on_line(text, at) && at == start(text, at) {
        new + ending
    } else if text.ends_with('\r') {
        format!("\r\n{new}")
    } else {
        format!("{ending}{new}")
    };
    splice(text, [(at..at, new)])
}

/// Like `insert`, after one blank line unless nothing comes before.
pub fn insert_apart(text: &str, at: usize, new: &str) -> String {
    if at == body_start(text) {
        insert(text, at, new)
    } else {
        insert(text, at, &format!("\n{new}"))
    }
}

/// Text to take out of a file that is made of lines.
pub struct Cut {
    pub span: Span,
    /// Also take the blank line that `insert_apart` put before it.
    pub apart: bool,
}

/// Removes each cut, and its lines if nothing else is on them. `comments` inside a cut stay.
pub fn remove(text: &str, cuts: &[Cut], comments: &[Span]) -> String {
    let mut edits = Vec::new();
    let mut took_last_line = false;
    for Cut { span, apart } in cuts {
        let kept = kept_comments(text, span, comments);
        if !is_first_on_line(text, span.start) {
            let space = if kept.is_empty() { "" } else { " " };
            edits.push((
                skip_blanks_back(text, span.start)..span.end,
                format!("{space}{kept}"),
            ));
        } else if !kept.is_empty() || !is_last_on_line(text, span.end) {
            edits.push((span.start..skip_blanks(text, span.end), kept));
        } else {
            let (mut from, to) = (start(text, span.start), next(text, span.end));
            let above = without_ending(&text[..from]).len();
            if *apart && above == start(text, above) {
                from = above;
            }
            took_last_line |= to == text.len() && !text.ends_with('\n');
            edits.push((from..to, kept));
        }
    }
    let mut result = splice(text, edits);
    if took_last_line {
        result.truncate(without_ending(&result).len());
    }
    result
}

/// The comments that start within `span`. `comments` is in file order.
pub fn comments_in<'a>(span: &Span, comments: &'a [Span]) -> &'a [Span] {
    let rest = &comments[comments.partition_point(|comment| comment.start < span.start)..];
    &rest[..rest.partition_point(|comment| comment.start < span.end)]
}

/// What stands in for `span` so that its comments outlive it: one on each line.
pub fn kept_comments(text: &str, span: &Span, comments: &[Span]) -> String {
    let mut kept: Vec<&str> = comments_in(span, comments)
        .iter()
        .map(|at| &text[at.clone()])
        .collect();
    if kept.is_empty() {
        return String::new();
    }
    if !is_last_on_line(text, span.end) {
        kept.push("");
    }
    kept.join(&format!("{}{}", ending(text), indent(text, span.start)))
}
