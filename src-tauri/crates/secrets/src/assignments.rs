//! A secret name and its value: in an environment, JSON, YAML, TOML, XML, code or a header.

use crate::finding::{Doubt, Finding};
use crate::names::{self, Class, Name};
use crate::values::{self, Value, ends_word};
use crate::{codes, phrases};

/// How far apart the members of a name and value pair may be.
const PAIR_GAP: usize = 60;

pub fn after(text: &str, name: &Name, doubt: Doubt) -> Option<Finding> {
    let (at, is_tight) = sign(text, name.span.end).or_else(|| paired(text, name.span.end))?;
    if name.class == Class::Header {
        return header(text, at, name, doubt);
    }
    let in_query = text[..name.span.start].ends_with(['?', '&', ';']);
    let ends_member = |next: char| ends_word(next) || matches!(next, '&' | ';');
    let value = Value::at(text, at, if in_query { ends_member } else { ends_word });
    if !value.is_present() {
        return None;
    }
    let is_secret =
        doubt == Doubt::Hide && name.is_telling || is_credential(name, &value, is_tight);
    Finding::longest([
        is_secret.then(|| value.found(name.kind())),
        codes::at(name, &value, true),
        phrases::at(name, &value, ""),
    ])
}

/// Where the value starts after `=` or the like, and whether it is written as in a shell.
fn sign(text: &str, from: usize) -> Option<(usize, bool)> {
    let rest = text[from..]
        .trim_start_matches(['\\', '"', '\'', '`', '*', ']'])
        .trim_start_matches([' ', '\t']);
    let signs = ["=>", ":=", "<-", "=", ":**", ":", "："];
    let after = signs.iter().find_map(|sign| rest.strip_prefix(sign));
    // An element, as in `<password>…</password>`.
    let is_element = || {
        text[from..].starts_with('>')
            && Value::at(text, from + 1, ends_word)
                .after()
                .starts_with("</")
    };
    let Some(after) = after else {
        return is_element().then_some((from + 1, true));
    };
    if after.starts_with(['=', ':']) {
        return None;
    }
    let at = text.len() - after.trim_start_matches([' ', '\t']).len();
    let is_tight = &text[from..at] == "=";
    Some((
        next_line(text, at).filter(|_| !is_tight).unwrap_or(at),
        is_tight,
    ))
}

/// A value that stands alone on the next line, as YAML and lists of notes allow.
fn next_line(text: &str, at: usize) -> Option<usize> {
    let rest = text[at..].trim_start_matches(['|', '>', '-']);
    let line = rest.strip_prefix("\r\n").or(rest.strip_prefix('\n'))?;
    let start = text.len() - line.trim_start().len();
    let value = Value::at(text, start, ends_word);
    (!value.after().starts_with(':') && !value.sample.contains('=')).then_some(start)
}

/// As in `{"name": "API_TOKEN", "value": "…"}`, and the same in YAML or XML.
fn paired(text: &str, from: usize) -> Option<(usize, bool)> {
    let word = names::next_word(&text[..text.floor_char_boundary(from + PAIR_GAP)], from)?;
    let is_value = values::is_among(&text[word.clone()], &["value", "ParameterValue"]);
    let gap = &text[from..word.start];
    if !is_value || gap == " " || gap.contains(['}', '.']) {
        return None;
    }
    sign(text, word.end).map(|(at, _)| (at, true))
}

fn is_credential(name: &Name, value: &Value, is_tight: bool) -> bool {
    let sample = value.sample;
    let is_variable = !name.word.contains(char::is_lowercase);
    let is_number = sample.bytes().all(|byte| byte.is_ascii_digit());
    let ends_line = value.after().is_empty() || value.after().starts_with(['\r', '\n']);
    // Not code that passes a name on, nor a sentence that goes on after a colon.
    let is_spelled_out = value.is_literal() || is_tight && is_variable;
    let is_word = !sample.contains(['_', '.']);
    if values::is_stand_in(sample) || names::is_harmless(name) {
        return false;
    }
    match name.class {
        Class::Password => {
            values::is_like_password(sample)
                || sample.len() >= 4 && (is_spelled_out || is_word && (is_tight || ends_line))
        }
        Class::MaybePassword => values::is_like_password(sample),
        Class::Digits => values::is_pin(sample),
        Class::Secret | Class::Header => {
            let is_opaque = sample.len() >= 8 && !is_number && !sample.contains(' ');
            let is_chosen = match name.is_qualified {
                true => values::is_like_password(sample),
                false => values::is_unmistakable(sample),
            };
            name.fits_key(sample, 8) || is_opaque && is_spelled_out && (is_variable || is_chosen)
        }
        Class::MaybeSecret => {
            let is_digest = |part: &str| values::is_hex(part) && part.len() >= 12;
            name.fits_key(sample, 16)
                && (is_variable && name.is_telling
                    || name.word == "key" && value.is_literal() && sample.len() == 32
                    || !values::is_hex(sample) && !sample.split([':', '-', '_']).any(is_digest))
        }
    }
}

fn header(text: &str, at: usize, name: &Name, doubt: Doubt) -> Option<Finding> {
    let first = Value::at(text, at, ends_word);
    let mut value = Value::at(text, at, |next| "\r\n\"'`".contains(next));
    if doubt == Doubt::Keep {
        let schemes = ["basic", "bearer", "token", "bot", "apikey"];
        let after_scheme = value
            .sample
            .split_once(' ')
            .filter(|(scheme, _)| values::is_among(scheme, &schemes));
        value = match after_scheme {
            Some((scheme, _)) => Value::at(text, first.start() + scheme.len() + 1, ends_word),
            None => first,
        };
        let is_key = |part: &str| values::is_like_key(part, 12);
        if !value.sample.split([' ', '=', ';']).any(is_key) {
            return None;
        }
    }
    value.is_present().then(|| value.found(name.kind()))
}
