//! What is known about words before any memory is read. A store of one memory has no statistics,
//! so these lists are what tells "quokka" from "thing".

use std::cell::RefCell;
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};

use super::tables::{HashMap, HashSet};

/// Stemming is slow, and the same words come again in each title, text and comparison.
const STEMS_KEPT: usize = 4096;

/// How much a word says about the topic.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// Frames a request ("help", "make"). Breaks ties, and is never evidence of a match.
    Light,
    /// Turns up in prompts about anything. The parts of a system ("cache", "deploy") do not.
    Common,
    Rare,
}

static STOP: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    include_str!("words/stop.txt")
        .split_ascii_whitespace()
        .collect()
});

/// Irregular forms, spellings and short forms that no stemmer joins, as `base: form form`.
static FORMS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("words/forms.txt")
        .lines()
        .filter_map(|line| line.split_once(':'));
    lines
        .flat_map(|(base, forms)| forms.split_ascii_whitespace().map(move |form| (form, base)))
        .collect()
});

pub fn is_stop(word: &str) -> bool {
    STOP.contains(word)
}

/// The term for a lowercase word.
pub fn stem(word: &str) -> String {
    thread_local!(static KNOWN: RefCell<HashMap<String, String>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if let Some(term) = known.get(word) {
            return term.clone();
        } else if known.len() == STEMS_KEPT {
            known.clear();
        }
        let term = find_stem(word);
        known.insert(word.into(), term.clone());
        term
    })
}

fn find_stem(word: &str) -> String {
    let word = FORMS.get(word).copied().unwrap_or(word);
    if word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return Stemmer::create(Algorithm::English).stem(word).into();
    }
    let number = ["st", "nd", "rd", "th", "s"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending));
    number
        .filter(|digits| is_number(digits))
        .unwrap_or(word)
        .into()
}

pub fn class(term: &str) -> Class {
    static LIGHT: LazyLock<List> = LazyLock::new(|| List::new(include_str!("words/light.txt")));
    static COMMON: LazyLock<List> = LazyLock::new(|| List::new(include_str!("words/common.txt")));
    if term.len() == 1 || (term.len() == 2 && is_number(term)) || LIGHT.has(term) {
        Class::Light
    } else if is_number(term) || COMMON.has(term) {
        Class::Common
    } else {
        Class::Rare
    }
}

pub fn is_everyday(term: &str) -> bool {
    class(term) == Class::Light
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Words by their first letter. Stemming a whole list would cost every prompt a millisecond.
struct List([Vec<&'static str>; 32]);

impl List {
    fn new(text: &'static str) -> Self {
        let mut list = Self(Default::default());
        for word in text.split_ascii_whitespace() {
            list.0[Self::slot(word)].push(word);
        }
        list
    }

    fn slot(word: &str) -> usize {
        usize::from(word.bytes().next().unwrap_or_default() % 32)
    }

    fn has(&self, term: &str) -> bool {
        // Stemming cuts a word's end and may change the last letter that it keeps.
        let start = term.get(..term.len().saturating_sub(1)).unwrap_or(term);
        let mut near = self.0[Self::slot(term)]
            .iter()
            .filter(|word| word.starts_with(start));
        near.any(|word| stem(word) == term)
    }
}
