//! Arithmetic on floats, written so that the compiler does sixteen at a time: with separate running
//! sums, no branches and no calls into the C library.

use super::weights::Norm;
use crate::vector::{DIMENSIONS, Vector};

const LANES: usize = 16;
/// Added to a small float, this leaves the nearest whole number in the sum's low bits.
pub const ROUNDER: f32 = 12_582_912.0;

#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], other: &[f32; N]) {
    for (sum, x) in sum.iter_mut().zip(other) {
        *sum += x;
    }
}

/// The length of `numbers` is a multiple of sixteen.
#[inline(always)]
pub fn total(numbers: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for chunk in numbers.as_chunks().0 {
        add(&mut sums, chunk);
    }
    sums.iter().sum()
}

/// The least and the greatest.
#[inline(always)]
pub fn range(numbers: &[f32]) -> (f32, f32) {
    // As whole numbers, which the compiler may compare in any order. Negative floats sort backwards.
    let ordered = |bits: i32| bits ^ ((bits >> 31) & i32::MAX);
    let (mut least, mut most) = (i32::MAX, i32::MIN);
    for number in numbers {
        let number = ordered(number.to_bits().cast_signed());
        (least, most) = (least.min(number), most.max(number));
    }
    let float = |bits| f32::from_bits(ordered(bits).cast_unsigned());
    (float(least), float(most))
}

#[inline(always)]
pub fn normalise(state: &mut Vector, [gains, offsets]: &Norm) {
    let mean = total(state) / DIMENSIONS as f32;
    let mut squares = [0.0; DIMENSIONS];
    for (x, square) in state.iter_mut().zip(&mut squares) {
        *x -= mean;
        *square = *x * *x;
    }
    let scale = (total(&squares) / DIMENSIONS as f32 + 1e-12).sqrt().recip();
    for (at, x) in state.iter_mut().enumerate() {
        *x = *x * scale * gains[at] + offsets[at];
    }
}

/// With the error function of Abramowitz and Stegun's 7.1.27, which is within 0.0005.
#[inline(always)]
pub fn gelu(numbers: &mut [f32]) {
    for x in numbers {
        let z = x.abs() * std::f32::consts::FRAC_1_SQRT_2;
        let base = 1.0 + z * (0.278_393 + z * (0.230_389 + z * (0.000_972 + z * 0.078_108)));
        let tail = 1.0 / ((base * base) * (base * base));
        *x = 0.5 * (*x + x.abs() * (1.0 - tail));
    }
}

/// For `x` up to zero.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // Smaller results would be so small that multiplying by them is slow.
    let x = if x < -40.0 { -40.0 } else { x };
    let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
    let r = x - (rounded - ROUNDER) * std::f32::consts::LN_2;
    let series = 1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0))));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}
