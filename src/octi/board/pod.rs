//! Pods, and the numbered slots that a position keeps them in.

use std::fmt;

use super::bit_set::bit_set;
use super::square::{Direction, Directions, Square};
use crate::game::Team;

/// A pod on the board. It displays as its name without the square, such as `:2n.se^.w`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pod {
    pub(in crate::octi) square: Square,
    pub(in crate::octi) seat: u8,
    /// Superprongs included.
    pub(in crate::octi) prongs: Directions,
    pub(in crate::octi) superprongs: Directions,
}

impl Pod {
    /// Where it stands.
    pub const fn square(self) -> Square {
        self.square
    }

    /// Its owner, counted from 0.
    pub const fn seat(self) -> usize {
        self.seat as usize
    }

    /// Whether that hole holds a prong or a superprong.
    pub const fn has_prong(self, hole: Direction) -> bool {
        self.prongs.contains(hole)
    }

    /// Whether that hole holds a superprong.
    pub const fn has_superprong(self, hole: Direction) -> bool {
        self.superprongs.contains(hole)
    }

    /// A number that only identical pods on one square share.
    #[inline(always)]
    pub(in crate::octi) const fn code(self) -> u32 {
        u32::from_le_bytes([self.superprongs.0, self.prongs.0, self.seat, self.square.byte()])
    }
}

impl fmt::Display for Pod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ":{}", self.seat + 1)?;
        for (count, hole) in self.prongs.enumerate() {
            let separator = if count > 0 { "." } else { "" };
            let power = if self.has_superprong(hole) { "^" } else { "" };
            write!(f, "{separator}{hole}{power}")?;
        }
        Ok(())
    }
}

/// The place of one pod in a position's arrays. A team has eight; partners have half each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(u8);

impl Slot {
    pub const COUNT: usize = 16;

    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    #[inline(always)]
    pub const fn team(self) -> Team {
        Team::of_seat(self.index() / 8)
    }
}

bit_set!(
    /// A set of pods of one position.
    Slots, u16, Slot
);

impl Slots {
    #[inline(always)]
    pub const fn of_team(team: Team) -> Self {
        Self(0xff << (8 * team.index()))
    }

    /// Every subset but the empty one, the whole set first.
    #[inline(always)]
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        let next = move |subset: &Self| Some(Self(subset.0.wrapping_sub(1)) & self);
        std::iter::successors(Some(self), next).take_while(|subset| !subset.is_empty())
    }
}
