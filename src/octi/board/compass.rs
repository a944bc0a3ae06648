//! A bitboard for each of the eight directions.

#![cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::array;

use super::square::{Direction, Directions, Square, Squares};
use crate::isa::Isa;

/// Thirty-two squares, with a lane for each direction.
type Word = [u32; 8];
const WORDS: usize = 3;

/// Eight bitboards, stored word by word, so that one vector operation serves every direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Compass([Word; WORDS]);

#[derive(Clone, Copy)]
enum Operation {
    And,
    Or,
    Without,
}

impl Compass {
    pub const EMPTY: Self = Self([[0; 8]; WORDS]);

    pub fn from_fn(board: impl Fn(Direction) -> Squares) -> Self {
        let boards = Direction::ALL.map(board);
        Self(array::from_fn(|word| boards.map(|board| (board.0 >> (32 * word)) as u32)))
    }

    /// The directions whose bitboards hold `square`.
    #[inline(always)]
    pub fn ways(&self, isa: impl Isa, square: Square) -> Directions {
        let (word, bit) = locate(square);
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = isa.avx2() {
            return Directions(avx2::gather(proof, self.0[word], bit));
        }
        let mut ways = 0;
        for way in 0..8 {
            ways |= (self.0[word][way] >> bit & 1) << way;
        }
        Directions(ways as u8)
    }

    /// Puts `square` on the bitboards of `ways`.
    #[inline(always)]
    pub fn insert(&mut self, square: Square, ways: Directions) {
        let (word, bit) = locate(square);
        for (way, board) in self.0[word].iter_mut().enumerate() {
            *board |= (u32::from(ways.0) >> way & 1) << bit;
        }
    }

    /// Takes `square` off every bitboard.
    #[inline(always)]
    pub fn remove(&mut self, square: Square) {
        let (word, bit) = locate(square);
        for board in &mut self.0[word] {
            *board &= !(1 << bit);
        }
    }

    #[inline(always)]
    pub fn toggle(&mut self, other: &Self) {
        for (own, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own ^= other;
        }
    }

    #[inline(always)]
    pub fn and(&self, isa: impl Isa, other: &Self) -> Self {
        self.combine(isa, Operation::And, other)
    }

    #[inline(always)]
    pub fn or(&self, isa: impl Isa, other: &Self) -> Self {
        self.combine(isa, Operation::Or, other)
    }

    #[inline(always)]
    pub fn without(&self, isa: impl Isa, other: &Self) -> Self {
        self.combine(isa, Operation::Without, other)
    }

    /// The squares that are on any of the bitboards.
    #[inline(always)]
    pub fn union(&self, isa: impl Isa) -> Squares {
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = isa.avx2() {
            return Squares(avx2::union(proof, self.0));
        }
        let any = |word: &Word| word.iter().fold(0, |any, lane| any | lane);
        Squares(self.0.iter().rev().fold(0, |union, word| union << 32 | u128::from(any(word))))
    }

    #[inline(always)]
    fn combine(mut self, isa: impl Isa, operation: Operation, other: &Self) -> Self {
        for (own, &other) in self.0.iter_mut().zip(&other.0) {
            #[cfg(target_arch = "x86_64")]
            if let Some(proof) = isa.avx2() {
                *own = avx2::combine(proof, operation, *own, other);
                continue;
            }
            *own = array::from_fn(|way| match operation {
                Operation::And => own[way] & other[way],
                Operation::Or => own[way] | other[way],
                Operation::Without => own[way] & !other[way],
            });
        }
        self
    }
}

/// [`Square::NOWHERE`] falls on a spare bit of the last word.
#[inline(always)]
fn locate(square: Square) -> (usize, u32) {
    ((square.index() / 32).min(WORDS - 1), square.index() as u32 % 32)
}
