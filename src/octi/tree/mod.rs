//! Octi as the search sees it.

mod contempt;
mod ordering;
mod packing;
pub mod parameters;
mod reply;
mod stages;
mod stalemate;
#[cfg(test)]
mod tests;
mod threat;
mod wins;

use std::sync::Arc;

use self::contempt::Impatience;
use self::packing::Packed;
use self::threat::WinThreat;
use crate::game::Team;
use crate::game::parameters::SearchParameters;
use crate::game::searchable::{Contempt, Searchable};
use crate::game::solver::NoSolver;
use crate::game::tree::{Candidates, Evaluation, Stage, Terminal, Tree};
use crate::isa::Isa;
use crate::network::Network;
use crate::octi::atlas::Atlas;
use crate::octi::board::node::Node;
use crate::octi::board::position::Position;
use crate::octi::evaluation::{Evaluator, stir};
use crate::octi::movegen::part::Part;
use crate::octi::movegen::rulebook::QUIET_TURN_LIMIT;
use crate::octi::notation::Turn;
use crate::octi::policy::Policy;
use crate::octi::variant::{Game, Variant};

/// Evaluates `$body` in a function of its own, compiled for the tree's instruction set. The search
/// asks each question in several places, and a copy in each would swamp the instruction cache.
macro_rules! compiled {
    ($tree:ident, $body:expr) => {
        $crate::isa::compiled!($tree.isa, || $body)
    };
}
use compiled;

/// The game tree of one variant.
#[derive(Clone)]
pub struct OctiTree<I> {
    atlas: Atlas,
    evaluator: Evaluator,
    policy: Policy,
    impatience: Impatience,
    isa: I,
}

impl<I: Isa> OctiTree<I> {
    /// A tree with the built-in weights.
    #[cfg(any(test, feature = "train"))]
    pub fn new(variant: Variant, isa: I) -> Self {
        Self::with_network(variant, isa, super::evaluation::weights::built_in(variant).clone())
    }

    pub fn with_network(variant: Variant, isa: I, network: Arc<Network>) -> Self {
        let (evaluator, policy) = (Evaluator::new(network), Policy::new(variant));
        let impatience = Impatience::new(variant, Contempt::NONE);
        Self { atlas: Atlas::new(variant), evaluator, policy, impatience, isa }
    }

    /// Whether the other team has a win ready.
    #[cfg(feature = "train")]
    pub fn has_threat(&self, node: &Node) -> bool {
        self.find_threat(node).is_some()
    }

    /// For each quiet part of `turn`, the features of the quiet parts that were open, its own first.
    #[cfg(feature = "train")]
    pub fn choices(
        &self,
        position: &Position,
        turn: &Turn,
    ) -> Vec<Vec<super::policy::PolicyFeatures>> {
        let mut node = self.atlas.rules.node(position);
        let parts = crate::octi::notation::replay(&self.atlas.rules, &node, &turn.script())
            .map(|read| read.0);
        let mut choices = Vec::new();
        for part in parts.into_iter().flatten() {
            let mut open = Candidates::new();
            self.generate(&node, Stage::Quiet, &mut open);
            if let Some(chosen) = open.iter().position(|other| other.part == part.into()) {
                open.swap(0, chosen);
                let context = self.policy.context(&self.atlas, &node);
                choices
                    .push(open.iter().map(|other| context.features(other.part.into())).collect());
            }
            node = self.atlas.rules.play(&node, part);
        }
        choices
    }

    #[inline(always)]
    fn judge(&self, node: &Node) -> Option<Terminal> {
        let rules = &self.atlas.rules;
        if let Some(team) = rules.winner(node) {
            Some(if team == node.position.team() { Terminal::Won } else { Terminal::Lost })
        } else if !rules.is(Game::Four) && !rules.can_act(node) {
            Some(Terminal::Lost)
        } else if node.position.quiet_turns >= QUIET_TURN_LIMIT && rules.variant.has_house_draws() {
            Some(Terminal::Drawn)
        } else {
            self.win_zone(node, node.position.seat()).map(|_| Terminal::WinsThisTurn)
        }
    }
}

impl<I: Isa> Tree for OctiTree<I> {
    type Rules = Variant;
    type Isa = I;
    type Node = Node;
    type Part = Packed;

    #[inline(always)]
    fn isa(&self) -> I {
        self.isa
    }

    fn node(&self, position: &Position) -> Node {
        self.atlas.rules.node(position)
    }

    fn turn(&self, node: &Node, parts: &[Packed]) -> Turn {
        let parts = parts.iter().map(|&part| part.into()).collect();
        let rules = &self.atlas.rules;
        Turn::new(rules, node, &rules.with_round_trip(node, parts))
    }

    #[inline(always)]
    fn key(&self, node: &Node) -> u64 {
        node.key()
    }

    #[inline(always)]
    fn value_key(&self, node: &Node) -> u64 {
        node.key() ^ u64::from(self.impatience.staleness(node)).wrapping_mul(0xa076_1d64_78bd_642f)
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
    fn terminal(&self, node: &Node) -> Option<Terminal> {
        compiled!(self, self.judge(node))
    }

    #[inline(always)]
    fn evaluate(&mut self, node: &Node) -> Evaluation {
        let evaluation = compiled!(self, self.evaluator.evaluate(self.isa, &self.atlas, node));
        Evaluation { value: self.impatience.fade(node, evaluation.value), ..evaluation }
    }

    #[inline(always)]
    fn generate(&self, node: &Node, stage: Stage, candidates: &mut Candidates<Packed>) {
        match stage {
            Stage::Forcing => compiled!(self, self.forcing_parts(node, candidates)),
            Stage::Quiet => compiled!(self, self.quiet_parts(node, None, candidates)),
        }
    }

    #[inline(always)]
    fn stage_of(&self, node: &Node, part: Packed) -> Option<Stage> {
        compiled!(self, {
            let part = Part::from(part);
            if part != Part::Pass || !self.may_go_round(node) {
                self.atlas.rules.check(node, part).ok()?;
            }
            let rank = self.forcing_rank(node, self.prizes(node), part);
            Some(if rank.is_some() { Stage::Forcing } else { Stage::Quiet })
        })
    }

    #[inline(always)]
    fn play(&self, node: &Node, part: Packed) -> Node {
        let mut child = *node;
        compiled!(self, self.atlas.rules.play_in_search(&mut child, Part::from(part)));
        child
    }

    #[inline(always)]
    fn repetition_span(&self, node: &Node) -> usize {
        let quiet_turns = node.position.quiet_turns as usize;
        match self.atlas.rules.variant.game {
            _ if !self.atlas.rules.variant.has_house_draws() => 0,
            Game::Fast | Game::Kids => quiet_turns,
            Game::Full | Game::Four => quiet_turns.saturating_add(parameters::LIBERATION_CYCLE),
        }
    }
}

impl<I: Isa> Searchable for OctiTree<I> {
    type Threat = WinThreat;
    type Solver = NoSolver;

    const PARAMETERS: SearchParameters = parameters::SEARCH;

    fn solver(&self) -> NoSolver {
        NoSolver
    }

    fn set_contempt(&mut self, contempt: Contempt) {
        self.impatience = Impatience::new(self.atlas.rules.variant, contempt);
    }

    fn may_lead_to(&self, node: &Node, goal: &Node) -> bool {
        reply::may_lead_to(&self.atlas.rules, node, goal)
    }

    fn clock_shares(&self, _node: &Node) -> u32 {
        parameters::CLOCK_SHARES.count()
    }

    #[inline(always)]
    fn generate_quiescent(&self, node: &Node, candidates: &mut Candidates<Packed>) {
        self.generate(node, Stage::Forcing, candidates);
        self.fit_for_quiescence(node, candidates);
    }

    /// It pays in a race to one base. The full game turns on quiet parts that the policy misses.
    #[inline(always)]
    fn pv_count_percent(&self) -> Option<u32> {
        let is_race = matches!(self.atlas.rules.variant.game, Game::Fast | Game::Kids);
        is_race.then(|| parameters::LATE_MOVE_PV_PERCENT.count())
    }

    /// Where the enemy's pods stand. What refutes a move seldom depends on the mover's own last turn.
    #[inline(always)]
    fn correction_key(&self, node: &Node) -> u64 {
        let enemy = !node.position.team();
        stir(node.squares_of(enemy).0 << 1 | enemy.index() as u128)
    }

    /// A seat with nothing to add or enter must move, and may be in zugzwang.
    #[inline(always)]
    fn null_move(&self, node: &Node) -> Option<Node> {
        self.atlas.rules.has_standing_action(node).then(|| {
            let mut skipped = *node;
            skipped.hand_over();
            skipped
        })
    }

    #[inline(always)]
    fn beam_width(&self, node: &Node, depth: i32) -> Option<usize> {
        let lifted = node.progress.lifted;
        if !lifted.has_several() {
            return None;
        }
        let depth = depth.clamp(1, 16) as usize;
        let ways: usize = lifted.map(|pod| node.pod(pod).prongs.len()).product();
        (ways > (parameters::BURST_BUDGET.count() as usize) << depth).then_some(1 + depth / 3)
    }
}
