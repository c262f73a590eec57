//! A prompt as weighted terms, grouped into the passages that it is made of.

use crate::Result;
use crate::index::Index;
use crate::terms::languages::{self, Guess, LANGUAGES};
use crate::terms::lexicon::{self, Class};
use crate::terms::tables::{HashMap, HashSet};
use crate::terms::{Form, filler_in, scan, terms_of};

/// Of a longer prompt, these ends are read as sentences. People ask before or after a paste.
const END_BYTES: usize = 1500;
/// From the paste between the ends, at most this many bytes of distinct lines are read, and at most
/// `MAX_LOOKUPS` distinct terms are looked up.
const MAX_PASTED_BYTES: usize = 96 << 10;
const MAX_LOOKUPS: usize = 4000;
/// Counted as if the store held this many more memories, so that a small one gives sane weights.
const UNSEEN_MEMORIES: f64 = 30.0;

#[derive(Debug)]
pub struct Term {
    pub text: String,
    /// Its stems in the store's other languages.
    pub stems: Vec<String>,
    /// How many memories hold it.
    pub holders: u32,
    pub class: Class,
    /// Its part in a memory's score.
    pub weight: f64,
    /// How many independent words a match on it amounts to.
    pub evidence: f64,
    /// Capitalized where the sentence does not call for it.
    pub is_name: bool,
    pub(super) form: Form,
}

#[derive(Debug)]
pub struct Passage {
    pub terms: Vec<usize>,
    /// From the middle of a long paste, and so not the user's own words.
    pub pasted: bool,
}

#[derive(Debug, Default)]
pub struct Query {
    pub terms: Vec<Term>,
    pub passages: Vec<Passage>,
    pub(super) positions: HashMap<String, usize>,
    /// Terms that stand next to each other.
    pub(super) neighbours: HashSet<(usize, usize)>,
    pub(super) memories: f64,
    pub(super) average_length: f64,
    pub(super) asks_when: bool,
    pub(super) says_ours: bool,
    pub(super) is_personal: bool,
    /// How many words it has, up to eight.
    pub(super) first_words: usize,
    /// Plainly not English.
    pub(super) is_foreign: bool,
    /// The terms of its own language's stop words.
    stopped: HashSet<String>,
}

impl Query {
    pub fn new(index: &Index, text: &str) -> Result<Self> {
        let (memories, total_length) = index.size()?;
        let mut query = Self {
            memories: memories as f64,
            average_length: total_length.max(1) as f64 / memories.max(1) as f64,
            asks_when: asks_when(text),
            says_ours: says_any(text, &["my", "our", "we", "us"]),
            is_personal: says_any(text, &["my", "our", "we", "us", "i", "me"]),
            first_words: text.split_whitespace().take(8).count(),
            ..Self::default()
        };
        let (head, paste, tail) = split_paste(text);
        let typed = [head, tail].join("\n");
        let guess = Guess::of(&typed);
        query.is_foreign = guess.is_sure;
        let stopped = languages::words(&typed).filter(|word| guess.stops(word));
        query.stopped = stopped.flat_map(|word| terms_of(&word)).collect();
        for sentence in sentences(head).chain(sentences(tail)) {
            query.add_passage(sentence, false);
        }
        let mut seen = HashSet::default();
        let mut room = MAX_PASTED_BYTES;
        for line in sentences(paste).filter(|line| seen.insert(shape(line))) {
            if room == 0 || query.terms.len() >= MAX_LOOKUPS {
                break;
            }
            let line = &line[..line.floor_char_boundary(room.min(END_BYTES))];
            room = room.saturating_sub(line.len().max(4));
            query.add_passage(line, true);
        }
        for term in &mut query.terms {
            term.holders = index.holders(&term.text)?;
        }
        query.add_stems(index, &typed)?;
        let filler = filler_in(&typed);
        let filler: HashSet<_> = filler.iter().flat_map(|word| terms_of(word)).collect();
        for term in &mut query.terms {
            term.weigh(query.memories, filler.contains(&term.text));
        }
        Ok(query)
    }

    /// A name in the prompt that a tenth of the memories hold.
    pub fn is_subject(&self, word: &str) -> bool {
        let term = terms_of(word)
            .pop()
            .and_then(|text| self.positions.get(&text));
        let term = term.map(|at| &self.terms[*at]).filter(|term| term.is_name);
        term.is_some_and(|term| f64::from(term.holders) >= (self.memories / 10.0).max(8.0))
    }

    fn add_stems(&mut self, index: &Index, text: &str) -> Result<()> {
        for language in LANGUAGES {
            if index.holders(&language.mark())? == 0 {
                continue;
            }
            for word in languages::words(text) {
                let at = terms_of(&word)
                    .pop()
                    .and_then(|term| self.positions.get(&term).copied());
                let Some((at, stem)) = at.zip(language.stem(&word)) else {
                    continue;
                };
                let holders = index.holders(&stem)?;
                if holders > 0 && !self.positions.contains_key(&stem) {
                    self.positions.insert(stem.clone(), at);
                    self.terms[at].holders = self.terms[at].holders.max(holders);
                    self.terms[at].stems.push(stem);
                }
            }
        }
        Ok(())
    }

    fn add_passage(&mut self, text: &str, pasted: bool) {
        let mut terms: Vec<usize> = Vec::new();
        let mut previous = None;
        let opening = text
            .split_whitespace()
            .next()
            .map(terms_of)
            .unwrap_or_default();
        let is_shouted = !text.contains(char::is_lowercase);
        scan(text, &mut |text, form| {
            if self.stopped.contains(&text) {
                return;
            }
            let is_name =
                form == Form::Word { capitalized: true } && !is_shouted && !opening.contains(&text);
            let at = *self.positions.entry(text).or_insert_with_key(|text| {
                self.terms.push(Term::new(text, form));
                self.terms.len() - 1
            });
            self.terms[at].is_name |= is_name;
            if matches!(form, Form::Word { .. }) {
                self.terms[at].form = form;
            }
            self.neighbours
                .extend(previous.replace(at).map(|before| (before, at)));
            if !terms.contains(&at) {
                terms.push(at);
            }
        });
        if !terms.is_empty() {
            self.passages.push(Passage { terms, pasted });
        }
    }
}

impl Term {
    fn new(text: &str, form: Form) -> Self {
        Self {
            text: text.into(),
            stems: Vec::new(),
            holders: 0,
            class: Class::Light,
            weight: 0.0,
            evidence: 0.0,
            is_name: false,
            form,
        }
    }

    fn weigh(&mut self, memories: f64, is_filler: bool) {
        self.class = match (self.form, lexicon::class(&self.text)) {
            _ if is_filler && !self.is_name => Class::Light,
            (Form::Fragment, _) => Class::Light,
            (Form::Pair, _) => Class::Common,
            // Will, May and Go.
            (_, Class::Light) if self.is_name => Class::Common,
            (_, class) => class,
        };
        let (share, evidence) = match self.form {
            Form::Word { .. } | Form::Fragment => (1.0, 1.0),
            // No memory holds it, so it is probably spelled apart, or straddles two words.
            Form::Identifier | Form::Pair if self.holders == 0 => (0.3, 0.0),
            Form::Identifier => (1.0, 1.0),
            Form::Part { of } => (1.0 / (of as f64).sqrt(), 1.5 / of as f64),
            Form::Pair => (1.0, 0.7),
        };
        let (prior, counts) = match self.class {
            Class::Light => (0.35, 0.0),
            Class::Common => (0.9, 1.0),
            Class::Rare => (1.0, 1.0),
        };
        let rarity = ((memories + UNSEEN_MEMORIES) / (f64::from(self.holders.max(1)) + 0.5)).ln();
        // The person whom half the store is about is still the one who was asked about.
        let least = if self.is_name { 1.5 } else { 0.2 };
        self.weight = share * prior * rarity.max(least);
        self.evidence = evidence * counts;
    }
}

fn asks_when(text: &str) -> bool {
    let start = text[..text.floor_char_boundary(40)]
        .trim_start()
        .to_lowercase();
    let openings = [
        "when ",
        "how long ",
        "what date",
        "what day",
        "what year",
        "what month",
        "which year",
        "which month",
    ];
    openings.iter().any(|opening| start.starts_with(opening))
}

/// Whether a short prompt has one of `words`. A long prompt does not count, as it always would.
fn says_any(text: &str, words: &[&str]) -> bool {
    let is_one = |word: &str| words.iter().any(|one| word.eq_ignore_ascii_case(one));
    text.len() <= 200 && text.split(|c: char| !c.is_alphabetic()).any(is_one)
}

fn split_paste(text: &str) -> (&str, &str, &str) {
    if text.len() <= 2 * END_BYTES {
        return (text, "", "");
    }
    let (head, rest) = text.split_at(text.floor_char_boundary(END_BYTES));
    let (paste, tail) = rest.split_at(rest.floor_char_boundary(rest.len() - END_BYTES));
    (head, paste, tail)
}

/// Log lines that differ only in their numbers say the same thing.
fn shape(line: &str) -> u64 {
    let letters = line.bytes().filter(|byte| !byte.is_ascii_digit());
    letters.fold(0, |hash: u64, byte| {
        hash.wrapping_mul(0x0100_0000_01b3) ^ u64::from(byte)
    })
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut after_stop = false;
    text.split(move |c: char| {
        let ends = matches!(c, '\n' | '。' | '？' | '！') || (after_stop && c == ' ');
        after_stop = matches!(c, '.' | '?' | '!');
        ends
    })
}
