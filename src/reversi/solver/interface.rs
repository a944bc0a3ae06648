//! The solver as the search calls it, in hundredths of a disc.

use super::deep::{ProofContext, prove};
use super::middle::Endgame;
use super::parameters::{MIDDLE_EMPTIES, approach};
use super::table::SolverTable;
use super::{flipersi, stability};
use crate::game::solver::{EndgamePlan, Proof, SharedSearch, Solver};
use crate::game::{Team, Value};
use crate::isa::Isa;
use crate::reversi::ReversiTree;
use crate::reversi::bits::Bits;
use crate::reversi::evaluation::Evaluator;
use crate::reversi::node::{Node, Placement};
use crate::reversi::size::Size;

pub struct ReversiSolver<'a, S: Size, I> {
    evaluator: Evaluator<'a, S, I>,
    endgame: Endgame<S, I>,
    table: SolverTable<'a>,
    allows_passes: bool,
}

impl<'a, S: Size, I: Isa> ReversiSolver<'a, S, I> {
    pub fn new(
        evaluator: Evaluator<'a, S, I>,
        table: SolverTable<'a>,
        allows_passes: bool,
    ) -> Self {
        Self { evaluator, endgame: Endgame::new(evaluator.isa), table, allows_passes }
    }
}

/// The odd number of discs just below `beta`.
#[inline(always)]
fn alpha_in_discs(beta: Value) -> i32 {
    2 * (beta - 1).div_euclid(200) + 1
}

impl<'a, S: Size, I: Isa> Solver<ReversiTree<'a, S, I>> for ReversiSolver<'a, S, I> {
    #[inline(always)]
    fn reaches_the_end((node, _): &(Node<S>, Team), depth: i32) -> bool {
        node.board.empties().count() as i32 <= depth
    }

    fn plan(
        tree: &ReversiTree<'a, S, I>,
        (root, _): &(Node<S>, Team),
        may_be_cut_short: bool,
    ) -> Option<EndgamePlan> {
        let turns = root.board.empties().count() as i32;
        let (leap, passes) = approach(turns, may_be_cut_short);
        Some(EndgamePlan {
            turns,
            leap_from: (turns - leap).max(1).min(turns - 1),
            passes,
            step: if tree.variant.allows_passes() { 200 } else { 100 },
            most: 100 * S::SQUARES as Value,
        })
    }

    /// With more empties than the lower tiers take, only a stability cutoff is quick enough.
    #[inline(always)]
    fn solve_quickly(
        &mut self,
        (node, _): &(Node<S>, Team),
        beta: Value,
        nodes: &mut u64,
    ) -> Option<Value> {
        if !self.allows_passes {
            return flipersi::solve_quickly(self.evaluator, self.table, node.board, beta, nodes);
        }
        let (empties, alpha) = (node.board.empties().count(), alpha_in_discs(beta));
        if empties >= MIDDLE_EMPTIES {
            return Some(100 * stability::cutoff(self.evaluator.isa, node.board, alpha, empties)?);
        }
        let bound = self.endgame.solve(node.board, alpha);
        *nodes += std::mem::take(&mut self.endgame.nodes);
        Some(100 * bound)
    }

    fn count_all_nodes(&mut self) {
        self.endgame.counts_all_nodes = true;
    }

    fn prove(
        &mut self,
        (node, _): &(Node<S>, Team),
        beta: Value,
        search: &dyn SharedSearch,
    ) -> Option<Proof<Placement>> {
        if !self.allows_passes {
            return flipersi::prove(self.evaluator, self.table, node.board, beta, search);
        }
        let context = ProofContext { evaluator: self.evaluator, table: self.table, search };
        let answer = prove(&context, &mut self.endgame, node.board, alpha_in_discs(beta))?;
        Some(Proof { bound: 100 * answer.bound, part: answer.best })
    }
}
