//! The structure of a JSON document. The library's tree costs many times the file's size and
//! accepts more than the hosts do, so it reads only the scalars.

use jsonc_parser::tokens::Token;

use super::scalar;
use crate::outline::{Kind, Layout, Outline};
use crate::{EditError, MAX_DEPTH, lines};

pub fn parse(text: &str, json5: bool) -> Result<Outline, EditError> {
    let mut parser = Parser {
        text,
        json5,
        at: lines::body_start(text),
        outline: Outline::default(),
    };
    if parser.peek()?.is_none() {
        parser.outline.add(
            Kind::Map(Layout::Implied, parser.at as u32),
            parser.at..parser.at,
        );
        return Ok(parser.outline);
    }
    parser.value(1)?;
    match parser.peek()? {
        None => Ok(parser.outline),
        Some(_) => Err(parser.error("there is more text after the end of the document")),
    }
}

pub fn is_json5_space(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}')
}

struct Parser<'a> {
    text: &'a str,
    json5: bool,
    at: usize,
    outline: Outline,
}

impl Parser<'_> {
    fn error(&self, cause: &str) -> EditError {
        let cause = if self.at == self.text.len() {
            "the file ends too early, so it may be cut off"
        } else {
            cause
        };
        EditError::syntax(if self.json5 { "JSON5" } else { "JSON" }, cause).at(self.text, self.at)
    }

    /// Skips white space and comments, and returns the next byte.
    fn peek(&mut self) -> Result<Option<u8>, EditError> {
        let bytes = self.text.as_bytes();
        while self.at < bytes.len() {
            match bytes[self.at] {
                b' ' | b'\t' | b'\n' | b'\r' => self.at += 1,
                b'/' if matches!(bytes.get(self.at + 1), Some(b'/' | b'*')) => self.comment()?,
                byte => match self.text[self.at..].chars().next() {
                    Some(space) if self.json5 && is_json5_space(space) => {
                        self.at += space.len_utf8()
                    }
                    _ => return Ok(Some(byte)),
                },
            }
        }
        Ok(None)
    }

    fn comment(&mut self) -> Result<(), EditError> {
        let rest = &self.text[self.at..];
        let length = match rest.strip_prefix("/*") {
            Some(body) => {
                body.find("*/")
                    .ok_or_else(|| self.error("a comment is never closed"))?
                    + 4
            }
            None if self.json5 => rest
                .find(['\n', '\r', '\u{2028}', '\u{2029}'])
                .unwrap_or(rest.len()),
            None => rest.find(['\n', '\r']).unwrap_or(rest.len()),
        };
        self.outline.comments.push(self.at..self.at + length);
        self.at += length;
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<(), EditError> {
        let (kind, close) = match self.peek()? {
            Some(b'{') => (Kind::Map(Layout::Brackets, self.at as u32), b'}'),
            Some(b'[') => (Kind::List(Layout::Brackets, self.at as u32), b']'),
            _ => return self.scalar(),
        };
        if depth > MAX_DEPTH {
            return Err(EditError::too_deep().at(self.text, self.at));
        }
        let container = self.outline.add(kind, self.at..self.at);
        self.at += 1;
        while self.peek()? != Some(close) {
            if close == b'}' {
                self.key()?;
            }
            self.value(depth + 1)?;
            self.separator(close)?;
        }
        self.at += 1;
        self.outline.close(container, self.at);
        Ok(())
    }

    fn separator(&mut self, close: u8) -> Result<(), EditError> {
        match self.peek()? {
            Some(b',') => {
                let comma = self.at;
                self.at += 1;
                if self.peek()? == Some(close) {
                    self.outline.first_trailing_comma.get_or_insert(comma);
                }
                Ok(())
            }
            next if next == Some(close) => Ok(()),
            _ => Err(self.error(&format!(
                "a comma or `{}` is missing before this",
                close as char
            ))),
        }
    }

    fn key(&mut self) -> Result<(), EditError> {
        let rest = &self.text[self.at..];
        if rest.starts_with(['"', '\'']) {
            self.scalar()?;
        } else {
            let length = if self.json5 {
                identifier_length(rest)
            } else {
                0
            };
            if length == 0 {
                return Err(self.error("a key in double quotes is expected here"));
            }
            self.outline.add(Kind::Json, self.at..self.at + length);
            self.at += length;
        }
        if self.peek()? != Some(b':') {
            return Err(self.error("a colon is missing after the key"));
        }
        self.at += 1;
        Ok(())
    }

    fn scalar(&mut self) -> Result<(), EditError> {
        match scalar::scan(&self.text[self.at..], self.json5) {
            Ok((token, length)) => {
                let kind = if matches!(token, Token::Null) {
                    Kind::Null
                } else {
                    Kind::Json
                };
                self.outline.add(kind, self.at..self.at + length);
                self.at += length;
                Ok(())
            }
            Err((cause, offset)) => {
                self.at += offset;
                Err(self.error(cause))
            }
        }
    }
}

fn identifier_length(text: &str) -> usize {
    let is_escape = |rest: &[u8]| matches!(rest.get(..6), Some([_, b'u', digits @ ..]) if digits.iter().all(u8::is_ascii_hexdigit));
    let fits = |&(at, character): &(usize, char)| match character {
        '$' | '_' => true,
        '\\' => is_escape(&text.as_bytes()[at..]),
        '\u{300}'..='\u{36f}' | '\u{200c}' | '\u{200d}' => at > 0,
        _ => character.is_alphabetic() || (at > 0 && character.is_numeric()),
    };
    text.char_indices()
        .find(|next| !fits(next))
        .map_or(text.len(), |(at, _)| at)
}
