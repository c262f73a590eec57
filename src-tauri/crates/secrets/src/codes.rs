//! Codes that are typed in groups: a lock's digits, a licence key, a list of recovery codes.

use crate::finding::Finding;
use crate::names::{Class, Name};
use crate::values::{self, Value, is_among};

/// A longer list is hidden up to here.
const REACH: usize = 600;
/// After a number, these carry the sentence on. Another word makes it an amount.
const JOINS: &[&str] = &[
    "and", "or", "but", "then", "for", "on", "at", "in", "to", "until", "since", "now", "if",
];

/// The code that starts at `value`, with any that are listed after it.
pub fn at(name: &Name, value: &Value, is_linked: bool) -> Option<Finding> {
    let rest = value.onward(REACH);
    let length_of = |text: &str| match name.class {
        // As in "pin 2024 as the edition" and "password 2024".
        _ if !is_linked && values::is_year(first_word(text)) => None,
        Class::Password if !is_linked && !is_among(name.word, &["passcode"]) => None,
        Class::Password => digits(text).or_else(|| spaced(text)),
        Class::Digits if is_among(name.word, &["pin"]) => digits(text),
        Class::Digits => groups(text, 2).or_else(|| digits(text).or_else(|| mixed(text))),
        Class::Secret if name.is_qualified => groups(text, 3),
        _ => None,
    };
    let next_item = |from: usize| {
        let item = rest[from..].trim_start_matches(|next| ", \r\n-*•`".contains(next));
        rest.len() - item.strip_prefix("and ").unwrap_or(item).len()
    };
    let start = next_item(0);
    let mut end = start + length_of(&rest[start..])?;
    while let Some(length) = length_of(&rest[next_item(end)..]) {
        end = next_item(end) + length;
    }
    Some(Finding {
        span: value.start() + start..value.start() + end,
        kind: name.kind(),
    })
}

/// Whether all of `word` is one code.
pub fn is_whole(word: &str) -> bool {
    digits(word).or_else(|| groups(word, 2)) == Some(word.len())
}

fn first_word(text: &str) -> &str {
    let end = text.find(|next: char| !next.is_alphanumeric() && next != '-');
    &text[..end.unwrap_or(text.len())]
}

/// The length of "4471#", "32-14-7" or "884 213".
pub fn digits(text: &str) -> Option<usize> {
    let is_key = |next: char| next.is_ascii_digit() || "#*- ".contains(next);
    let code = text[..text.find(|next| !is_key(next)).unwrap_or(text.len())]
        .split(" -")
        .next()?
        .trim_end_matches([' ', '-', '*']);
    let count = code.bytes().filter(u8::is_ascii_digit).count();
    let is_date = code.split('-').map(str::len).eq([4, 2, 2]);
    let mut after = text[code.len()..].chars();
    let goes_on = match (after.next(), after.next()) {
        (Some(' '), Some(next)) if next.is_alphabetic() => {
            !is_among(first_word(&text[code.len() + 1..]), JOINS)
        }
        (Some('.' | ':' | '/' | '-'), Some(next)) => next.is_alphanumeric(),
        (next, _) => next.is_some_and(char::is_alphanumeric),
    };
    ((4..=12).contains(&count) && !is_date && !goes_on).then_some(code.len())
}

/// The length of "7HQ2K-9XM4P-B8R3T", which has at least `least` groups of one size.
pub fn groups(text: &str, least: usize) -> Option<usize> {
    let code = first_word(text);
    let groups: Vec<_> = code.split('-').collect();
    let is_word = |group: &&&str| group.bytes().all(|byte| byte.is_ascii_lowercase());
    (groups.len() >= least
        && (4..=8).contains(&groups[0].len())
        && groups.iter().all(|group| group.len() == groups[0].len())
        && 2 * groups.iter().filter(is_word).count() < groups.len()
        && code.contains(|next: char| next.is_ascii_digit())
        && !values::is_stand_in(code))
    .then_some(code.len())
}

/// The length of "hT4k 9WqZ m2Xc Lp7B", as services show a password for an app.
fn spaced(text: &str) -> Option<usize> {
    let is_group = |word: &&str| first_word(word).len() == 4 && values::is_jumbled(word);
    let count = text.split(' ').take_while(is_group).count();
    let length = (5 * count).checked_sub(1)?;
    let is_even = text.get(..length)?.split(' ').all(|group| group.len() == 4);
    (count >= 4 && is_even).then_some(length)
}

/// The length of "38A52" or "8f3k2m9x".
fn mixed(text: &str) -> Option<usize> {
    let code = first_word(text);
    let digits = code.bytes().filter(u8::is_ascii_digit).count();
    let is_typed_on_a_pad = (4..=8).contains(&code.len())
        && (code.len() - 2..code.len()).contains(&digits)
        && !code.contains(|next: char| next.is_lowercase() || next == '-');
    (is_typed_on_a_pad || values::is_made_by_machine(code, 8)).then_some(code.len())
}
