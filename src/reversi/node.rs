//! What the search holds at each node, and its moves.

use super::board::Board;
use super::evaluation::PatternNumbers;
use super::size::Size;
use crate::game::tree::Part;

/// A board with what is worked out for it at every node.
#[derive(Clone, Copy)]
pub struct Node<S: Size> {
    pub board: Board<S>,
    pub moves: S::Bits,
    pub numbers: PatternNumbers,
}

/// The index of a square, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement(u8);

impl Placement {
    pub const PASS: Self = Self(100);

    #[inline(always)]
    pub fn at(square: u32) -> Self {
        Self(square as u8)
    }

    #[inline(always)]
    pub fn index(self) -> u32 {
        self.0.into()
    }
}

impl Part for Placement {
    const HISTORY_SLOTS: usize = 101;

    #[inline(always)]
    fn pack(self) -> u32 {
        self.index() + 1
    }

    #[inline(always)]
    fn unpack(bits: u32) -> Self {
        Self((bits - 1) as u8)
    }

    #[inline(always)]
    fn history_slot(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    fn is_free(self) -> bool {
        self == Self::PASS
    }
}
