//! One thread's own table, for short endings. It is small enough to stay in the cache.

use super::parameters::{MIDDLE_EMPTIES, PRIVATE_EMPTIES, PRIVATE_SLOTS};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

/// What is proved of a board.
#[derive(Clone, Copy)]
pub struct PrivateEntry<S: Size> {
    board: Board<S>,
    pub lower: i8,
    pub upper: i8,
}

impl<S: Size> PrivateEntry<S> {
    #[inline(always)]
    pub fn unknown(board: Board<S>) -> Self {
        Self { board, lower: i8::MIN, upper: i8::MAX }
    }
}

/// A range of slots for each number of empties, so that the many small results leave the few large
/// ones be.
#[derive(Clone)]
pub struct PrivateTable<S: Size>(Vec<PrivateEntry<S>>);

impl<S: Size> PrivateTable<S> {
    /// Most searches never reach the ending, so it takes no memory until it is prepared.
    pub const UNPREPARED: Self = Self(Vec::new());

    #[inline(always)]
    pub fn prepare(&mut self) {
        if self.0.is_empty() {
            let unused = PrivateEntry::unknown(Board { own: Bits::NONE, enemy: Bits::NONE });
            self.0 = vec![unused; PRIVATE_SLOTS * (MIDDLE_EMPTIES + 1 - PRIVATE_EMPTIES) as usize];
        }
    }

    /// The slot for a board with between [`PRIVATE_EMPTIES`] and [`MIDDLE_EMPTIES`].
    #[inline(always)]
    pub fn slot(&mut self, board: Board<S>, empties: u32) -> &mut PrivateEntry<S> {
        let within = (board.key() >> (u64::BITS - PRIVATE_SLOTS.ilog2())) as usize;
        &mut self.0[(empties - PRIVATE_EMPTIES) as usize * PRIVATE_SLOTS + within]
    }

    #[inline(always)]
    pub fn probe(&mut self, board: Board<S>, empties: u32) -> Option<PrivateEntry<S>> {
        Some(*self.slot(board, empties)).filter(|entry| entry.board == board)
    }
}
