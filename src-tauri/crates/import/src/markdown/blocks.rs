//! A note as a flat run of blocks, so that no depth of nesting costs any stack.

use std::mem::take;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::inline::{Inline, Target};
use crate::pattern::pattern;

pattern!(COMMENT = r"(?s)<!--(.*?)(?:-->|\z)");
pattern!(
    LAYOUT_TAG =
        r"(?i)</?(?:details|summary|div|p|br|hr|img|center|b)\b[^>]*>|(?m:^\s*</?[\w-]+>\s*$)"
);
/// Deeper lists are written out at this depth.
const MAX_INDENT: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Shape {
    Heading(usize),
    Paragraph,
    /// With its language.
    Code(String),
    /// Only `comments`.
    Comment,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Marker {
    Bullet,
    Number(u64),
}

#[derive(Debug, Clone)]
pub struct Block {
    pub shape: Shape,
    pub text: String,
    /// How many lists it is inside.
    pub depth: usize,
    /// On the first block of a list's item.
    pub marker: Option<Marker>,
    pub comments: Vec<String>,
    /// Its first line is all bold or italic.
    pub opens_emphasised: bool,
    /// Where it leads, if that is all that it does.
    pub pointer: Option<Target>,
    pub is_task: bool,
}

#[derive(Default)]
struct Builder {
    blocks: Vec<Block>,
    inline: Inline,
    /// The next number of each open list.
    lists: Vec<Option<u64>>,
    marker: Option<Marker>,
    language: String,
    columns: Vec<String>,
    cells: Vec<String>,
}

pub fn parse(source: &str) -> Vec<Block> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_WIKILINKS;
    let mut builder = Builder::default();
    for (event, at) in Parser::new_ext(source, options).into_offset_iter() {
        match event {
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => {
                builder.inline.take(event, source, at);
            }
            Event::Start(tag) => builder.start(tag),
            Event::End(tag) => builder.end(tag),
            Event::Html(html) => builder.inline.text.push_str(&html),
            _ => builder.inline.take(event, source, at),
        }
    }
    builder.blocks
}

impl Builder {
    fn start(&mut self, tag: Tag) {
        // An item of a tight list has no paragraph around its text.
        self.finish(Shape::Paragraph);
        match tag {
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                self.marker = Some(match self.lists.last_mut() {
                    Some(Some(next)) => Marker::Number(std::mem::replace(next, *next + 1)),
                    _ => Marker::Bullet,
                });
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) => self.language = language.to_string(),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Heading(level) => self.finish(Shape::Heading(level as usize)),
            TagEnd::CodeBlock => {
                let language = take(&mut self.language);
                if super::machinery::is_query(&language) {
                    self.inline.text.clear();
                }
                self.finish(Shape::Code(language));
            }
            TagEnd::HtmlBlock => self.finish_html(),
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::TableCell => self.cells.push(take(&mut self.inline).text),
            TagEnd::TableHead => self.columns = take(&mut self.cells),
            TagEnd::TableRow => self.finish_row(),
            _ => self.finish(Shape::Paragraph),
        }
    }

    fn finish_html(&mut self) {
        let html = take(&mut self.inline.text);
        let comments = COMMENT.captures_iter(&html);
        self.inline.comments = comments.map(|found| found[1].to_owned()).collect();
        let text = COMMENT.replace_all(&html, "");
        self.inline.text = LAYOUT_TAG.replace_all(&text, "").into();
        self.finish(Shape::Paragraph);
    }

    fn finish_row(&mut self) {
        let cells = take(&mut self.cells);
        let filled = self
            .columns
            .iter()
            .zip(&cells)
            .filter(|(_, cell)| !cell.is_empty());
        let named = filled.map(|(column, cell)| match column.is_empty() {
            true => cell.clone(),
            false => format!("{}: {cell}", &column[..column.floor_char_boundary(80)]),
        });
        self.inline.text = named.collect::<Vec<_>>().join("; ");
        // As a list's item, a row keeps the sentence that leads into its table.
        self.lists.push(None);
        self.marker = Some(Marker::Bullet);
        self.finish(Shape::Paragraph);
        self.lists.pop();
        self.marker = None;
    }

    fn finish(&mut self, shape: Shape) {
        if self.inline.text.trim().is_empty() && self.inline.comments.is_empty() {
            self.inline.text.clear();
            return;
        }
        let inline = take(&mut self.inline);
        let first_line = inline.text.lines().next().unwrap_or_default();
        let text = match shape {
            Shape::Code(_) => inline.text.trim_end(),
            _ => inline.text.trim(),
        };
        let label_end = first_line.trim_end().trim_end_matches(':').len();
        self.blocks.push(Block {
            shape: if text.is_empty() {
                Shape::Comment
            } else {
                shape
            },
            text: text.into(),
            depth: self.lists.len(),
            marker: self.marker.take(),
            opens_emphasised: inline.emphasis_end.is_some_and(|end| end >= label_end),
            pointer: pointer(&inline),
            is_task: inline.is_task,
            comments: inline.comments,
        });
    }
}

/// A bare link, a line of an index (`[Deploys](deploys.md) — order`), or `requires [[Queue]]`.
/// A row of links to the days before and after is an index too.
fn pointer(inline: &Inline) -> Option<Target> {
    let link = inline.first_link.as_ref()?;
    if link.target != Target::Web
        && !inline.has_own_words
        && inline
            .text
            .contains(['<', '>', '|', '←', '→', '«', '»', '·', '◀', '▶'])
    {
        return Some(Target::File);
    }
    let before = inline
        .text
        .get(..link.span.start)
        .unwrap_or_default()
        .trim();
    let after = inline.text.get(link.span.end..).unwrap_or_default().trim();
    let is_few = |text: &str, most| text.split_whitespace().count() <= most;
    let is_verb = |c: char| c.is_ascii_lowercase() || "_ \"".contains(c);
    let is_relation = before.chars().all(is_verb) && is_few(before, 2);
    let is_gloss = after.starts_with(['—', '–', '-']) || after.starts_with(':') && is_few(after, 4);
    let is_pointer = match link.target {
        Target::Web => before.is_empty() && after.is_empty(),
        Target::Wiki => is_relation && (after.is_empty() || after.starts_with('(')),
        Target::File => before.is_empty() && (after.is_empty() || is_gloss),
    };
    is_pointer.then_some(link.target)
}

/// The blocks as the store's prose: blank lines part paragraphs, and backticks fence code.
pub fn prose(blocks: &[Block]) -> String {
    let base = blocks.first().map_or(0, |first| first.depth).max(1);
    let mut prose = String::new();
    for block in blocks.iter().filter(|block| block.shape != Shape::Comment) {
        if !prose.is_empty() {
            prose.push_str(if block.marker.is_some() { "\n" } else { "\n\n" });
        }
        if let Shape::Code(language) = &block.shape {
            let longest = block.text.split(|c| c != '`').map(str::len).max();
            let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
            prose.extend([&fence, language, "\n", &block.text, "\n", &fence]);
            continue;
        }
        let indent = "  ".repeat(block.depth.saturating_sub(base).min(MAX_INDENT));
        match block.marker {
            Some(Marker::Bullet) => prose.extend([&indent, "- "]),
            Some(Marker::Number(number)) => prose.push_str(&format!("{indent}{number}. ")),
            None => {}
        }
        prose.push_str(&block.text);
    }
    prose
}
