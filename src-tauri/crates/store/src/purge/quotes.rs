//! The phrases by which a message, a chat or a stray file is known to quote a memory.

use std::collections::BTreeSet;

use aho_corasick::AhoCorasick;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text::one_line;

/// Shorter phrases are said by chance.
const SHORTEST_NAME: usize = 10;
const SHORTEST_SENTENCE: usize = 20;
/// A commit's subject keeps at least this much of a title.
const NAME_START: usize = 50;
/// The most phrases that one version gives. Its first sentences are the ones that get quoted.
const MAX_PHRASES: usize = 200;

/// In lower case, and on one line.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Quotes(BTreeSet<String>);

/// Looks for all the phrases at once.
pub struct Finder {
    phrases: Vec<String>,
    search: AhoCorasick,
}

pub fn plain(text: &str) -> String {
    one_line(text).to_lowercase()
}

impl Quotes {
    pub fn finder(&self) -> Result<Finder> {
        let phrases = Vec::from_iter(self.0.iter().filter(|one| !one.is_empty()).cloned());
        let search = AhoCorasick::new(&phrases).map_err(|why| {
            Error::invalid(format!("There is too much to delete in one step: {why}."))
        })?;
        Ok(Finder { phrases, search })
    }

    pub(super) fn add(&mut self, phrase: &str) {
        self.0.insert(plain(phrase));
    }

    /// Adds a title or a file's name.
    pub(super) fn add_name(&mut self, name: &str) {
        if name.len() >= SHORTEST_NAME {
            self.add(&name[..name.floor_char_boundary(NAME_START)]);
        }
    }

    pub(super) fn add_sentences(&mut self, text: &str) {
        let is_sentence = |one: &&str| {
            let has_words = one.split_whitespace().nth(2).is_some() || !one.is_ascii();
            one.len() >= SHORTEST_SENTENCE && has_words
        };
        let sentences = text.lines().flat_map(|line| line.split(". "));
        let sentences = sentences.map(|one| one.trim().trim_end_matches('.'));
        let sentences = sentences.filter(is_sentence).take(MAX_PHRASES);
        sentences.for_each(|one| self.add(one));
    }

    /// A code or an account's number is a fact by itself. A name with a version, such as
    /// "postgresql14" or "windows2019", is only a word.
    pub(super) fn add_codes(&mut self, text: &str) {
        let is_code = |word: &&str| {
            let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
            let before_version = word.trim_end_matches(|c: char| c.is_ascii_digit());
            word.len() >= SHORTEST_NAME && (digits(word) >= 8 || digits(before_version) >= 4)
        };
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        let codes = words.filter(is_code).take(MAX_PHRASES);
        codes.for_each(|one| self.add(one));
    }

    /// Forgets the phrases that `text` has too, since they are not this memory's alone.
    pub(super) fn spare(&mut self, all: &Finder, text: &str) {
        for found in all.search.find_overlapping_iter(text) {
            self.0.remove(&all.phrases[found.pattern()]);
        }
    }

    pub(super) fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }
}

impl Finder {
    pub fn finds_in(&self, text: &str) -> bool {
        self.search.is_match(&plain(text))
    }
}
