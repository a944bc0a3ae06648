//! Several boards at once, one to a lane: eight in AVX-512, and four on every other path.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod doubled;
#[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
mod portable;
pub(super) mod words;

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

#[cfg(target_arch = "x86_64")]
pub use self::avx2::Avx2Lanes;
use super::Kernel;
use crate::reversi::size::Size;

/// No squares, in the lanes that every processor of this kind has. Those in vectors are for boards
/// that fit in 64 bits.
#[inline(always)]
pub fn baseline<B: Kernel>() -> impl Lanes<B> {
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    return doubled::Doubled(super::pair::Pair::none(), super::pair::Pair::none());
    #[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
    portable::PortableLanes::NONE
}

pub const LEAST_LANES: usize = 4;
pub const MOST_LANES: usize = 8;

/// Sets of squares, or small numbers that are not negative. A *mask* has all squares in
/// the lanes that it chooses, and none in the rest.
///
/// Holding some proves their instruction set, so new ones are made from those at hand.
pub trait Lanes<B: Kernel>:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    const COUNT: usize;

    /// Reads the first [`Self::COUNT`].
    fn load(self, lanes: &[B]) -> Self;
    fn store(self, lanes: &mut [B]);
    /// `set` in every lane.
    fn with(self, set: B) -> Self;

    fn without(self, other: Self) -> Self;
    fn up(self, bits: u32) -> Self;
    fn down(self, bits: u32) -> Self;
    fn count(self) -> Self;
    fn times(self, factor: u16) -> Self;

    /// The mask of the lanes that have no square.
    fn is_none(self) -> Self;
    /// The mask of the lanes whose number is the greater.
    fn exceeds(self, other: Self) -> Self;
    /// Whether any lane has a square.
    fn any(self) -> bool;
    /// A bit for each lane that this mask chooses.
    fn chosen(self) -> u32;
    /// `these` in the lanes that this mask chooses, and `others` in the rest.
    fn select(self, these: Self, others: Self) -> Self;
    /// Stores the [`chosen`](Self::chosen) lanes at the front, in order, and anything behind them.
    fn compress(self, chosen: u32, lanes: &mut [B]);

    /// The discs that a move on this one empty square flips. A lane with no square flips none.
    fn flips(self, own: Self, enemy: Self) -> Self;
    /// The `empties` from which these discs would enclose some of `enemy`.
    fn moves(self, enemy: Self, empties: Self) -> Self;
    /// Nearly all that [`Kernel::stable`] finds, on a board that fits in 64 bits.
    fn stable(self, empties: Self, exposed: [B; 4]) -> Self;

    #[inline(always)]
    fn number(self, number: usize) -> Self {
        self.with(B::narrow(number as u128))
    }

    #[inline(always)]
    fn word(self, word: u64) -> Self {
        self.with(B::narrow(word.into()))
    }

    /// The lowest square, if there is one.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & (self.number(0) - self)
    }

    /// The squares that are also in `favoured`, or all of them if none is.
    #[inline(always)]
    fn preferring(self, favoured: Self) -> Self {
        self & (favoured | (self & favoured).is_none())
    }

    /// The squares that are not in `shunned`, or all of them if all are.
    #[inline(always)]
    fn avoiding(self, shunned: Self) -> Self {
        self.without(shunned.without(self.without(shunned).is_none()))
    }
}

/// The squares with at least one neighbour in `set`, and with at least two.
#[inline(always)]
pub fn neighbours<S: Size, L: Lanes<S::Bits>>(set: L) -> [L; 2] {
    let left = (set & set.with(S::block(0, 0, S::WIDTH - 1, S::WIDTH))).up(1);
    let right = (set & set.with(S::block(1, 0, S::WIDTH - 1, S::WIDTH))).down(1);
    let (one_beside, two_beside) = (left | right, left & right);
    let (one_of_three, two_of_three) = (one_beside | set, two_beside | one_beside & set);
    let (above, below) = (one_of_three.up(S::STRIDE), one_of_three.down(S::STRIDE));
    let in_one_row = two_beside | two_of_three.up(S::STRIDE) | two_of_three.down(S::STRIDE);
    [one_beside | above | below, in_one_row | above & below | one_beside & (above | below)]
}
