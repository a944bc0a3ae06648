//! Reversi as the search sees it.

use super::bits::Bits;
use super::evaluation::Evaluator;
use super::forecast::Forecasts;
use super::node::{Node, Placement};
use super::parameters::{
    ASPIRATION, CAREFUL_WIDENING, CONFIDENCES, HANDOVER_EMPTIES, ORDERING_DEPTH, REDUCTION_DEPTH,
    REPLY_COSTS, SOLVED_EMPTIES, approach, reduction,
};
use super::size::Size;
use super::solver::{self, Endgame, Solver};
use super::{Move, Position, Square, Variant};
use crate::game::tree::{
    Candidate, Candidates, Ending, Forecast, Proof, Stage, Supervisor, Tree, Verdict,
};
use crate::game::{Rules, Team, Value};
use crate::isa::Isa;
use crate::memory::Memory;

#[derive(Clone)]
pub struct ReversiTree<'a, S: Size, I> {
    variant: Variant,
    evaluator: Evaluator<S, I>,
    endgame: Endgame<S, I>,
    proofs: solver::Table<'a>,
    forecasts: &'static Forecasts,
    is_careful: bool,
}

impl<'a, S: Size, I: Isa> ReversiTree<'a, S, I> {
    /// `proofs` is the memory for the solver's table.
    pub fn new(variant: Variant, isa: I, proofs: &'a mut Memory) -> Self {
        let (evaluator, endgame) = (Evaluator::new(variant, isa), Endgame::new(isa));
        Self {
            variant,
            evaluator,
            endgame,
            proofs: solver::Table::new(proofs),
            forecasts: Forecasts::of::<S>(),
            is_careful: false,
        }
    }
}

/// The odd number of discs just below `beta`.
#[inline(always)]
fn alpha_in_discs(beta: Value) -> i32 {
    2 * (beta - 1).div_euclid(200) + 1
}

#[inline(always)]
fn empties<S: Size>(node: &Node<S>) -> i32 {
    node.board.empties().count() as i32
}

impl<S: Size, I: Isa> Tree for ReversiTree<'_, S, I> {
    type Rules = Variant;
    type Isa = I;
    type Node = (Node<S>, Team);
    type Part = Placement;
    type Threat = std::convert::Infallible;

    const QUIESCENCE_TURNS: i32 = 0;
    const ASPIRATION: Value = ASPIRATION;

    #[inline(always)]
    fn isa(&self) -> I {
        self.evaluator.isa
    }

    fn node(&self, position: &Position) -> Self::Node {
        (self.evaluator.node(position.board()), Team::of_seat(self.variant.seat(position)))
    }

    fn turn(&self, _: &Self::Node, parts: &[Placement]) -> Move {
        match parts {
            [part] if *part != Placement::PASS => {
                Move::Place(Square::from_index(part.index(), S::STRIDE))
            }
            _ => Move::Pass,
        }
    }

    #[inline(always)]
    fn key(&self, (node, _): &Self::Node) -> u64 {
        node.board.key()
    }

    #[inline(always)]
    fn team(&self, &(_, team): &Self::Node) -> Team {
        team
    }

    #[inline(always)]
    fn is_mid_turn(&self, _: &Self::Node) -> bool {
        false
    }

    #[inline(always)]
    fn verdict(&self, (node, _): &Self::Node) -> Option<Verdict> {
        if node.moves.any() || node.board.pass().moves(self.isa()).any() {
            return None;
        }
        Some(Verdict::Scored(100 * node.board.final_score()))
    }

    #[inline(always)]
    fn evaluate(&mut self, (node, _): &Self::Node) -> Value {
        self.evaluator.evaluate(node)
    }

    #[inline(always)]
    fn generate(
        &self,
        (node, _): &Self::Node,
        stage: Stage,
        candidates: &mut Candidates<Placement>,
    ) {
        if stage == Stage::Forcing {
            return;
        }
        if !node.moves.any() {
            candidates.push(Candidate { part: Placement::PASS, rank: 0 });
        }
        for square in node.moves.squares() {
            let rank = if S::corners().has(square) { 4096 } else { 0 };
            candidates.push(Candidate { part: Placement::at(square), rank });
        }
    }

    #[inline(always)]
    fn stage_of(&self, (node, _): &Self::Node, part: Placement) -> Option<Stage> {
        let is_legal = match part {
            Placement::PASS => !node.moves.any(),
            _ => part.index() < S::WIDTH * S::STRIDE && node.moves.has(part.index()),
        };
        is_legal.then_some(Stage::Quiet)
    }

    #[inline(always)]
    fn play(&self, (node, team): &Self::Node, part: Placement) -> Self::Node {
        match part {
            Placement::PASS => (self.evaluator.pass(node), !*team),
            _ => (self.evaluator.play(node, part.index()), !*team),
        }
    }

    fn turns_to_play(&self, (node, _): &Self::Node) -> u32 {
        ((empties(node) - SOLVED_EMPTIES) / 2).max(2) as u32
    }

    #[inline(always)]
    fn is_free(&self, part: Placement) -> bool {
        part == Placement::PASS
    }

    #[inline(always)]
    fn least_table_depth(&self) -> i32 {
        2
    }

    #[inline(always)]
    fn orders_by_evaluation(&self, depth: i32) -> bool {
        depth >= ORDERING_DEPTH
    }

    #[inline(always)]
    fn ordering_bonus(&self, (child, _): &Self::Node, depth: i32) -> Value {
        -REPLY_COSTS[usize::from(depth > empties(child))] * child.moves.count() as Value
    }

    #[inline(always)]
    fn forecast(&self, (node, _): &Self::Node, depth: i32) -> Option<Forecast> {
        let Forecast { depth, margin, static_margin } = self.forecasts.get(empties(node), depth)?;
        let widening = if self.is_careful { CAREFUL_WIDENING } else { 1 };
        Some(Forecast { depth, margin: widening * margin, static_margin: widening * static_margin })
    }

    /// A pass to the end of the game states its confidence, so it is never reduced.
    #[inline(always)]
    fn reduction(&self, (node, _): &Self::Node, depth: i32, tried: usize, shortfall: i32) -> i32 {
        let may_reduce = !self.is_careful && (REDUCTION_DEPTH..empties(node)).contains(&depth);
        if may_reduce { reduction(tried, shortfall) } else { 0 }
    }

    fn take_care(&mut self) {
        self.is_careful = true;
    }

    fn ending(&self, (node, _): &Self::Node, may_be_cut_short: bool) -> Option<Ending> {
        let turns = empties(node);
        let (leap, passes) = approach(turns, may_be_cut_short);
        Some(Ending {
            turns,
            leap_from: (turns - leap).max(1).min(turns - 1),
            passes: &CONFIDENCES[..passes],
            step: 200,
            most: 100 * S::SQUARES as Value,
        })
    }

    #[inline(always)]
    fn solve_short(
        &mut self,
        (node, _): &Self::Node,
        depth: i32,
        beta: Value,
        nodes: &mut u64,
    ) -> Option<Value> {
        let (empties, alpha) = (empties(node), alpha_in_discs(beta));
        if empties > depth {
            return None;
        }
        if empties > HANDOVER_EMPTIES {
            return Some(
                100 * solver::stability_cutoff(self.isa(), node.board, alpha, empties as u32)?,
            );
        }
        let bound = self.endgame.solve(node.board, alpha);
        *nodes += std::mem::take(&mut self.endgame.nodes);
        Some(100 * bound)
    }

    fn prove(
        &mut self,
        (node, _): &Self::Node,
        beta: Value,
        supervisor: &dyn Supervisor,
    ) -> Option<Proof<Placement>> {
        let solver = Solver { evaluator: self.evaluator, table: self.proofs, supervisor };
        let answer = solver::prove(&solver, &mut self.endgame, node.board, alpha_in_discs(beta))?;
        Some(Proof { bound: 100 * answer.bound, part: answer.best })
    }
}
