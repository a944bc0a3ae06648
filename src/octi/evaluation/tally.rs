//! The accumulator, updated incrementally: only a profile that is new has its rows added up.

use bytemuck::Zeroable;

use super::profile::Profile;
use crate::network::{self, Accumulator, Row, WIDTH};
use crate::octi::atlas::Atlas;

const SLOTS: usize = 1 << 12;

/// Takes the profiles that a position is made of.
pub trait Tally {
    fn add<P: Profile>(&mut self, profile: P);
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
    pub sum: Accumulator,
}

impl<'a> Total<'a> {
    #[inline(always)]
    pub fn new(
        atlas: &'a Atlas,
        weights: &'a [Row],
        memo: &'a mut AccumulatorCache,
        mover: usize,
    ) -> Self {
        Self { atlas, weights, memo, mover, sum: [0; WIDTH] }
    }
}

impl Tally for Total<'_> {
    #[inline(always)]
    fn add<P: Profile>(&mut self, profile: P) {
        let &mut Self { atlas, weights, mover, .. } = self;
        let key = profile.key() ^ (mover as u64) << 62;
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize;
        if self.memo.keys[slot] != key {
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
        network::add(&mut self.sum, &self.memo.sums[slot]);
    }
}
