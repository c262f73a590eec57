//! What the store needs of a sentence model. Its caller supplies one.

use std::fmt::Debug;
use std::path::Path;

pub const DIMENSIONS: usize = 384;

/// Of length one, so that a dot product is a cosine.
pub type Vector = [f32; DIMENSIONS];

/// What the model makes of a text.
pub struct Sense {
    pub vector: Vector,
    /// How much it sounds like small talk or general knowledge.
    pub commonplace: f32,
}

/// Gives `None` for a text that the model cannot read, as in another language. An error is a sentence.
pub type Embed = Box<dyn Fn(&str) -> Result<Option<Sense>, String>>;

pub trait Meaning: Debug + Send + Sync {
    /// The model's name, if one is ready. Quick.
    fn model(&self) -> Option<&'static str>;

    /// Whether that model reads other languages than English.
    fn is_multilingual(&self) -> bool;

    fn load(&self) -> Result<Embed, String>;

    /// Has `Store::fill_vectors_quietly` run, by someone whom nobody waits for.
    fn fill_later(&self, root: &Path);
}

pub fn cosine(a: &Vector, b: &Vector) -> f32 {
    // Separate sums let the processor add several at once.
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        sums = std::array::from_fn(|at| sums[at] + a[at] * b[at]);
    }
    sums.iter().sum()
}

pub fn unit(vector: Vector) -> Vector {
    let scale = cosine(&vector, &vector)
        .sqrt()
        .max(f32::MIN_POSITIVE)
        .recip();
    vector.map(|x| x * scale)
}
