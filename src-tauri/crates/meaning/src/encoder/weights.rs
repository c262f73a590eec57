//! The file of weights, laid out as the forward pass reads it.
//!
//! In order: the positions, their norm, each layer's parts as `Layer` lists them, and a row for each
//! word. Numbers are little-endian, as both kinds of processor are.

use bytemuck::{Pod, cast_slice};

use crate::tokens::MAX_TOKENS;
use crate::vector::{DIMENSIONS, Vector};

pub const LAYERS: usize = 6;
/// The width between a layer's last two matrices.
pub const INNER: usize = 4 * DIMENSIONS;
/// A block holds the weights of so many outputs, for `INPUTS` neighbouring inputs.
pub const OUTPUTS: usize = 32;
pub const INPUTS: usize = 4;
/// No weight is larger, so that AVX2's 16-bit sum of two products cannot overflow.
const LARGEST_WEIGHT: f32 = 64.0;

/// A scale, and a byte for each dimension.
pub const WORD_BYTES: usize = 4 + DIMENSIONS;
const LAYER_BYTES: usize = matrix_bytes(3 * DIMENSIONS, DIMENSIONS)
    + matrix_bytes(DIMENSIONS, DIMENSIONS)
    + matrix_bytes(INNER, DIMENSIONS)
    + matrix_bytes(DIMENSIONS, INNER)
    + 2 * size_of::<Norm>();
/// All but the words.
pub const LAYERS_BYTES: usize =
    MAX_TOKENS * size_of::<Vector>() + size_of::<Norm>() + LAYERS * LAYER_BYTES;

const fn matrix_bytes(outputs: usize, inputs: usize) -> usize {
    outputs * inputs + outputs / OUTPUTS * size_of::<Scaling>()
}

pub type Block = [i8; OUTPUTS * INPUTS];
/// A gain and an offset.
pub type Norm = [Vector; 2];
/// For a block's outputs: the scales of their weights, the sums of their weights, and their biases.
pub type Scaling = [[f32; OUTPUTS]; 3];

pub struct Matrix<'a> {
    /// All the blocks of the first outputs, then those of the next.
    pub blocks: &'a [Block],
    pub scalings: &'a [Scaling],
}

pub struct Layer<'a> {
    pub query_key_value: Matrix<'a>,
    pub attended: Matrix<'a>,
    pub attended_norm: &'a Norm,
    pub widen: Matrix<'a>,
    pub narrow: Matrix<'a>,
    pub narrow_norm: &'a Norm,
}

pub struct Weights<'a> {
    pub positions: &'a [Vector],
    pub norm: &'a Norm,
    pub layers: [Layer<'a>; LAYERS],
}

impl<'a> Weights<'a> {
    /// `bytes` are `LAYERS_BYTES` long, and aligned for floats.
    pub fn over(bytes: &'a [u8]) -> Self {
        let mut rest = Rest(bytes);
        Self {
            positions: rest.take(MAX_TOKENS),
            norm: rest.norm(),
            layers: std::array::from_fn(|_| Layer {
                query_key_value: rest.matrix(3 * DIMENSIONS, DIMENSIONS),
                attended: rest.matrix(DIMENSIONS, DIMENSIONS),
                attended_norm: rest.norm(),
                widen: rest.matrix(INNER, DIMENSIONS),
                narrow: rest.matrix(DIMENSIONS, INNER),
                narrow_norm: rest.norm(),
            }),
        }
    }
}

struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take<T: Pod>(&mut self, count: usize) -> &'a [T] {
        let taken;
        (taken, self.0) = self.0.split_at(count * size_of::<T>());
        cast_slice(taken)
    }

    fn norm(&mut self) -> &'a Norm {
        &self.take(1)[0]
    }

    fn matrix(&mut self, outputs: usize, inputs: usize) -> Matrix<'a> {
        Matrix {
            blocks: self.take(outputs * inputs / size_of::<Block>()),
            scalings: self.take(outputs / OUTPUTS),
        }
    }
}

pub fn word([a, b, c, d, numbers @ ..]: &[u8; WORD_BYTES]) -> Vector {
    let scale = f32::from_le_bytes([*a, *b, *c, *d]);
    numbers.map(|number| scale * f32::from(number.cast_signed()))
}

/// Writes the file. Its caller keeps to the order.
#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn floats(&mut self, numbers: &[f32]) {
        self.0.extend(cast_slice::<_, u8>(numbers));
    }

    /// `weights` has a row for each of `biases`.
    pub fn matrix(&mut self, weights: &[f32], biases: &[f32]) {
        let inputs = weights.len() / biases.len();
        let rows = weights.chunks(inputs);
        let rows: Vec<_> = rows.map(|row| rounded(row, LARGEST_WEIGHT)).collect();
        for group in rows.chunks(OUTPUTS) {
            for from in (0..inputs).step_by(INPUTS) {
                for (_, row) in group {
                    self.0
                        .extend(cast_slice::<_, u8>(&row[from..from + INPUTS]));
                }
            }
        }
        for (group, biases) in rows.chunks(OUTPUTS).zip(biases.chunks(OUTPUTS)) {
            let sum = |row: &[i8]| row.iter().map(|it| f32::from(*it)).sum::<f32>();
            let scaled = group.iter().map(|(scale, row)| (*scale, scale * sum(row)));
            let (scales, sums): (Vec<_>, Vec<_>) = scaled.unzip();
            self.floats(&[&scales, &sums, biases].concat());
        }
    }

    pub fn word(&mut self, row: &[f32]) {
        let (scale, numbers) = rounded(row, 127.0);
        self.floats(&[scale]);
        self.0.extend(cast_slice::<_, u8>(&numbers));
    }
}

/// A scale, and whole numbers up to `largest` that it multiplies.
fn rounded(row: &[f32], largest: f32) -> (f32, Vec<i8>) {
    let scale = row.iter().fold(1e-20, |most, x| x.abs().max(most)) / largest;
    let round = |x: &f32| (x / scale + 0.5_f32.copysign(*x)) as i8;
    (scale, row.iter().map(round).collect())
}
