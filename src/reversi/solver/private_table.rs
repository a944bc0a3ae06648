//! One thread's own table, for short endings. It is small enough to stay in the cache.

use super::parameters::{MIDDLE_EMPTIES, PRIVATE_EMPTIES, PRIVATE_SLOTS};
use super::table::SolverEntry;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

/// A range of slots for each number of empties, so that the many small results leave the few large
/// ones be.
#[derive(Clone)]
pub struct PrivateTable<S: Size>(Vec<(Board<S>, SolverEntry)>);

impl<S: Size> PrivateTable<S> {
    /// Most searches never reach the ending, so it takes no memory until it is prepared.
    pub const UNPREPARED: Self = Self(Vec::new());

    #[inline(always)]
    pub fn prepare(&mut self) {
        if self.0.is_empty() {
            let unused = (Board { own: Bits::NONE, enemy: Bits::NONE }, SolverEntry::UNKNOWN);
            self.0 = vec![unused; PRIVATE_SLOTS * (MIDDLE_EMPTIES + 1 - PRIVATE_EMPTIES) as usize];
        }
    }

    /// The slot for a board with between [`PRIVATE_EMPTIES`] and [`MIDDLE_EMPTIES`].
    #[inline(always)]
    fn index(board: Board<S>, empties: u32) -> usize {
        let within = (board.key() >> (u64::BITS - PRIVATE_SLOTS.ilog2())) as usize;
        (empties - PRIVATE_EMPTIES) as usize * PRIVATE_SLOTS + within
    }

    #[inline(always)]
    pub fn probe(&self, board: Board<S>, empties: u32) -> SolverEntry {
        let (stored, entry) = self.0[Self::index(board, empties)];
        if stored == board { entry } else { SolverEntry::UNKNOWN }
    }

    #[inline(always)]
    pub fn store(&mut self, board: Board<S>, empties: u32, entry: SolverEntry) {
        self.0[Self::index(board, empties)] = (board, entry);
    }
}
