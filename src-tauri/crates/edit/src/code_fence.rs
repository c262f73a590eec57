//! Which lines of a Markdown file are code, by CommonMark's rules for fences, quotes and lists.

/// Reads a file line by line.
#[derive(Default)]
pub struct CodeTracker {
    containers: Vec<Container>,
    fence: Option<Fence>,
}

enum Container {
    Quote,
    /// A list item, and how far its content is indented.
    Item(usize),
}

struct Fence {
    character: char,
    length: usize,
    offset: usize,
}

/// This much indent makes a line code, and keeps it from being a fence or a list item.
const CODE_INDENT: usize = 4;

impl CodeTracker {
    /// The offset of a fence that text added at the left margin would fall into.
    pub fn open_fence(&self) -> Option<usize> {
        self.fence
            .as_ref()
            .filter(|_| self.containers.is_empty())
            .map(|fence| fence.offset)
    }

    /// Takes the next line, which starts at `offset`, and says whether it is code.
    pub fn is_code(&mut self, offset: usize, line: &str) -> bool {
        let line = line.replace('\t', "    ");
        let mut rest = self.continue_containers(&line);
        if let Some(fence) = &self.fence {
            let run = rest.trim_matches(' ');
            if indent(rest) < CODE_INDENT
                && run.len() >= fence.length
                && run.chars().all(|next| next == fence.character)
            {
                self.fence = None;
            }
            return true;
        }
        while let Some((container, inner)) =
            open_container(rest).filter(|_| self.containers.len() < crate::MAX_DEPTH)
        {
            self.containers.push(container);
            rest = inner;
        }
        if indent(rest) >= CODE_INDENT {
            return true;
        }
        self.fence = open_fence(rest.trim_start_matches(' '), offset);
        self.fence.is_some()
    }

    /// Strips the prefixes of the containers that this line is still in, and closes the others.
    fn continue_containers<'a>(&mut self, mut rest: &'a str) -> &'a str {
        for (depth, container) in self.containers.iter().enumerate() {
            let inner = match container {
                Container::Quote => after_quote(rest),
                Container::Item(_) if indent(rest) == rest.len() => Some(""),
                Container::Item(width) => (indent(rest) >= *width).then(|| &rest[*width..]),
            };
            let Some(inner) = inner else {
                self.containers.truncate(depth);
                self.fence = None;
                break;
            };
            rest = inner;
        }
        rest
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn after_quote(line: &str) -> Option<&str> {
    let inner = line
        .trim_start_matches(' ')
        .strip_prefix('>')
        .filter(|_| indent(line) < CODE_INDENT)?;
    Some(inner.strip_prefix(' ').unwrap_or(inner))
}

fn open_container(line: &str) -> Option<(Container, &str)> {
    if let Some(inner) = after_quote(line) {
        return Some((Container::Quote, inner));
    }
    let marker = line.trim_start_matches(' ');
    let after_digits = marker.trim_start_matches(|next: char| next.is_ascii_digit());
    let after = match marker.len() - after_digits.len() {
        0 => marker.strip_prefix(['-', '+', '*']),
        _ => after_digits.strip_prefix(['.', ')']),
    }?;
    let gap = indent(after);
    if indent(line) >= CODE_INDENT || gap == 0 {
        return None;
    }
    let inner = &after[if gap > CODE_INDENT { 1 } else { gap }..];
    Some((Container::Item(line.len() - inner.len()), inner))
}

fn open_fence(line: &str, offset: usize) -> Option<Fence> {
    let character = line
        .chars()
        .next()
        .filter(|first| matches!(first, '`' | '~'))?;
    let info = line.trim_start_matches(character);
    let length = line.len() - info.len();
    (length >= 3 && !(character == '`' && info.contains('`'))).then_some(Fence {
        character,
        length,
        offset,
    })
}
