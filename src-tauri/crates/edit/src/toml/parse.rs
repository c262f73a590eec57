//! The outline of a TOML document, and its statements.

use serde_json::Value;
use toml_edit::{Item, TableLike};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::lines::{self, Span};
use crate::outline::{Kind, Layout, Outline};
use crate::{EditError, MAX_DEPTH};

pub fn parse(text: &str) -> Result<Outline, EditError> {
    let comments = comments(text)?;
    let document = toml_edit::Document::parse(text).map_err(|error| {
        let refusal = match error.message() {
            message if message.contains("recurs") => EditError::too_deep(),
            message => EditError::syntax("TOML", message.lines().next().unwrap_or_default()),
        };
        refusal.at(text, error.span().map_or(0, |span| span.start))
    })?;
    let mut builder = Builder {
        text,
        outline: Outline::default(),
    };
    builder.outline.comments = comments;
    let start = lines::body_start(text);
    builder.map(document.as_table(), Layout::Lines, start..start, 1)?;
    Ok(builder.outline)
}

fn tokens(text: &str) -> impl Iterator<Item = (TokenKind, Span)> {
    Source::new(text)
        .lex()
        .map(|token| (token.kind(), token.span().start()..token.span().end()))
}

/// Finds the comments, and refuses deep nesting before a tree too deep to drop is built.
fn comments(text: &str) -> Result<Vec<Span>, EditError> {
    let (mut comments, mut enclosing, mut depth) = (Vec::new(), Vec::new(), 0);
    for (kind, span) in tokens(text) {
        match kind {
            TokenKind::Comment => comments.push(span.clone()),
            TokenKind::Dot => depth += 1,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                depth += 1;
                enclosing.push(depth);
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                enclosing.pop();
            }
            TokenKind::Comma | TokenKind::Newline => depth = enclosing.last().copied().unwrap_or(0),
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(EditError::too_deep().at(text, span.start));
        }
    }
    Ok(comments)
}

/// Splits `within` at each `separator` outside brackets, leaving out white space and comments.
/// Line ends give a document's headers and key-value pairs; commas give an inline value's items.
pub fn split(text: &str, within: Span, separator: TokenKind) -> Vec<Span> {
    let (mut parts, mut current, mut depth) = (Vec::new(), None::<Span>, 0);
    for (kind, span) in tokens(&text[within.clone()]) {
        match kind {
            _ if kind == separator && depth == 0 => {
                parts.extend(current.take());
                continue;
            }
            TokenKind::Whitespace | TokenKind::Comment | TokenKind::Newline | TokenKind::Eof => {
                continue;
            }
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth -= 1,
            _ => {}
        }
        current.get_or_insert(within.start + span.start..0).end = within.start + span.end;
    }
    parts.extend(current);
    parts
}

struct Builder<'a> {
    text: &'a str,
    outline: Outline,
}

impl Builder<'_> {
    /// The span of a table under a header is that header; an implied table has its key's.
    fn map(
        &mut self,
        table: &dyn TableLike,
        layout: Layout,
        span: Span,
        depth: usize,
    ) -> Result<(), EditError> {
        let map = self.open(Kind::Map(layout, span.start as u32), &span, depth)?;
        for (name, item) in table.iter() {
            let key = table
                .key(name)
                .and_then(toml_edit::Key::span)
                .unwrap_or(span.clone());
            let kind = self.outline.string(name, &self.text[key.clone()]);
            self.outline.add(kind, key.clone());
            match item {
                Item::Table(table) if table.is_implicit() || table.is_dotted() => {
                    self.map(table, Layout::Implied, key, depth + 1)?;
                }
                Item::Table(table) => {
                    self.map(table, Layout::Lines, table.span().unwrap_or(key), depth + 1)?
                }
                Item::ArrayOfTables(tables) => {
                    let list = self.open(
                        Kind::List(Layout::Implied, key.start as u32),
                        &key,
                        depth + 1,
                    )?;
                    for table in tables {
                        self.map(
                            table,
                            Layout::Lines,
                            table.span().unwrap_or(key.clone()),
                            depth + 2,
                        )?;
                    }
                    self.outline.close(list, key.end);
                }
                Item::Value(value) => self.value(value, &key, depth + 1)?,
                Item::None => drop(self.outline.add(Kind::Null, key)),
            }
        }
        self.outline.close(map, span.end);
        Ok(())
    }

    fn open(&mut self, kind: Kind, span: &Span, depth: usize) -> Result<u32, EditError> {
        if depth > MAX_DEPTH {
            return Err(EditError::too_deep().at(self.text, span.start));
        }
        Ok(self.outline.add(kind, span.clone()))
    }

    fn value(
        &mut self,
        value: &toml_edit::Value,
        key: &Span,
        depth: usize,
    ) -> Result<(), EditError> {
        use toml_edit::Value as Toml;
        let span = value.span().unwrap_or(key.clone());
        let decoded: Value = match value {
            Toml::InlineTable(table) if table.is_dotted() => {
                return self.map(table, Layout::Implied, key.clone(), depth);
            }
            Toml::InlineTable(table) => return self.map(table, Layout::Brackets, span, depth),
            Toml::Array(elements) => {
                let list = self.open(
                    Kind::List(Layout::Brackets, span.start as u32),
                    &span,
                    depth,
                )?;
                for element in elements {
                    self.value(element, key, depth + 1)?;
                }
                self.outline.close(list, span.end);
                return Ok(());
            }
            Toml::String(text) => text.value().as_str().into(),
            Toml::Integer(number) => (*number.value()).into(),
            Toml::Boolean(flag) => (*flag.value()).into(),
            Toml::Float(number) if number.value().is_finite() => (*number.value()).into(),
            Toml::Float(_) | Toml::Datetime(_) => self.text[span.clone()].into(),
        };
        let kind = Kind::Decoded(self.outline.keep(decoded));
        self.outline.add(kind, span);
        Ok(())
    }
}
