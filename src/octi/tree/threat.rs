//! Threats to win, and the parts that may answer them.

use super::packing::Packed;
use super::{OctiTree, compiled};
use crate::game::threat::Threat;
use crate::game::tree::{Candidates, Stage, Terminal, Tree};
use crate::isa::Isa;
use crate::octi::Turn;
use crate::octi::board::node::{Node, Phase};
use crate::octi::board::square::Squares;
use crate::octi::movegen::part::Part;
use crate::octi::movegen::rulebook::QUIET_TURN_LIMIT;
use crate::octi::variant::Game;

/// A win that the other team has ready.
#[derive(Clone, Copy, Debug)]
pub enum WinThreat {
    /// It wins at once unless this turn leaves, reaches or jumps one of these squares.
    Next(Squares),
    /// Something may come between: a partner's turn, or the draw for quiet turns.
    Distant,
}

impl<I: Isa> Threat<OctiTree<I>> for WinThreat {
    #[inline(always)]
    fn find(tree: &OctiTree<I>, node: &Node) -> Option<Self> {
        compiled!(tree, tree.find_threat(node))
    }

    #[inline(always)]
    fn may_be_answered_by(self, tree: &OctiTree<I>, node: &Node, part: Packed) -> bool {
        compiled!(tree, tree.may_defend(node, Some(self), part.into()))
    }

    #[inline(always)]
    fn generate_defences(
        self,
        tree: &OctiTree<I>,
        node: &Node,
        stage: Stage,
        candidates: &mut Candidates<Packed>,
    ) {
        match stage {
            // A dropped capture needs no stand-in here: the same jump with other victims is quiet.
            Stage::Forcing => {
                tree.generate(node, stage, candidates);
                candidates.retain(|candidate| self.may_be_answered_by(tree, node, candidate.part));
            }
            Stage::Quiet => compiled!(tree, tree.quiet_parts(node, Some(self), candidates)),
        }
    }

    /// A win by stalemate is looked for on the first turn and the third, so that every win in
    /// three turns shows.
    #[inline(always)]
    fn has_rare_win(tree: &OctiTree<I>, node: &Node, ply: i32) -> bool {
        matches!(ply, 0 | 2) && tree.stalemating_parts(node).is_some()
    }

    fn winning_turn(tree: &OctiTree<I>, node: &Node) -> Option<Turn> {
        let parts = match tree.terminal(node) {
            Some(Terminal::WinsThisTurn) => tree.winning_parts(node),
            _ => tree.stalemating_parts(node),
        };
        parts.map(|parts| Turn::new(&tree.atlas.rules, node, &parts))
    }
}

impl<I: Isa> OctiTree<I> {
    /// A threat is looked for only where every pod is on the board and none is marked.
    #[inline(always)]
    pub(super) fn find_threat(&self, node: &Node) -> Option<WinThreat> {
        let (rules, position) = (&self.atlas.rules, &node.position);
        let team = position.team();
        let is_open = match node.progress.phase {
            Phase::Start => true,
            Phase::AfterFreeMove => node.progress.marked.is_empty() && !rules.has_won(node, team),
            _ => false,
        };
        if !is_open {
            return None;
        }
        let mut seat = (position.seat() + 1) & usize::from(position.seats - 1);
        let zone = loop {
            if let Some(zone) = self.win_zone(node, seat) {
                break zone;
            }
            if !rules.is(Game::Four) || seat == (position.seat() + 3) % 4 {
                return None;
            }
            seat ^= 2;
        };
        if seat != position.next_seat() || position.quiet_turns >= QUIET_TURN_LIMIT - 1 {
            return Some(WinThreat::Distant);
        }
        // The mover may also defend by reaching an enemy base first.
        Some(WinThreat::Next(zone | rules.enemy_bases(team)))
    }

    /// False only if every turn that goes on with this legal part leaves a threat standing.
    #[inline(always)]
    pub(super) fn may_defend(&self, node: &Node, threat: Option<WinThreat>, part: Part) -> bool {
        let Some(WinThreat::Next(zone)) = threat else { return true };
        let rules = &self.atlas.rules;
        match part {
            Part::Add { .. } | Part::Reposition { .. } | Part::Pass => false,
            Part::Enter(square) | Part::Liberate(square) => zone.contains(square),
            Part::Step { along, free: false } => {
                zone.contains(along.square) || zone.contains(rules.next(along.square, along.way))
            }
            Part::Jump { along, free: false, .. } => {
                zone.intersects(rules.span_of_jump(node, along).squares().with(along.square))
            }
            Part::Lift(pods) => zone.intersects(rules.span_of_pods(node, pods).squares()),
            // Any action may follow a free move.
            Part::Step { .. } | Part::Jump { .. } | Part::Mark(_) | Part::Stop => true,
        }
    }
}
