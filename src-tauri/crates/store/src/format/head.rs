//! Edits to a memory's file that change one tag each and keep every other byte.

use std::collections::HashMap;
use std::ops::Range;

use super::{Memory, escape_attribute, escape_text};
use crate::{Error, Result};

pub const META_ORDER: &[&str] = &[
    "type",
    "status",
    "created",
    "updated",
    "confidence",
    "importance",
    "content-hash",
    "author",
    "session",
    "prompt",
    "turn",
    "valid-from",
    "valid-until",
    "reprieves",
    "archived",
    "superseded-by",
    "needs-revision",
    "task-status",
    "due",
    "entity",
    "tag",
    "alias",
];
pub const REPEATABLE: &[&str] = &["entity", "tag", "alias"];

pub struct HeadEdit {
    source: String,
}

struct Tag {
    span: Range<usize>,
    /// A meta's place in `META_ORDER`; after those come other metas, then links.
    rank: usize,
}

/// Where the parts of a file lie.
#[derive(Default)]
struct Outline {
    tags: Vec<Range<usize>>,
    title: Range<usize>,
    article: Range<usize>,
}

pub fn meta_tag(name: &str, value: &str) -> String {
    format!(
        "<meta name=\"{name}\" content=\"{}\">",
        escape_attribute(value)
    )
}

impl HeadEdit {
    const OTHER: usize = META_ORDER.len();
    const LINK: usize = Self::OTHER + 1;

    pub fn new(source: &str) -> Self {
        Self {
            source: source.into(),
        }
    }

    /// Sets `memhtml-NAME`, or adds one more if it is repeatable.
    pub fn set(&mut self, name: &str, value: &str) -> &mut Self {
        let rank = META_ORDER
            .iter()
            .position(|known| *known == name)
            .unwrap_or(Self::OTHER);
        let tag = meta_tag(&format!("memhtml-{name}"), value);
        match self
            .tags()
            .into_iter()
            .find(|old| old.rank == rank && !REPEATABLE.contains(&name))
        {
            Some(old) => self.source.replace_range(old.span, &tag),
            None => self.insert(rank, &tag),
        }
        self
    }

    /// Adds a meta that the Node tool ignores.
    pub fn note(&mut self, name: &str, value: &str) -> &mut Self {
        self.insert(Self::OTHER, &meta_tag(name, value));
        self
    }

    /// `note`, in place of any with that name.
    pub fn set_note(&mut self, name: &str, value: &str) -> &mut Self {
        self.unset(name).note(name, value)
    }

    pub fn link(&mut self, rel: &str, path: &str) -> &mut Self {
        let (rel, path) = (rel.replace('_', "-"), escape_attribute(path));
        self.insert(
            Self::LINK,
            &format!("<link rel=\"memhtml-{rel}\" href=\"/{path}\">"),
        );
        self
    }

    /// Takes out the metas and links that `unwanted` accepts, each with its line, and returns them.
    pub fn remove(&mut self, unwanted: impl Fn(&str) -> bool) -> Vec<String> {
        let mut removed = Vec::new();
        for span in self.outline().tags.into_iter().rev() {
            let tag = &self.source[span.clone()];
            let name = tag.get(..5).unwrap_or_default().to_ascii_lowercase();
            if matches!(&*name, "<meta" | "<link") && unwanted(tag) {
                removed.push(tag.to_owned());
                let before = self.source[..span.start].trim_ascii_end().len();
                self.source.replace_range(before..span.end, "");
            }
        }
        removed
    }

    /// Removes the metas with this whole name.
    pub fn unset(&mut self, name: &str) -> &mut Self {
        for span in self.outline().tags.into_iter().rev() {
            let tag = &self.source[span.clone()];
            if tag.contains(name) && attribute(tag, "name").as_deref() == Some(name) {
                self.cut(span);
            }
        }
        self
    }

    /// Has each link that names a memory which moved name its new path. One that is back from the
    /// archive is superseded no longer.
    pub fn follow(&mut self, moves: &HashMap<String, String>) -> &mut Self {
        if !self.source.contains("<link") && !self.source.contains("superseded-by") {
            return self;
        }
        for Tag { span, .. } in self.tags().into_iter().rev() {
            let tag = &self.source[span.clone()];
            let is_pointer = || attribute(tag, "name").as_deref() == Some("memhtml-superseded-by");
            let target =
                attribute(tag, "href").or(attribute(tag, "content").filter(|_| is_pointer()));
            let Some((from, to)) = target.and_then(|to| moves.get_key_value(to.get(1..)?)) else {
                continue;
            };
            let new = match attribute(tag, "rel") {
                Some(rel) if rel == "memhtml-supersedes" && crate::paths::is_archived(from) => {
                    self.cut(span);
                    continue;
                }
                Some(rel) => format!("<link rel=\"{rel}\" href=\"/{}\">", escape_attribute(to)),
                None => meta_tag("memhtml-superseded-by", &format!("/{to}")),
            };
            self.source.replace_range(span, &new);
        }
        self
    }

    pub fn title(&mut self, title: &str) -> &mut Self {
        let span = self.outline().title;
        self.source.replace_range(span, &escape_text(title));
        self
    }

    /// Replaces what the `<article>` holds.
    pub fn article(&mut self, html: &str) -> &mut Self {
        let lines = format!("\n{html}\n").replace('\n', self.line_end());
        let span = self.outline().article;
        self.source.replace_range(span, &lines);
        self
    }

    pub fn text(&self) -> &str {
        &self.source
    }

    pub fn unlink(&mut self, rel: &str, path: &str) -> &mut Self {
        let rel = format!("memhtml-{}", rel.replace('_', "-"));
        let href = format!("\"/{}\"", escape_attribute(path));
        self.remove(|tag| tag.contains(&rel) && tag.contains(&href));
        self
    }

    /// For a text of our own making, which needs no second reading.
    pub fn into_text(self) -> String {
        self.source
    }

    /// The new text, once it has been read back as a valid memory.
    pub fn finish(&self, path: &str) -> Result<String> {
        Memory::parse(&self.source).map_err(|why| {
            Error::invalid(format!("{path} was left as it is: after the edit {why}."))
        })?;
        Ok(self.source.clone())
    }

    fn insert(&mut self, rank: usize, tag: &str) {
        let earlier = self.tags().into_iter().rfind(|old| old.rank <= rank);
        let at = earlier.map_or(0, |old| old.span.end);
        let line_end = self.line_end();
        self.source.insert_str(at, &format!("{line_end}{tag}"));
    }

    /// With its line, if it has one to itself.
    fn cut(&mut self, span: Range<usize>) {
        let before = self.source[..span.start].trim_end_matches([' ', '\t']);
        let start = before.strip_suffix(self.line_end());
        self.source
            .replace_range(start.map_or(span.start, str::len)..span.end, "");
    }

    fn line_end(&self) -> &'static str {
        if self.source.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// The head's `memhtml-` metas and links.
    fn tags(&self) -> Vec<Tag> {
        let ranked = |span: Range<usize>| {
            let rank = Self::rank(&self.source[span.clone()])?;
            Some(Tag { span, rank })
        };
        self.outline().tags.into_iter().filter_map(ranked).collect()
    }

    /// The HTML parser keeps no offsets, so they are found here, however a person has quoted,
    /// ordered or wrapped the tags.
    fn outline(&self) -> Outline {
        let text = self.source.to_ascii_lowercase();
        let next =
            |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at);
        let mut outline = Outline::default();
        let (mut from, mut in_head) = (0, true);
        while let Some(start) = text[from..].find('<').map(|at| from + at) {
            let rest = &text[start..];
            from = start + tag_length(rest);
            if rest.starts_with("<article") {
                let end = text[from..].rfind("</article").map(|at| from + at);
                outline.article = from..end.unwrap_or_else(|| next(from, "</body"));
                break;
            } else if rest.starts_with("<!--") {
                from = next(start, "-->");
            } else if rest.starts_with("<title") && in_head {
                outline.title = from..next(from, "</title");
                from = outline.title.end;
            } else if rest.starts_with("<body") {
                in_head = false;
            } else if in_head {
                outline.tags.push(start..from);
            }
        }
        outline
    }

    fn rank(tag: &str) -> Option<usize> {
        if !tag.contains("memhtml-") {
            return None;
        }
        let fragment = scraper::Html::parse_fragment(tag);
        let element = fragment.root_element().child_elements().next()?;
        if element.value().name() == "link" {
            return Some(Self::LINK);
        }
        let name = element.attr("name")?.strip_prefix("memhtml-")?;
        META_ORDER.iter().position(|known| *known == name)
    }
}

fn attribute(tag: &str, name: &str) -> Option<String> {
    let fragment = scraper::Html::parse_fragment(tag);
    let element = fragment.root_element().child_elements().next()?;
    element.attr(name).map(String::from)
}

/// Up to and including the first `>` outside quotes.
fn tag_length(text: &str) -> usize {
    let mut quote = None;
    for (at, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return at + 1,
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_formatted_head_keeps_its_other_bytes() {
        let page = |status: &str, added: &str| {
            format!(
                "<head>\r\n  <title>a <meta> b</title>\r\n  <!-- <meta name=memhtml-status> -->\r\n  {status}{added}\r\n  \
                 <meta name=\"memhtml-tag\" content=\"a > memhtml-status\" />\r\n</head>"
            )
        };
        let mut edit = HeadEdit::new(&page(
            "<META content='active'\r\n name=memhtml-status />",
            "",
        ));
        edit.set("status", "archived").set("archived", "2026-01-01");
        let added = format!("\r\n{}", meta_tag("memhtml-archived", "2026-01-01"));
        assert_eq!(
            edit.source,
            page(&meta_tag("memhtml-status", "archived"), &added)
        );
    }
}
