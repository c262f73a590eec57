//! Splices into a TOML document, in whichever of its spellings a table has.

use serde_json::Value;
use toml_parser::lexer::TokenKind;

use super::parse::split;
use super::render;
use crate::Step;
use crate::block::Markers;
use crate::brackets::Brackets;
use crate::lines::{self, Cut, Span};
use crate::outline::{Layout, Node};

/// Whether the value is written in one piece, after its `=`.
pub fn is_inline(node: Node) -> bool {
    matches!(node.layout(), None | Some(Layout::Brackets))
}

pub fn is_marker(comment: &str) -> bool {
    Markers::Shell.lines().contains(&comment.trim_end())
}

pub fn has_comment_in(node: Node) -> bool {
    let end = if is_inline(node) {
        node.span().end
    } else {
        node.skip_trivia(node.span().end)
    };
    !lines::comments_in(&(node.span().start..end), &node.outline.comments).is_empty()
}

/// Ways to add to the table or array at the end of `trail`, which `path` leads to.
pub fn insert(trail: &[Node], path: &[Step], key: Option<&str>, value: &Value) -> Vec<String> {
    let container = trail[trail.len() - 1];
    let text = container.text;
    // An implied table has no text of its own, so its members are dotted keys of the nearest that has.
    let depth = trail
        .iter()
        .rposition(|node| node.layout() != Some(Layout::Implied))
        .unwrap_or(0);
    let owner = trail[depth];
    let item = match key {
        Some(_) => render::pair(&keys(&path[depth..], key), value),
        None => render::inline(value),
    };
    if is_inline(owner) {
        return vec![brackets(owner).append(&item, ", ")];
    }
    let statements = Statements::of(container);
    let end = statements.after_sections_of(container);
    let Value::Object(map) = value else {
        let at = statements.after_section(owner);
        let indent = if at > lines::body_start(text) {
            lines::indent(text, lines::without_ending(&text[..at]).len())
        } else {
            ""
        };
        let under_new_header = format!(
            "[{}]\n{}",
            render::dotted(&keys(path, None)),
            render::pair(&keys(&[], key), value)
        );
        return vec![
            lines::insert(text, at, &format!("{indent}{item}")),
            lines::insert_apart(text, end, &under_new_header),
        ];
    };
    vec![lines::insert_apart(
        text,
        end,
        &render::tables(&keys(path, key), map, key.is_none()),
    )]
}

pub fn append_fenced(root: Node, path: &[Step], value: &Value) -> Option<String> {
    let [start, end] = Markers::Shell.lines();
    let tables = render::tables(&keys(path, None), value.as_object()?, false);
    let text = without_markers(root);
    Some(lines::insert_apart(
        &text,
        text.len(),
        &format!("{start}\n{tables}\n{end}"),
    ))
}

pub fn without_markers(root: Node) -> String {
    let text = root.text;
    let [start, _] = Markers::Shell.lines();
    let markers = root
        .outline
        .comments
        .iter()
        .filter(|span| is_marker(&text[(*span).clone()]));
    let cuts: Vec<_> = markers
        .map(|span| Cut {
            span: span.clone(),
            apart: text[span.clone()].starts_with(start),
        })
        .collect();
    lines::remove(text, &cuts, &[])
}

pub fn replace(node: Node, value: &Value) -> Vec<String> {
    let (text, span) = (node.text, node.span());
    let kept = lines::kept_comments(text, &span, &node.outline.comments);
    let space = if kept.is_empty() { "" } else { " " };
    vec![lines::splice(
        text,
        [(span, format!("{}{space}{kept}", render::inline(value)))],
    )]
}

/// Removes the value at the end of `trail`. Of dotted keys inside an inline table, it removes one.
pub fn remove(trail: &[Node]) -> Option<String> {
    let (node, ancestors) = trail.split_last()?;
    let owner = ancestors
        .iter()
        .rfind(|node| node.layout() != Some(Layout::Implied))?;
    if is_inline(*owner) {
        let (brackets, offset) = (brackets(*owner), written_offsets(*node).next()?);
        return brackets.remove(
            brackets
                .items
                .iter()
                .position(|item| item.contains(&offset))?,
        );
    }
    let statements = Statements::of(*node);
    let cut = |index: usize| Cut {
        span: statements.spans[index].clone(),
        apart: statements.is_header(index),
    };
    let cuts: Vec<_> = statements.defining(*node).into_iter().map(cut).collect();
    Some(lines::remove(node.text, &cuts, &node.outline.comments))
}

fn keys<'a>(path: &'a [Step], last: Option<&'a str>) -> Vec<&'a str> {
    let keys = path.iter().filter_map(|step| match step {
        Step::Key(name) => Some(name.as_str()),
        Step::Index(_) => None,
    });
    keys.chain(last).collect()
}

fn brackets(node: Node) -> Brackets {
    Brackets::with_items(
        node,
        split(
            node.text,
            node.span().start + 1..node.span().end - 1,
            TokenKind::Comma,
        ),
    )
}

/// The start of every header and value that `node` is made of, however scattered.
fn written_offsets(node: Node) -> impl Iterator<Item = usize> {
    let values = node
        .subtree()
        .filter(|node| node.is_map())
        .flat_map(|map| map.pairs().map(|(_, value)| value));
    let tables = node
        .subtree()
        .filter(|node| node.layout() == Some(Layout::Lines));
    let written = [node]
        .into_iter()
        .chain(values)
        .chain(tables)
        .filter(|node| node.layout() != Some(Layout::Implied));
    written.map(|node| node.span().start)
}

/// A document's headers and key-value pairs. A section is a header and the pairs below it.
struct Statements<'a> {
    text: &'a str,
    spans: Vec<Span>,
}

impl<'a> Statements<'a> {
    fn of(node: Node<'a>) -> Self {
        Statements {
            text: node.text,
            spans: split(node.text, 0..node.text.len(), TokenKind::Newline),
        }
    }

    fn is_header(&self, index: usize) -> bool {
        self.text[self.spans[index].clone()].starts_with('[')
    }

    fn index_at(&self, offset: usize) -> usize {
        self.spans.partition_point(|span| span.end <= offset)
    }

    fn defining(&self, node: Node) -> Vec<usize> {
        let mut indices: Vec<_> = written_offsets(node)
            .map(|offset| self.index_at(offset))
            .collect();
        indices.sort_unstable();
        indices.dedup();
        indices
    }

    /// The start of the line after the last pair before the first header at or after `from`.
    fn before_header(&self, from: usize) -> usize {
        let header = (from..self.spans.len())
            .find(|index| self.is_header(*index))
            .unwrap_or(self.spans.len());
        match header.checked_sub(1) {
            Some(last) => lines::next(self.text, self.spans[last].end),
            None if self.spans.is_empty() => self.text.len(),
            None => lines::body_start(self.text),
        }
    }

    fn after_section(&self, table: Node) -> usize {
        self.before_header(if table.index == 0 {
            0
        } else {
            self.index_at(table.span().start) + 1
        })
    }

    fn after_sections_of(&self, table: Node) -> usize {
        match self.defining(table).last() {
            Some(last) if table.index > 0 => self.before_header(last + 1),
            _ => self.text.len(),
        }
    }
}
