//! A small quantised network over sparse inputs, in integers, the same on every path.
//!
//! Each input picks a row of weights, and the rows are summed. Inputs that are quarter turns of
//! one another share their rows, each rotated by a quarter of its width, so the sum still tells
//! them apart. A head, chosen by the phase of the game, turns the sum into a value through one
//! hidden layer.
//!
//! Shared rows with the same rotation are added as bytes, which is quick and all but never saturates.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod built_in;
mod bundle;
mod portable;

use anyhow::{Context, ensure};
use bytemuck::{Pod, Zeroable};
use miniz_oxide::inflate::decompress_slice_iter_to_slice;

pub use self::built_in::BuiltIn;
#[cfg(feature = "train")]
pub use self::bundle::BUNDLE_LIMITS;
#[cfg(any(test, feature = "train"))]
pub use self::bundle::Bundled;
pub use self::bundle::rectify;
use crate::game::Value;
use crate::isa::Isa;
use crate::memory::{Pages, huge_pages};

/// The weights in a row.
pub const WIDTH: usize = 64;
/// How far a quarter turn rotates a row.
pub const QUARTER: usize = WIDTH / 4;
/// The units of the hidden layer.
pub const HIDDEN: usize = 16;
/// Summed rows are clipped to between zero and this, which stands for one.
pub const FULL: i16 = 127;
/// The fraction bits of the hidden layer's weights.
pub const HIDDEN_SHIFT: i32 = 6;
/// The fraction bits of the output's weights.
pub const OUTPUT_SHIFT: i32 = 8;

pub type Row = [i8; WIDTH];
/// A total of rows.
pub type Sum = [i16; WIDTH];

/// Adds a row, or another sum.
#[inline(always)]
pub fn add<T: Copy + Into<i16>>(sum: &mut Sum, row: &[T; WIDTH]) {
    for (total, &weight) in sum.iter_mut().zip(row) {
        *total = total.wrapping_add(weight.into());
    }
}

/// The layers after the sum, for one phase of the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    /// By group of four inputs, then unit, then input: the order that the vector code wants.
    pub hidden: [[[i8; 4]; HIDDEN]; WIDTH / 4],
    pub hidden_bias: [i32; HIDDEN],
    pub output: [i32; HIDDEN],
    /// Weights from the unclipped sum straight to the output.
    pub direct: [i16; WIDTH],
    /// The output's bias, and padding to a whole cache line.
    pub output_bias: [i32; 16],
}

/// The rows that one position picks.
pub struct Inputs<const TURNED: usize, Plain> {
    /// Each group holds the rows for 0, 1, 2 and 3 quarter turns.
    pub turned: [[u32; 4]; TURNED],
    /// Rows that are not rotated.
    pub plain: Plain,
    pub head: usize,
}

/// How many rows and heads a network has.
#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    pub heads: usize,
    /// How many bits finer than the sum its rows are. Where a position picks very many small
    /// rows, their rounding would add up. Such rows all go through [`Network::coarsen`].
    pub fine_bits: u32,
}

pub struct Network {
    weights: Pages,
    row_bytes: usize,
    fine_bits: u32,
}

impl Network {
    /// Unpacks a weights file: the rows, then the heads, little-endian, compressed with zlib.
    pub fn unpack(shape: Shape, packed: &[u8]) -> anyhow::Result<Self> {
        const { assert!(cfg!(target_endian = "little"), "weights are stored little-endian") };
        let row_bytes = shape.rows * WIDTH;
        let mut weights = huge_pages(row_bytes + shape.heads * size_of::<Head>())?;
        let length = decompress_slice_iter_to_slice(&mut weights, [packed].into_iter(), true, true);
        let length = length.ok().context("the weights are damaged, or for another game")?;
        ensure!(length == weights.len(), "the weights are for another game");
        Ok(Self { weights, row_bytes, fine_bits: shape.fine_bits })
    }

    #[inline(always)]
    pub fn rows(&self) -> &[Row] {
        bytemuck::cast_slice(&self.weights[..self.row_bytes])
    }

    #[inline(always)]
    pub fn head(&self, index: usize) -> &Head {
        bytemuck::from_bytes(
            &self.weights[self.row_bytes + index * size_of::<Head>()..][..size_of::<Head>()],
        )
    }

    /// A total of rows in the units of the sum.
    #[inline(always)]
    pub fn coarsen(&self, mut total: Sum) -> Sum {
        let bits = self.fine_bits % i16::BITS;
        for lane in &mut total {
            *lane = lane.wrapping_add(1 << bits >> 1) >> bits;
        }
        total
    }

    /// The inverse of [`Self::unpack`].
    #[cfg(feature = "train")]
    pub fn pack(rows: &[Row], heads: &[Head]) -> Vec<u8> {
        let bytes = [bytemuck::cast_slice(rows), bytemuck::cast_slice(heads)].concat::<u8>();
        miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 6)
    }

    #[inline(always)]
    pub fn evaluate<const TURNED: usize>(
        &self,
        isa: impl Isa,
        inputs: &Inputs<TURNED, impl AsRef<[u32]>>,
    ) -> Value {
        self.evaluate_from(isa, &[0; WIDTH], inputs)
    }

    /// The same where some of the rows are summed already, in `start`.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn evaluate_from<const TURNED: usize>(
        &self,
        isa: impl Isa,
        start: &Sum,
        inputs: &Inputs<TURNED, impl AsRef<[u32]>>,
    ) -> Value {
        let (rows, head) = (self.rows(), self.head(inputs.head));
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = isa.avx512() {
            return avx512::evaluate(proof, rows, head, start, inputs) >> OUTPUT_SHIFT;
        } else if let Some(proof) = isa.avx2() {
            return avx2::evaluate(proof, rows, head, start, inputs) >> OUTPUT_SHIFT;
        }
        portable::evaluate(rows, head, start, inputs) >> OUTPUT_SHIFT
    }
}
