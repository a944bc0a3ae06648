//! Sweeps: proving a lopsided ending breadth first, several positions at a time.
//!
//! Most of a proof is lines that one side, the underdog, loses by a wide margin. There nearly any
//! fair move wins for the favourite, so the shape of the tree is known beforehand: all replies, and
//! one answer to each. A sweep builds that tree a level at a time, in vector lanes and with few
//! branches. Its nodes are the positions with the favourite to move.
//!
//! An answer is only a guess. Where one fails, the ordinary search tries that node's other moves. If
//! none wins, the guess above it has failed too. So the result is exact.

mod descent;
mod guess;
mod list;
#[cfg(test)]
mod tests;
pub mod tree;

use self::descent::Descent;
use self::tree::{Id, Sweep, Transposition};
use super::deep::Prover;
use super::parameters::RECORDED_EMPTIES;
use super::table::SolverEntry;
use crate::game::Value;
use crate::isa::Isa;
use crate::reversi::board::Board;
use crate::reversi::kernel::lanes;
use crate::reversi::size::Size;

impl<S: Size, I: Isa> Prover<'_, S, I> {
    /// The bound next to `alpha`, for a mover who is expected to fall short of it by `deficit`.
    pub(super) fn sweep(&mut self, board: Board<S>, alpha: i32, deficit: Value) -> Option<i32> {
        // Settling a failed guess may take another sweep, so each has its own memory.
        let mut sweep = self.endgame.spare_sweeps.pop().unwrap_or_else(Sweep::new);
        self.descend(&mut sweep, board, -alpha, deficit);
        let favourite_wins = self.settle_failed_guesses(&mut sweep, -alpha);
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
        if const { I::HAS_AVX512 } {
            let proof = evaluator.isa.avx512().expect("the instruction set has AVX-512");
            let blank = crate::reversi::kernel::Octet::splat(proof, 0);
            return Descent { sweep, endgame, evaluator, alpha, blank }.run(root, lead);
        } else if const { I::HAS_AVX2 } {
            let proof = evaluator.isa.avx2().expect("the instruction set has AVX2");
            let blank = lanes::Avx2Lanes::none(proof);
            return Descent { sweep, endgame, evaluator, alpha, blank }.run(root, lead);
        }
        Descent { sweep, endgame, evaluator, alpha, blank: lanes::baseline() }.run(root, lead);
    }

    /// Whether the favourite beats `alpha` after every reply at the root.
    fn settle_failed_guesses(&mut self, sweep: &mut Sweep<S>, alpha: i32) -> Option<bool> {
        for index in 0..sweep.failed_guesses.len() {
            let id = sweep.failed_guesses[index];
            if !sweep.is_taken_over(id) && !self.recover(sweep, id, alpha)? {
                return Some(false);
            }
        }
        // The deepest come first, since an original's proof may rest on transpositions beneath it.
        while let Some(Transposition { board, original, parent }) = sweep.transpositions.pop() {
            if sweep.is_taken_over(original)
                && !sweep.is_taken_over(parent)
                && self.solve(board, 0, alpha)? < alpha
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
            for index in
                (0..level.length).filter(|&index| !sweep.is_taken_over(Id { index, empties }))
            {
                self.endgame.table.store(level.get(index).board(), empties, won);
            }
        }
    }
}
