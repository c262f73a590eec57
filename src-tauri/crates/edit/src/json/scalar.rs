//! Strings, numbers and words, read by `jsonc-parser` and corrected where it differs from JavaScript.

use std::borrow::Cow;
use std::sync::LazyLock;

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseStringErrorKind, Scanner, ScannerOptions};
use regex::{Captures, Regex};
use serde_json::Value;

use crate::value::number;

/// Why a scalar is invalid, and at which offset within it.
pub type Fault = (&'static str, usize);

const NOT_A_VALUE: &str = "a value is expected here (text needs double quotes)";

/// The scalar at the start of `text`, and its length.
pub fn scan(text: &str, json5: bool) -> Result<(Token<'_>, usize), Fault> {
    if let Some(plain) = plain_string(text) {
        return Ok((Token::String(plain.into()), plain.len() + 2));
    }
    let (token, length) = match scan_as_library(text, json5) {
        Err(error) if is_lone_surrogate(&error) => {
            let written = &text[..string_length(text)];
            match scan_as_library(&without_lone_surrogates(written), json5).map_err(fault)? {
                Some((Token::String(value), length)) => {
                    (Token::String(value.into_owned().into()), length)
                }
                _ => return Err((NOT_A_VALUE, 0)),
            }
        }
        other => other.map_err(fault)?.ok_or((NOT_A_VALUE, 0))?,
    };
    match token {
        Token::String(_) => match raw_control(&text.as_bytes()[..length], json5) {
            Some(at) => Err((
                "a string holds a line break or control character, or lacks its closing quote",
                at,
            )),
            None => Ok((token, length)),
        },
        Token::Number(_) | Token::Boolean(_) | Token::Null => Ok((token, length)),
        _ => Err((NOT_A_VALUE, 0)),
    }
}

/// Most of a large config is strings with no escape, which the library reads several times slower.
fn plain_string(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('"')?;
    let is_special = |byte| matches!(byte, b'"' | b'\\' | ..b' ');
    let end = inside.bytes().position(is_special)?;
    inside[end..].starts_with('"').then(|| &inside[..end])
}

fn scan_as_library(text: &str, json5: bool) -> Result<Option<(Token<'_>, usize)>, ParseError> {
    let options = ScannerOptions {
        allow_single_quoted_strings: json5,
        allow_hexadecimal_numbers: json5,
        allow_unary_plus_numbers: json5,
        allow_bare_decimal_point_numbers: json5,
        allow_non_finite_numbers: json5,
        allow_extended_string_escapes: json5,
    };
    let mut scanner = Scanner::new(text, &options);
    let token = scanner.scan()?;
    // The scanner skips more kinds of white space than JSON has.
    Ok(token
        .filter(|_| scanner.token_start() == 0)
        .map(|token| (token, scanner.token_end())))
}

fn raw_control(written: &[u8], json5: bool) -> Option<usize> {
    if !json5 {
        return written.iter().position(|byte| *byte < b' ');
    }
    let mut at = 0;
    loop {
        at += match written.get(at..)? {
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', ..] => 2,
            [b'\r' | b'\n', ..] => return Some(at),
            _ => 1,
        };
    }
}

fn is_lone_surrogate(error: &ParseError) -> bool {
    matches!(
        error.kind(),
        ParseErrorKind::String(ParseStringErrorKind::InvalidUnicodeEscapeSequence(_))
    )
}

fn string_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 1;
    while at < bytes.len() && bytes[at] != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}

/// JavaScript writes half a surrogate pair when it cuts a string, and a Rust string cannot hold one.
fn without_lone_surrogates(written: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        let pair = r"u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}";
        Regex::new(&format!(
            r"\\(?:{pair}|(u[dD][89a-fA-F][[:xdigit:]]{{2}})|\\)"
        ))
        .expect("a valid pattern")
    });
    ESCAPE.replace_all(written, |escape: &Captures| match escape.get(1) {
        Some(_) => r"\ufffd".to_owned(),
        None => escape[0].to_owned(),
    })
}

// The library's own messages can quote the text.
fn fault(error: ParseError) -> Fault {
    let cause = match error.kind() {
        ParseErrorKind::String(ParseStringErrorKind::UnterminatedStringLiteral) => {
            "a string lacks its closing quote"
        }
        ParseErrorKind::String(_) => {
            "a string holds an invalid escape (a backslash is written as two)"
        }
        ParseErrorKind::SingleQuotedStringsNotAllowed => "a string needs double quotes",
        ParseErrorKind::UnexpectedToken => NOT_A_VALUE,
        _ => "a number is written in a form that is not allowed",
    };
    (cause, error.range().start)
}

/// What a key or string that has already been checked says.
pub fn string(written: &str) -> Cow<'_, str> {
    if !written.starts_with(['"', '\'']) {
        // A JSON5 key with no quotes may still hold escapes.
        return if written.contains('\\') {
            string(&format!("\"{written}\"")).into_owned().into()
        } else {
            written.into()
        };
    }
    if !written.contains('\\') {
        return written[1..written.len() - 1].into();
    }
    match scan(written, true) {
        Ok((Token::String(value), _)) => value,
        _ => written.into(),
    }
}

/// The value of a scalar that has already been checked.
pub fn scalar(written: &str) -> Value {
    match written {
        "true" | "false" => Value::Bool(written == "true"),
        _ if written.starts_with(['"', '\'']) => string(written).into(),
        _ if written.contains(['x', 'X']) => {
            number(&written.replacen("0x", "", 1).replacen("0X", "", 1), 16)
        }
        _ => number(written, 10),
    }
}
