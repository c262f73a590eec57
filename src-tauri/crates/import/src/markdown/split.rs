//! Where one fact ends and the next begins: at each item of a list and each paragraph. Code, a
//! reason and numbered steps stay with what they belong to.

use std::mem::take;

use super::blocks::{Block, Marker, Shape, prose};
use super::headings::{self, BOLD, LEAD_IN, Trail};
use super::inline::Target;
use super::machinery;
use crate::pattern::pattern;
use crate::{Fact, Kind, MAX_FACTS, Place, dates};

pattern!(
    /// How a chat app starts each memory: `[2026-03-01] - ` or `[unknown]. `.
    pub DATED = r"(?i)^\[\s*(\d{4}[-/.]\d\d[^\]]{0,30}|(?:date )?unknown(?: date)?|no date|undated|n/a)\s*\][\s.:–—-]*"
);
pattern!(
    /// Carries on from the paragraph before.
    pub SEQUEL = r"(?i)^(?:why|how to apply|reason|because|example|for example)\s*:"
);
pattern!(
    /// Makes no sense without the paragraph before.
    DEPENDENT = r"^(?:It|Its|This|That|These|Those|They|He|She|But|However|Otherwise|Instead|Then|So|Therefore|Unless|Except|Or|And|Here|Also|In (?:that|this) case)\b"
);
pattern!(POINTS_AHEAD = r"(?i)\b(?:these|the following|below|as follows)\b");
pattern!(
    POINTS_BACK = r"(?i)\b(?:the above|of (?:these|those|them)|(?:these|those) (?:are|were))\b"
);
pattern!(FIELD = r"^[\w-]+::? \S");
pattern!(SENTENCE_END = r"[.!?]\s+\p{Lu}|[。！？].");
pattern!(NOTED = r"(?i)\b(observed|status|importance|project)\s*:\s*([^\s|;,]+)");
/// An item that is deeper than this stays with its parent.
const MAX_DEPTH: usize = 4;
const MAX_JOINED: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Document,
    /// Each line and each numbered item is a fact, as in a chat app's list of memories.
    Lines,
}

#[derive(Debug, Clone)]
pub struct Item {
    pub trail: Trail,
    pub text: String,
    pub is_task: bool,
    is_steps: bool,
    is_link: bool,
    comments: Vec<String>,
}

impl Item {
    /// A value that a comment gives it, as OpenClaw writes them.
    fn noted(&self, name: &str) -> Option<&str> {
        let mut all = self
            .comments
            .iter()
            .flat_map(|text| NOTED.captures_iter(text));
        let found = all.find(|pair| pair[1].eq_ignore_ascii_case(name))?;
        Some(found.get(2)?.as_str())
    }

    /// Puts a file's name over it, unless it has those words already.
    pub fn name_after(&mut self, name: &str) {
        let title = headings::from_name(name);
        if !headings::says(&self.text, &title) {
            self.trail.entitle(&title);
        }
    }

    pub fn into_fact(self, common: &Fact) -> Fact {
        let dated = DATED.captures(&self.text);
        let date = dated.as_ref().and_then(|found| dates::parse(&found[1]));
        let observed = self.noted("observed").and_then(dates::parse);
        let importance = self.noted("importance").and_then(|text| text.parse().ok());
        let steps = self.is_steps.then_some(Kind::HowTo);
        Fact {
            headings: self.trail.telling(),
            body: self.text[dated.map_or(0, |found| found[0].len())..].into(),
            kind: self.trail.kind().or(steps).unwrap_or(common.kind),
            date: date.or(observed).or(self.trail.date()).or(common.date),
            // A file in a project cannot move its own facts out of it.
            place: self
                .noted("project")
                .filter(|_| common.place == Place::Everywhere)
                .map_or(common.place.clone(), project),
            importance: importance.filter(|number| (1..=10).contains(number)),
            doubt: common
                .doubt
                .or(self.is_task.then_some("A to-do item"))
                .or(self.is_link.then_some("Only a link")),
            ..common.clone()
        }
    }
}

fn project(noted: &str) -> Place {
    match noted.strip_prefix("path:").unwrap_or(noted) {
        path if std::path::Path::new(path).is_absolute() => Place::Folder(path.into()),
        remote if remote.contains('/') => Place::Remote(remote.into()),
        name => Place::Named(name.into()),
    }
}

struct Splitter {
    layout: Layout,
    items: Vec<Item>,
    trail: Trail,
    /// Comments that wait for the passage below them.
    comments: Vec<String>,
}

pub fn items(blocks: &[Block], layout: Layout) -> Vec<Item> {
    let mut splitter = Splitter {
        layout,
        items: Vec::new(),
        trail: Trail::default(),
        comments: Vec::new(),
    };
    let mut rest = blocks;
    while !rest.is_empty() && splitter.items.len() <= MAX_FACTS {
        rest = &rest[splitter.take_next(rest)..];
    }
    splitter.items
}

impl Splitter {
    /// Says how many blocks it took.
    fn take_next(&mut self, blocks: &[Block]) -> usize {
        let first = &blocks[0];
        if first.depth > 0 {
            let before = self.items.len();
            let taken = self.take_list(blocks);
            return taken + self.take_verdict(before, &blocks[taken..]);
        }
        let is_bare = |level| {
            blocks
                .get(1)
                .is_none_or(|next| matches!(next.shape, Shape::Heading(other) if other <= level))
        };
        match first.shape {
            // With nothing under it, a sentence in a heading's place is all that there is to keep.
            Shape::Heading(level)
                if is_bare(level)
                    && first.text.split_whitespace().count() > 3
                    && !headings::is_empty(&first.text) =>
            {
                self.trail.leave(level);
                self.add(&blocks[..1], false);
            }
            Shape::Heading(level) => self.trail.enter(level, &first.text),
            Shape::Comment => self.comments.extend_from_slice(&first.comments),
            Shape::Paragraph | Shape::Code(_) => return self.take_paragraph(blocks),
        }
        1
    }

    /// A sentence after a list, such as "None of these worked", joins each item from `first` on.
    fn take_verdict(&mut self, first: usize, rest: &[Block]) -> usize {
        let is_verdict = |next: &&Block| {
            next.depth == 0
                && next.shape == Shape::Paragraph
                && next.text.len() <= headings::MAX_BYTES
                && POINTS_BACK.is_match(&next.text)
                && !next.text.ends_with(':')
                && rest.get(1).is_none_or(|after| after.depth == 0)
        };
        let Some(verdict) = rest
            .first()
            .filter(is_verdict)
            .filter(|_| self.layout == Layout::Document && first < self.items.len())
        else {
            return 0;
        };
        for item in &mut self.items[first..] {
            item.text.extend(["\n\n", &verdict.text]);
        }
        1
    }

    /// No word list can tell whether a sentence is about the list below it, so the list keeps it.
    fn lead_into(&mut self, text: &str, next: Option<&Block>) {
        let sentence = last_sentence(text);
        let is_field = FIELD.is_match(text.lines().next_back().unwrap_or_default());
        if next.is_some_and(|next| next.depth > 0 && !DATED.is_match(&next.text)) && !is_field {
            self.trail.enter(LEAD_IN, sentence);
        }
    }

    fn take_paragraph(&mut self, blocks: &[Block]) -> usize {
        self.trail.leave(LEAD_IN);
        let mut first = blocks[0].clone();
        let next = blocks.get(1);
        let (line, below) = blocks[0]
            .text
            .split_once('\n')
            .unwrap_or((&blocks[0].text, ""));
        let has_more = next.is_some_and(|next| !matches!(next.shape, Shape::Heading(_)));
        if first.opens_emphasised
            && is_label(line)
            && !SEQUEL.is_match(line)
            && (has_more || !below.is_empty())
        {
            self.trail.enter(BOLD, line);
            if below.is_empty() {
                return 1;
            }
            first.text = below.into();
        }
        if first.shape == Shape::Paragraph
            && (self.layout == Layout::Lines || DATED.is_match(&first.text))
        {
            self.take_lines(&first, has_more);
            let last = first.text.lines().next_back().unwrap_or_default();
            if !is_heading(last) && !DATED.is_match(last) {
                self.lead_into(last, next);
            }
            return 1;
        }
        let leads_in = first.text.ends_with([':', '：']) || only_points_ahead(&first.text);
        if leads_in
            && first.text.len() <= headings::MAX_BYTES
            && next.is_some_and(|next| next.depth > 0)
        {
            self.trail.enter(LEAD_IN, &first.text);
            return 1;
        }
        let mut passage = vec![first];
        for block in &blocks[1..] {
            let last = &passage[passage.len() - 1];
            let is_explained = last.text.ends_with(':') && SEQUEL.is_match(&last.text);
            let follows = match block.shape {
                _ if block.depth > 0 => is_explained || last.depth > 0,
                Shape::Code(_) => true,
                Shape::Paragraph => {
                    let is_introduced =
                        last.shape == Shape::Paragraph && last.text.ends_with([':', '：']);
                    let carries_on = passage.len() < MAX_JOINED
                        && DEPENDENT.is_match(&block.text)
                        && !block.text.ends_with(':')
                        && !only_points_ahead(&block.text);
                    SEQUEL.is_match(&block.text) || is_introduced || carries_on
                }
                _ => false,
            };
            if !follows {
                break;
            }
            passage.push(block.clone());
        }
        self.add(&passage, false);
        if let Some(last) = passage.last().filter(|last| {
            last.shape == Shape::Paragraph
                && last.pointer.is_none()
                && !machinery::is_filled_in(&last.text)
        }) {
            self.lead_into(&last.text, blocks.get(passage.len()));
        }
        passage.len()
    }

    fn take_lines(&mut self, paragraph: &Block, has_more: bool) {
        let is_dated = paragraph.text.lines().any(|line| DATED.is_match(line));
        let mut entries: Vec<String> = Vec::new();
        for line in paragraph.text.lines() {
            let is_wrapped = |last: &str| {
                let is_open = !last.ends_with(['.', '!', '?', ':', '。']) && !is_heading(last);
                is_open && (is_dated || line.starts_with(char::is_lowercase))
            };
            match entries.last_mut() {
                Some(last)
                    if !DATED.is_match(line)
                        && !is_heading(line)
                        && (is_wrapped(last) || SEQUEL.is_match(line)) =>
                {
                    last.extend([" ", line]);
                }
                _ => entries.push(line.into()),
            }
        }
        let bare = Block {
            text: String::new(),
            ..paragraph.clone()
        };
        let count = entries.len();
        for (at, text) in entries.into_iter().enumerate() {
            let is_last = at + 1 == count && !has_more;
            match is_heading(&text) && !is_last {
                true => self.trail.enter(BOLD, &text),
                false => self.add(
                    &[Block {
                        text,
                        ..bare.clone()
                    }],
                    false,
                ),
            }
        }
    }

    fn take_list(&mut self, blocks: &[Block]) -> usize {
        let is_numbered = |block: &Block| matches!(block.marker, Some(Marker::Number(_)));
        let in_list = |block: &&Block| {
            let starts_item = block.depth == 1 && block.marker.is_some();
            block.depth > 0 && !(starts_item && is_numbered(block) != is_numbered(&blocks[0]))
        };
        let list = &blocks[..1 + blocks[1..].iter().take_while(in_list).count()];
        // Numbers under a heading that says what they achieve are steps. Others only count.
        let is_steps = self.layout == Layout::Document
            && is_numbered(&list[0])
            && !DATED.is_match(&list[0].text)
            && self
                .trail
                .all()
                .next_back()
                .is_some_and(|text| !headings::is_empty(text));
        match is_steps {
            true => self.add(list, true),
            false => self.take_items(list),
        }
        list.len()
    }

    fn take_items(&mut self, list: &[Block]) {
        let depth = list[0].depth;
        for item in list.chunk_by(|_, next| next.depth > depth || next.marker.is_none()) {
            let (first, below) = (&item[0], &item[1..]);
            let is_group = (first.text.ends_with(':')
                || first.opens_emphasised && is_label(&first.text))
                && first.text.len() <= headings::MAX_BYTES
                && depth < MAX_DEPTH
                && below
                    .first()
                    .is_some_and(|next| next.marker == Some(Marker::Bullet));
            if is_group || first.pointer.is_some() && !below.is_empty() && depth < MAX_DEPTH {
                self.trail.enter(LEAD_IN + depth, &first.text);
                self.take_items(below);
                self.trail.leave(LEAD_IN + depth);
            } else {
                let mut passage = item.to_vec();
                passage[0].marker = None;
                // A comment that says when something was observed stands before it.
                let leading = passage.pop_if(|last| {
                    last.shape == Shape::Comment && last.comments.concat().contains("observed")
                });
                self.add(&passage, false);
                self.comments
                    .extend(leading.into_iter().flat_map(|block| block.comments));
            }
        }
    }

    fn add(&mut self, passage: &[Block], is_steps: bool) {
        let mut comments = take(&mut self.comments);
        comments.extend(passage.iter().flat_map(|block| block.comments.clone()));
        let item = Item {
            trail: self.trail.clone(),
            text: prose(passage),
            is_task: passage.first().is_some_and(|first| first.is_task),
            is_steps,
            is_link: passage.iter().all(|block| block.pointer.is_some()),
            comments,
        };
        let is_outdated = item
            .noted("status")
            .is_some_and(|status| status.eq_ignore_ascii_case("superseded"));
        let is_index = passage
            .iter()
            .all(|block| block.pointer == Some(Target::File));
        if !is_outdated && !is_index && !machinery::is_filled_in(&item.text) {
            self.items.push(item);
        }
    }
}

fn is_label(line: &str) -> bool {
    line.split_whitespace().count() <= 6 && !line.ends_with(['.', '!', ')', '。'])
}

/// A plain line that only names what follows.
fn is_heading(line: &str) -> bool {
    let leads_in = line.ends_with([':', '：'])
        || only_points_ahead(line) && line.split_whitespace().count() <= 8;
    !DATED.is_match(line)
        && line.len() <= headings::MAX_BYTES
        && (leads_in || is_label(line) && headings::is_empty(line))
}

/// One sentence that says nothing without what follows: "Never do any of these things."
fn only_points_ahead(text: &str) -> bool {
    POINTS_AHEAD.is_match(text) && !SENTENCE_END.is_match(text) && !text.contains(char::is_numeric)
}

/// With the one before it, if that may hold the point and both fit.
fn last_sentence(text: &str) -> &str {
    let starts = SENTENCE_END
        .find_iter(text)
        .map(|end| text.floor_char_boundary(end.end() - 1));
    let starts: Vec<_> = [0].into_iter().chain(starts).collect();
    let mut last_two = starts.iter().rev().take(2).rev().map(|at| &text[*at..]);
    let last = &text[starts.last().copied().unwrap_or_default()..];
    last_two
        .find(|tail| tail.len() <= headings::MAX_BYTES)
        .unwrap_or(last)
}
