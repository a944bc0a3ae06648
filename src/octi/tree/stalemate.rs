//! Stalemate, which wins in Octi: each pod of the other seat is taken or hemmed in.
//!
//! Reachability rules out nearly every position, and the few parts that it leaves are played.

use super::parameters::STALEMATE_BUDGET;
use super::{OctiTree, compiled};
use crate::isa::Isa;
use crate::octi::board::node::{Node, Phase};
use crate::octi::board::pod::Slots;
use crate::octi::board::square::Squares;
use crate::octi::movegen::part::{Part, Take};
use crate::octi::movegen::reach::Reach;
use crate::octi::variant::Game;

impl<I: Isa> OctiTree<I> {
    /// The parts of a turn that wins by stalemate. Only a large stack has enough turns to hide one.
    pub(super) fn stalemating_parts(&self, node: &Node) -> Option<Vec<Part>> {
        // A seat of four passes, and a reserve can enter for as long as the game goes on.
        let enemy = node.position.hands[(!node.position.team()).index()];
        if self.atlas.rules.is(Game::Four) || enemy.reserve > 0 {
            return None;
        }
        self.find_stalemate(node, &mut { STALEMATE_BUDGET })
    }

    fn find_stalemate(&self, node: &Node, budget: &mut u32) -> Option<Vec<Part>> {
        let (rules, mut parts) = (&self.atlas.rules, Vec::new());
        if node.awaits_action() {
            compiled!(self, self.stalemate_starts(node, |part| parts.push(part)));
        } else {
            compiled!(self, self.stalemate_continuations(node, |part| parts.push(part)));
        }
        // In reverse order, a jump that captures is tried before the same jump that does not.
        parts.into_iter().rev().filter(|&part| !self.takes_friend(node, part)).find_map(|part| {
            *budget = budget.checked_sub(1)?;
            let child = rules.play(node, part);
            if child.is_mid_turn() {
                Some([vec![part], self.find_stalemate(&child, budget)?].concat())
            } else {
                (!rules.can_act(&child)).then(|| vec![part])
            }
        })
    }

    /// The parts that continue a move, if that move might still leave the enemy no turn.
    #[inline(always)]
    fn stalemate_continuations(&self, node: &Node, emit: impl FnMut(Part)) {
        let progress = &node.progress;
        let has_action_left = progress.is_free && progress.phase != Phase::Lifted;
        if has_action_left || self.may_move_stalemate(node, progress.lifted) {
            self.atlas.rules.moving_parts(node, emit);
        }
    }

    /// The first parts that might lead to stalemate. Any free move might, since an action follows.
    #[inline(always)]
    fn stalemate_starts(&self, node: &Node, mut emit: impl FnMut(Part)) {
        let (rules, boards, team) = (&self.atlas.rules, &node.boards, node.position.team());
        let anywhere = Reach { landings: Squares(u128::MAX), jumped: Squares::EMPTY };
        let needs_jump = !self.may_stalemate(node, anywhere, node.stacked(team) + 1);
        let jumpers = boards.starters(self.isa, team, &boards.open_jumps(self.isa));
        let mut candidates = Slots::EMPTY;
        for square in if needs_jump { jumpers } else { node.squares_of(team) } {
            let stack = node.standing_on(square) & node.ready();
            if self.may_move_stalemate(node, stack) {
                candidates |= stack;
            }
        }
        let free_movers = node.ready().filter(|&pod| !node.pod(pod).superprongs.is_empty());
        rules.moving_parts_of(node, candidates | free_movers.collect(), |part| {
            let is_promising = match part {
                Part::Step { along, free } | Part::Jump { along, free, .. } => {
                    free || candidates.contains(along.pod)
                }
                Part::Lift(pods) => candidates.includes(pods),
                _ => false,
            };
            if is_promising {
                emit(part);
            }
        });
        if !needs_jump {
            rules.standing_parts(node, emit);
        }
    }

    #[inline(always)]
    fn may_move_stalemate(&self, node: &Node, pods: Slots) -> bool {
        self.may_stalemate(node, self.atlas.rules.span_of_pods(node, pods), pods.len())
    }

    /// Whether so many `movers` could block every step of the enemy pods that they cannot jump.
    #[inline(always)]
    fn may_stalemate(&self, node: &Node, span: Reach, movers: usize) -> bool {
        let (rules, enemy) = (&self.atlas.rules, !node.position.team());
        let (hand, blockers) =
            (node.position.hands[enemy.index()], rules.step_blockers(node, enemy));
        let mut gaps = Squares::EMPTY;
        for slot in node.pods_of(enemy.index()) {
            let pod = node.pod(slot);
            if span.jumped.contains(pod.square) {
                continue;
            }
            gaps |= rules.grid.fan(pod.square, pod.prongs) - blockers;
            if !span.landings.includes(gaps) || rules.can_fill_hole(hand, pod) {
                return false;
            }
        }
        gaps.len() <= movers
    }

    /// Whether the part captures a friend, which only ever makes room for the enemy.
    fn takes_friend(&self, node: &Node, part: Part) -> bool {
        let Part::Jump { along, take: Take::All | Take::Some, .. } = part else { return false };
        node.squares_of(along.pod.team()).contains(self.atlas.rules.next(along.square, along.way))
    }
}
