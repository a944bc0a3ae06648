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

    /// The mover's discs less the opponent's.
    #[inline(always)]
    pub fn lead(self) -> i32 {
        self.own.count() as i32 - self.enemy.count() as i32
    }

    /// The mover's lead in a finished game. Empty squares go to the winner.
    #[inline(always)]
    pub fn final_score(self) -> i32 {
        let lead = self.lead();
        lead + lead.signum() * self.empties().count() as i32
    }

    /// The board under a symmetry, numbered as for [`Size::reflect`].
    #[inline(always)]
    pub fn image(self, symmetry: usize) -> Self {
        Self { own: image::<S>(self.own, symmetry), enemy: image::<S>(self.enemy, symmetry) }
    }

    /// The least of the board's eight images.
    #[inline(never)]
    pub fn canonical(self) -> Self {
        let mut least = self;
        for symmetry in 1..8 {
            let image = self.image(symmetry);
            if (image.own, image.enemy) < (least.own, least.enemy) {
                least = image;
            }
        }
        least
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

#[inline(always)]
fn image<S: Size>(discs: S::Bits, symmetry: usize) -> S::Bits {
    if S::STRIDE != 8 {
        let bit = |square| S::Bits::bit(S::reflect(square, symmetry));
        return discs.squares().fold(S::Bits::NONE, |image, square| image | bit(square));
    }
    // A narrower board lies in the corner of the word, and is shifted back there.
    let (mut word, margin) = (discs.into() as u64, 8_u32.saturating_sub(S::WIDTH));
    if symmetry & 1 != 0 {
        word = word.reverse_bits().swap_bytes() >> margin;
    }
    if symmetry & 2 != 0 {
        word = word.swap_bytes() >> (8 * margin);
    }
    if symmetry & 4 != 0 {
        // Delta swaps transpose blocks of one, two and four squares.
        for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0xcccc_0000_cccc), (28, 0xf0f0_f0f0)]
        {
            let moved = (word ^ word >> shift) & mask;
            word ^= moved ^ moved << shift;
        }
    }
    S::Bits::narrow(word.into())
}
