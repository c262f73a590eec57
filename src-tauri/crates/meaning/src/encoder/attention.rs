//! Each token's weighted mean of all the tokens' values, in twelve heads.

use super::maths;
use crate::tokens::MAX_TOKENS;
use crate::vector::{DIMENSIONS, Vector};

/// The width of a head. Tokens are scored so many at a time, too.
const HEAD: usize = 32;
const HEADS: usize = DIMENSIONS / HEAD;

type Row = [f32; HEAD];

/// A load that straddles two cache lines takes twice as long.
#[repr(align(64))]
struct Aligned<T>(T);

/// `projected` has each token's query, key and value. `attended` is for the first so many tokens.
#[inline(always)]
pub fn attend(projected: &[f32], attended: &mut [Vector]) {
    let projected: &[[Row; 3 * HEADS]] = projected.as_chunks().0.as_chunks().0;
    let (tokens, groups) = (projected.len(), projected.len().div_ceil(HEAD));
    // By group of tokens, then dimension, then token.
    let keys = &mut Aligned([[[0.0; HEAD]; HEAD]; MAX_TOKENS / HEAD]).0;
    let values = &mut Aligned([[0.0; HEAD]; MAX_TOKENS]).0;
    let scores = &mut Aligned([[0.0; HEAD]; MAX_TOKENS / HEAD]).0;
    let scale = (HEAD as f32).sqrt().recip();
    for head in 0..HEADS {
        for (token, parts) in projected.iter().enumerate() {
            for (dimension, x) in parts[HEADS + head].iter().enumerate() {
                keys[token / HEAD][dimension][token % HEAD] = x * scale;
            }
            values[token] = parts[2 * HEADS + head];
        }
        for (parts, result) in projected.iter().zip(&mut *attended) {
            for (scores, keys) in scores[..groups].iter_mut().zip(&*keys) {
                *scores = weighted_sum(&parts[head], keys);
            }
            let shares = scores[..groups].as_flattened_mut();
            shares[tokens..].fill(f32::MIN);
            let (_, most) = maths::range(shares);
            for share in &mut *shares {
                *share = maths::exp(*share - most);
            }
            let per_share = maths::total(shares).recip();
            let mut mean = weighted_sum(shares, &values[..tokens]);
            for x in &mut mean {
                *x *= per_share;
            }
            result.as_chunks_mut().0[head] = mean;
        }
    }
}

#[inline(always)]
fn weighted_sum(weights: &[f32], rows: &[Row]) -> Row {
    // With two sums, an addition need not wait for the one before.
    let (mut even, mut odd) = ([0.0; HEAD], [0.0; HEAD]);
    let (pairs, last) = rows.as_chunks();
    for ([one, other], [first, second]) in weights.as_chunks().0.iter().zip(pairs) {
        add_scaled(&mut even, *one, first);
        add_scaled(&mut odd, *other, second);
    }
    if let [row] = last {
        add_scaled(&mut even, weights[rows.len() - 1], row);
    }
    maths::add(&mut even, &odd);
    even
}

#[inline(always)]
fn add_scaled(sum: &mut Row, weight: f32, row: &Row) {
    for (sum, x) in sum.iter_mut().zip(row) {
        *sum = weight.mul_add(*x, *sum);
    }
}
