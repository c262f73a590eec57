//! Stop words and stems of languages other than English, from NLTK's lists and Snowball.
//!
//! A few words seldom tell their language, so nothing depends on guessing it right twice. A memory
//! keeps its plain terms, and gains stems that are marked with the language that it seems to be in. A
//! question then looks for its words' stems in each language that the store holds.

use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};

use super::tables::{HashMap, HashSet};

/// In no word, and yet part of a token to the index.
const MARK: char = '·';
/// Enough to tell a text's language by.
const WORDS_READ: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Language(&'static str, Algorithm);

const RUSSIAN: Language = Language("ru", Algorithm::Russian);
pub const LANGUAGES: [Language; 11] = [
    Language("de", Algorithm::German),
    Language("es", Algorithm::Spanish),
    Language("fr", Algorithm::French),
    Language("pt", Algorithm::Portuguese),
    Language("it", Algorithm::Italian),
    Language("nl", Algorithm::Dutch),
    Language("sv", Algorithm::Swedish),
    Language("da", Algorithm::Danish),
    Language("no", Algorithm::Norwegian),
    Language("fi", Algorithm::Finnish),
    RUSSIAN,
];
const ENGLISH: usize = LANGUAGES.len();

/// For each stop word, a bit for each language that has it.
static STOP: LazyLock<HashMap<&str, u16>> = LazyLock::new(|| {
    let mut stop = HashMap::default();
    stop.reserve(1750);
    let codes = LANGUAGES.iter().map(|language| language.0).chain(["en"]);
    for (at, code) in codes.enumerate() {
        for word in stop_words::lookup(code).unwrap_or_default() {
            *stop.entry(*word).or_default() |= 1 << at;
        }
    }
    stop
});

/// The languages other than English that a text seems to be in.
#[derive(Debug, Default)]
pub struct Guess {
    pub likely: Vec<Language>,
    /// Where one word is all the evidence, it may be English: "clean bin".
    pub is_sure: bool,
}

impl Guess {
    pub fn of(text: &str) -> Self {
        let words: HashSet<String> = words(text).take(WORDS_READ).collect();
        let marks: Vec<u16> = words
            .iter()
            .filter_map(|word| STOP.get(&**word).copied())
            .collect();
        let hits = |at: usize| marks.iter().filter(|marks| *marks >> at & 1 == 1).count();
        // Of equals, the first listed.
        let best = (0..ENGLISH - 1).rev().max_by_key(|at| hits(*at));
        let best = best.filter(|at| hits(*at) > hits(ENGLISH));
        let has_russian = text.contains(is_cyrillic);
        let only = |at: usize, other: usize| {
            let is_only = |marks: &&u16| *marks >> at & 1 == 1 && *marks >> other & 1 == 0;
            marks.iter().filter(is_only).count()
        };
        // English has words such as "man" and "war", while few languages have "the".
        let is_plain = |at| {
            only(at, ENGLISH) > 2 * only(ENGLISH, at) + 1
                || words.iter().any(|word| !word.is_ascii())
        };
        Self {
            is_sure: best.map_or(has_russian && hits(ENGLISH) == 0, is_plain),
            likely: best
                .map(|at| LANGUAGES[at])
                .into_iter()
                .chain(has_russian.then_some(RUSSIAN))
                .collect(),
        }
    }

    /// `word` is lowercase.
    pub fn stops(&self, word: &str) -> bool {
        let applies = |language: &&Language| self.is_sure || **language == RUSSIAN;
        self.likely
            .iter()
            .filter(applies)
            .any(|language| language.stops(word))
    }
}

impl Language {
    /// The term that every memory in this language holds.
    pub fn mark(self) -> String {
        format!("{}{MARK}", self.0)
    }

    /// The term for a lowercase word, unless it is a stop word or in another script.
    pub fn stem(self, word: &str) -> Option<String> {
        if word.contains(is_cyrillic) != (self == RUSSIAN) || self.stops(word) {
            return None;
        }
        let word = word.replace('ё', "е");
        let stem = Stemmer::create(self.1).stem(&word);
        Some(self.mark() + &super::scan::fold(&stem))
    }

    fn stops(self, word: &str) -> bool {
        let at = LANGUAGES.iter().position(|language| *language == self);
        let marks = STOP.get(&*word.replace('ё', "е")).zip(at);
        marks.is_some_and(|(marks, at)| marks >> at & 1 == 1)
    }
}

/// Whether a lowercase word is a stop word in some language, but not in English.
pub(super) fn stops_only_abroad(word: &str) -> bool {
    STOP.get(word)
        .is_some_and(|marks| marks >> ENGLISH & 1 == 0)
}

/// Whether a text is plainly not English, in whatever language it may be.
pub fn is_foreign(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(2000)];
    let letters = || text.chars().filter(|c| c.is_alphabetic());
    let is_latin = |c: &char| *c < '\u{250}';
    2 * letters().filter(is_latin).count() < letters().count()
        || Guess::of(text).is_sure
        || super::filler_in(text).len() >= if text.is_ascii() { 3 } else { 1 }
}

/// In lowercase, and without single Latin letters, which code is full of.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let is_word = |word: &&str| {
        (2..=48).contains(&word.len()) && word.chars().all(|c| c.is_alphabetic() && c < '\u{530}')
    };
    words.filter(is_word).map(str::to_lowercase)
}

fn is_cyrillic(c: char) -> bool {
    matches!(c, '\u{400}'..='\u{4ff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_is_told_and_joins_its_endings() {
        for (code, text, one, other) in [
            (
                "de",
                "Die Rechnungen gehen nicht an uns",
                "rechnungen",
                "rechnung",
            ),
            (
                "es",
                "Las facturas se pagan con tarjeta",
                "pagan",
                "pagamos",
            ),
            (
                "fr",
                "Nous payons les factures avec une carte",
                "factures",
                "facturer",
            ),
            (
                "pt",
                "Não pagamos as faturas com cartão",
                "pagamos",
                "pagar",
            ),
            (
                "it",
                "Non paghiamo le fatture con la carta di lei",
                "fatture",
                "fattura",
            ),
            (
                "nl",
                "Wij betalen de rekeningen niet met een kaart",
                "rekeningen",
                "rekening",
            ),
            (
                "sv",
                "Vi betalar inte fakturorna och är sena",
                "fakturorna",
                "faktura",
            ),
            (
                "fi",
                "Laskut ovat myöhässä mutta se ei haittaa",
                "laskut",
                "laskun",
            ),
            (
                "ru",
                "Резервную копию делаем ночью",
                "резервную",
                "резервной",
            ),
        ] {
            let guess = Guess::of(text);
            let [language] = guess.likely[..] else {
                panic!("{text}: {guess:?}")
            };
            assert_eq!((language.0, guess.is_sure), (code, true), "{text}");
            assert_eq!(language.stem(one).unwrap(), language.stem(other).unwrap());
        }
    }

    #[test]
    fn only_other_languages_are_foreign() {
        for text in [
            "Darf ich die Nüsse essen?",
            "Baza nie ma repliki i to jest źle",
            "我对花生过敏",
        ] {
            assert!(is_foreign(text), "{text}");
        }
        for text in [
            "I am allergic to peanuts.",
            "Zoë is my vet",
            "npm ci",
            "Use uv, not pip.",
        ] {
            assert!(!is_foreign(text), "{text}");
        }
    }

    #[test]
    fn english_keeps_the_words_that_stop_elsewhere() {
        for text in [
            "clean bin folder",
            "the man will die in the war",
            "what does привет mean",
        ] {
            let guess = Guess::of(text);
            assert!(
                !guess.is_sure && !words(text).any(|word| guess.stops(&word)),
                "{text}"
            );
        }
    }
}
