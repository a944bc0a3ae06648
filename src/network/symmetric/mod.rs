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

use std::hint::black_box;

use bytemuck::{Pod, Zeroable};

use self::group::{CHANNELS, SLOTS};
pub use self::stored::{Channels, Stored, TiedPair};
#[cfg(feature = "train")]
pub use self::stored::{TiedBucket, TiedOutput};
use super::dimensions::{Dense, Turned};
use super::kernel;
use super::{Accumulator, HIDDEN, OUTPUT_SHIFT, WIDTH, add, clip};
use crate::game::Value;
use crate::isa::Isa;
use crate::memory::{Pages, prefetch};

/// How many rows a position picks for each quarter turn, in fours.
pub const GROUPS: usize = 4;
/// The hidden units for each slot.
pub const HIDDEN_CHANNELS: usize = HIDDEN / SLOTS;
/// The accumulator is clipped to this. Its square, shifted down, just fits a signed byte.
pub const CEILING: i16 = 180;
pub const SQUARE_SHIFT: u32 = 8;

/// The numbers of a group's rows: four for each quarter turn.
pub type Group = [u32; 16];

/// The features of one position.
#[derive(Clone, Copy)]
pub struct Features {
    pub groups: [Group; GROUPS],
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
    /// They are at least `last_row + 1`.
    rows: Pages,
    last_row: u32,
    invariant: Vec<Channels<i16>>,
    buckets: Vec<Bucket>,
}

impl SymmetricNetwork {
    /// The rows with these numbers. Clamping them side by side spares a bounds check for each.
    #[inline(always)]
    fn pick(&self, group: Group) -> Turned<'_> {
        /// A load cannot take its value early from a store that straddles two cache lines.
        #[repr(align(64))]
        struct Offsets(Group);

        let mut offsets = Offsets(group);
        for number in &mut offsets.0 {
            *number = (*number).min(self.last_row) * WIDTH as u32;
        }
        // Passing through memory beats picking each lane out of a register.
        black_box(&mut offsets);
        let (start, mut rows) = (self.rows.as_ptr(), [[&[0; _]; 4]; 4]);
        for (row, &offset) in rows.as_flattened_mut().iter_mut().zip(&offsets.0) {
            // SAFETY: the offset is at most that of the last row, and any bytes make a row.
            *row = unsafe { &*start.add(offset as usize).cast() };
        }
        rows
    }

    /// Starts fetching a group of rows, for a position that is soon to be evaluated.
    #[inline(always)]
    pub fn prefetch(&self, group: Group) {
        for &row in self.pick(group).as_flattened() {
            prefetch(row);
        }
    }

    /// The value, and the size of its expected error.
    #[inline(always)]
    pub fn evaluate(&self, isa: impl Isa, features: &Features) -> (Value, Value) {
        // As a loop, the groups would go through memory and wait for one another.
        let ([first, second, third, fourth], mut accumulator) = (features.groups, [0; _]);
        kernel::add_turned(isa, &mut accumulator, &self.pick(first));
        kernel::add_turned(isa, &mut accumulator, &self.pick(second));
        kernel::add_turned(isa, &mut accumulator, &self.pick(third));
        kernel::add_turned(isa, &mut accumulator, &self.pick(fourth));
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
