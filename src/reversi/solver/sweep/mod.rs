//! Sweeps: proving a lopsided ending breadth first, four positions at a time.
//!
//! Most of a proof is lines that one side, the underdog, loses by a wide margin. There nearly any
//! fair move wins for the favourite, so the shape of the tree is known beforehand: all replies, and
//! one answer to each. A sweep builds that tree a level at a time, in vector lanes and with few
//! branches. Its nodes are the positions with the favourite to move.
//!
//! An answer is only a guess. One that loses is a *doubt*, and the ordinary search then tries that
//! node's other moves. If none wins, the guess above it is doubted in turn. So the result is exact.

mod descent;
mod guess;
mod list;
#[cfg(test)]
mod tests;

use self::descent::Descent;
use self::list::{List, lane_numbers};
use super::deep::Prover;
use super::parameters::{RECORDED_EMPTIES, SWEEP_EMPTIES};
use super::table::SolverEntry;
use crate::game::Value;
use crate::isa::Isa;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::quad::{PortableQuad, Quad};
use crate::reversi::size::Size;

/// More than the most empties of any node.
const LEVELS: usize = 16;
const _: () = assert!((SWEEP_EMPTIES as usize) < LEVELS);

/// A node's place in its level.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Id {
    index: usize,
    empties: u32,
}

impl Id {
    /// Stands for the position that was asked about. A full board is never a node.
    const ROOT: Self = Self { index: 0, empties: 0 };

    #[inline(always)]
    fn pack<B: Bits>(self) -> B {
        B::narrow((self.index * LEVELS + self.empties as usize) as u128)
    }

    /// The ids of four nodes from `index`.
    #[inline(always)]
    fn pack_quad<B: Kernel, Q: Quad<B>>(blank: Q, index: usize, empties: u32) -> Q {
        blank.with(Self { index, empties }.pack()) + lane_numbers(blank).up(LEVELS.ilog2())
    }

    #[inline(always)]
    fn unpack(packed: impl Bits) -> Self {
        let packed = packed.into() as usize;
        Self { index: packed / LEVELS, empties: (packed % LEVELS) as u32 }
    }
}

/// A node that was left out, since its level has the same board elsewhere.
#[derive(Clone, Copy)]
struct Twin<S: Size> {
    board: Board<S>,
    original: Id,
    parent: Id,
}

/// The tree of one sweep. Its memory serves the next.
#[derive(Clone)]
pub struct Sweep<S: Size> {
    /// The nodes, by number of empties. An entry begins as the position before a reply, with that
    /// reply as its square. Once that is made, its square is the favourite's guess, if there is
    /// one. Once the ordinary search has taken it over, it has all squares.
    levels: [List<S::Bits>; LEVELS],
    /// The positions after one level's guesses, with the underdog's replies as their squares.
    answered: List<S::Bits>,
    /// By hash, where a level may have a board already. It is checked, and so never cleared.
    seen: [u16; 4096],
    twins: Vec<Twin<S>>,
    doubts: Vec<Id>,
}

impl<S: Size> Sweep<S> {
    fn new() -> Box<Self> {
        let (levels, answered) = ([List::EMPTY; _], List::EMPTY);
        Box::new(Self { levels, answered, seen: [0; _], twins: Vec::new(), doubts: Vec::new() })
    }

    fn clear(&mut self) {
        self.levels.iter_mut().for_each(|level| level.length = 0);
        self.twins.clear();
        self.doubts.clear();
    }

    /// Whether the ordinary search has taken over this node or one above it. Doubts beneath such a
    /// node are ignored, so the sweep proves nothing there.
    fn is_moot(&self, mut id: Id) -> bool {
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

impl<S: Size, I: Isa> Prover<'_, S, I> {
    /// The bound next to `alpha`, for a mover who is expected to fall short of it by `deficit`.
    pub(super) fn sweep(&mut self, board: Board<S>, alpha: i32, deficit: Value) -> Option<i32> {
        // Settling a doubt may take another sweep, so each has its own memory.
        let mut sweep = self.endgame.spare_sweeps.pop().unwrap_or_else(Sweep::new);
        self.descend(&mut sweep, board, -alpha, deficit);
        let favourite_wins = self.settle_doubts(&mut sweep, -alpha);
        if favourite_wins == Some(true) {
            self.record(&sweep, -alpha);
        }
        self.endgame.spare_sweeps.push(sweep);
        Some(if favourite_wins? { alpha - 1 } else { alpha + 1 })
    }

    fn descend(&mut self, sweep: &mut Sweep<S>, root: Board<S>, alpha: i32, lead: Value) {
        let (endgame, evaluator) = (&mut *self.endgame, self.context.evaluator);
        endgame.table.prepare();
        #[cfg(target_arch = "x86_64")]
        if const { I::HAS_AVX2 } {
            let proof = evaluator.isa.avx2().expect("the instruction set has AVX2");
            let blank = crate::reversi::kernel::quad::Avx2Quad::none(proof);
            return Descent { sweep, endgame, evaluator, alpha, blank }.run(root, lead);
        }
        Descent { sweep, endgame, evaluator, alpha, blank: PortableQuad::NONE }.run(root, lead);
    }

    /// Whether the favourite beats `alpha` after every reply at the root.
    fn settle_doubts(&mut self, sweep: &mut Sweep<S>, alpha: i32) -> Option<bool> {
        for index in 0..sweep.doubts.len() {
            let id = sweep.doubts[index];
            if !sweep.is_moot(id) && !self.recover(sweep, id, alpha)? {
                return Some(false);
            }
        }
        // The deepest come first, since an original's proof may rest on twins beneath it.
        while let Some(Twin { board, original, parent }) = sweep.twins.pop() {
            if sweep.is_moot(original)
                && !sweep.is_moot(parent)
                && self.solve(board, None, alpha)? < alpha
                && !self.recover(sweep, parent, alpha)?
            {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Whether another move wins at a node whose guess has lost, or at any node above it.
    fn recover(&mut self, sweep: &mut Sweep<S>, mut id: Id, alpha: i32) -> Option<bool> {
        while id != Id::ROOT {
            let level = &mut sweep.levels[id.empties as usize];
            let node = level.get(id.index);
            *level.squares_mut(id.index) = S::all();
            if self.another_move_wins(node.board(), node.squares, alpha)? {
                return Some(true);
            }
            id = Id::unpack(node.parent);
        }
        Some(false)
    }

    /// Keeps the larger nodes of a sweep that the favourite has won, for those to come.
    fn record(&mut self, sweep: &Sweep<S>, alpha: i32) {
        let won = SolverEntry::UNKNOWN.with_bound(alpha + 1, alpha);
        for empties in RECORDED_EMPTIES {
            let level = &sweep.levels[empties as usize];
            for index in (0..level.length).filter(|&index| !sweep.is_moot(Id { index, empties })) {
                self.endgame.table.store(level.get(index).board(), empties, won);
            }
        }
    }
}
