//! Correction history: one thread's record of how far searches end from the static evaluation.

use super::table::{Bound, TableEntry};
use super::worker::Worker;
use crate::game::Value;
use crate::game::searchable::Searchable;
use crate::game::tree::Evaluation;

const SLOTS: usize = 1 << 12;
/// A correction is kept in this many parts of a value's unit.
const GRAIN: Value = 256;
/// A greater error comes from tactics, which similar positions do not share.
const MOST_ERROR: Value = 300;
/// A deeper search teaches no more.
const MOST_DEPTH: i32 = 6;

/// It is empty in a game that makes no corrections.
pub struct Corrections(Box<[Value]>);

impl Corrections {
    pub fn new<T: Searchable>() -> Self {
        Self(vec![0; T::PARAMETERS.correction_history.map_or(0, |_| SLOTS)].into())
    }
}

impl<T: Searchable> Worker<'_, T> {
    /// The static evaluation of a node between turns, with its correction.
    #[inline(always)]
    pub fn corrected_evaluation(&mut self, node: &T::Node) -> Evaluation {
        let mut evaluation = self.evaluate(node);
        if const { T::PARAMETERS.correction_history.is_some() } {
            evaluation.value += self.corrections.0[self.correction_slot(node)] / GRAIN;
        }
        evaluation
    }

    /// Moves the node's correction towards what its search `found`.
    #[inline(always)]
    pub fn learn_correction(&mut self, node: &T::Node, found: TableEntry) {
        let Some(history) = T::PARAMETERS.correction_history else { return };
        let (slot, evaluation) = (self.correction_slot(node), self.evaluate(node).value);
        let correction = &mut self.corrections.0[slot];
        let error = found.value - evaluation - *correction / GRAIN;
        // A bound shows an error in one direction only.
        let is_shown = match found.bound {
            Bound::Upper => error < 0,
            Bound::Lower => error > 0,
            Bound::Exact => true,
        };
        if is_shown {
            let step = error.clamp(-MOST_ERROR, MOST_ERROR) * found.depth.min(MOST_DEPTH);
            let most = GRAIN * history.most.get();
            *correction = (*correction + step * history.rate.get()).clamp(-most, most);
        }
    }

    #[inline(always)]
    fn correction_slot(&self, node: &T::Node) -> usize {
        let hash = self.tree.correction_key(node).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (hash >> (u64::BITS - SLOTS.ilog2())) as usize
    }
}
