//! The forward pass of a six-layer BERT, built for a process that runs it once.
//!
//! The weights are mapped as `weights` laid them out, so nothing is parsed or repacked. `product`
//! multiplies 8-bit numbers with each processor's own instructions. The rest is plain Rust, which
//! is inlined into one function for each instruction set, and vectorised there by the compiler.

#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod arm;
mod attention;
mod maths;
mod product;
pub mod weights;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use memmap2::{Mmap, MmapOptions};

use self::product::{Lanes, Quantised, multiply};
use self::weights::{INNER, INPUTS, LAYERS, LAYERS_BYTES, WORD_BYTES, Weights};
use crate::error::{Error, Result};
use crate::vector::{DIMENSIONS, Vector};

#[cfg(target_arch = "aarch64")]
use self::arm::passes;
#[cfg(target_arch = "x86_64")]
use self::x86::passes;

/// The forward pass for one instruction set. Only `passes` gives these out, for this processor.
type Pass = unsafe fn(&Weights, &mut Vec<Vector>, Pooling);

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn passes() -> Vec<Pass> {
    Vec::new()
}

/// Without vector instructions a run takes long enough to hold a prompt up.
pub fn processor_is_fast() -> bool {
    !passes().is_empty()
}

/// Which tokens' states make the text's vector.
#[derive(Clone, Copy, PartialEq)]
pub enum Pooling {
    Mean,
    First,
}

pub struct Encoder {
    layers: Mmap,
    /// A text needs a few scattered rows of up to 97 MB, so these are read and not mapped.
    words: Mutex<File>,
    path: PathBuf,
    pass: Pass,
}

impl Encoder {
    /// The caller has checked the file's checksum.
    pub fn map(path: &Path) -> Result<Self> {
        let pass = passes().into_iter().next();
        let pass = pass.ok_or_else(|| Error::runtime("this processor is not supported"))?;
        let file = File::open(path).map_err(Error::at(path))?;
        if file.metadata().map_err(Error::at(path))?.len() < LAYERS_BYTES as u64 {
            return Err(Error::runtime("its weights are cut short"));
        }
        // SAFETY: a mapped file must not change. This one is ours, and is only replaced by renaming.
        let layers = unsafe { MmapOptions::new().len(LAYERS_BYTES).populate().map(&file) };
        Ok(Self {
            layers: layers.map_err(Error::at(path))?,
            words: Mutex::new(file),
            path: path.into(),
            pass,
        })
    }

    /// The sum of the pooled states, for one to `MAX_TOKENS` tokens.
    pub fn run(&self, tokens: &[u32], pooling: Pooling) -> Result<Vector> {
        let mut states = self.words(tokens)?;
        // SAFETY: `passes` found that the processor has this pass's instructions.
        unsafe { (self.pass)(&Weights::over(&self.layers), &mut states, pooling) };
        let mut sum = [0.0; DIMENSIONS];
        for state in &states {
            maths::add(&mut sum, state);
        }
        Ok(sum)
    }

    fn words(&self, tokens: &[u32]) -> Result<Vec<Vector>> {
        let mut file = self.words.lock().map_err(Error::runtime)?;
        let mut read = |token: u32| {
            let mut row = [0; WORD_BYTES];
            let at = LAYERS_BYTES as u64 + u64::from(token) * WORD_BYTES as u64;
            file.seek(SeekFrom::Start(at))?;
            file.read_exact(&mut row)?;
            Ok(weights::word(&row))
        };
        let rows: std::io::Result<_> = tokens.iter().map(|token| read(*token)).collect();
        rows.map_err(Error::at(&self.path))
    }
}

/// Turns the tokens' words into the states that `pooling` wants.
///
/// # Safety
/// The processor must have the instructions of `L`.
#[inline(always)]
unsafe fn forward<L: Lanes>(weights: &Weights, states: &mut Vec<Vector>, pooling: Pooling) {
    const DEPTH: usize = DIMENSIONS / INPUTS;
    let tokens = states.len();
    for (state, position) in states.iter_mut().zip(weights.positions) {
        maths::add(state, position);
        maths::normalise(state, weights.norm);
    }
    let mut input = Quantised::default();
    let mut wide = vec![0.0; tokens * INNER];
    let mut narrow = vec![[0.0; DIMENSIONS]; tokens];
    for (number, layer) in weights.layers.iter().enumerate() {
        let projected = &mut wide[..tokens * 3 * DIMENSIONS];
        input.fill::<L>(states.as_flattened(), DIMENSIONS);
        // SAFETY, here and below: passed on from the caller.
        unsafe { multiply::<L, DEPTH>(&input, &layer.query_key_value, projected) };
        // Nothing attends to the last layer's states, so only those that are pooled are made.
        if number == LAYERS - 1 && pooling == Pooling::First {
            states.truncate(1);
            narrow.truncate(1);
        }
        attention::attend(projected, &mut narrow);
        input.fill::<L>(narrow.as_flattened(), DIMENSIONS);
        unsafe { multiply::<L, DEPTH>(&input, &layer.attended, narrow.as_flattened_mut()) };
        add_and_normalise(states, &narrow, layer.attended_norm);

        let inner = &mut wide[..states.len() * INNER];
        input.fill::<L>(states.as_flattened(), DIMENSIONS);
        unsafe { multiply::<L, DEPTH>(&input, &layer.widen, inner) };
        maths::gelu(inner);
        input.fill::<L>(inner, INNER);
        unsafe {
            multiply::<L, { INNER / INPUTS }>(&input, &layer.narrow, narrow.as_flattened_mut())
        };
        add_and_normalise(states, &narrow, layer.narrow_norm);
    }
}

#[inline(always)]
fn add_and_normalise(states: &mut [Vector], changes: &[Vector], norm: &weights::Norm) {
    for (state, change) in states.iter_mut().zip(changes) {
        maths::add(state, change);
        maths::normalise(state, norm);
    }
}

#[cfg(test)]
mod tests;
