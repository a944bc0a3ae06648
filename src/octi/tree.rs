//! Octi as the search sees it.

mod evaluate;
mod order;
mod packing;
mod parameters;
mod reach;
mod tempo;
#[cfg(test)]
mod tests;
mod wins;

use self::evaluate::Evaluator;
use super::node::{Node, Phase};
use super::notation::Turn;
use super::part::Part;
use super::play::hand_over;
use super::position::Position;
use super::rulebook::{QUIET_TURN_LIMIT, Rulebook};
use super::variant::{Game, Variant};
use crate::game::tree::{Candidate, Candidates, Stage, Tree, Verdict};
use crate::game::{Team, Value, value};
use crate::isa::Isa;

/// The game tree of one variant.
#[derive(Clone, Debug)]
pub struct OctiTree<I> {
    rules: Rulebook,
    evaluator: Evaluator,
    isa: I,
}

impl<I: Isa> OctiTree<I> {
    pub fn new(variant: Variant, isa: I) -> Self {
        let rules = Rulebook::new(variant);
        Self { rules, evaluator: Evaluator::new(&rules), isa }
    }

    #[inline(always)]
    fn generate_forcing(&self, node: &Node, candidates: &mut Candidates<Part>) {
        self.rules.moving_parts(
            node,
            #[inline(always)]
            |part| {
                if let Some(rank) = self.forcing_rank(node, part) {
                    candidates.push(Candidate { part, rank });
                }
            },
        );
    }

    #[inline(always)]
    fn generate_quiet(&self, node: &Node, candidates: &mut Candidates<Part>) {
        self.rules.moving_parts(
            node,
            #[inline(always)]
            |part| {
                if self.forcing_rank(node, part).is_none() {
                    candidates.push(Candidate { part, rank: self.quiet_rank(node, part) });
                }
            },
        );
        self.rules.standing_parts(
            node,
            #[inline(always)]
            |part| candidates.push(Candidate { part, rank: self.quiet_rank(node, part) }),
        );
    }
}

impl<I: Isa> Tree for OctiTree<I> {
    type Rules = Variant;
    type Isa = I;
    type Node = Node;
    type Part = Part;

    const QUIESCENCE_TURNS: i32 = parameters::QUIESCENCE_TURNS;
    const ASPIRATION: Value = parameters::ASPIRATION;

    #[inline(always)]
    fn isa(&self) -> I {
        self.isa
    }

    fn node(&self, position: &Position) -> Node {
        Node::new(position)
    }

    fn turn(&self, node: &Node, parts: &[Part]) -> Turn {
        Turn::spell(&self.rules, node, parts)
    }

    #[inline(always)]
    fn key(&self, node: &Node) -> u64 {
        node.key()
    }

    #[inline(always)]
    fn team(&self, node: &Node) -> Team {
        node.position.team()
    }

    #[inline(always)]
    fn is_mid_turn(&self, node: &Node) -> bool {
        node.is_mid_turn()
    }

    #[inline(always)]
    fn verdict(&self, node: &Node) -> Option<Verdict> {
        let rules = &self.rules;
        if let Some(team) = rules.winner(node) {
            Some(if team == node.position.team() { Verdict::Won } else { Verdict::Lost })
        } else if !rules.is(Game::Four) && !rules.can_act(node) {
            Some(Verdict::Lost)
        } else if node.position.quiet_turns >= QUIET_TURN_LIMIT && rules.variant.has_house_draws() {
            Some(Verdict::Scored(value::DRAW))
        } else {
            rules.can_win(node).then_some(Verdict::WinsThisTurn)
        }
    }

    #[inline(always)]
    fn evaluate(&self, node: &Node) -> Value {
        self.evaluator.evaluate(&self.rules, node)
    }

    #[inline(always)]
    fn generate(&self, node: &Node, stage: Stage, candidates: &mut Candidates<Part>) {
        match stage {
            Stage::Forcing => self.generate_forcing(node, candidates),
            Stage::Quiet => self.generate_quiet(node, candidates),
        }
    }

    #[inline(always)]
    fn stage_of(&self, node: &Node, part: Part) -> Option<Stage> {
        self.rules.check(node, part).ok()?;
        Some(if self.forcing_rank(node, part).is_some() { Stage::Forcing } else { Stage::Quiet })
    }

    #[inline(always)]
    fn play(&self, node: &Node, part: Part) -> Node {
        self.rules.play(node, part)
    }

    fn turns_to_play(&self, _node: &Node) -> u32 {
        parameters::TURNS_TO_PLAY
    }

    fn winning_turn(&self, node: &Node) -> Option<Turn> {
        self.rules.winning_parts(node).map(|parts| self.turn(node, &parts))
    }

    #[inline(always)]
    fn repetition_span(&self, node: &Node) -> usize {
        let position = &node.position;
        // A liberation can undo a capture, so the count of quiet turns is then no bound.
        let may_have_liberated = (self.rules.is(Game::Full) || self.rules.is(Game::Four))
            && position.hands.iter().any(|hand| hand.captured > 0);
        match (self.rules.variant.has_house_draws(), may_have_liberated) {
            (false, _) => 0,
            (true, false) => position.quiet_turns as usize,
            (true, true) => QUIET_TURN_LIMIT as usize,
        }
    }

    #[inline(always)]
    fn is_threatened(&self, node: &Node) -> bool {
        let enemy = (!node.position.team()).index();
        self.rules.could_win(node, enemy)
            || (self.rules.is(Game::Four) && self.rules.could_win(node, enemy + 2))
    }

    #[inline(always)]
    fn generate_quiescent(&self, node: &Node, candidates: &mut Candidates<Part>) {
        self.generate_forcing(node, candidates);
        if !matches!(node.progress.phase, Phase::Start | Phase::Chain) {
            candidates.extend(self.quiet_way_on(node));
        }
    }

    #[inline(always)]
    fn null_turn(&self, node: &Node) -> Option<Node> {
        // With nothing to add or enter, a seat must move, and that can hurt.
        self.rules.has_standing_action(node).then(|| {
            let mut skipped = *node;
            skipped.position.quiet_turns = 0;
            hand_over(&mut skipped);
            skipped
        })
    }

    #[inline(always)]
    fn futility_margin(&self, depth: i32) -> Option<Value> {
        (depth <= parameters::FUTILITY_DEPTH)
            .then_some(parameters::FUTILITY_BASE + parameters::FUTILITY_PER_TURN * depth)
    }

    #[inline(always)]
    fn reduction(&self, _: &Self::Node, depth: i32, tried: usize) -> i32 {
        if depth < 2 || tried < 3 { 0 } else { (depth.ilog2() * tried.ilog2()).div_ceil(3) as i32 }
    }

    #[inline(always)]
    fn quiet_limit(&self, _: &Self::Node, depth: i32) -> usize {
        (6 + 4 * depth * depth) as usize
    }
}

impl<I: Isa> OctiTree<I> {
    /// The likeliest quiet part in mid-turn, by preference one that needs no further choice.
    fn quiet_way_on(&self, node: &Node) -> Option<Candidate<Part>> {
        let mut quiet = Candidates::new();
        self.generate_quiet(node, &mut quiet);
        let is_free = |part| {
            matches!(
                part,
                Part::Step { free: true, .. } | Part::Jump { free: true, .. } | Part::Lift(_)
            )
        };
        let best = quiet.into_iter().max_by_key(|one| (!is_free(one.part), one.rank))?;
        Some(Candidate { rank: 0, ..best })
    }
}
