//! A user's name and a password side by side: "login: admin / …".

use std::ops::Range;

use crate::codes;
use crate::finding::{Finding, Kind};
use crate::values::{self, Value, ends_word, is_among};

/// After these, what stands in a password's place is one.
const SURE: &[&str] = &["credentials", "creds", "password", "pass", "pw", "pwd"];
/// These also start talk about signing in, so the value must look the part.
const LIKELY: &[&str] = &[
    "login",
    "logins",
    "logon",
    "account",
    "user",
    "username",
    "signin",
    "zugang",
    "zugangsdaten",
    "identifiants",
    "auth",
    "wifi",
    "wi-fi",
    "wlan",
];
/// A user's name follows one of these, or a colon.
const LINKS: &[&str] = &[
    "is", "are", "was", "were", "as", "with", "using", "=", "-", "–", "—",
];
const USUAL_USERS: &[&str] = &["admin", "administrator", "root", "guest", "test", "demo"];
const MAX_WORDS: usize = 12;

pub fn after(text: &str, word: &Range<usize>) -> Option<Finding> {
    let written = &text[word.clone()];
    let rest = &text[word.end..];
    if rest.starts_with('@') {
        let is_spaced = |found: &Finding| {
            text[..found.span.start].ends_with(" / ")
                && text[found.span.start..].starts_with(char::is_alphanumeric)
        };
        return pair(text, word.start, false).filter(is_spaced);
    } else if is_among(written, USUAL_USERS) && rest.starts_with(" / ") {
        let found = pair(text, word.start, false);
        return found.filter(|found| values::is_unmistakable(&text[found.span.clone()]));
    } else if is_among(written, &["open", "opens", "unlock", "unlocks"])
        && rest.starts_with(" with ")
    {
        return opener(Value::at(text, word.end + " with ".len(), ends_word));
    } else if is_among(written, &["u"]) {
        return after_initials(text, rest);
    }
    let is_verb = is_among(written, &["log", "sign", "logs", "signs"])
        && text[word.end..].starts_with(" in ");
    let is_sure = is_among(written, SURE);
    if !(is_sure || is_verb || is_among(written, LIKELY)) {
        return None;
    }
    let rest = &text[word.end..text.floor_char_boundary(word.end + 200)];
    let mut at = word.end;
    for piece in rest.split_inclusive(' ').take(MAX_WORDS) {
        if piece.contains('\n') || piece.ends_with(". ") {
            return None;
        }
        at += piece.len();
        let piece = piece.trim_end_matches([' ', '*']);
        if (piece.ends_with([':', ',']) || is_among(piece, LINKS))
            && let Some(found) = pair(text, at, is_sure)
        {
            return Some(found);
        }
    }
    None
}

/// As in "the safe opens with 36-12-48". Files also open with programs, so a word is not enough.
fn opener(value: Value) -> Option<Finding> {
    let sample = value.sample;
    let is_code = codes::digits(value.onward(40)).is_some_and(|length| length <= sample.len());
    let is_password = values::is_unmistakable(sample) && !sample.chars().all(char::is_alphanumeric);
    (is_code || is_password).then(|| value.found(Kind::Password))
}

/// As in "u: root p: …". `rest` follows the "u".
fn after_initials(text: &str, rest: &str) -> Option<Finding> {
    let user = rest.strip_prefix(':')?.trim_start();
    let gap = user[..user.floor_char_boundary(100)].find(char::is_whitespace)?;
    let rest = user[gap..].trim_start_matches([' ', '\r', '\n', '/']);
    let rest = rest
        .strip_prefix(['p', 'P'])?
        .strip_prefix(':')?
        .trim_start();
    let value = Value::at(text, text.len() - rest.len(), ends_word);
    (value.is_present() && values::is_like_password(value.sample))
        .then(|| value.found(Kind::Password))
}

/// The password of the pair that starts at `at`.
pub fn pair(text: &str, at: usize, is_sure: bool) -> Option<Finding> {
    let is_mark = |next: char| "`\"'*".contains(next);
    let rest = text[at..text.floor_char_boundary(at + 200)].trim_start_matches(is_mark);
    let start = text.floor_char_boundary(at + 200) - rest.len();
    let length = rest.find(|next: char| !next.is_alphanumeric() && !"@._-+\\".contains(next))?;
    let (user, after) = rest.split_at(length);
    let unmarked = after.trim_start_matches(is_mark);
    let gaps = [" / ", " and ", " with ", " using ", " : ", " | ", "/", ":"];
    let gap = gaps.iter().find(|gap| unmarked.starts_with(**gap))?;
    let value = Value::at(
        text,
        start + rest.len() - unmarked.len() + gap.len(),
        ends_word,
    );
    let is_usual_user = user.contains('@') || is_among(user, USUAL_USERS);
    let is_password = match is_usual_user || is_sure && gap.contains('/') {
        true => values::is_like_password(value.sample),
        false => values::is_unmistakable(value.sample),
    };
    // Not a path, an address or an image's tag.
    let is_plain =
        gap.len() > 1 || !value.sample.contains('/') && (user.contains('@') || !user.contains('.'));
    (!user.is_empty() && value.is_present() && is_password && is_plain)
        .then(|| value.found(Kind::Password))
}
