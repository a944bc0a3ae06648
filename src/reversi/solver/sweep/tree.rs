//! The tree that a sweep builds, level by level.

use super::list::{List, lane_numbers};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::lanes::Lanes;
use crate::reversi::size::Size;

/// More than the most that `SWEEP_EMPTIES` can be.
const LEVELS: usize = 16;

/// A node's place in its level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Id {
    pub(super) index: usize,
    pub(super) empties: u32,
}

impl Id {
    /// Stands for the position that was asked about. A full board is never a node.
    pub(super) const ROOT: Self = Self { index: 0, empties: 0 };

    #[inline(always)]
    pub(super) fn pack<B: Bits>(self) -> B {
        B::narrow((self.index * LEVELS + self.empties as usize) as u128)
    }

    /// The ids of the nodes from `index`.
    #[inline(always)]
    pub(super) fn pack_lanes<B: Kernel, L: Lanes<B>>(blank: L, index: usize, empties: u32) -> L {
        blank.with(Self { index, empties }.pack()) + lane_numbers(blank).up(LEVELS.ilog2())
    }

    #[inline(always)]
    pub(super) fn unpack(packed: impl Bits) -> Self {
        let packed = packed.into() as usize;
        Self { index: packed / LEVELS, empties: (packed % LEVELS) as u32 }
    }
}

/// A node that was left out, since its level has the same board elsewhere.
#[derive(Clone, Copy)]
pub struct Transposition<S: Size> {
    pub(super) board: Board<S>,
    pub(super) original: Id,
    pub(super) parent: Id,
}

/// The tree of one sweep. Its memory serves the next.
#[derive(Clone)]
pub struct Sweep<S: Size> {
    /// The nodes, by number of empties. An entry begins as the position before a reply, with that
    /// reply as its square. Once that is made, its square is the favourite's guess, if there is
    /// one. Once the ordinary search has taken it over, it has all squares.
    pub(super) levels: [List<S::Bits>; LEVELS],
    /// The positions after one level's guesses, with the underdog's replies as their squares.
    pub(super) answered: List<S::Bits>,
    /// By hash, where a level may have a board already. It is checked, and so never cleared.
    pub(super) seen: [u16; 4096],
    pub(super) transpositions: Vec<Transposition<S>>,
    pub(super) failed_guesses: Vec<Id>,
}

impl<S: Size> Sweep<S> {
    pub(super) fn new() -> Box<Self> {
        let (levels, answered) = ([List::EMPTY; _], List::EMPTY);
        Box::new(Self {
            levels,
            answered,
            seen: [0; _],
            transpositions: Vec::new(),
            failed_guesses: Vec::new(),
        })
    }

    pub(super) fn clear(&mut self) {
        self.levels.iter_mut().for_each(|level| level.length = 0);
        self.transpositions.clear();
        self.failed_guesses.clear();
    }

    /// Whether the ordinary search has taken over this node or one above it. Failed guesses beneath
    /// such a node are ignored, so the sweep proves nothing there.
    pub(super) fn is_taken_over(&self, mut id: Id) -> bool {
        while id != Id::ROOT {
            let node = self.levels[id.empties as usize].get(id.index);
            if node.squares == S::all() {
                return true;
            }
            id = Id::unpack(node.parent);
        }
        false
    }
}
