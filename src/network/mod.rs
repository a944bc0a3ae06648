//! Quantised networks in the manner of NNUE, in integers, the same on every path.
//!
//! Each feature of a position picks a row of weights, and the rows are summed in an accumulator.
//! The phase of the game picks an output bucket, which turns the accumulator into a value through
//! one hidden layer. [`Network`] is just that. [`symmetric`] ties its weights so that the eight
//! images of a square board get one value.

mod bundle;
mod dimensions;
pub mod file;
mod kernel;
pub mod symmetric;

use bytemuck::{Pod, Zeroable};
use miniz_oxide::inflate::decompress_slice_iter_to_slice;
use serde::{Deserialize, Serialize};

#[cfg(feature = "train")]
pub use self::bundle::BUNDLE_LIMITS;
#[cfg(any(test, feature = "train"))]
pub use self::bundle::Bundled;
pub use self::bundle::rectify;
use self::dimensions::Dense;
#[cfg(feature = "train")]
pub use self::dimensions::HIDDEN_SHIFT;
pub use self::dimensions::{Accumulator, FULL, HIDDEN, OUTPUT_SHIFT, QUARTER, Row, WIDTH};
use self::file::WeightsError;
use crate::game::Value;
use crate::isa::Isa;
use crate::memory::{Pages, huge_pages};

/// Adds a row, or another accumulator.
#[inline(always)]
pub fn add<T: Copy + Into<i16>>(accumulator: &mut Accumulator, row: &[T; WIDTH]) {
    for (total, &weight) in accumulator.iter_mut().zip(row) {
        *total = total.wrapping_add(weight.into());
    }
}

/// The layers after the accumulator, for one phase of the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct OutputBucket {
    pub hidden: Dense,
    pub hidden_bias: [i32; HIDDEN],
    pub output: [i32; HIDDEN],
    /// Weights from the unclipped accumulator straight to the output.
    pub direct: [i16; WIDTH],
    /// The output's bias, and padding to a whole cache line.
    pub output_bias: [i32; 16],
}

/// How many rows and output buckets a network has.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub rows: usize,
    pub buckets: usize,
    /// How many bits finer than the accumulator its rows are. Where a position picks very many
    /// small rows, their rounding would add up. Such rows all go through [`Network::coarsen`].
    pub fine_bits: u32,
}

impl Shape {
    fn bytes(self) -> usize {
        self.rows * WIDTH + self.buckets * size_of::<OutputBucket>()
    }
}

/// A network with a clipped rectifier for its activation.
pub struct Network {
    weights: Pages,
    row_bytes: usize,
    fine_bits: u32,
}

impl Network {
    /// One that gives every position zero.
    pub fn blank(shape: Shape) -> Result<Self, WeightsError> {
        let (weights, row_bytes) = (huge_pages(shape.bytes())?, shape.rows * WIDTH);
        Ok(Self { weights, row_bytes, fine_bits: shape.fine_bits })
    }

    /// Unpacks the rows and then the output buckets, little-endian and compressed with zlib.
    pub fn unpack(shape: Shape, packed: &[u8]) -> Result<Self, WeightsError> {
        const { assert!(cfg!(target_endian = "little"), "weights are stored little-endian") };
        let mut network = Self::blank(shape)?;
        let weights = &mut network.weights[..shape.bytes()];
        let length = decompress_slice_iter_to_slice(weights, [packed].into_iter(), true, true);
        if length == Ok(weights.len()) { Ok(network) } else { Err(WeightsError::Damaged) }
    }

    /// The inverse of [`Self::unpack`].
    #[cfg(feature = "train")]
    pub fn pack(rows: &[Row], buckets: &[OutputBucket]) -> Vec<u8> {
        let bytes = [bytemuck::cast_slice(rows), bytemuck::cast_slice(buckets)].concat::<u8>();
        miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 6)
    }

    #[inline(always)]
    pub fn rows(&self) -> &[Row] {
        bytemuck::cast_slice(&self.weights[..self.row_bytes])
    }

    #[inline(always)]
    pub fn bucket(&self, index: usize) -> &OutputBucket {
        const BYTES: usize = size_of::<OutputBucket>();
        bytemuck::from_bytes(&self.weights[self.row_bytes + index * BYTES..][..BYTES])
    }

    /// A total of rows in the units of the accumulator.
    #[inline(always)]
    pub fn coarsen(&self, mut total: Accumulator) -> Accumulator {
        let bits = self.fine_bits % i16::BITS;
        for lane in &mut total {
            *lane = lane.wrapping_add(1 << bits >> 1) >> bits;
        }
        total
    }

    #[inline(always)]
    pub fn evaluate(&self, isa: impl Isa, accumulator: &Accumulator, bucket: usize) -> Value {
        let bucket = self.bucket(bucket);
        let hidden =
            kernel::layer(isa, &clip(accumulator, FULL), &bucket.hidden, &bucket.hidden_bias);
        let terms = [(accumulator, &bucket.direct)];
        kernel::output(isa, &hidden, &bucket.output, terms).wrapping_add(bucket.output_bias[0])
            >> OUTPUT_SHIFT
    }
}

#[inline(always)]
fn clip(accumulator: &Accumulator, most: i16) -> Accumulator {
    let mut clipped = *accumulator;
    for lane in &mut clipped {
        *lane = (*lane).clamp(0, most);
    }
    clipped
}
