//! The steps and jumps of a move, as one number.

use std::num::NonZeroU64;

use crate::octi::board::square::Direction;

/// A step or a jump.
#[derive(Clone, Copy)]
pub enum HopKind {
    Step,
    Jump { is_first: bool, takes: bool },
}

/// Each hop is a digit after a leading 1, so a move with fewer hops has a lesser trail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trail(NonZeroU64);

/// Five kinds of hop in eight directions. That leaves room for eleven hops or twelve.
const RADIX: u64 = 40;

impl Trail {
    pub const EMPTY: Self = Self(NonZeroU64::MIN);
    /// Greater than that of any move.
    pub const LAST: Self = Self(NonZeroU64::MAX);

    /// The trail with one more hop, if there is room.
    #[inline(always)]
    pub fn then(self, hop: HopKind, way: Direction) -> Option<Self> {
        let kind = match hop {
            HopKind::Step => 0,
            HopKind::Jump { is_first, takes } => 1 + u64::from(is_first) + 2 * u64::from(takes),
        };
        let number =
            self.number().checked_mul(RADIX)?.checked_add(8 * kind + way.index() as u64)?;
        NonZeroU64::new(number).map(Self)
    }

    #[inline(always)]
    pub fn has_several_hops(self) -> bool {
        self.number() >= RADIX * RADIX
    }

    #[inline(always)]
    pub fn number(self) -> u64 {
        self.0.get()
    }
}
