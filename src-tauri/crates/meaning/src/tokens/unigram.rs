//! XLM-RoBERTa's SentencePiece: of all the ways to cut a word into pieces, the likeliest.

use unicode_normalization::UnicodeNormalization;

use super::{COST_SCALE, MAX_TOKENS, Piece, Vocabulary, ended};

const START: u32 = 0;
const END: u32 = 2;
const UNKNOWN: u32 = 3;
/// More than any piece costs.
const UNKNOWN_COST: u32 = 30 * COST_SCALE as u32;

/// `None` for a text without a letter.
pub fn tokens(vocabulary: &Vocabulary<impl AsRef<[u8]>>, text: &str) -> Option<Vec<u32>> {
    let text: String = text.nfkc().collect();
    let is_blank = |c: char| {
        c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}')
    };
    let mut tokens = vec![START];
    for word in text.split(is_blank).filter(|word| !word.is_empty()) {
        tokens.extend(likeliest(vocabulary, &format!("▁{word}")));
        if tokens.len() >= MAX_TOKENS {
            break;
        }
    }
    tokens.dedup_by(|a, b| (*a, *b) == (UNKNOWN, UNKNOWN));
    let has_letter = text.contains(char::is_alphabetic);
    has_letter.then(|| ended(tokens, END))
}

fn likeliest(vocabulary: &Vocabulary<impl AsRef<[u8]>>, word: &str) -> Vec<u32> {
    // For each start of the word, the last piece of its cheapest cutting, with the cost of it all.
    let mut cheapest: Vec<Option<Piece>> = vec![None; word.len() + 1];
    for (at, letter) in word.char_indices() {
        let before = cheapest[at].map_or(0, |piece| piece.cost);
        let mut offer = |mut piece: Piece| {
            piece.cost += before;
            let best = &mut cheapest[at + piece.length];
            if best.is_none_or(|best| piece.cost < best.cost) {
                *best = Some(piece);
            }
        };
        vocabulary.starts_of(b"", &word.as_bytes()[at..], &mut offer);
        offer(Piece {
            id: UNKNOWN,
            cost: UNKNOWN_COST,
            length: letter.len_utf8(),
        });
    }
    let (mut ids, mut end) = (Vec::new(), word.len());
    while let Some(piece) = cheapest[end] {
        ids.push(piece.id);
        end -= piece.length;
    }
    ids.reverse();
    ids
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kind::Kind;
    use crate::tokens::published_table;

    fn tokens(text: &str) -> Option<Vec<u32>> {
        let file = r#"{"model":{"vocab":[["<s>",0],["<pad>",0],["</s>",0],["<unk>",0],
            ["▁",-1],["▁ab",-9],["c",-9],["▁a",-2],["bc",-2]]}}"#;
        let table = published_table(Kind::Multilingual, file.as_bytes()).unwrap();
        let vocabulary = Vocabulary::new(table).unwrap();
        vocabulary.tokens(Kind::Multilingual, text)
    }

    #[test]
    fn the_likeliest_pieces_win_over_the_longest() {
        assert_eq!(tokens(" ａbc\n\nab").unwrap(), [START, 7, 8, 5, END]);
    }

    #[test]
    fn a_text_cannot_spell_a_special_token() {
        assert_eq!(tokens("</s>c").unwrap(), [START, 4, UNKNOWN, 6, END]);
    }

    #[test]
    fn a_long_text_is_cut_and_one_without_letters_is_not_read() {
        assert_eq!(tokens(&"c".repeat(1 << 20)).unwrap().len(), MAX_TOKENS);
        assert_eq!(tokens("12 ?!"), None);
    }
}
