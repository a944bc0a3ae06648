//! Forward pruning and reductions. None of them ever yields a forced result.

use super::config::Mode;
use super::worker::{Place, Worker};
use crate::game::parameters::{Lateness, NullMovePruning};
use crate::game::searchable::Searchable;
use crate::game::solver::Solver;
use crate::game::tree::Evaluation;
use crate::game::{Value, value};

/// The least that a node scores when the beam left parts untried: bad, but no forced result.
pub const BEAM_LOSS: Value = -value::FORCED_WIN / 2;

impl<T: Searchable> Worker<'_, T> {
    /// The result of a null-window search at the start of a turn, if it is all but sure.
    #[inline(always)]
    pub fn forward_prune(
        &mut self,
        node: &T::Node,
        evaluation: Evaluation,
        beta: Value,
        at: Place,
    ) -> Option<Value> {
        if value::is_forced(beta) || value::is_forced(beta - 1) {
            return None;
        }
        let lead = evaluation.value - beta;

        // Reverse futility pruning. Half the lead makes a bound that later searches can use.
        if let Some(pruning) = T::PARAMETERS.reverse_futility_pruning
            && pruning.margin(at.depth).is_some_and(|margin| lead >= margin)
        {
            return Some(beta + lead / 2);
        }

        // Null move pruning.
        if const { T::PARAMETERS.null_move_pruning.is_some() }
            && let Some(pruning) = T::PARAMETERS.null_move_pruning
            && at.depth >= pruning.least_depth.get()
            && lead >= pruning.least_lead.get()
            && self.null_move_fails_high(node, beta, at, pruning)
        {
            return Some(beta);
        }
        None
    }

    #[inline(always)]
    fn null_move_fails_high(
        &mut self,
        node: &T::Node,
        beta: Value,
        at: Place,
        pruning: NullMovePruning,
    ) -> bool {
        if at.ply == self.null_move_ply {
            return false;
        }
        let Some(child) = self.tree.null_move(node) else { return false };
        let reduction = pruning.base_reduction.get() + at.depth / pruning.depth_divisor.get();
        let below = at.next_turn(at.depth - reduction);
        let outer = std::mem::replace(&mut self.null_move_ply, below.ply);
        let value = self.search_child(node, &child, (beta - 1, beta), below);
        self.null_move_ply = outer;
        value >= beta
    }

    /// How many parts a node tries before it skips the late ones. The first part of a turn at the
    /// root is never skipped.
    #[inline(always)]
    pub fn late_move_count(&self, at: Place, is_pv: bool) -> usize {
        let Some(pruning) = T::PARAMETERS.late_move_pruning else { return usize::MAX };
        let percent = match (at.height, is_pv) {
            (1.., false) => Some(100),
            (1.., true) if !self.config.is_careful => self.tree.pv_count_percent(),
            _ => None,
        };
        percent.map_or(usize::MAX, |it| pruning.count(at.depth, at.lateness) * it as usize / 100)
    }

    /// A search to the end of the game states its confidence, so it is never reduced.
    #[inline(always)]
    pub fn late_move_reduction(&self, node: &T::Node, depth: i32, lateness: Lateness) -> i32 {
        let Some(reductions) = T::PARAMETERS.late_move_reductions else { return 0 };
        let applies = depth >= reductions.least_depth.get()
            && (reductions.even_if_careful || !self.config.is_careful)
            && !T::Solver::reaches_the_end(node, depth);
        if applies { reductions.turns(depth, lateness) } else { 0 }
    }

    /// How many parts a node is cut down to, whatever they score. See [`BEAM_LOSS`].
    #[inline(always)]
    pub fn beam_width(&self, node: &T::Node, at: Place) -> usize {
        let width = self.tree.beam_width(node, at.depth);
        width.filter(|_| self.config.mode == Mode::Selective).unwrap_or(usize::MAX)
    }
}
