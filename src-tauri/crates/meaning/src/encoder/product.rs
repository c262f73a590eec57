//! Tokens times a matrix, in 8-bit numbers. This is nine tenths of the arithmetic.

use super::maths::{self, ROUNDER};
use super::weights::{Block, INPUTS, Matrix, OUTPUTS, Scaling};

/// So many blocks ahead, the weights are fetched from memory.
const PREFETCH: usize = 32;

/// A sum for each of a block's outputs, in one processor's registers.
///
/// # Safety
/// Each function needs the processor to have the instructions that it uses.
pub trait Lanes: Copy {
    /// How many tokens' sums fit in the registers: 2 or 8.
    const TOKENS: usize;
    /// The inputs are read as signed bytes.
    const SIGNED: bool;

    unsafe fn zero() -> Self;
    /// Adds the products of each output's four weights with the four bytes of `inputs`.
    unsafe fn add(self, block: &Block, inputs: u32) -> Self;
    unsafe fn sums(self) -> [i32; OUTPUTS];
    /// Of one cache line. `at` need not be valid.
    unsafe fn prefetch(at: *const i8);
}

/// Each token's numbers as bytes, on a scale of its own.
#[derive(Default)]
pub struct Quantised {
    words: Vec<u32>,
    /// For each token, what a step of one is worth, and what a zero byte stands for.
    scales: Vec<(f32, f32)>,
}

impl Quantised {
    #[inline(always)]
    pub fn fill<L: Lanes>(&mut self, numbers: &[f32], width: usize) {
        self.words.resize(numbers.len() / INPUTS, 0);
        self.scales.clear();
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.words);
        let shift: u8 = if L::SIGNED { 128 } else { 0 };
        for (row, bytes) in numbers.chunks_exact(width).zip(bytes.chunks_mut(width)) {
            let (least, most) = maths::range(row);
            // One step is spare, so that zero, which most numbers are near, can be exact.
            let step = (most.max(0.0) - least.min(0.0)).max(1e-12) / 254.0;
            let zero = (-least.min(0.0) / step).ceil();
            let (per_step, offset) = (step.recip(), ROUNDER + zero);
            for (byte, number) in bytes.iter_mut().zip(row) {
                *byte = (number * per_step + offset).to_bits() as u8 ^ shift;
            }
            self.scales.push((step, (f32::from(shift) - zero) * step));
        }
    }
}

/// `product` gets a row for each token. `DEPTH` is the number of blocks for one group of outputs.
///
/// # Safety
/// The processor must have the instructions of `L`.
#[inline(always)]
pub unsafe fn multiply<L: Lanes, const DEPTH: usize>(
    input: &Quantised,
    matrix: &Matrix,
    product: &mut [f32],
) {
    let (groups, tokens) = (matrix.scalings.len(), input.scales.len());
    let words = input.words.as_chunks::<DEPTH>().0;
    let product = product.as_chunks_mut().0;
    for (group, blocks) in matrix.blocks.as_chunks().0.iter().enumerate() {
        let mut token = 0;
        while token < tokens {
            let tile = Tile {
                blocks,
                scaling: &matrix.scalings[group],
                words: &words[token..],
                scales: &input.scales[token..],
                product: &mut product[token * groups + group..],
                stride: groups,
            };
            // SAFETY: passed on from the caller.
            token += unsafe {
                match tokens - token {
                    8.. if L::TOKENS == 8 => tile.run::<L, 8>(),
                    4.. if L::TOKENS == 8 => tile.run::<L, 4>(),
                    2.. => tile.run::<L, 2>(),
                    _ => tile.run::<L, 1>(),
                }
            };
        }
    }
}

/// One group of outputs, for the next few tokens.
struct Tile<'a, const DEPTH: usize> {
    blocks: &'a [Block; DEPTH],
    scaling: &'a Scaling,
    words: &'a [[u32; DEPTH]],
    scales: &'a [(f32, f32)],
    product: &'a mut [[f32; OUTPUTS]],
    /// From one token's place in `product` to the next's.
    stride: usize,
}

impl<const DEPTH: usize> Tile<'_, DEPTH> {
    /// Returns `TOKENS`.
    #[inline(always)]
    unsafe fn run<L: Lanes, const TOKENS: usize>(self) -> usize {
        let words = &self.words[..TOKENS];
        // SAFETY: passed on from the caller.
        unsafe {
            let mut lanes = [L::zero(); TOKENS];
            for (at, block) in self.blocks.iter().enumerate() {
                let ahead = block.as_ptr().wrapping_add(PREFETCH * size_of::<Block>());
                L::prefetch(ahead);
                L::prefetch(ahead.wrapping_add(size_of::<Block>() / 2));
                for (sums, words) in lanes.iter_mut().zip(words) {
                    *sums = sums.add(block, words[at]);
                }
            }
            let [scales, weights, biases] = self.scaling;
            for (token, sums) in lanes.iter().enumerate() {
                let ((step, base), sums) = (self.scales[token], sums.sums());
                let mut outputs = [0.0; OUTPUTS];
                for (at, output) in outputs.iter_mut().enumerate() {
                    *output =
                        sums[at] as f32 * (step * scales[at]) + base * weights[at] + biases[at];
                }
                self.product[token * self.stride] = outputs;
            }
        }
        TOKENS
    }
}
