//! Words that say nothing of a topic, in a text that is not English.
//!
//! `words/filler.txt` has the commonest of forty languages, and their thanks and yeses. In any other
//! language the short words are taken for filler, since that is what most of them are.

use std::collections::BTreeSet;

use unicode_normalization::char::is_combining_mark;

use super::languages;
use super::lexicon::{self, Class};
use super::tables::HashSet;

const LISTS: &str = include_str!("words/filler.txt");
const SHORT_ENGLISH: &str =
    "a am an as at be by do go he i if in is it me my of on or so to up us we";
/// Enough to tell a text's language by.
const WORDS_READ: usize = 60;
/// Thai and the scripts from here on put no spaces between words.
const UNSPACED: char = '\u{e00}';

/// In lowercase.
pub fn filler_in(text: &str) -> BTreeSet<String> {
    let written = text.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    let is_word = |word: &&str| {
        let is_spaced = |c: char| c < UNSPACED || ('\u{10a0}'..'\u{2000}').contains(&c);
        !word.is_empty() && word.chars().all(|c| is_spaced(c) && !c.is_numeric())
    };
    let written: Vec<&str> = written.filter(is_word).take(WORDS_READ).collect();
    let words: HashSet<String> = written.iter().map(|word| word.to_lowercase()).collect();
    let is_ascii = words.iter().all(|word| word.is_ascii());
    let english = words.iter().filter(|word| is_english(word)).count();
    if 2 * english > words.len() {
        return BTreeSet::new();
    }
    let listed_in = |line: &'static str| -> BTreeSet<&str> {
        let listed = line.split(' ').skip(1);
        listed.filter(|word| words.contains(*word)).collect()
    };
    let listed = LISTS.lines().map(listed_in).max_by_key(BTreeSet::len);
    // One word of a list may well be English, or a name in code.
    let least = if is_ascii { words.len().min(2) } else { 1 };
    let listed = listed.filter(|it| it.len() >= least && it.len() > english);
    let longest = match &listed {
        // A word or two that a list has may be another language's.
        Some(listed) if listed.len() > 2 || 2 * listed.len() >= words.len() => 2,
        _ if english == 0 && (!is_ascii || words.len() > 2) => 3,
        _ => 0,
    };
    let is_short = |word: &&&str| word.chars().count() <= longest && !is_abbreviation(word);
    let short = written.iter().filter(is_short).map(|it| it.to_lowercase());
    short
        .chain(listed.into_iter().flatten().map(String::from))
        .collect()
}

fn is_english(word: &str) -> bool {
    match word.len() {
        // Other languages share many of the shortest.
        ..=2 => SHORT_ENGLISH.split(' ').any(|short| short == word),
        // Our own stop words include other languages' commonest.
        _ if lexicon::is_stop(word) => !languages::stops_only_abroad(word),
        _ => word.is_ascii() && lexicon::class(&lexicon::stem(word)) != Class::Rare,
    }
}

/// "AWS" or "npm".
fn is_abbreviation(word: &str) -> bool {
    word.chars().skip(1).any(char::is_uppercase)
        || (word.is_ascii() && !word.to_lowercase().contains(['a', 'e', 'i', 'o', 'u', 'y']))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn telling(text: &str) -> String {
        let filler = filler_in(text);
        let words = text.split([' ', ',', '?']).filter(|word| !word.is_empty());
        Vec::from_iter(words.filter(|word| !filler.contains(&word.to_lowercase()))).join(" ")
    }

    #[test]
    fn small_talk_has_no_telling_word() {
        for text in [
            "nie, to nie to",
            "Ні, це не те",
            "teşekkürler, bu çok iyi",
            "tidak, bukan itu",
            "danke, das ist gut",
            "không, cái này không phải",
            "नहीं, यह ठीक नहीं है",
            // Georgian and Welsh have no list.
            "არა, ეს ის არ",
            "na, nid yw hi",
        ] {
            assert_eq!(telling(text), "", "{text}");
        }
    }

    #[test]
    fn the_topic_is_left() {
        for (text, left) in [
            ("czy mój kot może jeść ser?", "kot jeść ser"),
            ("jak to jest z npm i AWS?", "z npm AWS"),
            ("run the api on dev", "run the api on dev"),
            ("pale ale recipe", "pale ale recipe"),
            ("git tag", "git tag"),
            ("I am allergic to gin", "I am allergic to gin"),
            ("is rum vegan?", "is rum vegan"),
        ] {
            assert_eq!(telling(text), left);
        }
    }
}
