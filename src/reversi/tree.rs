//! Reversi as the search sees it.

use super::bits::Bits;
use super::evaluation::{Evaluator, Model};
use super::node::{Node, Placement};
use super::parameters::{
    ENDING_REPLY_COST, POLICY_WORTH, REPLY_COST, SEARCH, WIDE_SEARCH, clock_shares,
};
use super::size::Size;
use super::solver::{ReversiSolver, SolverTable};
use super::{Move, Position, Square, Variant, policy};
use crate::game::parameters::SearchParameters;
use crate::game::searchable::{ProbCut, Searchable};
use crate::game::threat::NoThreat;
use crate::game::tree::{Candidate, Candidates, Evaluation, Stage, Terminal, Tree};
use crate::game::{Rules, Team, Value};
use crate::isa::{Isa, compiled};
use crate::memory::Memory;

#[derive(Clone)]
pub struct ReversiTree<'a, S: Size, I> {
    pub(super) variant: Variant,
    evaluator: Evaluator<'a, S, I>,
    proofs: SolverTable<'a>,
}

impl<'a, S: Size, I: Isa> ReversiTree<'a, S, I> {
    /// `proofs` is the memory for the solver's table.
    pub fn new(variant: Variant, isa: I, model: &'a Model, proofs: &'a mut Memory) -> Self {
        Self {
            variant,
            evaluator: Evaluator::new(variant, isa, model),
            proofs: SolverTable::new(proofs),
        }
    }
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
    fn value_key(&self, node: &Self::Node) -> u64 {
        self.key(node)
    }

    #[inline(always)]
    fn repetition_span(&self, _: &Self::Node) -> usize {
        0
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
    fn terminal(&self, (node, _): &Self::Node) -> Option<Terminal> {
        if node.moves.any() {
            None
        } else if !self.variant.allows_passes() {
            Some(Terminal::Scored(100 * node.board.lead()))
        } else if node.board.pass().moves(self.isa()).any() {
            None
        } else {
            Some(Terminal::Scored(100 * node.board.final_score()))
        }
    }

    #[inline(always)]
    fn evaluate(&mut self, (node, _): &Self::Node) -> Evaluation {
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
            return candidates.push(Candidate { part: Placement::PASS, rank: 0 });
        }
        let mut add =
            |square, rank| candidates.push(Candidate { part: Placement::at(square), rank });
        if const { policy::serves::<S>() } {
            let add = |square, odds| add(square, odds * POLICY_WORTH.get() / policy::UNIT);
            return compiled!(self.isa(), || policy::rank(self.isa(), node.board, node.moves, add));
        }
        for square in node.moves.squares() {
            add(square, if S::corners().has(square) { 4096 } else { 0 });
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
}

impl<'a, S: Size, I: Isa> Searchable for ReversiTree<'a, S, I> {
    type Threat = NoThreat;
    type Solver = ReversiSolver<'a, S, I>;

    const PARAMETERS: SearchParameters = if policy::serves::<S>() { SEARCH } else { WIDE_SEARCH };

    fn solver(&self) -> Self::Solver {
        ReversiSolver::new(self.evaluator, self.proofs, self.variant.allows_passes())
    }

    fn clock_shares(&self, (node, _): &Self::Node) -> u32 {
        clock_shares(self.variant.size, empties(node))
    }

    fn mirror_images(root: &Position, line: &[Move]) -> Vec<Vec<Move>> {
        super::symmetry::mirror_images(root, line)
    }

    #[inline(always)]
    fn probcut(&self, (node, _): &Self::Node, depth: i32, volatility: u8) -> Option<ProbCut> {
        self.evaluator.model.probcuts.get(empties(node), depth, volatility)
    }

    #[inline(always)]
    fn probcut_of_child(
        &self,
        (node, _): &Self::Node,
        depth: i32,
        volatility: u8,
    ) -> Option<ProbCut> {
        self.evaluator.model.probcuts.get(empties(node) - 1, depth, volatility)
    }

    /// Fastest first: a move that leaves few replies has a small tree.
    #[inline(always)]
    fn ordering_bonus(&self, (child, _): &Self::Node, depth: i32) -> Value {
        let cost = if depth > empties(child) { ENDING_REPLY_COST.get() } else { REPLY_COST.get() };
        -cost * child.moves.count() as Value
    }
}
