//! The forward pass on 64-bit ARM, with the dot product instruction or with plain NEON.

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use super::product::Lanes;
use super::weights::{Block, OUTPUTS, Weights};
use super::{Pass, Pooling, forward};
use crate::vector::Vector;

/// Those that this processor can run, the fastest first.
pub fn passes() -> Vec<Pass> {
    let with_dot = is_aarch64_feature_detected!("dotprod").then_some(with_dot as Pass);
    with_dot.into_iter().chain([with_neon as Pass]).collect()
}

#[target_feature(enable = "dotprod")]
unsafe fn with_dot(weights: &Weights, states: &mut Vec<Vector>, pooling: Pooling) {
    unsafe { forward::<Neon<true>>(weights, states, pooling) }
}

unsafe fn with_neon(weights: &Weights, states: &mut Vec<Vector>, pooling: Pooling) {
    unsafe { forward::<Neon<false>>(weights, states, pooling) }
}

/// Stable Rust has no intrinsic for this instruction.
#[inline]
#[target_feature(enable = "dotprod")]
unsafe fn sdot(mut sums: int32x4_t, weights: int8x16_t, inputs: int8x16_t) -> int32x4_t {
    unsafe {
        asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sums,
            in(vreg) weights,
            in(vreg) inputs,
            options(pure, nomem, nostack),
        );
    }
    sums
}

#[derive(Clone, Copy)]
struct Neon<const DOT: bool>([int32x4_t; 8]);

impl<const DOT: bool> Lanes for Neon<DOT> {
    const TOKENS: usize = 2;
    const SIGNED: bool = true;

    #[inline(always)]
    unsafe fn zero() -> Self {
        unsafe { Self([vdupq_n_s32(0); 8]) }
    }

    #[inline(always)]
    unsafe fn add(mut self, block: &Block, inputs: u32) -> Self {
        unsafe {
            let inputs = vreinterpretq_s8_u32(vdupq_n_u32(inputs));
            for (part, sums) in self.0.iter_mut().enumerate() {
                let weights = vld1q_s8(block.as_ptr().add(16 * part));
                *sums = if DOT {
                    sdot(*sums, weights, inputs)
                } else {
                    let low = vmull_s8(vget_low_s8(weights), vget_low_s8(inputs));
                    vpadalq_s16(*sums, vpaddq_s16(low, vmull_high_s8(weights, inputs)))
                };
            }
        }
        self
    }

    #[inline(always)]
    unsafe fn sums(self) -> [i32; OUTPUTS] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    unsafe fn prefetch(at: *const i8) {
        unsafe { asm!("prfm pldl1keep, [{0}]", in(reg) at, options(readonly, nostack)) }
    }
}
