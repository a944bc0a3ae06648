//! Bitboards: sets of squares as machine words.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use bytemuck::Pod;

/// A set of squares, one bit each.
pub trait Bits:
    Copy
    + Debug
    + Ord
    + Pod
    + Send
    + Sync
    + Into<u128>
    + BitAnd<Output = Self>
    + BitAndAssign
    + BitOr<Output = Self>
    + BitOrAssign
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + 'static
{
    const NONE: Self;
    const ONE: Self;

    /// The low bits of `wide`.
    fn narrow(wide: u128) -> Self;
    fn count(self) -> u32;
    /// The lowest square of a set that has one.
    fn first(self) -> u32;
    /// The lowest square, or the width of the word if there is none.
    fn trailing_zeros(self) -> u32;
    /// The highest square of a set that has one.
    fn last(self) -> u32;
    fn minus_one(self) -> Self;

    #[inline(always)]
    fn bit(square: u32) -> Self {
        Self::ONE << square
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn has(self, square: u32) -> bool {
        (self >> square & Self::ONE).any()
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        self & self.minus_one()
    }

    /// The squares that are also in `favoured`, or all of them if none is.
    #[inline(always)]
    fn preferring(self, favoured: Self) -> Self {
        std::hint::select_unpredictable((self & favoured).any(), self & favoured, self)
    }

    #[inline(always)]
    fn squares(self) -> Squares<Self> {
        Squares(self)
    }
}

macro_rules! impl_bits {
    ($($word:ty),*) => {$(
        impl Bits for $word {
            const NONE: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros() % Self::BITS
            }

            #[inline(always)]
            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn last(self) -> u32 {
                (self | 1).ilog2()
            }

            #[inline(always)]
            fn minus_one(self) -> Self {
                self.wrapping_sub(1)
            }
        }
    )*};
}
impl_bits!(u64, u128);

/// The squares of a set, lowest first.
pub struct Squares<B>(B);

impl<B: Bits> Iterator for Squares<B> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if !self.0.any() {
            return None;
        }
        let square = self.0.first();
        self.0 = self.0.without_first();
        Some(square)
    }
}

#[inline(always)]
pub const fn block(stride: u32, columns: u32, rows: u32) -> u128 {
    let first_column = ((1 << (stride * rows)) - 1) / ((1 << stride) - 1);
    first_column * ((1 << columns) - 1)
}
