//! An article as text that a person can edit, and that text put back into the article's markup.
//!
//! A block whose text is unchanged keeps its markup whole. In a changed one, a link, a date or
//! other inline markup stays around its words for as long as those remain.

use std::collections::{HashMap, VecDeque};

use scraper::{ElementRef, Html, Node};

use super::article::{Article, INLINE};
use super::prose::{self, Block};
use super::{SET_APART, escape_text, layout};
use crate::text::one_line;

/// Past this many in the changed blocks, inline markup is not looked for again.
const MAX_SPANS: usize = 500;

pub struct Editable {
    parts: Vec<Part>,
    claim: String,
}

pub struct Rewritten {
    pub markup: String,
    /// The kinds of markup that the new text could not keep, such as "table".
    pub lost: Vec<&'static str>,
}

/// One child of the `<article>`.
struct Part {
    html: String,
    text: String,
    blocks: Vec<Block>,
    has_claim: bool,
    is_paragraph: bool,
    is_list: bool,
    spans: Vec<Span>,
    /// What it holds that no text can say.
    structure: Vec<&'static str>,
}

#[derive(Clone)]
struct Span {
    words: String,
    html: String,
    is_link: bool,
}

enum Piece<'a> {
    Kept(&'a Part),
    Typed(&'a Block),
}

impl Article {
    /// As a chat is given it: a facet's name stays with its value.
    pub(crate) fn whole_text(&self) -> String {
        let join = |text: String, (name, value): &(String, String)| {
            text.replacen(&format!("{name}\n{value}"), &format!("{name}: {value}"), 1)
        };
        let facets = self.facets.iter().take(MAX_SPANS);
        facets.fold(Editable::of(self).text(), join)
    }
}

impl Editable {
    pub fn of(article: &Article) -> Self {
        let page = Html::parse_fragment(without_set_apart(&article.html));
        let root = page.root_element();
        let parts = root.children().filter_map(|child| match child.value() {
            Node::Text(text) if !text.trim().is_empty() => Some(Part::loose(text)),
            _ => ElementRef::wrap(child).map(Part::new),
        });
        let mark = root.descendent_elements().find(|one| name(*one) == "mark");
        Self {
            parts: parts.collect(),
            claim: mark.map_or_else(String::new, |mark| layout::text(mark, INLINE)),
        }
    }

    pub fn text(&self) -> String {
        let texts = self.parts.iter().map(|part| part.text.as_str());
        let texts: Vec<_> = texts.filter(|text| !text.is_empty()).collect();
        texts.join("\n\n")
    }

    /// The kinds of markup that become plain text once their words are changed.
    pub fn fragile(&self) -> Vec<&'static str> {
        distinct(self.parts.iter().flat_map(|part| &part.structure).copied())
    }

    /// `title` stands in as the claim when the text does not open with a paragraph.
    pub fn rewrite(&self, text: &str, title: &str) -> Rewritten {
        let blocks = prose::blocks(text);
        let (pieces, changed) = self.line_up(&blocks);
        let spans = changed.iter().flat_map(|part| &part.spans).cloned();
        let mut spans: Vec<_> = spans.collect();
        let overflow = spans.split_off(spans.len().min(MAX_SPANS));
        let mut writer = Writer {
            spans,
            has_lists: self.parts.iter().any(|part| part.is_list),
            claim: Some(self.claim.as_str()).filter(|_| !pieces.iter().any(Piece::has_claim)),
        };
        let mut html = Vec::new();
        for piece in &pieces {
            let opens_well = matches!(piece, Piece::Typed(Block::Paragraph(_)));
            if !opens_well && writer.claim.take().is_some() {
                html.push(prose::from_claim(title, &[]));
            }
            html.push(match piece {
                Piece::Kept(part) => part.html.clone(),
                Piece::Typed(Block::Paragraph(text)) => writer.paragraph(text),
                Piece::Typed(code) => code.html(),
            });
        }
        // A picture or a rule has no words by which to remove it.
        let wordless = self.parts.iter().filter(|part| part.blocks.is_empty());
        html.extend(wordless.map(|part| part.html.clone()));
        let structure = changed.iter().flat_map(|part| &part.structure).copied();
        let link = writer.spans.iter().any(|span| span.is_link);
        let inline = [(link, "link"), (!overflow.is_empty(), "formatting")];
        let inline = inline.into_iter().filter(|(lost, _)| *lost);
        Rewritten {
            markup: html.join("\n"),
            lost: distinct(structure.chain(inline.map(|(_, kind)| kind))),
        }
    }

    /// The new text as old parts and typed blocks, and the old parts that it no longer holds.
    fn line_up<'a>(&'a self, blocks: &'a [Block]) -> (Vec<Piece<'a>>, Vec<&'a Part>) {
        let mut unused: HashMap<&Block, VecDeque<usize>> = HashMap::new();
        for (at, part) in self.parts.iter().enumerate() {
            if let Some(first) = part.blocks.first() {
                unused.entry(first).or_default().push_back(at);
            }
        }
        let claim_at = self.parts.iter().position(|part| part.has_claim);
        let (mut pieces, mut rest) = (Vec::new(), blocks);
        // The claim must stay in the first paragraph.
        let mut only_headings_yet = true;
        while let Some(block) = rest.first() {
            let fits = |at: &mut usize| {
                let part = &self.parts[*at];
                let may_lead = part.has_claim || !(part.is_paragraph || part.is_list);
                rest.starts_with(&part.blocks)
                    && (only_headings_yet || !part.has_claim)
                    && (may_lead || !pieces.is_empty())
            };
            let same = unused.get_mut(block);
            match same.and_then(|same| same.pop_front_if(fits)) {
                Some(at) => {
                    only_headings_yet &= Some(at) < claim_at;
                    rest = &rest[self.parts[at].blocks.len()..];
                    pieces.push(Piece::Kept(&self.parts[at]));
                }
                None => {
                    only_headings_yet = false;
                    rest = &rest[1..];
                    pieces.push(Piece::Typed(block));
                }
            }
        }
        let mut changed: Vec<_> = unused.into_values().flatten().collect();
        changed.sort_unstable();
        (pieces, changed.iter().map(|at| &self.parts[*at]).collect())
    }
}

impl Piece<'_> {
    fn has_claim(&self) -> bool {
        matches!(self, Self::Kept(part) if part.has_claim)
    }
}

impl Part {
    fn new(element: ElementRef) -> Self {
        let text = text_of(element);
        let inner = || element.descendent_elements();
        let is_outermost_inline = |one: &ElementRef| {
            let mut above = one.ancestors().filter_map(ElementRef::wrap);
            is_inline(*one) && !above.any(|parent| is_inline(parent) || name(parent) == "pre")
        };
        Self {
            html: element.html(),
            blocks: prose::blocks(&text),
            text,
            has_claim: inner().any(|one| name(one) == "mark"),
            is_paragraph: name(element) == "p",
            is_list: matches!(name(element), "ul" | "ol"),
            spans: inner().filter(is_outermost_inline).map(Span::new).collect(),
            structure: distinct(inner().filter_map(structure)),
        }
    }

    fn loose(text: &str) -> Self {
        Self {
            html: escape_text(text.trim()),
            text: text.trim().into(),
            blocks: prose::blocks(text),
            has_claim: false,
            is_paragraph: true,
            is_list: false,
            spans: Vec::new(),
            structure: Vec::new(),
        }
    }
}

impl Span {
    fn new(element: ElementRef) -> Self {
        Self {
            words: layout::text(element, INLINE),
            html: element.html(),
            is_link: element.attr("href").is_some(),
        }
    }
}

/// Turns typed paragraphs into markup.
struct Writer<'a> {
    spans: Vec<Span>,
    /// Without any, a list stays lines of a paragraph, as when it was first saved.
    has_lists: bool,
    /// The old claim, until a new one has been marked.
    claim: Option<&'a str>,
}

impl Writer<'_> {
    fn paragraph(&mut self, text: &str) -> String {
        let items: Option<Vec<_>> = text.lines().map(prose::list_item).collect();
        let Some(items) = items.filter(|_| self.has_lists) else {
            return format!("<p>{}</p>", self.sentences(text));
        };
        let is_numbered = text.starts_with(|c: char| c.is_ascii_digit());
        let list = if is_numbered { "ol" } else { "ul" };
        let item = |item| format!("<li>{}</li>", self.sentences(item));
        let items: Vec<_> = items.into_iter().map(item).collect();
        format!("<{list}>\n{}\n</{list}>", items.join("\n"))
    }

    fn sentences(&mut self, text: &str) -> String {
        let Some(old) = self.claim.take() else {
            return self.inline(text);
        };
        let first = prose::claim_length(text);
        let still_stands = text.starts_with(old) && old.len() > first;
        let (claim, rest) = text.split_at(if still_stands { old.len() } else { first });
        format!("<mark>{}</mark>{}", self.inline(claim), self.inline(rest))
    }

    fn inline(&mut self, mut text: &str) -> String {
        let mut html = String::new();
        self.spans.retain(|span| {
            let found = split_at_words(text, &span.words);
            if let Some((before, after)) = found {
                html.extend([&escape_text(before), &span.html].map(String::as_str));
                text = after;
            }
            found.is_none()
        });
        html + &escape_text(text)
    }
}

fn split_at_words<'a>(text: &'a str, words: &str) -> Option<(&'a str, &'a str)> {
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    let around = |(at, _)| (&text[..at], &text[at + words.len()..]);
    let mut found = text.match_indices(words).map(around);
    found.find(|(before, after)| {
        !words.is_empty() && !before.ends_with(is_letter) && !after.starts_with(is_letter)
    })
}

fn text_of(element: ElementRef) -> String {
    let children = || element.child_elements();
    match name(element) {
        "pre" => {
            let mut inner = element.descendent_elements();
            let language = inner.find_map(|one| one.attr("data-lang"));
            let code: String = element.text().collect();
            let runs = code.split(|c| c != '`').map(str::len);
            let fence = "`".repeat(runs.max().unwrap_or(0).max(2) + 1);
            format!("{fence}{}\n{code}\n{fence}", language.unwrap_or_default())
        }
        "ul" | "ol" if holds_only_blocks(element) => {
            let item = |(at, item)| {
                let text = text_of(item).replace("\n\n", "\n").replace('\n', "\n  ");
                match name(element) {
                    "ol" => format!("{}. {text}", at + 1),
                    _ => format!("- {text}"),
                }
            };
            let items: Vec<_> = children().enumerate().map(item).collect();
            items.join("\n")
        }
        "tr" => {
            let cells = children().map(|cell| one_line(&layout::text(cell, INLINE)));
            cells.collect::<Vec<_>>().join(" | ")
        }
        kind if holds_only_blocks(element) => {
            let is_rows = matches!(kind, "table" | "thead" | "tbody" | "dl");
            let texts = children().map(text_of).filter(|text| !text.is_empty());
            let texts: Vec<_> = texts.collect();
            texts.join(if is_rows { "\n" } else { "\n\n" })
        }
        _ => layout::text(element, INLINE),
    }
}

fn holds_only_blocks(element: ElementRef) -> bool {
    let mut texts = element.children().filter_map(|one| one.value().as_text());
    texts.all(|text| text.trim().is_empty())
        && !(element.child_elements()).any(|one| INLINE.contains(&name(one)) || is_inline(one))
}

/// Markup around words, other than the claim's.
fn is_inline(element: ElementRef) -> bool {
    let is_known = INLINE.contains(&name(element))
        || matches!(name(element), "b" | "i" | "u" | "s" | "sub" | "sup");
    is_known && !element.descendent_elements().any(|one| name(one) == "mark")
}

fn structure(element: ElementRef) -> Option<&'static str> {
    let is_in = |kind| {
        let mut above = element.ancestors().filter_map(ElementRef::wrap);
        above.any(|parent| name(parent) == kind)
    };
    Some(match name(element) {
        "ul" | "ol" if is_in("li") => "nested list",
        "p" | "br" | "mark" | "ul" | "ol" | "li" | "figure" | "pre" => return None,
        _ if is_inline(element) => return None,
        "table" | "caption" | "thead" | "tbody" | "tfoot" | "tr" | "th" | "td" => "table",
        "dl" | "dt" | "dd" => "list of terms",
        "details" | "summary" => "folded section",
        "figcaption" => "caption",
        "aside" => "side note",
        "img" => "picture",
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => "heading",
        _ => "formatting",
    })
}

fn name(element: ElementRef<'_>) -> &str {
    element.value().name()
}

fn distinct(kinds: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut kinds: Vec<_> = kinds.collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}

/// The closing line that tells two projects' equal memories apart is ours, not the writer's.
pub fn without_set_apart(html: &str) -> &str {
    let is_ours = |line: &str| {
        let whose = line.strip_suffix(".</aside>").unwrap_or("<");
        !whose.contains('<')
            && (whose.starts_with("every project") || whose.starts_with("the project "))
    };
    let found = html.rsplit_once(SET_APART).filter(|(_, end)| is_ours(end));
    found.map_or(html, |(own, _)| own.trim_ascii_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    const RICH: &str = "<p><mark>Ship with <code>make</code> on <time datetime=\"2026-01-31\">Saturday</time>.</mark> See <a href=\"https://example.com\">the wiki</a>.</p>\n\
        <ol>\n<li>Drain <em>all</em> queues</li>\n<li>Deploy</li>\n</ol>\n\
        <figure><pre><code data-lang=\"md\">```\n\n  x\n```</code></pre></figure>\n\
        <table><tbody><tr><td>eu</td><td>1</td></tr></tbody></table>";

    fn edited(markup: &str, from: &str, to: &str) -> (String, Vec<&'static str>) {
        let old = Editable::of(&Article::from_markup(markup).unwrap());
        assert!(old.text().contains(from), "{}", old.text());
        let new = old.rewrite(&old.text().replace(from, to), "Title");
        (Article::from_markup(&new.markup).unwrap().html, new.lost)
    }

    #[test]
    fn text_that_is_not_changed_keeps_its_markup() {
        assert_eq!(edited(RICH, "1. Drain", "1. Drain"), (RICH.into(), vec![]));
        for (from, to) in [("Ship", "Release"), ("Deploy", "Go"), ("  x", "  y")] {
            assert_eq!(edited(RICH, from, to), (RICH.replace(from, to), vec![]));
        }
    }

    #[test]
    fn markup_that_cannot_stay_is_named() {
        let (html, lost) = edited(RICH, "eu | 1", "eu | 2");
        assert!(html.ends_with("<p>eu | 2</p>"), "{html}");
        assert_eq!(lost, ["table"]);
        assert_eq!(edited(RICH, "the wiki", "Sam").1, ["link"]);
    }

    #[test]
    fn the_claim_stays_first() {
        let two = "<p><mark>One.</mark></p>\n<p>Two. More.</p>";
        for (from, to, html) in [
            ("One.\n\n", "", "<p><mark>Two.</mark> More.</p>"),
            (
                "One.",
                "Zero.\n\nOne.",
                "<p><mark>Zero.</mark></p>\n<p>One.</p>\n<p>Two. More.</p>",
            ),
            (
                "One.",
                "```\na\n```",
                "<p><mark>Title</mark></p>\n<figure><pre><code>a</code></pre></figure>\n<p>Two. More.</p>",
            ),
        ] {
            assert_eq!(edited(two, from, to).0, html);
        }
    }

    #[test]
    fn prose_comes_back_as_it_was_typed() {
        for text in [
            "Steps:\n- one <b>\n  - nested & deep\n- two\n\n```sh\na\n\n  b\n```\n\nDone.",
            "部署前先清空队列。然后发布。",
            "# Notes\n\n1. First.\n2. Second.",
        ] {
            let markup = Editable::of(&Article::default())
                .rewrite(text, "Title")
                .markup;
            let article = Article::from_markup(&markup).unwrap();
            assert_eq!(Editable::of(&article).text(), text);
        }
    }
}
