//! The board as the mover sees it: two sets of squares, copied and never undone.

use super::bits::Bits;
use super::kernel::Kernel;
use super::size::Size;
use crate::isa::Isa;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<S: Size> {
    pub own: S::Bits,
    pub enemy: S::Bits,
}

impl<S: Size> Board<S> {
    #[inline(always)]
    pub fn empties(self) -> S::Bits {
        S::all() ^ (self.own | self.enemy)
    }

    /// The moves that flip something.
    #[inline(always)]
    pub fn moves(self, isa: impl Isa) -> S::Bits {
        S::Bits::enclosing(isa, self.own, self.enemy) & self.empties()
    }

    /// The legal moves, where any empty squares of `fill_first` must be taken before all others.
    #[inline(always)]
    pub fn moves_filling(self, isa: impl Isa, fill_first: S::Bits) -> S::Bits {
        let unfilled = fill_first & self.empties();
        if unfilled.any() { unfilled } else { self.moves(isa) }
    }

    #[inline(always)]
    pub fn flips(self, isa: impl Isa, square: u32) -> S::Bits {
        S::Bits::flips(isa, self.own, self.enemy, square)
    }

    /// The board after a move, as the opponent sees it.
    #[inline(always)]
    pub fn after(self, square: u32, flips: S::Bits) -> Self {
        Self { own: self.enemy ^ flips, enemy: self.own ^ flips | S::Bits::bit(square) }
    }

    #[inline(always)]
    pub fn play(self, isa: impl Isa, square: u32) -> Self {
        self.after(square, self.flips(isa, square))
    }

    #[inline(always)]
    pub fn pass(self) -> Self {
        Self { own: self.enemy, enemy: self.own }
    }

    /// The mover's lead in a finished game. Empty squares go to the winner.
    #[inline(always)]
    pub fn final_score(self) -> i32 {
        let lead = self.own.count() as i32 - self.enemy.count() as i32;
        lead + lead.signum() * self.empties().count() as i32
    }

    /// The same one of a board's eight images, whichever of them it is given. It is slow.
    #[cold]
    pub fn canonical(self) -> Self {
        let image = |discs: S::Bits, symmetry| {
            discs.squares().fold(S::Bits::NONE, |image, square| {
                image | Bits::bit(S::reflect(square, symmetry))
            })
        };
        let images =
            (1..8).map(|symmetry| (image(self.own, symmetry), image(self.enemy, symmetry)));
        let (own, enemy) = images.fold((self.own, self.enemy), Ord::min);
        Self { own, enemy }
    }

    /// A well-mixed hash.
    #[inline(always)]
    pub fn key(self) -> u64 {
        #[inline(always)]
        fn fold(a: u64, b: u64) -> u64 {
            let product =
                u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
            (product >> 64) as u64 ^ product as u64
        }
        let (own, enemy): (u128, u128) = (self.own.into(), self.enemy.into());
        let mut key = fold(own as u64, enemy as u64);
        if S::WIDTH > 8 {
            key ^= fold((enemy >> 64) as u64, (own >> 64) as u64).rotate_left(17);
        }
        key.wrapping_mul(0xd6e8_feb8_6659_fd93)
    }
}
