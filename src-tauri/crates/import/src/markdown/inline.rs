//! The text of one paragraph, without its markup. What only looked like markup stays as typed.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

#[derive(Default)]
pub struct Inline {
    pub text: String,
    pub comments: Vec<String>,
    /// Where in `text` the emphasis that it starts with ends.
    pub emphasis_end: Option<usize>,
    pub first_link: Option<Link>,
    pub is_task: bool,
    /// It has words outside its links.
    pub has_own_words: bool,
    /// For each open span, where it began and what closes it.
    open: Vec<(usize, String)>,
}

pub struct Link {
    /// Of its words, in the text.
    pub span: Range<usize>,
    pub target: Target,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Web,
    File,
    Wiki,
}

impl Inline {
    pub fn take(&mut self, event: Event, source: &str, at: Range<usize>) {
        match event {
            Event::Text(text) => {
                if self.is_path_separator(source, at.start, &text) {
                    self.text.push('\\');
                }
                self.has_own_words |= self.open.is_empty() && text.contains(char::is_alphanumeric);
                self.text.push_str(&text);
            }
            Event::Code(code) => self.text.extend(["`", &code, "`"]),
            Event::SoftBreak | Event::HardBreak => {
                self.text.truncate(self.text.trim_end().len());
                self.text.push('\n');
            }
            Event::InlineHtml(html) => match html.strip_prefix("<!--") {
                Some(comment) => self.comments.push(comment.trim_end_matches("-->").into()),
                None if matches!(&*html, "<br>" | "<br/>" | "<br />") => self.text.push('\n'),
                None => self.text.push_str(&html),
            },
            Event::TaskListMarker(_) => self.is_task = true,
            Event::Start(Tag::Emphasis) => self.open_emphasis(&source[at], 1),
            Event::Start(Tag::Strong) => self.open_emphasis(&source[at], 2),
            Event::Start(
                Tag::Link {
                    link_type,
                    dest_url,
                    ..
                }
                | Tag::Image {
                    link_type,
                    dest_url,
                    ..
                },
            ) => {
                self.open_link(link_type, &dest_url);
            }
            Event::End(tag) => self.close(tag),
            _ => {}
        }
    }

    /// Markdown takes the backslash in `C:\Users\.config` for an escape.
    fn is_path_separator(&self, source: &str, at: usize, text: &str) -> bool {
        let Some(before) = source[..at].strip_suffix('\\') else {
            return false;
        };
        let mut word = before
            .chars()
            .rev()
            .take(260)
            .take_while(|c| !c.is_whitespace());
        !self.text.ends_with('\\')
            && (text.starts_with(['\\', '.']) && !before.ends_with(|c: char| c.is_ascii_digit())
                || word.any(|c| c == ':'))
    }

    /// The marks in `__init__.py` and `src/*/lib/*.rs` are part of the name.
    fn open_emphasis(&mut self, span: &str, width: usize) {
        let mark = span.get(..width).unwrap_or_default();
        let is_inside_word = self
            .text
            .ends_with(|c: char| c.is_ascii_alphanumeric() || "/._".contains(c));
        let is_name = mark == "__" && !span.contains([' ', ':']);
        let kept = if is_inside_word || is_name { mark } else { "" };
        self.open.push((self.text.len(), kept.into()));
        self.text.push_str(kept);
    }

    fn open_link(&mut self, kind: LinkType, address: &str) {
        let target = match kind {
            LinkType::WikiLink { .. } => Target::Wiki,
            _ if address.contains("://") || kind == LinkType::Email => Target::Web,
            _ => Target::File,
        };
        let is_shown = matches!(kind, LinkType::Autolink | LinkType::Email);
        let closing = match target == Target::Web && !is_shown {
            true => format!(" ({address})"),
            false => String::new(),
        };
        let at = self.text.len();
        self.first_link.get_or_insert(Link {
            span: at..at,
            target,
        });
        self.open.push((at, closing));
    }

    fn close(&mut self, tag: TagEnd) {
        let Some((start, closing)) = self.open.pop() else {
            return;
        };
        self.text.push_str(&closing);
        match (tag, &mut self.first_link) {
            (TagEnd::Link | TagEnd::Image, Some(link)) if link.span.start == start => {
                link.span.end = self.text.len();
            }
            (TagEnd::Emphasis | TagEnd::Strong, _) if start == 0 => {
                self.emphasis_end = Some(self.text.len());
            }
            _ => {}
        }
    }
}
