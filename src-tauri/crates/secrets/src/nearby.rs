//! A key or a code later in the sentence that names it, whatever the grammar in between: "paste this
//! API key into the plugin: …". Only a value that could hardly be anything else counts.

use crate::codes;
use crate::finding::Finding;
use crate::names::{self, Class, Name};
use crate::values::{self, Value, ends_word, is_among};

const REACH: usize = 120;
/// What follows one of these is a number or a digest of another kind.
const OTHER_THINGS: &[&str] = &[
    "checksum",
    "commit",
    "sha",
    "sha256",
    "md5",
    "port",
    "room",
    "ticket",
    "extension",
    "number",
    "model",
    "error",
    "status",
    "line",
    "since",
    "until",
    "before",
    "after",
    "from",
    "costs",
    "call",
    "ring",
];
/// The lengths of keys in hexadecimal. A commit has 40 digits.
const HEX_LENGTHS: [usize; 3] = [32, 48, 64];

pub fn after(text: &str, name: &Name) -> Option<Finding> {
    let is_lock = name.class == Class::Digits && name.is_qualified;
    let is_key = name.class == Class::Secret || is_among(name.word, &["key"]);
    if !(is_lock || is_key) || !text[name.span.end..].starts_with([' ', ',', '\r', '\n']) {
        return None;
    }
    let mut at = name.span.end;
    let near = &text[at..text.floor_char_boundary(at + REACH)];
    // The next line counts only for its first word.
    let next_line = near.find('\n').map_or(near.len(), |end| end + 2);
    for piece in
        near[..near.ceil_char_boundary(next_line.min(near.len()))].split_inclusive([' ', '\n'])
    {
        let value = Value::at(text, at, ends_word);
        let word = value.sample;
        if names::is_aspect(word) || is_among(word, OTHER_THINGS) {
            return None;
        }
        let ends_clause = !value.after().starts_with(' ') || value.after().starts_with(" (");
        let fits = match is_lock {
            true => ends_clause && codes::is_whole(word) && !values::is_year(word),
            false if word.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                HEX_LENGTHS.contains(&word.len()) && values::is_jumbled(word)
            }
            false => codes::groups(word, 4) == Some(word.len()),
        };
        if fits && value.is_present() {
            return Some(value.found(name.kind()));
        } else if piece.trim_end().ends_with(['.', ';']) {
            return None;
        }
        at += piece.len();
    }
    None
}
