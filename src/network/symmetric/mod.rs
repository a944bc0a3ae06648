//! A network that gives the eight images of a square board one value, by construction.
//!
//! Its accumulator has a slot for each symmetry, holding what is seen from that side of the board.
//! A feature and its seven images share one row, with its slots permuted. Turning or mirroring
//! the board therefore only permutes the slots. The hidden layer is tied in the same way, and the
//! outputs weigh all slots alike.
//!
//! The activation is clipped and squared (SCReLU), so that features multiply.

pub mod group;
mod stored;

use bytemuck::{Pod, Zeroable};

use self::group::{CHANNELS, SLOTS};
pub use self::stored::{Channels, Stored, TiedPair};
#[cfg(feature = "train")]
pub use self::stored::{TiedBucket, TiedOutput};
use super::dimensions::Dense;
use super::kernel;
use super::{Accumulator, HIDDEN, OUTPUT_SHIFT, Row, add, clip};
use crate::game::Value;
use crate::isa::Isa;
use crate::memory::{Pages, prefetch};

/// So many more rows are reserved that no 16-bit number needs a bounds check.
const SPARE_ROWS: usize = 1 << 16;
/// How many rows a position picks for each quarter turn, in fours.
pub const GROUPS: usize = 3;
/// The hidden units for each slot.
pub const HIDDEN_CHANNELS: usize = HIDDEN / SLOTS;
/// The accumulator is clipped to this. Its square, shifted down, just fits a signed byte.
pub const CEILING: i16 = 180;
pub const SQUARE_SHIFT: u32 = 8;

/// The features of one position.
#[derive(Clone, Copy)]
pub struct Features<'a> {
    /// For each group, where the rows of its four kinds of feature start.
    pub first_rows: &'a [[u32; 4]; GROUPS],
    /// How far from there each row is, by group and then quarter turn.
    pub numbers: &'a [[[u16; 4]; 4]; GROUPS],
    /// Features that no symmetry changes. They add the same to every slot.
    pub invariant: [usize; 3],
    pub bucket: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Output {
    hidden: [i32; HIDDEN],
    squared: Accumulator,
    linear: Accumulator,
    /// With padding to a whole cache line.
    bias: [i32; 16],
}

/// An output bucket with its tied weights written out.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Bucket {
    hidden: Dense,
    hidden_bias: [i32; HIDDEN],
    outputs: [Output; 2],
}

pub struct SymmetricNetwork {
    rows: Pages,
    invariant: Vec<Channels<i16>>,
    buckets: Vec<Bucket>,
}

impl SymmetricNetwork {
    /// Starts fetching the rows of a position that is soon to be evaluated.
    #[inline(always)]
    pub fn prefetch(&self, features: &Features) {
        let rows: &[Row] = bytemuck::cast_slice(&self.rows);
        for (first_rows, numbers) in features.first_rows.iter().zip(features.numbers) {
            for (kind, &first) in first_rows.iter().enumerate() {
                let rows = &rows[first as usize..][..SPARE_ROWS];
                for numbers in numbers {
                    prefetch(&rows[usize::from(numbers[kind])]);
                }
            }
        }
    }

    /// The value, and the size of its expected error.
    #[inline(always)]
    pub fn evaluate(&self, isa: impl Isa, features: &Features) -> (Value, Value) {
        let rows: &[Row] = bytemuck::cast_slice(&self.rows);
        let mut accumulator = [0; _];
        for (first_rows, numbers) in features.first_rows.iter().zip(features.numbers) {
            let mut turned = [[&[0; _]; 4]; 4];
            for (kind, &first) in first_rows.iter().enumerate() {
                let rows = &rows[first as usize..][..SPARE_ROWS];
                for turns in 0..4 {
                    turned[turns][kind] = &rows[usize::from(numbers[turns][kind])];
                }
            }
            kernel::add_turned(isa, &mut accumulator, &turned);
        }
        let mut common = [0_i16; CHANNELS];
        for &feature in &features.invariant {
            for (total, weight) in common.iter_mut().zip(self.invariant[feature]) {
                *total = total.wrapping_add(weight);
            }
        }
        add::<i16>(&mut accumulator, &bytemuck::cast([common; SLOTS]));

        let mut squared = clip(&accumulator, CEILING);
        for lane in &mut squared {
            *lane = (*lane * *lane + (1 << SQUARE_SHIFT >> 1)) >> SQUARE_SHIFT;
        }
        let bucket = &self.buckets[features.bucket];
        let hidden = kernel::layer(isa, &squared, &bucket.hidden, &bucket.hidden_bias);
        let [value, error] = &bucket.outputs;
        (
            value.of(isa, &hidden, &squared, &accumulator),
            error.of(isa, &hidden, &squared, &accumulator),
        )
    }
}

impl Output {
    #[inline(always)]
    fn of(
        &self,
        isa: impl Isa,
        hidden: &[i32; HIDDEN],
        squared: &Accumulator,
        accumulator: &Accumulator,
    ) -> Value {
        let terms = [(squared, &self.squared), (accumulator, &self.linear)];
        kernel::output(isa, hidden, &self.hidden, terms).wrapping_add(self.bias[0]) >> OUTPUT_SHIFT
    }
}
