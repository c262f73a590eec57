//! The outline of a YAML document. `saphyr-parser` says what comes next and what it means. Its
//! spans are too loose to splice at, so a cursor follows the events through the text.

use std::collections::HashMap;

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Tag};

use super::lenient::Lenient;
use super::scalar::{Plain, after_quoted, after_visible, resolve};
use crate::lines::{self, Span};
use crate::outline::{Kind, Layout, Node, Outline};
use crate::{EditError, ErrorKind, MAX_DEPTH, Position};

/// How much aliases may add to a document beyond its own size, roughly in bytes.
const ALIAS_ALLOWANCE: usize = 4 << 20;
const NODE_WEIGHT: usize = 16;
const SPACES: [char; 4] = [' ', '\t', '\r', '\n'];

pub fn parse(text: &str) -> Result<Outline, EditError> {
    check_characters(text)?;
    let mut copy = Lenient::new(text);
    loop {
        match follow(text, copy.text()) {
            Err(error) => copy.forgive(error)?,
            outline => return outline,
        }
    }
}

/// Outlines `text` from the events of `copy`, which differs from it only in indent.
fn follow(text: &str, copy: &str) -> Result<Outline, EditError> {
    let start = lines::body_start(text);
    let mut builder = Builder {
        text,
        at: start,
        outline: Outline::default(),
        open: Vec::new(),
        anchors: HashMap::new(),
        alias_weight: 0,
        has_root: false,
    };
    for event in Parser::new_from_str(copy) {
        builder.take(event.map_err(|error| scan_error(&error))?.0)?;
    }
    if !builder.has_root {
        builder
            .outline
            .add(Kind::Map(Layout::Implied, start as u32), start..start);
    }
    while builder.accept("...") {}
    Ok(builder.outline)
}

fn check_characters(text: &str) -> Result<(), EditError> {
    for (at, character) in text.char_indices() {
        let error = match character {
            '\t' | '\n' | ' '..='~' => continue,
            '\r' if text[at..].starts_with("\r\n") => continue,
            // Readers of YAML 1.1 and 1.2 disagree about whether these end a line.
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => {
                EditError::unsupported("a line ends in neither LF nor CRLF")
            }
            '\0'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => {
                EditError::syntax("YAML", "it holds a control character")
            }
            _ => continue,
        };
        return Err(error.at(text, at));
    }
    Ok(())
}

fn scan_error(error: &ScanError) -> EditError {
    let mut refusal = match error.info() {
        info if info.contains("recursion limit") => EditError::too_deep(),
        // The one message that quotes the text.
        info if info.starts_with("unexpected character") => {
            EditError::syntax("YAML", "a value cannot start with this character")
        }
        info => EditError::syntax("YAML", info),
    };
    refusal.position = Some(Position {
        line: error.marker().line() as u32,
        column: error.marker().col() as u32 + 1,
    });
    refusal
}

/// A finished node, as big as it is with its aliases expanded.
#[derive(Clone, Copy)]
struct Extent {
    index: u32,
    weight: usize,
    height: usize,
}

struct Open {
    extent: Extent,
    anchor: usize,
    is_map: bool,
    has_brackets: bool,
    children: usize,
    /// The end of its last child. The cursor may be further on.
    end: usize,
}

struct Builder<'a> {
    text: &'a str,
    at: usize,
    outline: Outline,
    open: Vec<Open>,
    anchors: HashMap<usize, Extent>,
    alias_weight: usize,
    has_root: bool,
}

impl Builder<'_> {
    fn invalid(&mut self, cause: &str) -> EditError {
        let offset = self.next_token();
        EditError::syntax("YAML", cause).at(self.text, offset)
    }

    fn take(&mut self, event: Event) -> Result<(), EditError> {
        match event {
            Event::DocumentStart(_) if self.has_root => {
                return Err(self.invalid("the file holds more than one document"));
            }
            Event::DocumentStart(true) => self.document_start(),
            Event::Scalar(value, style, anchor, tag) => {
                self.scalar(&value, style, anchor, tag.as_deref())
            }
            Event::Alias(anchor) => self.alias(anchor)?,
            Event::MappingStart(anchor, tag) => self.open(true, anchor, tag.is_some())?,
            Event::SequenceStart(anchor, tag) => self.open(false, anchor, tag.is_some())?,
            Event::MappingEnd | Event::SequenceEnd => self.close()?,
            _ => {}
        }
        Ok(())
    }

    /// The offset of the next token. Comments on the way are noted.
    fn next_token(&mut self) -> usize {
        let mut at = self.at;
        loop {
            at = self.text.len() - self.text[at..].trim_start_matches(SPACES).len();
            if !self.text[at..].starts_with('#') {
                return at;
            }
            at = self.comment(at);
        }
    }

    fn comment(&mut self, start: usize) -> usize {
        let end = lines::end(self.text, start);
        if self
            .outline
            .comments
            .last()
            .is_none_or(|last| last.end <= start)
        {
            self.outline.comments.push(start..end);
        }
        end
    }

    fn accept(&mut self, token: &str) -> bool {
        let at = self.next_token();
        let found = self.text[at..].starts_with(token);
        if found {
            self.at = at + token.len();
        }
        found
    }

    fn document_start(&mut self) {
        while !self.accept("---") && self.at < self.text.len() {
            self.at = lines::next(self.text, self.next_token());
        }
    }

    /// Passes the indicator that introduces the next node.
    fn indicator(&mut self) {
        let Some(parent) = self.open.last() else {
            return;
        };
        let (is_map, has_brackets) = (parent.is_map, parent.has_brackets);
        if is_map && parent.children % 2 == 1 {
            self.accept(":");
        } else if !is_map && !has_brackets {
            self.accept("-");
        } else {
            if has_brackets {
                self.accept(",");
            }
            let at = self.next_token();
            if is_map
                && self.text[at..]
                    .strip_prefix('?')
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with(SPACES))
            {
                self.at = at + 1;
            }
        }
    }

    /// Passes an anchor, alias or tag, and returns its start.
    fn word(&mut self) -> usize {
        let start = self.next_token();
        let rest = &self.text[start..];
        let length = if rest.starts_with("!<") {
            rest.find('>').map(|at| at + 1)
        } else {
            rest.find(|next| SPACES.contains(&next) || ",[]{}".contains(next))
        };
        self.at = start + length.unwrap_or(rest.len());
        start
    }

    /// Passes all that comes before a node's content, and returns the start of its anchor or tag.
    fn properties(&mut self, anchor: usize, has_tag: bool) -> Option<usize> {
        self.indicator();
        (0..usize::from(anchor > 0) + usize::from(has_tag))
            .map(|_| self.word())
            .min()
    }

    fn expects_key(&self) -> bool {
        self.open
            .last()
            .is_some_and(|parent| parent.is_map && parent.children.is_multiple_of(2))
    }

    fn finish(&mut self, extent: Extent, anchor: usize, end: usize) {
        if anchor > 0 {
            self.anchors.insert(anchor, extent);
        }
        match self.open.last_mut() {
            Some(parent) => {
                parent.children += 1;
                parent.end = end;
                parent.extent.weight += extent.weight;
                parent.extent.height = parent.extent.height.max(extent.height + 1);
            }
            None => self.has_root = true,
        }
    }

    fn scalar(&mut self, value: &str, style: ScalarStyle, anchor: usize, tag: Option<&Tag>) {
        let properties = self.properties(anchor, tag.is_some());
        let is_plain = style == ScalarStyle::Plain;
        let content = if is_plain && value.is_empty() {
            self.at..self.at
        } else {
            self.scalar_span(value, style)
        };
        let span = properties.unwrap_or(content.start)..content.end;
        self.at = span.end;
        let value = self.without_added_newline(value, style, &content);
        let meaning = match tag.map(|tag| {
            if tag.is_yaml_core_schema() {
                tag.suffix.as_str()
            } else {
                ""
            }
        }) {
            None if is_plain => resolve(value),
            None | Some("str" | "merge") => Plain::Text,
            Some("null" | "bool" | "int" | "float") => resolve(value),
            Some(_) => Plain::Opaque,
        };
        let kind = match meaning {
            Plain::Text if is_plain && value == "<<" && self.expects_key() => Kind::MergeKey,
            Plain::Text => self.outline.string(value, &self.text[span.clone()]),
            Plain::Typed(typed) if typed.is_null() && self.open.is_empty() => {
                Kind::Map(Layout::Implied, span.start as u32)
            }
            Plain::Typed(typed) if typed.is_null() => Kind::Null,
            Plain::Typed(typed) => Kind::Decoded(self.outline.keep(typed)),
            Plain::Opaque => Kind::Opaque(self.outline.keep(value.into())),
        };
        let index = self.outline.add(kind, span);
        self.finish(
            Extent {
                index,
                weight: NODE_WEIGHT + value.len(),
                height: 0,
            },
            anchor,
            self.at,
        );
    }

    /// YAML 1.2 ends a block scalar's last line even when the file does not; PyYAML does not.
    fn without_added_newline<'v>(
        &self,
        value: &'v str,
        style: ScalarStyle,
        content: &Span,
    ) -> &'v str {
        let is_block = matches!(style, ScalarStyle::Literal | ScalarStyle::Folded);
        match value.strip_suffix('\n') {
            Some(shorter) if is_block && content.end == self.text.len() => shorter,
            _ => value,
        }
    }

    fn scalar_span(&mut self, value: &str, style: ScalarStyle) -> Span {
        let (text, start) = (self.text, self.next_token());
        let end = match style {
            ScalarStyle::Plain => after_visible(text, start, value),
            ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => after_quoted(text, start),
            ScalarStyle::Literal | ScalarStyle::Folded => {
                let header_end = lines::end(text, start);
                if let Some(hash) = text[start..header_end].find('#') {
                    self.comment(start + hash);
                }
                lines::end(text, after_visible(text, header_end, value))
            }
        };
        start..end
    }

    fn alias(&mut self, anchor: usize) -> Result<(), EditError> {
        self.indicator();
        let start = self.word();
        let fail = |error: EditError| Err(error.at(self.text, start));
        let Some(target) = self.anchors.get(&anchor).copied() else {
            return fail(EditError::unsupported(
                "an alias refers to a value that contains it",
            ));
        };
        if self.open.len() + target.height > MAX_DEPTH {
            return fail(EditError::too_deep());
        }
        self.alias_weight += target.weight;
        if self.alias_weight > ALIAS_ALLOWANCE + self.text.len() {
            let message = "its aliases expand to far more than the file's own size";
            return fail(EditError::new(
                ErrorKind::TooLarge,
                message,
                "Check that this is the right file, and use fewer nested aliases.",
            ));
        }
        if target.height > 0 && self.expects_key() {
            return fail(EditError::syntax("YAML", "a map or list is used as a key"));
        }
        let index = self.outline.add(Kind::Alias(target.index), start..self.at);
        self.finish(Extent { index, ..target }, 0, self.at);
        Ok(())
    }

    fn open(&mut self, is_map: bool, anchor: usize, has_tag: bool) -> Result<(), EditError> {
        if self.expects_key() {
            return Err(self.invalid("a map or list is used as a key"));
        }
        let properties = self.properties(anchor, has_tag);
        let content = self.next_token();
        if self.open.len() >= MAX_DEPTH {
            return Err(EditError::too_deep().at(self.text, content));
        }
        let has_brackets = self.accept(if is_map { "{" } else { "[" });
        let layout = if has_brackets {
            Layout::Brackets
        } else {
            Layout::Lines
        };
        let kind = if is_map {
            Kind::Map(layout, content as u32)
        } else {
            Kind::List(layout, content as u32)
        };
        let index = self
            .outline
            .add(kind, properties.unwrap_or(content)..content);
        let extent = Extent {
            index,
            weight: NODE_WEIGHT,
            height: 1,
        };
        self.open.push(Open {
            extent,
            anchor,
            is_map,
            has_brackets,
            children: 0,
            end: content,
        });
        Ok(())
    }

    fn close(&mut self) -> Result<(), EditError> {
        let Some(mut open) = self.open.pop() else {
            return Ok(());
        };
        open.end = open.end.max(
            self.outline
                .node(self.text, open.extent.index)
                .content_start(),
        );
        if open.has_brackets {
            self.accept(",");
            if !self.accept(if open.is_map { "}" } else { "]" }) {
                return Err(EditError::unsupported(
                    "these brackets hold a form that cannot be followed",
                )
                .at(self.text, self.at));
            }
            open.end = self.at;
        }
        self.outline.close(open.extent.index, open.end);
        let node = self.outline.node(self.text, open.extent.index);
        if open.is_map
            && let Some((_, source)) = node
                .pairs()
                .find(|(key, source)| key.kind() == Kind::MergeKey && !can_merge(*source))
        {
            return Err(
                EditError::syntax("YAML", "a merge key needs a map or a list of maps")
                    .at(self.text, source.span().start),
            );
        }
        self.finish(open.extent, open.anchor, open.end);
        Ok(())
    }
}

fn can_merge(source: Node) -> bool {
    let source = source.resolved();
    source.is_map() || (source.is_list() && source.children().all(|map| map.resolved().is_map()))
}
