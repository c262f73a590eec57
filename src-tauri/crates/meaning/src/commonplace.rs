//! Small talk and general knowledge, for which no memory is wanted.
//!
//! The network's vectors all lean one way, most of all those of such texts, so any two of them seem
//! related. The examples' centre is therefore taken away from every vector.

use crate::kind::Kind;
use crate::vector::{DIMENSIONS, Vector, dot};

/// So that no single example decides.
const NEAREST: usize = 3;

pub fn examples(kind: Kind) -> impl Iterator<Item = &'static str> {
    let abroad = match kind {
        Kind::English => "",
        Kind::Multilingual => include_str!("commonplace-abroad.txt"),
    };
    include_str!("commonplace.txt")
        .lines()
        .chain(abroad.lines())
}

/// The examples' vectors, which are made once, when the model is installed.
pub struct Commonplace {
    examples: Vec<Vector>,
    centre: Vector,
}

impl Commonplace {
    pub fn bytes_of(examples: &[Vector]) -> Vec<u8> {
        bytemuck::cast_slice(examples).to_vec()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let examples: Vec<Vector> = bytemuck::pod_collect_to_vec(bytes);
        let mut centre = [0.0; DIMENSIONS];
        let share = (examples.len() as f32).recip();
        for example in &examples {
            for (mean, x) in centre.iter_mut().zip(example) {
                *mean += x * share;
            }
        }
        Self { examples, centre }
    }

    pub fn taken_from(&self, vector: &Vector) -> Vector {
        std::array::from_fn(|at| vector[at] - self.centre[at])
    }

    /// The mean cosine of the nearest examples.
    pub fn likeness(&self, vector: &Vector) -> f32 {
        let mut cosines: Vec<f32> = self.examples.iter().map(|it| dot(it, vector)).collect();
        cosines.sort_by(|a, b| b.total_cmp(a));
        cosines.iter().take(NEAREST).sum::<f32>() / NEAREST as f32
    }
}
