//! What one memory says, taken apart so that it can be set against another.

use std::collections::BTreeSet;

use super::words::{Role, Word, words_of};

/// Longer text is more than one statement, and would only slow the comparison.
const MAX_BYTES: usize = 400;

#[derive(Debug, Clone)]
pub struct Statement {
    /// The words that carry its meaning, in order.
    pub(super) words: Vec<Word>,
    /// For each of them, whether it follows "in", "for" or the like.
    pub(super) is_qualifier: Vec<bool>,
    /// How many of them come before the verb. `None` if no verb is known.
    pub(super) subject: Option<usize>,
    /// The words of the title that the text lacks.
    pub(super) title: Vec<Word>,
    /// A checksum of the whole text, to recognise equal texts.
    pub(super) checksum: u32,
    pub(super) is_negated: bool,
    pub(super) tells_change: bool,
    pub(super) says_lately: bool,
    /// Similar statements can hold at once, as with "likes tea" and "likes coffee".
    pub(super) is_open: bool,
}

impl Statement {
    pub fn new(title: &str, text: &str) -> Self {
        let all = words_of(&text[..text.floor_char_boundary(MAX_BYTES)]);
        let has = |role| all.iter().any(|word| word.role == role);
        let mut statement = Self {
            words: Vec::new(),
            is_qualifier: Vec::new(),
            subject: None,
            title: words_of(&title[..title.floor_char_boundary(MAX_BYTES)]),
            checksum: crc32fast::hash(text.as_bytes()),
            is_negated: has(Role::Negation),
            tells_change: has(Role::Change),
            says_lately: has(Role::Lately),
            is_open: has(Role::OpenVerb) || has(Role::Addition),
        };
        let is_new = |word: &Word| all.iter().all(|other| other.stem != word.stem);
        statement
            .title
            .retain(|word| (word.is_topic() || word.role == Role::Amount) && is_new(word));
        let mut is_qualifier = false;
        for (at, word) in all.iter().enumerate() {
            let is_verb = matches!(
                word.role,
                Role::Verb | Role::OpenVerb | Role::Change | Role::Addition
            );
            // In "the deploy day is Friday" and "backups run at two", the last of a row is the verb.
            let next_is_verb = || {
                let mut rest = all[at + 1..].iter().take(3);
                word.stem != "be" && rest.any(|next| next.stem == "be")
            };
            if is_verb && statement.subject.is_none() && !next_is_verb() {
                statement.subject = Some(statement.words.len());
            }
            match word.role {
                Role::Qualifier => is_qualifier = true,
                // In "on Friday the invoices go out", the second article ends the qualifier.
                Role::Filler
                    if word.stem == "the" && at > 0 && all[at - 1].role != Role::Qualifier =>
                {
                    is_qualifier = false
                }
                Role::Filler | Role::Negation | Role::Change | Role::Lately => {}
                _ if word.stem == "be" => is_qualifier = false,
                _ => {
                    is_qualifier &= !is_verb;
                    statement.words.push(word.clone());
                    statement.is_qualifier.push(is_qualifier);
                }
            }
        }
        statement
    }

    /// The stems to search for when looking for this statement's rivals.
    pub fn topics(&self) -> impl Iterator<Item = &str> {
        let words = self.words.iter().filter(|word| word.role != Role::Amount);
        words.map(|word| word.stem.as_str())
    }

    /// What the title says beyond the text. Equal texts that differ in this are two facts, as
    /// "Allergic to peanuts" is under two people's names.
    pub fn own_title(&self) -> BTreeSet<String> {
        self.title.iter().map(|word| word.stem.clone()).collect()
    }

    /// The stems inside qualifiers such as "in staging", or else those outside them. They are
    /// compared apart, since a qualifier may stand anywhere in a sentence.
    pub(super) fn stems(&self, of_qualifiers: bool) -> impl Iterator<Item = &str> {
        let words = self.words.iter().zip(&self.is_qualifier);
        let words = words.filter(move |(_, is_qualifier)| **is_qualifier == of_qualifiers);
        words.map(|(word, _)| word.stem.as_str())
    }

    pub(super) fn has(&self, word: &Word) -> bool {
        self.words.iter().any(|own| own.stem == word.stem)
    }

    pub(super) fn subject(&self) -> &[Word] {
        &self.words[..self.subject.unwrap_or(0)]
    }
}

impl Word {
    pub(super) fn is_topic(&self) -> bool {
        matches!(self.role, Role::Name | Role::Other)
    }
}
