//! Guesses that spare a search. None of them ever yields a forced result.

use super::worker::{Place, Style, Worker};
use crate::game::tree::{Forecast, Tree};
use crate::game::{Value, value};

/// The least that a node scores when parts were left untried: bad, but no forced result.
pub const NARROWED_LOSS: Value = -value::FORCED_WIN / 2;

impl<T: Tree> Worker<'_, T> {
    /// The likely result of a null-window search at the start of a turn, if one is very likely.
    #[inline(always)]
    pub(super) fn foregone_value(
        &mut self,
        node: &T::Node,
        beta: Value,
        at: Place,
    ) -> Option<Value> {
        if value::is_forced(beta) || value::is_forced(beta - 1) {
            return None;
        }
        if let Some(forecast) = self.tree.forecast(node, at.depth) {
            return self.prob_cut(node, beta, at, forecast);
        }
        if let Some(margin) = self.tree.futility_margin(at.depth)
            && self.evaluate(node) - margin >= beta
        {
            return Some(beta);
        }
        self.null_turn_holds(node, beta, at).then_some(beta)
    }

    /// Multi-ProbCut: trust a shallow search that lands far enough outside the window.
    #[inline(always)]
    fn prob_cut(
        &mut self,
        node: &T::Node,
        beta: Value,
        at: Place,
        forecast: Forecast,
    ) -> Option<Value> {
        let lead = self.evaluate(node) - beta;
        let fails_high = lead >= 0;
        let result = if fails_high { beta } else { beta - 1 };
        if lead.abs() >= forecast.static_margin {
            return Some(result);
        }
        // Only the side that the evaluation leans to is worth a search.
        if forecast.depth == 0 {
            return None;
        }
        let threshold = if fails_high { beta + forecast.margin } else { beta - forecast.margin };
        let shallow = self.search(node, (threshold - 1, threshold), at.with_depth(forecast.depth));
        ((shallow >= threshold) == fails_high).then_some(result)
    }

    /// Whether the mover still reaches beta after skipping its turn.
    #[inline(always)]
    fn null_turn_holds(&mut self, node: &T::Node, beta: Value, at: Place) -> bool {
        if at.ply == self.null_ply {
            return false;
        }
        let lead = self.evaluate(node) - beta;
        let Some(child) = self.tree.null_turn(node, at.depth, lead) else { return false };
        let below =
            Place { depth: at.depth - 2 - at.depth / 5, ply: at.ply + 1, height: at.height + 1 };
        let outer = std::mem::replace(&mut self.null_ply, below.ply);
        let value = self.search_child(node, &child, (beta - 1, beta), below);
        self.null_ply = outer;
        value >= beta
    }

    /// How many parts a node is cut down to, whatever they score. See [`NARROWED_LOSS`].
    #[inline(always)]
    pub(super) fn width(&self, node: &T::Node, at: Place) -> Option<usize> {
        self.tree.width(node, at.depth).filter(|_| self.style == Style::Selective)
    }
}
