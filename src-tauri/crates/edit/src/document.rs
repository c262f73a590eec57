//! A parsed config file, read as its host reads it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::outline::{Node, Outline};
use crate::{EditError, ErrorKind, Position, json, lines, toml, yaml};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    /// Also with comments, trailing commas or a byte order mark; nothing looser.
    Json,
    Json5,
    Toml,
    /// As YAML 1.1 reads it.
    Yaml,
}

impl Syntax {
    pub(crate) fn outline(self, text: &str) -> Result<Outline, EditError> {
        EditError::check_size(text.len())?;
        match self {
            Syntax::Json | Syntax::Json5 => json::parse(text, self == Syntax::Json5),
            Syntax::Toml => toml::parse(text),
            Syntax::Yaml => yaml::parse(text),
        }
    }
}

/// One step of a path into a document.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Key(String),
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Step::Key(key.into())
    }
}

impl From<String> for Step {
    fn from(key: String) -> Self {
        Step::Key(key)
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Step::Index(index)
    }
}

/// Something that we read, but that a stricter host may reject.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quirk {
    Bom,
    Comment,
    TrailingComma,
}

/// A config file's text. An edit that fails leaves it as it was.
#[derive(Clone)]
pub struct Document {
    pub(crate) syntax: Syntax,
    text: String,
    outline: Outline,
}

// Written by hand so that no log shows the text, which may hold secrets.
impl std::fmt::Debug for Document {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "Document({:?}, {} bytes)",
            self.syntax,
            self.text.len()
        )
    }
}

impl Document {
    /// Blank text, or text with only comments, is an empty map.
    pub fn parse(syntax: Syntax, text: String) -> Result<Document, EditError> {
        let outline = syntax
            .outline(&text)
            .map_err(|error| error.with_likely_cause(&text))?;
        let document = Document {
            syntax,
            text,
            outline,
        };
        if !document.root().is_map() {
            return Err(wrong_type(document.root(), &[], "a map"));
        }
        Ok(document)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn into_text(self) -> String {
        self.text
    }

    /// The value as the host reads it: the last repeated key wins, aliases and merge keys are
    /// resolved, and members are in file order. Null counts as absent.
    pub fn get(&self, path: &[Step]) -> Result<Option<Value>, EditError> {
        Ok(self
            .find(path)?
            .map(Node::value)
            .filter(|value| !value.is_null()))
    }

    /// Whether the key is written, even as null.
    pub fn has(&self, path: &[Step]) -> bool {
        matches!(self.find(path), Ok(Some(_)))
    }

    /// Whether this is a map or list with nothing in it, not even a comment. That includes
    /// YAML's bare `key:`, which is what removing the last member of a block leaves.
    pub fn is_empty_at(&self, path: &[Step]) -> bool {
        let Ok(Some(node)) = self.find(path) else {
            return false;
        };
        let is_bare = node.is_null() && node.span().is_empty();
        if !(is_bare || node.layout().is_some()) || node.children().next().is_some() {
            return false;
        }
        match self.syntax {
            _ if path.is_empty() => self.outline.comments.is_empty(),
            Syntax::Yaml if is_bare => !yaml::has_comment_below(node),
            Syntax::Toml => !toml::has_comment_in(node),
            _ => node.comments().is_empty(),
        }
    }

    /// Where the value starts.
    pub fn position(&self, path: &[Step]) -> Option<Position> {
        Some(Position::of(
            &self.text,
            self.find(path).ok()??.span().start,
        ))
    }

    /// The first occurrence of each quirk. Trailing commas count only in JSON and JSON5.
    pub fn quirks(&self) -> Vec<(Quirk, Position)> {
        let offsets = [
            (Quirk::Bom, (lines::body_start(&self.text) > 0).then_some(0)),
            (
                Quirk::Comment,
                self.outline.comments.first().map(|comment| comment.start),
            ),
            (Quirk::TrailingComma, self.outline.first_trailing_comma),
        ];
        let locate =
            |(quirk, offset): (_, Option<_>)| Some((quirk, Position::of(&self.text, offset?)));
        offsets.into_iter().filter_map(locate).collect()
    }

    pub(crate) fn root(&self) -> Node<'_> {
        self.outline.node(&self.text, 0)
    }

    pub(crate) fn find(&self, path: &[Step]) -> Result<Option<Node<'_>>, EditError> {
        Ok(self.trail(path)?.get(path.len()).copied())
    }

    /// The top level, then the node at each step for as long as there is one.
    pub(crate) fn trail(&self, path: &[Step]) -> Result<Vec<Node<'_>>, EditError> {
        let mut trail = vec![self.root()];
        for (depth, step) in path.iter().enumerate() {
            let node = trail[depth].resolved();
            let child = match step {
                _ if node.is_null() => None,
                Step::Key(name) if node.is_map() => node.member(name),
                Step::Index(index) if node.is_list() => node.children().nth(*index),
                Step::Key(_) => return Err(wrong_type(trail[depth], &path[..depth], "a map")),
                Step::Index(_) => return Err(wrong_type(trail[depth], &path[..depth], "a list")),
            };
            let Some(child) = child else { break };
            trail.push(child);
        }
        Ok(trail)
    }
}

/// A path as a message names it. It comes from the caller, never from the file.
pub(crate) fn describe(path: &[Step]) -> String {
    if path.is_empty() {
        return "the top level".into();
    }
    let steps = path.iter().map(|step| match step {
        Step::Key(name) => format!(".{name}"),
        Step::Index(index) => format!("[{index}]"),
    });
    format!("`{}`", steps.collect::<String>().trim_start_matches('.'))
}

fn wrong_type(node: Node, path: &[Step], needed: &str) -> EditError {
    let found = match node.resolved() {
        node if node.is_map() => "a map",
        node if node.is_list() => "a list",
        node => match node.value() {
            Value::Null => "null",
            Value::Bool(_) => "true or false",
            Value::Number(_) => "a number",
            _ => "a string",
        },
    };
    let message = format!("{} is {found}, but must be {needed}", describe(path));
    let hint = format!("Make it {needed}, or remove it, in a text editor; then try again.");
    EditError::new(ErrorKind::WrongType, message, hint).at(node.text, node.span().start)
}
