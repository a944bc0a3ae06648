//! Multi-ProbCut, and the pruning of single parts that goes by its margins.

use super::worker::{Place, Worker};
use crate::game::Value;
use crate::game::searchable::{ProbCut, Searchable};
use crate::game::tree::Evaluation;

/// The ProbCut test of one node against a null window.
#[derive(Clone, Copy)]
pub struct Test {
    margins: ProbCut,
    /// How much of the margins this search takes.
    percent: Value,
    beta: Value,
    /// How far the smoothed evaluation is above beta.
    lead: Value,
}

impl Test {
    #[inline(always)]
    fn fails_high(self) -> bool {
        self.lead >= 0
    }

    /// This search's share of a margin, on the side that the evaluation leans to.
    #[inline(always)]
    fn offset(self, margin: Value) -> Value {
        let side_percent = if self.fails_high() { 100 } else { -self.margins.low_percent };
        margin * (self.percent * side_percent / 100) / 100
    }

    /// The node's result, if an `estimate` lies outside the window by its `margin`. It is fail-soft:
    /// what is left over is as sure, and serves later windows through the table.
    #[inline(always)]
    fn result(self, estimate: Value, margin: Value) -> Option<Value> {
        let bound = estimate - self.offset(margin);
        ((bound >= self.beta) == self.fails_high()).then_some(bound)
    }

    /// The node's result, if the evaluation alone lies far enough outside the window.
    #[inline(always)]
    pub fn static_result(self) -> Option<Value> {
        self.result(self.beta + self.lead, self.margins.static_margin)
    }

    /// Policy pruning: how far a part may rank below the best, and still be tried.
    #[inline(always)]
    pub fn most_shortfall<T: Searchable>(self) -> Option<i32> {
        let margin = T::PARAMETERS.policy_pruning?.margin(self.margins.static_margin);
        Some((self.lead + margin * self.percent / 100).max(0))
    }
}

impl<T: Searchable> Worker<'_, T> {
    /// The test for a null-window search at the start of a turn, in a game that has one.
    #[inline(always)]
    pub fn probcut_test(&mut self, node: &T::Node, beta: Value, at: Place) -> Option<Test> {
        let percent = self.probcut_percent()?;
        let Evaluation { value, volatility } = self.evaluate(node);
        let margins = self.tree.probcut(node, at.depth, volatility)?;
        Some(Test { margins, percent, beta, lead: self.smoothed(node, value, at.ply) - beta })
    }

    /// The node's result, if a shallow search lands far enough outside the window.
    #[inline(always)]
    pub fn probcut(&mut self, node: &T::Node, test: Test, at: Place) -> Option<Value> {
        let ProbCut { depth, margin, .. } = test.margins;
        if depth == 0 {
            return None;
        }
        // Only the side that the evaluation leans to is worth a search.
        let threshold = test.beta + test.offset(margin);
        let shallow = self.search(node, (threshold - 1, threshold), at.with_depth(depth));
        test.result(shallow, margin)
    }

    /// The most that a part can be worth, as ProbCut would judge from the evaluation `after` it
    /// in a search to `depth`. Asking here spares playing the part.
    #[inline(always)]
    pub fn futility_bound(&self, node: &T::Node, after: Evaluation, depth: i32) -> Option<Value> {
        let margins = self.tree.probcut_of_child(node, depth, after.volatility)?;
        Some(margins.static_margin * self.probcut_percent()? / 100 - after.value)
    }

    #[inline(always)]
    fn probcut_percent(&self) -> Option<Value> {
        let careful_percent = T::PARAMETERS.careful_probcut_percent?;
        Some(if self.config.is_careful { careful_percent } else { 100 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_returns_the_estimate_less_the_margin_of_its_side() {
        let margins = ProbCut { depth: 0, margin: 0, static_margin: 200, low_percent: 150 };
        let cut = |percent, lead| Test { margins, percent, beta: 1000, lead }.static_result();
        assert_eq!([199, 200, 500].map(|lead| cut(100, lead)), [None, Some(1000), Some(1300)]);
        assert_eq!([-300, -301, -500].map(|lead| cut(100, lead)), [None, Some(999), Some(800)]);
        assert_eq!([399, 500].map(|lead| cut(200, lead)), [None, Some(1100)]);
    }
}
