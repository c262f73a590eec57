//! Secrets known by where they are in a parsed document.

use std::collections::HashSet;

use super::names;
use crate::lines::Span;
use crate::outline::{Kind, Node};

pub fn secrets(root: Node) -> Vec<Span> {
    let mut pending = Vec::new();
    for node in root.subtree() {
        if node.is_map() {
            secret_members(node, &mut pending);
        } else if node.is_list() {
            let arguments = node.children().zip(node.children().skip(1));
            pending.extend(
                arguments
                    .filter(|(flag, _)| is_flag(*flag))
                    .map(|(_, value)| value),
            );
        }
    }
    let (mut spans, mut seen) = (Vec::new(), HashSet::new());
    // An alias to a secret makes the anchored value one, wherever that is written.
    while let Some(node) = pending.pop().map(Node::resolved) {
        if !seen.insert(node.index) {
            continue;
        }
        match node.kind() {
            Kind::Map(..) => pending.extend(
                node.pairs()
                    .filter(|(key, _)| !names::is_ours(&key.name()))
                    .map(|(_, value)| value),
            ),
            Kind::List(..) => pending.extend(node.children()),
            Kind::Null => {}
            _ if matches!(node.written(), "true" | "false") => {}
            _ => spans.push(inside_quotes(node)),
        }
    }
    spans
}

fn is_flag(node: Node) -> bool {
    let node = node.resolved();
    node.layout().is_none() && node.span().len() < 100 && names::is_secret_flag(&node.name())
}

fn secret_members<'a>(map: Node<'a>, found: &mut Vec<Node<'a>>) {
    for (key, value) in map.pairs() {
        let name = key.name();
        let is_number = || value.layout().is_none() && value.name().parse::<f64>().is_ok();
        if names::is_secret(&name)
            || names::holds_secrets(&name)
            || (names::is_secret_unless_number(&name) && !is_number())
        {
            found.push(value);
        } else if name == "value" && map.subtree().len() < 20 {
            // As in `{"name": "API_KEY", "value": "…"}`.
            let label = map.member("name").filter(|label| label.layout().is_none());
            found.extend(
                label
                    .filter(|label| names::is_secret(&label.name()))
                    .map(|_| value),
            );
        }
    }
}

fn inside_quotes(node: Node) -> Span {
    let span = node.span();
    match node.written().as_bytes() {
        [first @ (b'"' | b'\''), .., last] if first == last => span.start + 1..span.end - 1,
        _ => span,
    }
}
