//! Where a value ends, and whether it looks like a credential or like talk about one.

use std::ops::Range;

use crate::finding::{Finding, Kind, REDACTED};
use crate::wording::is_worded;

/// How much of a value is looked at to decide.
const SAMPLE: usize = 128;
const QUOTES: [(&str, &str); 11] = [
    ("\"\"\"", "\"\"\""),
    ("\\\"", "\\\""),
    ("\"", "\""),
    ("'", "'"),
    ("`", "`"),
    ("“", "”"),
    ("‘", "’"),
    ("«", "»"),
    ("「", "」"),
    ("„", "“"),
    ("**", "**"),
];
/// What stands in a credential's place in forms, code and sentences.
const STAND_INS: &[&str] = &[
    "true",
    "false",
    "null",
    "none",
    "nil",
    "undefined",
    "empty",
    "blank",
    "unset",
    "string",
    "number",
    "boolean",
    "required",
    "optional",
    "password",
    "passwd",
    "pass",
    "secret",
    "token",
    "value",
    "redacted",
    "hidden",
    "masked",
    "todo",
    "unknown",
    "unchanged",
    "same",
    "wrong",
    "invalid",
    "incorrect",
    "expired",
    "missing",
    "rotated",
    "disabled",
    "enabled",
    "vault",
    "keychain",
    "bitwarden",
    "lastpass",
    "keepass",
    "1password",
    "include",
    "same-origin",
    "write",
    "read",
    "inherit",
    "bcrypt",
    "scrypt",
    "hashed",
    "encrypted",
];
/// Names of algorithms and the like, which have digits as passwords do.
const TERMS: &[&str] = &[
    "sha", "md", "aes", "rsa", "utf", "base", "argon", "pbkdf", "oauth", "ed", "hs", "rs", "es",
    "tls", "ipv", "http", "pkcs", "x", "v", "k", "s", "ec", "fido", "wpa", "auth", "rfc", "iso",
    "int", "uint", "python", "chacha", "bip", "e",
];

/// A value whose end has been looked for within `SAMPLE` bytes.
pub struct Value<'a> {
    text: &'a str,
    start: usize,
    closer: Option<&'static str>,
    ends: fn(char) -> bool,
    pub sample: &'a str,
}

pub fn ends_word(next: char) -> bool {
    next.is_whitespace() || "\"'`，。".contains(next)
}

/// As the last backtick does in "Set `DB_PASSWORD=` first".
fn closes_a_quote(text: &str, at: usize, mark: &str) -> bool {
    let next = text[at + mark.len()..].trim_start_matches(['.', ',', ';', ':', ')']);
    let before = &text[text.ceil_char_boundary(at.saturating_sub(SAMPLE))..at];
    let line = before.rsplit('\n').next().unwrap_or(before);
    next.chars().next().is_none_or(char::is_whitespace) && line.matches(mark).count() % 2 == 1
}

impl<'a> Value<'a> {
    /// What is in the quotes at `at`, or without them the text up to where it `ends`.
    pub fn at(text: &'a str, at: usize, ends: fn(char) -> bool) -> Self {
        let quotes = QUOTES
            .iter()
            .find(|(opener, _)| text[at..].starts_with(opener))
            .filter(|(opener, _)| !closes_a_quote(text, at, opener));
        let start = at + quotes.map_or(0, |(opener, _)| opener.len());
        let closer = quotes.map(|(_, closer)| *closer);
        let mut value = Self {
            text,
            start,
            closer,
            ends,
            sample: "",
        };
        value.sample = &text[value.span(text.floor_char_boundary(start + SAMPLE))];
        value
    }

    pub fn start(&self) -> usize {
        self.start
    }

    pub fn is_quoted(&self) -> bool {
        self.closer.is_some()
    }

    /// Backticks and bold set off names and commands more often than they quote.
    pub fn is_literal(&self) -> bool {
        self.closer
            .is_some_and(|closer| !matches!(closer, "`" | "**"))
    }

    pub fn after(&self) -> &'a str {
        &self.text[self.start + self.sample.len()..]
    }

    /// Up to `limit` bytes from its start, for a credential of several words.
    pub fn onward(&self, limit: usize) -> &'a str {
        &self.text[self.start..self.text.floor_char_boundary(self.start + limit)]
    }

    /// Whether there is anything to hide, so that hiding twice changes nothing.
    pub fn is_present(&self) -> bool {
        !self.sample.is_empty() && !self.text[self.start..].starts_with(REDACTED)
    }

    pub fn found(&self, kind: Kind) -> Finding {
        Finding {
            span: self.span(self.text.len()),
            kind,
        }
    }

    fn span(&self, limit: usize) -> Range<usize> {
        let rest = &self.text[self.start..limit];
        let length = match self.closer {
            Some(closer) => {
                let is_escaped = |at: usize| closer == "\"" && rest[..at].ends_with('\\');
                let end = rest.char_indices().find(|&(at, next)| {
                    rest[at..].starts_with(closer) && !is_escaped(at)
                        || matches!(next, '\r' | '\n') && closer != "\"\"\""
                });
                end.map_or(rest.len(), |(at, _)| at)
            }
            None => {
                let mut letters = rest.char_indices();
                let end =
                    letters.find(|&(at, next)| (self.ends)(next) || rest[at..].starts_with("</"));
                let word = &rest[..end.map_or(rest.len(), |(at, _)| at)];
                word.trim_end_matches(['.', ',', ';', ':', ')', '}', ']', '\\', ' '])
                    .len()
            }
        };
        self.start..self.start + length
    }
}

pub fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// As in `xxxxxxxx` or `********`.
pub fn is_filler(value: &str) -> bool {
    value.chars().all(|letter| "xX*•.…_-0#".contains(letter))
}

pub fn is_uuid(value: &str) -> bool {
    value.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && is_hex(value)
}

pub fn is_hex(value: &str) -> bool {
    value
        .bytes()
        .all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

pub fn is_pin(value: &str) -> bool {
    (4..=12).contains(&value.len()) && value.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_year(value: &str) -> bool {
    value
        .parse()
        .is_ok_and(|year: u16| (2000..2040).contains(&year))
}

fn has_digit(value: &str) -> bool {
    value.bytes().any(|byte| byte.is_ascii_digit())
}

fn is_name(value: &str) -> bool {
    value
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Letters with digits, or with more changes of case than a name has.
pub fn is_jumbled(value: &str) -> bool {
    let pairs = value.as_bytes().windows(2);
    let humps = pairs.filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    has_digit(value) && value.contains(char::is_alphabetic) || humps.count() * 5 > value.len()
}

/// A placeholder, or a pointer to where the credential is: a variable, a call, a path or a link.
pub fn is_stand_in(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let starts = [
        "${",
        "$(",
        "$env:",
        "{",
        "<",
        "&lt;",
        "[",
        "(",
        "%(",
        "#{",
        "~/",
        "./",
        "../",
        "--",
        "process.env",
        "os.environ",
        "env.",
        "env:",
        "secrets.",
        "var.",
        "self.",
        "this.",
        "config.",
        "settings.",
        "arn:",
        "vault:",
        "your",
        "!vault",
        "!secret",
    ];
    let parts = [
        "://",
        "...",
        "…",
        "xxxx",
        "***",
        "••",
        "placeholder",
        "changeme",
        "change-me",
        "change_me",
        "replace",
        "redacted",
        "_here",
        "-here",
    ];
    let is_variable = |name: &str| is_name(name) && !name.contains(char::is_lowercase);
    let is_word = |word: &str| !word.is_empty() && !has_digit(word);
    let is_call = value
        .split_once(['(', '[', '<'])
        .is_some_and(|(name, arguments)| {
            let is_function = is_word(name) || arguments.is_empty() && is_worded(name);
            is_function && !name.is_empty() && name.split(['.', ':']).all(is_name)
        });
    let is_path = (value.contains('/') || value.contains(":\\"))
        && value
            .split(['/', '\\', '-', '_', '.'])
            .all(|part| part.len() < 8 || !is_jumbled(part))
        && !value.contains(['!', '@', '#', '%', '^', '&', '*', '+', '=']);
    is_filler(value)
        || is_among(value, STAND_INS)
        || starts.iter().any(|start| lower.starts_with(start))
        || parts.iter().any(|part| lower.contains(part))
        || value
            .strip_prefix('$')
            .is_some_and(|name| is_variable(name) || is_name(name) && is_word(name))
        || value.starts_with('%') && value.ends_with('%')
        || value.contains('_')
            && is_variable(value)
            && value.split('_').all(|part| part.len() < 3 || is_word(part))
        || is_call
        || is_path
}

/// A version, date, amount, ticket, address, file or algorithm.
fn is_term(value: &str) -> bool {
    let (letters, rest) = value.split_at(value.bytes().take_while(u8::is_ascii_alphabetic).count());
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unit =
        value.trim_start_matches(|letter: char| letter.is_ascii_digit() || "-+.,".contains(letter));
    let is_amount = unit.len() < value.len()
        && is_among(
            unit.trim_end_matches('s'),
            &[
                "bit",
                "byte",
                "char",
                "character",
                "digit",
                "day",
                "hour",
                "minute",
                "min",
                "word",
                "time",
                "k",
            ],
        );
    let is_dotted = value.rsplit_once('.').is_some_and(|(_, end)| {
        (2..=8).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    let number = rest
        .trim_start_matches('-')
        .split(['-', '.'])
        .next()
        .unwrap_or_default();
    let edition = number.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_version = edition.len() < number.len() && edition.len() <= 2 && is_name(edition);
    let is_adjective = value
        .rsplit_once('-')
        .is_some_and(|(_, end)| end.ends_with("ed") && !has_digit(end));
    is_among(letters, TERMS) && is_version && !rest.contains(['!', '@', '#', '$', '%', '*'])
        || is_adjective
        || !letters.contains(char::is_lowercase)
            && rest.strip_prefix(['-', '#']).is_some_and(is_number)
        || is_amount
        || is_dotted
}

/// Unlike a word of a sentence, as most passwords are.
pub fn is_like_password(value: &str) -> bool {
    let inner = value.trim_end_matches(['!', '?']);
    let has_sign = inner.contains(['!', '@', '#', '$', '%', '^', '&', '*', '+', '=']);
    let is_phrase = value.split('-').filter(|word| word.len() > 3).count() >= 4;
    value.chars().count() >= 6
        && value.contains(char::is_alphabetic)
        && !value.contains(' ')
        && (is_jumbled(value) || has_sign || is_phrase)
        && !is_term(inner)
        && !is_stand_in(value)
}

/// A password that could not be the name of something else, as `Summer2026` could.
pub fn is_unmistakable(value: &str) -> bool {
    let is_compound = value.split('-').count() > 1
        && value
            .split('-')
            .all(|part| is_worded(part) || is_term(part));
    is_like_password(value) && !is_worded(value) && !is_compound
}

/// A key that could not be a name in a program.
pub fn is_made_by_machine(value: &str, least: usize) -> bool {
    is_like_key(value, least) && !is_worded(value)
}

/// At least `least` long, with letters and digits mixed.
pub fn is_like_key(value: &str, least: usize) -> bool {
    let is_random = |part: &str| part.len() >= least.min(12) && is_jumbled(part);
    let is_ascii = value.bytes().all(|byte| byte.is_ascii_graphic());
    value.len() >= least
        && is_ascii
        && (value.split(['-', '_', '.', ':']).any(is_random) || is_uuid(value))
        && !is_term(value)
        && !is_stand_in(value)
}
