//! Where each value of a document is. One flat list serves every syntax: it costs a few words
//! for each value, and a value is decoded only when someone asks for it.

use std::borrow::Cow;
use std::collections::HashMap;

use serde_json::Value;

use crate::lines::{self, Span};
use crate::{json, same_meaning};

/// How a map or list is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Between brackets, with commas.
    Brackets,
    /// As lines: a YAML block, or TOML tables under headers.
    Lines,
    /// With no text of its own: an empty file, or a TOML table named only by longer keys.
    Implied,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Followed in the list by its keys and values in turn. The offset is that of its content,
    /// after any YAML anchor or tag.
    Map(Layout, u32),
    List(Layout, u32),
    Null,
    /// A string that is exactly its own text.
    Verbatim,
    Json,
    /// An index into the decoded values.
    Decoded(u32),
    /// Like `Decoded`, for a date or tagged value that is read as a string but is not one.
    Opaque(u32),
    /// The index of the anchored node.
    Alias(u32),
    /// YAML's `<<`.
    MergeKey,
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    kind: Kind,
    start: u32,
    end: u32,
    /// The index after the last descendant.
    after: u32,
}

#[derive(Debug, Clone, Default)]
pub struct Outline {
    entries: Vec<Entry>,
    decoded: Vec<Value>,
    pub comments: Vec<Span>,
    pub first_trailing_comma: Option<usize>,
}

impl Outline {
    /// Adds a node and returns its index. A map or list must be closed after its children.
    pub fn add(&mut self, kind: Kind, span: Span) -> u32 {
        let index = self.entries.len() as u32;
        self.entries.push(Entry {
            kind,
            start: span.start as u32,
            end: span.end as u32,
            after: index + 1,
        });
        index
    }

    pub fn close(&mut self, index: u32, end: usize) {
        let after = self.entries.len() as u32;
        let entry = &mut self.entries[index as usize];
        (entry.end, entry.after) = (end as u32, after);
    }

    pub fn keep(&mut self, value: Value) -> u32 {
        self.decoded.push(value);
        self.decoded.len() as u32 - 1
    }

    pub fn string(&mut self, value: &str, written: &str) -> Kind {
        if value == written {
            Kind::Verbatim
        } else {
            Kind::Decoded(self.keep(value.into()))
        }
    }

    pub fn node<'a>(&'a self, text: &'a str, index: u32) -> Node<'a> {
        Node {
            text,
            outline: self,
            index,
        }
    }
}

/// One value of a document. `text` is the whole document.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub text: &'a str,
    pub outline: &'a Outline,
    pub index: u32,
}

impl<'a> Node<'a> {
    fn entry(self) -> Entry {
        self.outline.entries[self.index as usize]
    }

    fn at(self, index: u32) -> Node<'a> {
        Node { index, ..self }
    }

    pub fn root(self) -> Node<'a> {
        self.at(0)
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    pub fn span(self) -> Span {
        self.entry().start as usize..self.entry().end as usize
    }

    pub fn written(self) -> &'a str {
        &self.text[self.span()]
    }

    pub fn is_map(self) -> bool {
        matches!(self.kind(), Kind::Map(..))
    }

    pub fn is_list(self) -> bool {
        matches!(self.kind(), Kind::List(..))
    }

    pub fn is_null(self) -> bool {
        self.kind() == Kind::Null
    }

    pub fn layout(self) -> Option<Layout> {
        match self.kind() {
            Kind::Map(layout, _) | Kind::List(layout, _) => Some(layout),
            _ => None,
        }
    }

    pub fn content_start(self) -> usize {
        match self.kind() {
            Kind::Map(_, start) | Kind::List(_, start) => start as usize,
            _ => self.span().start,
        }
    }

    /// The node that an alias names, or this one.
    pub fn resolved(self) -> Node<'a> {
        match self.kind() {
            Kind::Alias(target) => self.at(target),
            _ => self,
        }
    }

    /// Whether `other` is this node or is written inside it.
    pub fn holds(self, other: Node) -> bool {
        (self.index..self.entry().after).contains(&other.index)
    }

    /// This node and all that are written inside it.
    pub fn subtree(self) -> impl ExactSizeIterator<Item = Node<'a>> {
        (self.index..self.entry().after).map(move |index| self.at(index))
    }

    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let within = move |index| (index < self.entry().after).then(|| self.at(index));
        std::iter::successors(within(self.index + 1), move |child| {
            within(child.entry().after)
        })
    }

    /// A map's keys and values as they are written, repeats and merge keys included.
    pub fn pairs(self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        let mut children = self.children();
        std::iter::from_fn(move || children.next().zip(children.next()))
    }

    /// The maps that a map's merge keys bring in, the one that wins last.
    fn merged(self) -> Vec<Node<'a>> {
        let mut maps = Vec::new();
        for (_, source) in self.pairs().filter(|(key, _)| key.kind() == Kind::MergeKey) {
            let source = source.resolved();
            let first = maps.len();
            if source.is_list() {
                maps.extend(source.children().map(Node::resolved));
                maps[first..].reverse();
            } else {
                maps.push(source);
            }
        }
        maps
    }

    /// The last key with this name that the map itself writes, and its value.
    pub fn own_member(self, name: &str) -> Option<(Node<'a>, Node<'a>)> {
        self.pairs()
            .filter(|(key, _)| key.kind() != Kind::MergeKey && key.name() == name)
            .last()
    }

    /// The value that a reader of the file finds under this name.
    pub fn member(self, name: &str) -> Option<Node<'a>> {
        let inherited = || {
            self.merged()
                .into_iter()
                .rev()
                .find_map(|map| map.member(name))
        };
        self.own_member(name)
            .map(|(_, value)| value)
            .or_else(inherited)
    }

    fn each_member(self, visit: &mut dyn FnMut(Cow<'a, str>, Node<'a>)) {
        for map in self.merged() {
            map.each_member(visit);
        }
        for (key, value) in self.pairs().filter(|(key, _)| key.kind() != Kind::MergeKey) {
            visit(key.name(), value);
        }
    }

    pub fn members(self) -> HashMap<Cow<'a, str>, Node<'a>> {
        let mut members = HashMap::new();
        self.each_member(&mut |name, value| {
            members.insert(name, value);
        });
        members
    }

    /// A key or string as it reads, and any other scalar as it is written.
    pub fn name(self) -> Cow<'a, str> {
        let node = self.resolved();
        match node.kind() {
            Kind::Json => json::string(node.written()),
            Kind::Decoded(index) | Kind::Opaque(index) => self.outline.decoded[index as usize]
                .as_str()
                .unwrap_or(node.written())
                .into(),
            _ => node.written().into(),
        }
    }

    pub fn value(self) -> Value {
        match self.kind() {
            Kind::Map(..) => {
                let mut map = serde_json::Map::new();
                self.each_member(&mut |name, node| {
                    map.insert(name.into_owned(), node.value());
                });
                Value::Object(map)
            }
            Kind::List(..) => Value::Array(self.children().map(Node::value).collect()),
            Kind::Null => Value::Null,
            Kind::Verbatim | Kind::MergeKey => self.written().into(),
            Kind::Json => json::scalar(self.written()),
            Kind::Decoded(index) | Kind::Opaque(index) => {
                self.outline.decoded[index as usize].clone()
            }
            Kind::Alias(_) => self.resolved().value(),
        }
    }

    pub fn means(self, value: &Value) -> bool {
        let node = self.resolved();
        match (node.kind(), value) {
            (Kind::Map(..), Value::Object(map)) => {
                let members = node.members();
                members.len() == map.len()
                    && members
                        .iter()
                        .all(|(name, node)| map.get(&**name).is_some_and(|value| node.means(value)))
            }
            (Kind::List(..), Value::Array(list)) => {
                node.children().count() == list.len()
                    && node
                        .children()
                        .zip(list)
                        .all(|(node, value)| node.means(value))
            }
            (Kind::Map(..) | Kind::List(..), _) => false,
            _ => same_meaning(&node.value(), value),
        }
    }

    pub fn comments(self) -> &'a [Span] {
        lines::comments_in(&self.span(), &self.outline.comments)
    }

    /// The next offset that is neither white space nor in a comment.
    pub fn skip_trivia(self, mut offset: usize) -> usize {
        loop {
            offset = self.text.len()
                - self.text[offset..]
                    .trim_start_matches(json::is_json5_space)
                    .len();
            match lines::comments_in(&(offset..offset + 1), &self.outline.comments) {
                [comment] => offset = comment.end,
                _ => return offset,
            }
        }
    }
}
