//! The plainest use of the patterns: a weight for each input and phase, and their sum.

use super::patterns::PATTERNS;
use crate::game::Value;
use crate::network::{Inputs, Shape};

/// How many of the network's heads make one phase.
const HEADS_PER_PHASE: usize = 2;

/// A file is the weights in hundredths of a disc, phase by phase, as little-endian `i16`.
pub struct Linear {
    weights: Vec<i16>,
    rows: usize,
}

impl Linear {
    pub fn weight_count(shape: Shape) -> usize {
        shape.rows * shape.heads.div_ceil(HEADS_PER_PHASE)
    }

    pub fn unpack(shape: Shape, bytes: &[u8]) -> Option<Self> {
        (bytes.len() == 2 * Self::weight_count(shape)).then(|| {
            let weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
            Self { weights: weights.collect(), rows: shape.rows }
        })
    }

    /// Where the weights of the inputs' phase begin.
    #[inline(always)]
    pub fn phase_start(rows: usize, inputs: &Inputs<PATTERNS, [u32; 3]>) -> usize {
        inputs.head / HEADS_PER_PHASE * rows
    }

    #[inline(always)]
    pub fn evaluate(&self, inputs: &Inputs<PATTERNS, [u32; 3]>) -> Value {
        let (weights, mut sum) = (&self.weights[Self::phase_start(self.rows, inputs)..], 0);
        for &row in inputs.turned.as_flattened() {
            sum += Value::from(weights[row as usize]);
        }
        for row in inputs.plain {
            sum += Value::from(weights[row as usize]);
        }
        sum
    }
}
