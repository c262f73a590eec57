//! Adding and removing one item between brackets: JSON, YAML's flow style and TOML's inline values.
//! Each way of adding leaves a shape that `remove` recognises and undoes exactly.

use crate::lines::{self, Span};
use crate::outline::Node;

pub struct Brackets<'a> {
    node: Node<'a>,
    /// From after the opening bracket to the closing one.
    inside: Span,
    pub items: Vec<Span>,
}

/// The items of a map or list, each from its first character to the end of its value.
pub fn items(container: Node, first: usize) -> Vec<Span> {
    let values: Vec<Node> = if container.is_map() {
        container.pairs().map(|(_, value)| value).collect()
    } else {
        container.children().collect()
    };
    let mut offset = first;
    let item = |value: Node| {
        let mut start = container.skip_trivia(offset);
        if container.text[start..].starts_with(',') {
            start = container.skip_trivia(start + 1);
        }
        offset = value.span().end;
        start.min(offset)..offset
    };
    values.into_iter().map(item).collect()
}

impl<'a> Brackets<'a> {
    pub fn of(node: Node<'a>) -> Self {
        Self::with_items(node, items(node, node.content_start() + 1))
    }

    pub fn with_items(node: Node<'a>, items: Vec<Span>) -> Self {
        Brackets {
            node,
            inside: node.content_start() + 1..node.span().end - 1,
            items,
        }
    }

    /// The indent of the last item, if it starts its line.
    pub fn item_indent(&self) -> Option<&'a str> {
        let start = self.items.last()?.start;
        lines::is_first_on_line(self.node.text, start).then(|| lines::indent(self.node.text, start))
    }

    pub fn spans_lines(&self) -> bool {
        self.node.text[self.inside.clone()].contains('\n')
    }

    pub fn has_trailing_comma(&self) -> bool {
        self.items
            .last()
            .is_some_and(|last| self.comma_after(last).is_some())
    }

    fn comma_after(&self, item: &Span) -> Option<Span> {
        let at = self.node.skip_trivia(item.end);
        self.node.text[at..].starts_with(',').then_some(at..at + 1)
    }

    /// Adds a one-line item: on a line of its own if the last item has one, else after `separator`.
    pub fn append(&self, item: &str, separator: &str) -> String {
        let text = self.node.text;
        if let Some(indent) = self.item_indent() {
            return self.append_line(item, indent, self.has_trailing_comma());
        }
        let (at, lead) = match self.items.last() {
            Some(last) => (last.end, separator),
            None if text[self.inside.clone()].starts_with(' ') => (self.inside.start, " "),
            None => (self.inside.start, ""),
        };
        lines::splice(text, [(at..at, format!("{lead}{item}"))])
    }

    /// Adds an item on a line of its own.
    pub fn append_line(&self, item: &str, indent: &str, trailing_comma: bool) -> String {
        let text = self.node.text;
        let ending = lines::ending(text);
        let line = format!(
            "{ending}{indent}{item}{}",
            if trailing_comma { "," } else { "" }
        );
        let insertion = |at: usize, new: String| (at..at, new);
        if let Some(last) = self.items.last() {
            let comma = self.comma_after(last);
            let at = self.after_line_comments(comma.as_ref().unwrap_or(last).end);
            let comma = if comma.is_some() { "" } else { "," };
            return lines::splice(
                text,
                [insertion(last.end, comma.into()), insertion(at, line)],
            );
        }
        let edit = match self.node.comments().last() {
            Some(comment) => insertion(self.after_line_comments(comment.end), line),
            // The blank line tells `remove` that these brackets were on two lines already.
            None if self.spans_lines() => insertion(
                self.after_line_comments(self.inside.start),
                format!("{ending}{line}"),
            ),
            None => {
                let outer = lines::indent(text, self.inside.start);
                insertion(self.inside.end, format!("{line}{ending}{outer}"))
            }
        };
        lines::splice(text, [edit])
    }

    /// Skips the comments on the rest of the line, which belong to what came before.
    fn after_line_comments(&self, mut offset: usize) -> usize {
        let text = self.node.text;
        loop {
            let next = lines::skip_blanks(text, offset);
            match lines::comments_in(&(next..next + 1), &self.node.outline.comments) {
                [comment] => offset = comment.end,
                _ if lines::is_last_on_line(text, offset) => return next,
                _ => return offset,
            }
        }
    }

    pub fn remove(&self, index: usize) -> Option<String> {
        let text = self.node.text;
        let mut span = self.items.get(index)?.clone();
        let own_line = lines::is_first_on_line(text, span.start);
        let before = index
            .checked_sub(1)
            .and_then(|previous| self.comma_after(&self.items[previous]));
        let after = self.comma_after(&span);
        let mut comma = if own_line {
            after.or(before)
        } else {
            before.or(after)
        };
        if let Some(adjacent) =
            comma.take_if(|comma| comma.start == lines::skip_blanks(text, span.end))
        {
            span.end = adjacent.end;
        }
        let kept = lines::kept_comments(text, &span, &self.node.outline.comments);
        let more_follow = index + 1 < self.items.len();
        let cut = if !kept.is_empty() {
            span
        } else if own_line {
            self.with_own_line(span)
        } else if index == 0 && more_follow && !lines::is_last_on_line(text, span.end) {
            span.start..lines::skip_blanks(text, span.end)
        } else {
            lines::skip_blanks_back(text, span.start)..span.end
        };
        Some(lines::splice(
            text,
            comma
                .map(|comma| (comma, String::new()))
                .into_iter()
                .chain([(cut, kept)]),
        ))
    }

    /// Widens an item that starts its line to all that `append_line` adds with it.
    fn with_own_line(&self, item: Span) -> Span {
        let text = self.node.text;
        let line_end_above = |offset| lines::without_ending(&text[..offset]).len();
        let above = line_end_above(lines::start(text, item.start));
        let rest = lines::skip_blanks(text, item.end);
        if self.items.len() == 1 && self.node.comments().is_empty() {
            let first_line_end = self.after_line_comments(self.inside.start);
            if above > first_line_end && line_end_above(above) == first_line_end {
                return first_line_end..item.end;
            }
            return above..self.inside.end;
        }
        let comments = lines::comments_in(&(self.inside.start..above), &self.node.outline.comments);
        let below_line_comment = comments
            .last()
            .is_some_and(|last| last.end == above && !text[last.clone()].starts_with("/*"));
        if lines::is_last_on_line(text, item.end) {
            above..rest
        } else if rest == self.inside.end && !below_line_comment {
            above..item.end
        } else {
            item.start..rest
        }
    }
}
