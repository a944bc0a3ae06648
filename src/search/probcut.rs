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
    /// How far the evaluation is above beta.
    lead: Value,
}

impl Test {
    #[inline(always)]
    fn fails_high(self) -> bool {
        self.lead >= 0
    }

    /// The share of the margins on the side that the evaluation leans to.
    #[inline(always)]
    fn side_percent(self) -> Value {
        self.percent * if self.fails_high() { 100 } else { self.margins.low_percent } / 100
    }

    #[inline(always)]
    fn result(self) -> Value {
        if self.fails_high() { self.beta } else { self.beta - 1 }
    }

    /// The node's result, if the evaluation alone lies far enough outside the window.
    #[inline(always)]
    pub fn static_result(self) -> Option<Value> {
        let is_clear = 100 * self.lead.abs() >= self.side_percent() * self.margins.static_margin;
        is_clear.then_some(self.result())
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
    pub fn probcut_test(&mut self, node: &T::Node, beta: Value, depth: i32) -> Option<Test> {
        let percent = self.probcut_percent()?;
        let Evaluation { value, volatility } = self.evaluate(node);
        let margins = self.tree.probcut(node, depth, volatility)?;
        Some(Test { margins, percent, beta, lead: value - beta })
    }

    /// The node's result, if a shallow search lands far enough outside the window.
    #[inline(always)]
    pub fn probcut(&mut self, node: &T::Node, test: Test, at: Place) -> Option<Value> {
        let ProbCut { depth, margin, .. } = test.margins;
        if depth == 0 {
            return None;
        }
        // Only the side that the evaluation leans to is worth a search.
        let margin = margin * test.side_percent() / 100;
        let threshold = test.beta + if test.fails_high() { margin } else { -margin };
        let shallow = self.search(node, (threshold - 1, threshold), at.with_depth(depth));
        ((shallow >= threshold) == test.fails_high()).then_some(test.result())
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
