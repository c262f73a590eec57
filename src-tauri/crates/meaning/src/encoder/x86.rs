//! The forward pass on x86-64. No portable library offers these 8-bit dot products.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::product::Lanes;
use super::weights::{Block, OUTPUTS, Weights};
use super::{Pass, Pooling, forward};
use crate::vector::Vector;

/// Those that this processor can run, the fastest first.
pub fn passes() -> Vec<Pass> {
    let has_avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
    let has_avx512 = is_x86_feature_detected!("avx512vnni")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl");
    let all: [(bool, Pass); 3] = [
        (has_avx512, with_avx512_vnni),
        (is_x86_feature_detected!("avxvnni"), with_avx_vnni),
        (true, with_avx2),
    ];
    let usable = all.into_iter().filter(|(has, _)| has_avx2 && *has);
    usable.map(|(_, pass)| pass).collect()
}

#[target_feature(enable = "avx512vnni,avx512bw,avx512vl")]
unsafe fn with_avx512_vnni(weights: &Weights, states: &mut Vec<Vector>, pooling: Pooling) {
    unsafe { forward::<Avx512>(weights, states, pooling) }
}

#[target_feature(enable = "avxvnni,avx2,fma")]
unsafe fn with_avx_vnni(weights: &Weights, states: &mut Vec<Vector>, pooling: Pooling) {
    unsafe { forward::<Avx2<true>>(weights, states, pooling) }
}

#[target_feature(enable = "avx2,fma")]
unsafe fn with_avx2(weights: &Weights, states: &mut Vec<Vector>, pooling: Pooling) {
    unsafe { forward::<Avx2<false>>(weights, states, pooling) }
}

#[derive(Clone, Copy)]
struct Avx512([__m512i; 2]);

impl Lanes for Avx512 {
    const TOKENS: usize = 8;
    const SIGNED: bool = false;

    #[inline(always)]
    unsafe fn zero() -> Self {
        unsafe { Self([_mm512_setzero_si512(); 2]) }
    }

    #[inline(always)]
    unsafe fn add(mut self, block: &Block, inputs: u32) -> Self {
        unsafe {
            let inputs = _mm512_set1_epi32(inputs.cast_signed());
            for (part, sums) in self.0.iter_mut().enumerate() {
                let weights = _mm512_loadu_si512(block.as_ptr().cast::<__m512i>().add(part));
                *sums = _mm512_dpbusd_epi32(*sums, inputs, weights);
            }
        }
        self
    }

    #[inline(always)]
    unsafe fn sums(self) -> [i32; OUTPUTS] {
        cast(self.0)
    }

    #[inline(always)]
    unsafe fn prefetch(at: *const i8) {
        unsafe { _mm_prefetch::<_MM_HINT_T0>(at) }
    }
}

#[derive(Clone, Copy)]
struct Avx2<const VNNI: bool>([__m256i; 4]);

impl<const VNNI: bool> Lanes for Avx2<VNNI> {
    const TOKENS: usize = 2;
    const SIGNED: bool = false;

    #[inline(always)]
    unsafe fn zero() -> Self {
        unsafe { Self([_mm256_setzero_si256(); 4]) }
    }

    #[inline(always)]
    unsafe fn add(mut self, block: &Block, inputs: u32) -> Self {
        unsafe {
            let inputs = _mm256_set1_epi32(inputs.cast_signed());
            for (part, sums) in self.0.iter_mut().enumerate() {
                let weights = _mm256_loadu_si256(block.as_ptr().cast::<__m256i>().add(part));
                *sums = if VNNI {
                    _mm256_dpbusd_avx_epi32(*sums, inputs, weights)
                } else {
                    let pairs = _mm256_maddubs_epi16(inputs, weights);
                    _mm256_add_epi32(*sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
                };
            }
        }
        self
    }

    #[inline(always)]
    unsafe fn sums(self) -> [i32; OUTPUTS] {
        cast(self.0)
    }

    #[inline(always)]
    unsafe fn prefetch(at: *const i8) {
        unsafe { _mm_prefetch::<_MM_HINT_T0>(at) }
    }
}
