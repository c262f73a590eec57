//! Credentials in a memory: taken out of a new one, and masked in one that is stored already.

use std::collections::BTreeMap;
use std::ops::Range;

use memhtml_secrets::{Doubt, Finding, Kind, REDACTED, find};

use crate::format::{CUE, Draft, Memory, Provenance, Text, edit_passages};
use crate::paths;

/// A tool has insisted that what looks like a credential in this memory is none.
pub const DISPUTED: &str = "memory-secret-disputed";
/// The person agrees, so it is no longer masked. An issuer's token still is.
pub const NO_SECRET: &str = "memory-no-secret";

/// A credential that was cut short is still known by this many of its first bytes.
const TELLING_START: usize = 12;
/// Past this many values in one memory, the rest are replaced only where the scanner sees them.
const MAX_KNOWN: usize = 200;
const MAX_HEADING: usize = 40;
const MAX_LIST: usize = 16 << 10;

/// The credentials of one memory. One that is recognised anywhere in it is replaced everywhere.
#[derive(Default)]
pub struct Credentials {
    known: BTreeMap<String, Kind>,
    /// The names of the kinds that were seen, and of those that were replaced.
    seen: Vec<String>,
    replaced: Vec<String>,
    /// What only the words near it suggest is taken for no credential.
    spares_guesses: bool,
    /// Values that stay, because the memory that is being edited has them already.
    spared: Vec<String>,
}

impl Credentials {
    pub fn sparing_guesses(spares_guesses: bool) -> Self {
        Self {
            spares_guesses,
            ..Self::default()
        }
    }

    /// For an edit of `old`, which takes out only what is new.
    pub fn sparing(old: &Memory) -> Self {
        let mut spared: Vec<_> = Self::in_memory_as(Self::default(), "", old)
            .known
            .into_keys()
            .collect();
        for text in [&old.title, &old.article.text] {
            spared.extend(
                find(text, Doubt::Keep)
                    .into_iter()
                    .take(MAX_KNOWN)
                    .map(|found| text[found.span].into()),
            );
        }
        Self {
            spared,
            ..Self::default()
        }
    }

    pub fn in_memory(path: &str, memory: &Memory) -> Self {
        Self::in_memory_as(
            Self::sparing_guesses(memory.note(NO_SECRET).is_some()),
            path,
            memory,
        )
    }

    fn find(&self, text: &str) -> Vec<Finding> {
        let mut all = find(text, Doubt::Keep);
        all.retain(|found| {
            !(self.spares_guesses && found.kind.is_guess()
                || self
                    .spared
                    .iter()
                    .any(|value| *value == text[found.span.clone()]))
        });
        all
    }

    /// Whether `draft` has something that only the words near it suggest.
    pub fn has_guess(draft: &Draft) -> bool {
        let mut found = Self::default();
        found.learn_draft(draft);
        [Kind::Password, Kind::Secret]
            .iter()
            .any(|kind| found.seen.contains(&kind.to_string()))
    }

    fn in_memory_as(mut found: Self, path: &str, memory: &Memory) -> Self {
        let article = &memory.article;
        let labels = memory.tags.iter().chain(&memory.entities);
        let labels = labels
            .chain(&memory.aliases)
            .chain(&memory.metas.correction_reason);
        labels.for_each(|label| found.learn(label));
        memory.notes(CUE).for_each(|cue| found.learn(cue));
        found.learn(&memory.title);
        found.learn(path.trim_end_matches(".html"));
        found.learn_answer(&memory.title, &article.text);
        // Every file passes here as it is indexed, so few are parsed a second time.
        let has_any = |text: &str| !find(text, Doubt::Keep).is_empty();
        let has_more = ["=\"", "<dd", "<td", "<code", "\n"]
            .iter()
            .any(|sign| article.html.contains(sign));
        let has_pairs = ["<dd", "<td"]
            .iter()
            .any(|sign| article.html.contains(sign));
        if has_pairs || has_any(&article.text) || has_more && has_any(&article.html) {
            let read = edit_passages(&article.html, &mut |pieces| found.learn(&pieces.concat()));
            if read.is_err() {
                found.learn(&article.text);
            }
        }
        found
    }

    pub fn learn(&mut self, text: &str) {
        for finding in self.find(text) {
            note(&mut self.seen, finding.kind);
            let value = &text[finding.span];
            // A password such as "postgres" is also a word, which must stay elsewhere.
            let is_distinct = value.len() >= 16 || !value.chars().all(char::is_alphabetic);
            if value.len() >= 6 && is_distinct && self.known.len() < MAX_KNOWN {
                self.known.insert(value.into(), finding.kind);
            }
        }
    }

    /// A title may head a list, as "Passwords" does, or be answered by a text of one word.
    fn learn_answer(&mut self, title: &str, text: &str) {
        if !text.trim().contains(char::is_whitespace) {
            self.learn(&format!("{title} is {}", text.trim()));
        } else if title.len() <= MAX_HEADING {
            self.learn(&format!(
                "# {title}\n{}",
                &text[..text.floor_char_boundary(MAX_LIST)]
            ));
        }
    }

    pub fn learn_draft(&mut self, draft: &Draft) {
        each_passage(&mut draft.clone(), &mut |pieces| {
            self.learn(&pieces.concat())
        });
        self.learn(
            draft
                .path
                .as_deref()
                .unwrap_or_default()
                .trim_end_matches(".html"),
        );
        match &draft.text {
            Text::Prose(text) => self.learn_answer(&draft.title, text),
            Text::Claim { claim, body } => {
                self.learn_answer(&draft.title, claim);
                body.iter()
                    .for_each(|part| self.learn_answer(&draft.title, part));
            }
            Text::Html(_) => {}
        }
    }

    /// As in "GitHub token".
    pub fn kinds(&self) -> &[String] {
        &self.seen
    }

    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.known.keys().map(String::as_str)
    }

    pub fn warnings(&self) -> Vec<String> {
        let warn = |kind| format!("A credential ({kind}) was replaced with {REDACTED}.");
        self.replaced.iter().map(warn).collect()
    }

    pub fn clean_draft(&mut self, draft: &mut Draft) {
        self.learn_draft(draft);
        if !self.seen.is_empty() {
            each_passage(draft, &mut |pieces| self.clean_pieces(pieces));
            draft.path.iter_mut().for_each(|path| self.clean_path(path));
        }
    }

    pub fn clean(&mut self, text: &mut String) {
        self.clean_pieces(std::slice::from_mut(text));
    }

    pub fn clean_provenance(&mut self, from: &mut Provenance) {
        ids(from).for_each(|id| self.clean(id));
    }

    /// Masks a stored memory's title, and what its file name took from the title.
    pub fn mask(&mut self, path: &mut String, title: &mut String) {
        self.learn(title);
        let as_saved = title.clone();
        self.clean(title);
        if *title != as_saved {
            let (name, (folder, stem)) = (paths::slug(&as_saved), paths::split(path));
            if stem.contains(&name[..name.len().min(TELLING_START)]) {
                *path = format!("{folder}/{}.html", paths::slug(title));
            }
        }
        self.clean_path(path);
    }

    /// A path may also hold a credential as a slug spells it.
    fn clean_path(&mut self, path: &mut String) {
        let ending = path.split_off(path.trim_end_matches(".html").len());
        let mut spans = self.spans(path);
        let lower = path.to_ascii_lowercase();
        for (value, kind) in &self.known {
            let slug = paths::slug(value);
            if slug.len() >= 6 && slug != "untitled" {
                spans.extend(places(&lower, &slug).map(|span| (span, *kind)));
            }
        }
        self.replace(std::slice::from_mut(path), spans, "redacted");
        path.push_str(&ending);
    }

    fn clean_pieces(&mut self, pieces: &mut [String]) {
        let spans = self.spans(&pieces.concat());
        self.replace(pieces, spans, REDACTED);
    }

    fn spans(&self, text: &str) -> Vec<(Range<usize>, Kind)> {
        let found = self.find(text).into_iter();
        let mut spans: Vec<_> = found.map(|found| (found.span, found.kind)).collect();
        for (value, kind) in &self.known {
            spans.extend(places(text, value).map(|span| (span, *kind)));
        }
        spans
    }

    /// `spans` count from the start of the first piece. `stand_in` goes where each begins.
    fn replace(
        &mut self,
        pieces: &mut [String],
        mut spans: Vec<(Range<usize>, Kind)>,
        stand_in: &str,
    ) {
        spans.sort_by_key(|(span, _)| span.start);
        spans.dedup_by(|(later, _), (earlier, _)| {
            let overlaps = later.start < earlier.end;
            if overlaps {
                earlier.end = earlier.end.max(later.end);
            }
            overlaps
        });
        spans
            .iter()
            .for_each(|(_, kind)| note(&mut self.replaced, *kind));
        let mut end = 0;
        for piece in pieces {
            let start = end;
            end += piece.len();
            let ahead = &spans[spans.partition_point(|(span, _)| span.end <= start)..];
            let (mut clean, mut copied) = (String::new(), 0);
            for (span, _) in ahead.iter().take_while(|(span, _)| span.start < end) {
                if span.start >= start {
                    clean.extend([&piece[copied..span.start - start], stand_in]);
                }
                copied = span.end.min(end) - start;
            }
            *piece = clean + &piece[copied..];
        }
    }
}

fn note(kinds: &mut Vec<String>, kind: Kind) {
    if !kinds.contains(&kind.to_string()) {
        kinds.push(kind.to_string());
    }
}

/// Where `value` stands in `text`, whole or cut short.
fn places<'a>(text: &'a str, value: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let start = &value[..value.floor_char_boundary(TELLING_START)];
    text.match_indices(start).map(move |(at, _)| {
        let same = text[at..]
            .chars()
            .zip(value.chars())
            .take_while(|(a, b)| a == b);
        at..at + same.map(|(c, _)| c.len_utf8()).sum::<usize>()
    })
}

fn ids(from: &mut Provenance) -> impl Iterator<Item = &mut String> {
    [
        &mut from.session_id,
        &mut from.prompt_id,
        &mut from.turn_uuid,
    ]
    .into_iter()
    .flatten()
}

/// All of a draft's text but its path. The pieces of one passage read on from each other.
fn each_passage(draft: &mut Draft, edit: &mut dyn FnMut(&mut [String])) {
    let labels = draft
        .tags
        .iter_mut()
        .chain(&mut draft.entities)
        .chain(&mut draft.cues)
        .chain(&mut draft.workspace);
    for text in labels
        .chain(ids(&mut draft.provenance))
        .chain([&mut draft.title])
    {
        edit(std::slice::from_mut(text));
    }
    match &mut draft.text {
        Text::Prose(text) => edit(std::slice::from_mut(text)),
        Text::Claim { claim, body } => {
            let parts = || std::iter::once(&*claim).chain(&*body);
            let mut pieces: Vec<_> = parts()
                .flat_map(|part| [part.clone(), "\n".into()])
                .collect();
            edit(&mut pieces);
            let parts = std::iter::once(claim).chain(body);
            parts
                .zip(pieces.into_iter().step_by(2))
                .for_each(|(part, piece)| *part = piece);
        }
        Text::Html(markup) => {
            // Markup that cannot be read is refused when the draft is rendered.
            if let Ok(edited) = edit_passages(markup, edit) {
                *markup = edited;
            }
        }
    }
}
