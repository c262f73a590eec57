//! A published network as the encoder's file of weights. Each was checked against its checksum.

mod onnx;
mod safetensors;

use crate::encoder::weights::{LAYERS, LAYERS_BYTES, Writer};
use crate::error::{Error, Result};
use crate::kind::Kind;
use crate::source::Source;
use crate::tokens::{self, MAX_TOKENS};
use crate::vector::DIMENSIONS;

/// A network's tensors, by the names that BERT gives them.
trait Tensors {
    /// All its numbers in order. A matrix has a row for each output.
    fn numbers(&self, name: &str) -> Result<Box<dyn Iterator<Item = f32> + '_>>;
}

pub struct Converted {
    pub kind: Kind,
    pub weights: Vec<u8>,
    pub vocabulary: Vec<u8>,
}

pub fn published(source: &Source) -> Result<Converted> {
    let weights = match source.kind {
        Kind::English => weights(&onnx::Graph::parse(&source.network, &[])?, 0),
        // RoBERTa counts positions from after its padding token.
        Kind::Multilingual => weights(&safetensors::File::parse(&source.network)?, 2),
    };
    Ok(Converted {
        kind: source.kind,
        weights: weights?,
        vocabulary: tokens::published_table(source.kind, &source.vocabulary)?,
    })
}

/// The English model as format 1 of the folder held it. A row of its vocabulary is a piece, padded
/// with zeros, and an id.
pub fn format_1(graph: &[u8], data: &[u8], vocabulary: &[u8]) -> Result<Converted> {
    let rows = vocabulary.as_chunks::<20>().0.iter();
    let pieces = rows.map(|[piece @ .., low, high]| {
        let length = piece.iter().take_while(|byte| **byte != 0).count();
        (&piece[..length], u16::from_le_bytes([*low, *high]).into())
    });
    Ok(Converted {
        kind: Kind::English,
        weights: weights(&onnx::Graph::parse(graph, data)?, 0)?,
        vocabulary: tokens::table(pieces)?,
    })
}

fn weights(tensors: &dyn Tensors, first_position: usize) -> Result<Vec<u8>> {
    let joined = |parts: &[String], ending: &str| -> Result<Vec<f32>> {
        let mut numbers = Vec::new();
        for part in parts {
            numbers.extend(tensors.numbers(&format!("{part}.{ending}"))?);
        }
        Ok(numbers)
    };
    let mut file = Writer::default();
    let embeddings = |name| tensors.numbers(&format!("embeddings.{name}_embeddings.weight"));
    // Every token has the first type, so that is added to the positions once.
    let first_type: Vec<f32> = embeddings("token_type")?.take(DIMENSIONS).collect();
    let positions = embeddings("position")?.skip(first_position * DIMENSIONS);
    let positions = positions.zip(first_type.iter().cycle()).map(|(a, b)| a + b);
    file.floats(&Vec::from_iter(positions.take(MAX_TOKENS * DIMENSIONS)));

    let mut parts = vec![vec!["embeddings.LayerNorm".to_owned()]];
    for layer in 0..LAYERS {
        let named = |part: &str| format!("encoder.layer.{layer}.{part}");
        let attention = ["query", "key", "value"].map(|it| named(&format!("attention.self.{it}")));
        let others = [
            "attention.output.dense",
            "attention.output.LayerNorm",
            "intermediate.dense",
            "output.dense",
            "output.LayerNorm",
        ];
        parts.push(attention.into());
        parts.extend(others.map(|part| vec![named(part)]));
    }
    for part in parts {
        let (weights, biases) = (joined(&part, "weight")?, joined(&part, "bias")?);
        match part[0].ends_with("LayerNorm") {
            true => file.floats(&[weights, biases].concat()),
            false => file.matrix(&weights, &biases),
        }
    }
    if file.0.len() != LAYERS_BYTES {
        return Err(Error::runtime("it has another shape"));
    }
    let (mut words, mut row) = (embeddings("word")?, Vec::new());
    loop {
        row.clear();
        row.extend(words.by_ref().take(DIMENSIONS));
        if row.is_empty() {
            return Ok(file.0);
        }
        file.word(&row);
    }
}

fn lacks(name: &str) -> Error {
    Error::runtime(format!("it lacks {name}"))
}
