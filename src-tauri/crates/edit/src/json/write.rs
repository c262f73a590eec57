//! New JSON text, laid out like its neighbours.

use serde_json::Value;

use crate::brackets::Brackets;
use crate::edit::{nested, place};
use crate::lines;
use crate::outline::{Layout, Node};
use crate::value::quote;

/// Adds a member or element to the map or list at the end of `trail`.
pub fn insert(trail: &[Node], key: Option<&str>, value: &Value) -> String {
    let container = trail[trail.len() - 1];
    let (text, style) = (container.text, Style::near(trail));
    if container.layout() == Some(Layout::Implied) {
        let document = key
            .and_then(|key| nested(&[key.into()], value))
            .unwrap_or_default();
        let style = Style {
            ending: "\n",
            ..style
        };
        return lines::insert(text, text.len(), &style.value(&document, Some("")));
    }
    let brackets = Brackets::of(container);
    let indent = if brackets.items.is_empty() {
        let is_open =
            brackets.spans_lines() || (container.comments().is_empty() && starts_line(trail));
        is_open.then(|| {
            format!(
                "{}{}",
                lines::indent(text, container.span().start),
                style.unit
            )
        })
    } else {
        brackets.item_indent().map(String::from)
    };
    let item = style.item(key, value, indent.as_deref());
    let trailing_comma = if brackets.items.is_empty() {
        style.trailing_comma
    } else {
        brackets.has_trailing_comma()
    };
    match indent {
        Some(indent) => brackets.append_line(&item, &indent, trailing_comma),
        None => brackets.append(&item, style.comma),
    }
}

pub fn replace(trail: &[Node], value: &Value) -> String {
    let node = trail[trail.len() - 1];
    let (text, span) = (node.text, node.span());
    let indent = lines::indent(text, span.start);
    let style = Style::near(&trail[..trail.len() - 1]);
    let mut new = lines::kept_comments(text, &span, &node.outline.comments);
    if !new.is_empty() && lines::is_last_on_line(text, span.end) {
        new = format!("{new}{}{indent}", style.ending);
    }
    new += &style.value(value, starts_line(trail).then_some(indent));
    lines::splice(text, [(span, new)])
}

pub fn remove(trail: &[Node]) -> Option<String> {
    let (parent, index) = place(trail)?;
    Brackets::of(parent).remove(index)
}

/// Whether the item at the end of `trail` has a line to itself, so that it may spread over more.
fn starts_line(trail: &[Node]) -> bool {
    place(trail).is_none_or(|(parent, index)| {
        lines::is_first_on_line(parent.text, Brackets::of(parent).items[index].start)
    })
}

struct Style<'a> {
    ending: &'a str,
    /// One level of indent.
    unit: &'a str,
    colon: &'a str,
    /// Between items on one line.
    comma: &'a str,
    /// Inside the braces of a map on one line.
    padding: &'a str,
    trailing_comma: bool,
    bare_keys: bool,
}

impl<'a> Style<'a> {
    /// The habits of the maps and lists on `trail`. The innermost that shows one decides it.
    fn near(trail: &[Node<'a>]) -> Self {
        let text = trail[0].text;
        let mut style = Style {
            ending: lines::ending(text),
            unit: "  ",
            colon: ": ",
            comma: ", ",
            padding: "",
            trailing_comma: false,
            bare_keys: false,
        };
        for container in trail.iter().filter(|node| node.children().next().is_some()) {
            let brackets = Brackets::of(*container);
            let outer = lines::indent(text, container.span().start);
            if let Some(inner) = brackets.item_indent() {
                style.unit = inner.strip_prefix(outer).unwrap_or(style.unit);
                style.trailing_comma = brackets.has_trailing_comma();
            }
            if let Some((key, value)) = container.pairs().last().filter(|_| container.is_map()) {
                style.bare_keys = !key.written().starts_with(['"', '\'']);
                style.padding = if container.written().starts_with("{ ") {
                    " "
                } else {
                    ""
                };
                if let colon @ (":" | ": " | " : ") = &text[key.span().end..value.span().start] {
                    style.colon = colon;
                    style.comma = if colon == ":" { "," } else { ", " };
                }
            }
        }
        style
    }

    fn item(&self, key: Option<&str>, value: &Value, indent: Option<&str>) -> String {
        let value = self.value(value, indent);
        let Some(key) = key else { return value };
        let is_identifier = key.starts_with(|first: char| first.is_ascii_alphabetic())
            && key
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let key = if self.bare_keys && is_identifier {
            key.into()
        } else {
            quote(key)
        };
        format!("{key}{}{value}", self.colon)
    }

    /// On several lines if it has an `indent`, and otherwise on one.
    fn value(&self, value: &Value, indent: Option<&str>) -> String {
        let inner = indent.map(|indent| format!("{indent}{}", self.unit));
        let item = |key, value| self.item(key, value, inner.as_deref());
        let (open, close, padding, items): (_, _, _, Vec<_>) = match value {
            Value::Object(map) => (
                '{',
                '}',
                self.padding,
                map.iter()
                    .map(|(key, value)| item(Some(key), value))
                    .collect(),
            ),
            Value::Array(list) => (
                '[',
                ']',
                "",
                list.iter().map(|value| item(None, value)).collect(),
            ),
            Value::String(text) => return quote(text),
            _ => return value.to_string(),
        };
        match indent.zip(inner.as_ref()) {
            _ if items.is_empty() => format!("{open}{close}"),
            None => format!("{open}{padding}{}{padding}{close}", items.join(self.comma)),
            Some((outer, inner)) => {
                let ending = self.ending;
                let items = items.join(&format!(",{ending}{inner}"));
                let comma = if self.trailing_comma { "," } else { "" };
                format!("{open}{ending}{inner}{items}{comma}{ending}{outer}{close}")
            }
        }
    }
}
