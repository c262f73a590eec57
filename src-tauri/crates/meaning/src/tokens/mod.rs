//! Text to the numbers of its pieces, over a table that is searched where it lies.

mod unigram;
mod wordpiece;

use std::collections::BTreeMap;

use fst::raw::{Fst, Output};
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::kind::Kind;

/// A run's time grows with its tokens, and one sentence seldom has more.
pub const MAX_TOKENS: usize = 96;
/// No more of a text than this can fit in those tokens, unless it is mostly blank.
const MAX_BYTES: usize = 2000;
/// A table's value holds a piece's id in so many bits, below its cost.
const ID_BITS: u32 = 18;
/// Costs are minus the log of a piece's chance, times this.
const COST_SCALE: f64 = 1024.0;

#[derive(Clone, Copy)]
struct Piece {
    id: u32,
    cost: u32,
    length: usize,
}

pub struct Vocabulary<D>(Fst<D>);

impl<D: AsRef<[u8]>> Vocabulary<D> {
    pub fn new(table: D) -> Result<Self> {
        Fst::new(table).map(Self).map_err(Error::runtime)
    }

    /// `None` for a text that this model cannot read.
    pub fn tokens(&self, kind: Kind, text: &str) -> Option<Vec<u32>> {
        let text = &text[..text.floor_char_boundary(MAX_BYTES)];
        match kind {
            Kind::English => wordpiece::tokens(self, text),
            Kind::Multilingual => unigram::tokens(self, text),
        }
    }

    /// The pieces that are `mark` and then a start of `text`, the shortest first.
    fn starts_of(&self, mark: &[u8], text: &[u8], mut found: impl FnMut(Piece)) {
        let (mut node, mut value) = (self.0.root(), Output::zero());
        for (at, byte) in mark.iter().chain(text).enumerate() {
            let Some(step) = node.find_input(*byte).map(|it| node.transition(it)) else {
                return;
            };
            (node, value) = (self.0.node(step.addr), value.cat(step.out));
            if node.is_final() && at >= mark.len() {
                let value = value.cat(node.final_output()).value();
                found(Piece {
                    id: (value % (1 << ID_BITS)) as u32,
                    cost: (value >> ID_BITS) as u32,
                    length: at + 1 - mark.len(),
                });
            }
        }
    }
}

/// The table for pieces with their values.
pub fn table<'a>(pieces: impl Iterator<Item = (&'a [u8], u64)>) -> Result<Vec<u8>> {
    let sorted: BTreeMap<_, _> = pieces.filter(|(piece, _)| !piece.is_empty()).collect();
    let table = Fst::from_iter_map(sorted).map_err(Error::runtime)?;
    Ok(table.into_inner())
}

/// The table for a model's published vocabulary.
pub fn published_table(kind: Kind, file: &[u8]) -> Result<Vec<u8>> {
    #[derive(Deserialize)]
    struct Tokenizer {
        model: Pieces,
    }
    #[derive(Deserialize)]
    struct Pieces {
        vocab: Vec<(String, f64)>,
    }
    if kind == Kind::English {
        return table(file.split(|byte| *byte == b'\n').zip(0..));
    }
    let tokenizer: Tokenizer = serde_json::from_slice(file).map_err(Error::runtime)?;
    // A score of zero marks a special token, which no text may spell.
    let pieces = tokenizer.model.vocab.iter().zip(0..);
    let pieces = pieces.filter(|((_, score), _)| *score < 0.0);
    let cost = |score: f64| (-score * COST_SCALE).round() as u64;
    table(pieces.map(|((piece, score), id)| (piece.as_bytes(), cost(*score) << ID_BITS | id)))
}

fn ended(mut tokens: Vec<u32>, end: u32) -> Vec<u32> {
    tokens.truncate(MAX_TOKENS - 1);
    tokens.push(end);
    tokens
}
