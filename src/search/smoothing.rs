//! Smoothing: a leaf's evaluation is drawn towards its parent's. The two err in different ways, so
//! a blend is nearer to the truth than either.

use super::worker::Worker;
use crate::game::searchable::Searchable;
use crate::game::tree::Evaluation;
use crate::game::{Team, Value};

impl<T: Searchable> Worker<'_, T> {
    /// The evaluation at the start of a turn, which is kept for the leaves that the turn leads to.
    #[inline(always)]
    pub fn note_evaluation(&mut self, node: &T::Node, ply: i32) -> Option<Evaluation> {
        if !self.is_selective() || self.tree.is_mid_turn(node) {
            return None;
        }
        let evaluation = self.corrected_evaluation(node);
        self.path_evaluations[ply as usize] = self.sign(node) * evaluation.value;
        Some(evaluation)
    }

    /// The evaluation of a leaf below the root, or of a node that ProbCut may make one, for the team
    /// to move there.
    #[inline(always)]
    pub fn smoothed(&self, leaf: &T::Node, value: Value, ply: i32) -> Value {
        if !self.is_selective() {
            return value;
        }
        let parent = self.sign(leaf) * self.path_evaluations[ply as usize - 1];
        value + T::PARAMETERS.smoothing.shift(parent - value)
    }

    #[inline(always)]
    fn sign(&self, node: &T::Node) -> Value {
        if self.tree.team(node) == Team::First { 1 } else { -1 }
    }
}
