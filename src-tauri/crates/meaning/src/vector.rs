//! What the network answers with.

use crate::error::{Error, Result};

pub const DIMENSIONS: usize = 384;

pub type Vector = [f32; DIMENSIONS];

pub fn dot(a: &Vector, b: &Vector) -> f32 {
    // Separate sums let the processor add several at once.
    let mut sums = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        sums = std::array::from_fn(|at| sums[at] + a[at] * b[at]);
    }
    sums.iter().sum()
}

pub fn unit(vector: Vector) -> Result<Vector> {
    let length = dot(&vector, &vector).sqrt();
    match length.is_normal() {
        true => Ok(vector.map(|x| x / length)),
        false => Err(Error::runtime("its answer is not a number")),
    }
}
