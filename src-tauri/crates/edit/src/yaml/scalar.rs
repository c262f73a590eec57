//! Where a scalar ends, and what YAML 1.1 makes of one with no quotes.

use std::sync::LazyLock;

use regex::RegexSet;
use serde_json::Value;

use crate::value::number;

pub enum Plain {
    Text,
    Typed(Value),
    /// A date, a base-60 number or another value that JSON has no exact form for.
    Opaque,
}

pub fn resolve(text: &str) -> Plain {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Plain::Typed(Value::Null),
        "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => {
            Plain::Typed(true.into())
        }
        "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => {
            Plain::Typed(false.into())
        }
        _ if text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) => {
            numeric(text)
        }
        _ => Plain::Text,
    }
}

fn numeric(text: &str) -> Plain {
    /// Each form, with its radix if it is a number that a `Value` can hold.
    const FORMS: [(&str, Option<u32>); 8] = [
        (r"[-+]?(0|[1-9][0-9_]*)", Some(10)),
        (r"[-+]?0b[01_]+", Some(2)),
        (r"[-+]?0[0-7_]+", Some(8)),
        (r"[-+]?0x[0-9a-fA-F_]+", Some(16)),
        (
            r"([-+]?[0-9][0-9_]*\.[0-9_]*|\.[0-9][0-9_]*)([eE][-+][0-9]+)?",
            Some(10),
        ),
        (
            r"[-+]?([1-9][0-9_]*(:[0-5]?[0-9])+|[0-9][0-9_]*(:[0-5]?[0-9])+\.[0-9_]*)",
            None,
        ),
        (r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)", None),
        (
            r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}([Tt \t]+[0-9]{1,2}:[0-9]{2}:[0-9]{2}[-+0-9.:Z \t]*)?",
            None,
        ),
    ];
    static PATTERNS: LazyLock<RegexSet> = LazyLock::new(|| {
        RegexSet::new(FORMS.map(|(form, _)| format!("^(?:{form})$"))).expect("valid patterns")
    });
    let Some(form) = PATTERNS.matches(text).into_iter().next() else {
        return Plain::Text;
    };
    let Some(radix) = FORMS[form].1 else {
        return Plain::Opaque;
    };
    let prefix = if radix == 2 { "0b" } else { "0x" };
    match number(&text.replace('_', "").replacen(prefix, "", 1), radix) {
        // An integer that only fits as a float has lost digits.
        Value::Number(number) if !number.is_f64() || text.contains('.') => {
            Plain::Typed(number.into())
        }
        _ => Plain::Opaque,
    }
}

/// Folding changes only white space, so a scalar ends after as many other bytes as its value has.
pub fn after_visible(text: &str, start: usize, value: &str) -> usize {
    let is_visible = |byte: &u8| !matches!(byte, b' ' | b'\t' | b'\r' | b'\n');
    let Some(last) = value.bytes().filter(is_visible).count().checked_sub(1) else {
        return start;
    };
    let found = text.as_bytes()[start..]
        .iter()
        .enumerate()
        .filter(|(_, byte)| is_visible(byte))
        .nth(last);
    found.map_or(text.len(), |(at, _)| {
        text.ceil_char_boundary(start + at + 1)
    })
}

pub fn after_quoted(text: &str, start: usize) -> usize {
    let bytes = text.as_bytes();
    let mut at = start + 1;
    while at < bytes.len() {
        at += match (bytes[start], &bytes[at..]) {
            (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => 2,
            (quote @ (b'"' | b'\''), [next, ..]) if quote == *next => return at + 1,
            _ => 1,
        };
    }
    text.len()
}
