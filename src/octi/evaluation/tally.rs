//! The accumulator, updated incrementally: only a profile that is new has its rows added up.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::profile::Profile;
use crate::memory::prefetch;
use crate::network::{self, Accumulator, Row, WIDTH};
use crate::octi::atlas::Atlas;
use crate::octi::board::pod::Slot;

const SLOTS: usize = 1 << 12;
/// The pods, four seats, two sieges and the balance.
const MOST_PROFILES: usize = Slot::COUNT + 7;
/// More single rows than this are added as they come.
const MOST_PENDING_ROWS: usize = 128;

/// Takes the profiles and the single rows that a position is made of.
pub trait Tally {
    fn add<P: Profile>(&mut self, profile: P);

    fn add_row(&mut self, row: u32);
}

/// The sums of the profiles that were met last. A turn leaves most as they were, and the search
/// soon comes back to the rest.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct AccumulatorCache {
    sums: [Accumulator; SLOTS],
    keys: [u64; SLOTS],
}

/// The accumulator while it is being summed, for the seat to move.
pub struct Total<'a> {
    atlas: &'a Atlas,
    weights: &'a [Row],
    memo: &'a mut AccumulatorCache,
    mover: usize,
    sum: Accumulator,
    /// The slots and rows that are still to be added. They are on their way from memory meanwhile.
    pending: ArrayVec<u16, MOST_PROFILES>,
    pending_rows: ArrayVec<&'a Row, MOST_PENDING_ROWS>,
}

impl<'a> Total<'a> {
    #[inline(always)]
    pub fn new(
        atlas: &'a Atlas,
        weights: &'a [Row],
        memo: &'a mut AccumulatorCache,
        mover: usize,
    ) -> Self {
        let (pending, pending_rows) = (ArrayVec::new(), ArrayVec::new());
        Self { atlas, weights, memo, mover, sum: [0; WIDTH], pending, pending_rows }
    }

    /// The sum of all that has been added.
    #[inline(always)]
    pub fn settle(&mut self) -> Accumulator {
        let mut sum = self.sum;
        for &row in &self.pending_rows {
            network::add(&mut sum, row);
        }
        for &slot in &self.pending {
            network::add(&mut sum, &self.memo.sums[usize::from(slot) % SLOTS]);
        }
        self.pending.clear();
        self.pending_rows.clear();
        self.sum = sum;
        sum
    }
}

impl Tally for Total<'_> {
    #[inline(always)]
    fn add<P: Profile>(&mut self, profile: P) {
        let &mut Self { atlas, weights, mover, .. } = self;
        let key = profile.key() ^ (mover as u64) << 62;
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize;
        if self.memo.keys[slot] != key {
            if self.pending.contains(&(slot as u16)) {
                self.settle();
            }
            let mut sum = [0; WIDTH];
            profile.rows(
                atlas,
                &atlas.views[mover],
                #[inline(always)]
                |row| network::add(&mut sum, &weights[row as usize]),
            );
            if P::IS_BUNDLE {
                network::rectify(&mut sum);
            }
            (self.memo.keys[slot], self.memo.sums[slot]) = (key, sum);
        }
        prefetch(&self.memo.sums[slot][0]);
        prefetch(&self.memo.sums[slot][WIDTH / 2]);
        self.pending.push(slot as u16);
    }

    #[inline(always)]
    fn add_row(&mut self, row: u32) {
        if self.pending_rows.is_full() {
            self.settle();
        }
        let row = &self.weights[row as usize];
        prefetch(row);
        self.pending_rows.push(row);
    }
}
