//! BERT's uncased WordPiece: of each word the longest piece first, again and again.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{MAX_TOKENS, Vocabulary, ended};

const UNKNOWN: u32 = 100;
const START: u32 = 101;
const END: u32 = 102;
/// A longer word is a hash or a key, whose pieces mean nothing.
const MAX_WORD_BYTES: usize = 30;

/// `None` unless a third of the words are whole English ones. The model hears all other
/// languages, and all gibberish, as much the same.
pub fn tokens(vocabulary: &Vocabulary<impl AsRef<[u8]>>, text: &str) -> Option<Vec<u32>> {
    let text = text.to_lowercase();
    let mut tokens = vec![START];
    let (mut counted, mut known) = (0, 0);
    for word in words(&text) {
        let plain: String = word.nfd().filter(|c| !is_combining_mark(*c)).collect();
        let pieces = pieces(vocabulary, &plain);
        // Every language has some of the two-letter words.
        if word.len() > 2 && word.chars().all(char::is_alphabetic) {
            counted += 1;
            known += usize::from(word.is_ascii() && pieces.as_ref().is_some_and(|p| p.len() == 1));
        }
        tokens.extend(pieces.unwrap_or_else(|| vec![UNKNOWN]));
        if tokens.len() >= MAX_TOKENS {
            break;
        }
    }
    (known > 0 && 3 * known >= counted).then(|| ended(tokens, END))
}

fn pieces(vocabulary: &Vocabulary<impl AsRef<[u8]>>, word: &str) -> Option<Vec<u32>> {
    let mut pieces = Vec::new();
    let mut rest = (word.len() <= MAX_WORD_BYTES).then_some(word.as_bytes())?;
    while !rest.is_empty() {
        let mark: &[u8] = if pieces.is_empty() { b"" } else { b"##" };
        let mut longest = None;
        vocabulary.starts_of(mark, rest, |piece| longest = Some(piece));
        pieces.push(longest?.id);
        rest = &rest[longest?.length..];
    }
    Some(pieces)
}

/// Runs of letters and digits. Each sign, and each character of a script without spaces, stands alone.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let joins = |c: char| (c.is_alphanumeric() || is_combining_mark(c)) && c < '\u{3040}';
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
        let first = rest.chars().next()?.len_utf8();
        let length = rest.find(|c| !joins(c)).unwrap_or(rest.len()).max(first);
        let (word, after) = rest.split_at(length);
        rest = after;
        Some(word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kind::Kind;
    use crate::tokens::published_table;

    fn tokens(text: &str) -> Option<Vec<u32>> {
        let table = published_table(Kind::English, b"cafe\nplay\n##ing\n##in\n,\nthe\n").unwrap();
        Vocabulary::new(table).unwrap().tokens(Kind::English, text)
    }

    #[test]
    fn words_become_their_longest_pieces() {
        let found = tokens("The  Café,playing\tthe playx the");
        assert_eq!(found.unwrap(), [START, 5, 0, 4, 1, 2, 5, UNKNOWN, 5, END]);
    }

    #[test]
    fn a_text_that_is_not_english_is_not_read() {
        for text in [
            "",
            "?!",
            "jak ugotować ryż cafe",
            "the 数据库备份",
            "резервная копия",
        ] {
            assert_eq!(tokens(text), None, "{text}");
        }
    }

    #[test]
    fn a_long_text_is_cut() {
        assert_eq!(tokens(&"the ".repeat(1 << 20)).unwrap().len(), MAX_TOKENS);
    }
}
