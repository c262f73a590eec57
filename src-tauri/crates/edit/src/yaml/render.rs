//! Values as YAML, with LF line ends.

use serde_json::Value;

use super::scalar::{Plain, resolve};
use crate::lines;
use crate::outline::{Layout, Node};
use crate::value::quote;

/// Quotes everything that any version of YAML could read as something else, in either style.
fn string(text: &str) -> String {
    let is_plain = text.starts_with(|first: char| first.is_alphabetic() || "/_".contains(first))
        && text
            .chars()
            .all(|next| next.is_alphanumeric() || "/_-. ".contains(next))
        && !text.ends_with(' ')
        && !matches!(text, "y" | "Y" | "n" | "N")
        && matches!(resolve(text), Plain::Text);
    if is_plain { text.into() } else { quote(text) }
}

pub fn flow_item(key: Option<&str>, value: &Value) -> String {
    key.map_or_else(
        || flow(value),
        |key| format!("{}: {}", string(key), flow(value)),
    )
}

pub fn flow(value: &Value) -> String {
    match value {
        Value::String(text) => string(text),
        Value::Array(list) => format!("[{}]", list.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Value::Object(map) => {
            let items: Vec<_> = map
                .iter()
                .map(|(key, value)| flow_item(Some(key), value))
                .collect();
            format!("{{{}}}", items.join(", "))
        }
        // YAML 1.1 wants a point before an exponent, and a sign on it.
        Value::Number(number) => match number.to_string().split_once('e') {
            Some((digits, exponent)) => {
                let point = if digits.contains('.') { "" } else { ".0" };
                let sign = if exponent.starts_with(['-', '+']) {
                    ""
                } else {
                    "+"
                };
                format!("{digits}{point}e{sign}{exponent}")
            }
            None => number.to_string(),
        },
        _ => value.to_string(),
    }
}

/// The column at which a block's keys or dashes stand.
pub fn column(block: Node) -> usize {
    block.content_start() - lines::start(block.text, block.content_start())
}

/// How far the file indents a map, and a list, below its key.
pub struct Indents {
    map: usize,
    list: usize,
}

impl Indents {
    pub fn of(root: Node) -> Self {
        let is_block = |node: &Node| {
            node.layout() == Some(Layout::Lines)
                && lines::is_first_on_line(node.text, node.content_start())
        };
        let first = |is_list: bool| {
            root.subtree()
                .filter(|node| node.is_map() && is_block(node))
                .find_map(|parent| {
                    let child = parent
                        .children()
                        .find(|child| is_block(child) && child.is_list() == is_list)?;
                    column(child).checked_sub(column(parent))
                })
        };
        let map = first(false).unwrap_or(2);
        Indents {
            map,
            list: first(true).unwrap_or(map),
        }
    }

    /// A member, or with no key an element, as lines that start at `column`.
    pub fn item(&self, key: Option<&str>, value: &Value, column: usize) -> String {
        let indent = " ".repeat(column);
        match (key, self.below(key.is_some(), value, column)) {
            (Some(key), Some(block)) => format!("{indent}{}:\n{block}", string(key)),
            (Some(_), None) => format!("{indent}{}", flow_item(key, value)),
            (None, block) => format!(
                "{indent}- {}",
                block.unwrap_or_else(|| flow(value)).trim_start_matches(' ')
            ),
        }
    }

    /// The lines of a map or list whose key or dash is at `column`. Other values have none.
    pub fn below(&self, has_key: bool, value: &Value, column: usize) -> Option<String> {
        let deeper = |step| column + if has_key { step } else { "- ".len() };
        let items: Vec<_> = match value {
            Value::Object(map) => map
                .iter()
                .map(|(key, value)| self.item(Some(key), value, deeper(self.map)))
                .collect(),
            Value::Array(list) => list
                .iter()
                .map(|value| self.item(None, value, deeper(self.list)))
                .collect(),
            _ => return None,
        };
        (!items.is_empty()).then(|| items.join("\n"))
    }
}
