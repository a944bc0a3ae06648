//! Wins in one turn, found by reachability.
//!
//! A win that is claimed here is real. Wins by leaving the other seat without a turn, and a few
//! that need one particular chain, are missed; the search finds those part by part.

use super::{OctiTree, compiled};
use crate::game::Team;
use crate::game::tree::Tree;
use crate::isa::Isa;
use crate::octi::node::{Node, Phase};
use crate::octi::part::{Hole, Part, Take};
use crate::octi::pod::Slots;
use crate::octi::square::{Directions, Squares};
use crate::octi::variant::Game;

impl<I: Isa> OctiTree<I> {
    /// Whether a seat could win with this turn if it were to move. Asked before the action.
    #[inline(always)]
    pub(super) fn can_win(&self, node: &Node, seat: usize) -> bool {
        self.can_win_by_action(node, seat)
            || (self.atlas.rules.variant.has_superprongs()
                && self.can_win_after_free_move(node, seat))
    }

    /// The parts of the turn behind [`Self::can_win`].
    pub(super) fn winning_parts(&self, node: &Node) -> Option<Vec<Part>> {
        let team = node.position.team();
        let goals = self.atlas.rules.goals(node, team);
        self.atlas.rules.parts(node).into_iter().find_map(|part| {
            let child = self.atlas.rules.play(node, part);
            let progress = &child.progress;
            let is_on_course = match progress.phase {
                Phase::Start => {
                    return (self.atlas.rules.winner(&child) == Some(team)).then(|| vec![part]);
                }
                _ if !progress.marked.is_empty() => false,
                Phase::AfterFreeMove => self.wins_from(&child),
                Phase::Lifted => {
                    let mut arrived = progress.lifted - progress.waiting;
                    progress.lifted.len() <= goals.len()
                        && arrived.all(|pod| goals.contains(child.pod(pod).square))
                }
                Phase::Chain => true,
                Phase::Marking => false,
            };
            let rest = is_on_course.then(|| self.winning_parts(&child))??;
            Some([vec![part], rest].concat())
        })
    }

    #[inline(always)]
    fn can_win_by_action(&self, node: &Node, seat: usize) -> bool {
        let team = Team::of_seat(seat);
        let goals = self.atlas.rules.goals(node, team);
        if self.atlas.rules.is(Game::Fast) || self.atlas.rules.is(Game::Kids) {
            let open = goals - node.squares_of(!team);
            for pod in self.strikers(node, seat) {
                if self.atlas.rules.destinations(node, pod).intersects(open) {
                    return true;
                }
            }
            return false;
        }
        // Only a set-up position has an invader on the base of a seat in play. Such a seat goes
        // out at the end of this turn, perhaps before its own pods count.
        let is_falling = self.atlas.rules.is(Game::Four)
            && self.atlas.rules.goals(node, !team).intersects(node.squares_of(!team));
        !is_falling
            && !goals.intersects(node.squares_of(!team))
            && self.can_cover(node, seat, goals)
    }

    /// The few pods that might reach an enemy base. As a rule the bitboards leave none to look at.
    #[inline(always)]
    fn strikers(&self, node: &Node, seat: usize) -> Slots {
        let (isa, team, tempo) = (self.isa, Team::of_seat(seat), self.atlas.tempo);
        let ([by_step, by_jump], boards) = (tempo.approaches(team), &node.boards);
        let springboards = boards.springboards(isa);
        let has_last_jump = !springboards.and(isa, by_jump).union(isa).is_empty();
        let jumpers =
            boards.starters(isa, team, &springboards) & tempo.range(team, Directions::ALL);
        let jumpers = Squares(jumpers.0 * u128::from(has_last_jump));
        let mut strikers = Slots::EMPTY;
        for square in boards.starters(isa, team, by_step) | jumpers {
            for slot in node.standing_on(square) & node.pods_of(seat) {
                let is_in_range = tempo.range(team, node.pod(slot).prongs).contains(square);
                strikers.0 |= u16::from(is_in_range) << slot.index();
            }
        }
        strikers
    }

    /// Whether some stack, perhaps of one pod, can move so that the team stands on every goal.
    #[inline(always)]
    fn can_cover(&self, node: &Node, seat: usize, goals: Squares) -> bool {
        let team = Team::of_seat(seat);
        let (missing, pods) = (goals - node.squares_of(team), node.pods_of(seat));
        if missing.len() > node.stacked(team) + 1 {
            return false;
        }
        let mut rest = self.strikers(node, seat);
        while let Some(first) = rest.first().filter(|_| rest.len() >= missing.len()) {
            let square = node.pod(first).square;
            let (standing, strikers) = (node.standing_on(square), node.standing_on(square) & rest);
            rest = rest - standing;
            // A goal stays held by a partner's pod, or by one more than need move.
            let can_leave = !goals.contains(square)
                || !pods.includes(standing)
                || standing.len() > missing.len();
            if can_leave
                && strikers.len() >= missing.len()
                && self.can_spread(node, strikers, missing)
            {
                return !missing.is_empty();
            }
        }
        false
    }

    /// Whether each of up to three `targets` can be reached by a different pod of `stack`.
    #[inline(always)]
    fn can_spread(&self, node: &Node, stack: Slots, targets: Squares) -> bool {
        // Bit n is set when the pods so far can cover the subset n of the targets.
        let mut coverable = 1_u8;
        for pod in stack {
            let (destinations, before) = (self.atlas.rules.destinations(node, pod), coverable);
            for (target, (lacks_it, shift)) in targets.zip([(0x55, 1), (0x33, 2), (0x0f, 4)]) {
                if destinations.contains(target) {
                    coverable |= (before & lacks_it) << shift;
                }
            }
        }
        coverable >> ((1 << targets.len()) - 1) & 1 != 0
    }

    /// Captures are left out: a marked pod is as much in the way as any other.
    #[inline(always)]
    fn can_win_after_free_move(&self, node: &Node, seat: usize) -> bool {
        for pod in node.pods_of(seat) {
            if node.pod(pod).superprongs.is_empty() {
                continue;
            }
            for way in node.unspent(pod) {
                let mut turned = *node;
                turned.position.mover = seat as u8;
                if self
                    .can_win_after_moving(&turned, Hole { pod, square: node.pod(pod).square, way })
                {
                    return true;
                }
            }
        }
        false
    }

    /// Tries the step along one superprong, and each length of chain.
    fn can_win_after_moving(&self, node: &Node, along: Hole) -> bool {
        let (rules, Hole { pod, square, way }) = (&self.atlas.rules, along);
        if !rules.step_blockers(node, pod.team()).contains(rules.next(square, way))
            && self.wins_from(&self.play(node, Part::Step { along, free: true }.into()))
        {
            return true;
        }
        if rules.jump(rules.terrain_for(node, pod), square, way).is_none() {
            return false;
        }
        let mut chain =
            self.play(node, Part::Jump { along, free: true, take: Take::Nothing }.into());
        while chain.progress.phase == Phase::Chain {
            if self.wins_from(&self.play(&chain, Part::Stop.into())) {
                return true;
            }
            let along = Hole { square: chain.pod(pod).square, ..along };
            chain =
                self.play(&chain, Part::Jump { along, free: false, take: Take::Nothing }.into());
        }
        self.wins_from(&chain)
    }

    /// After a free move, which may have done all that is needed.
    fn wins_from(&self, node: &Node) -> bool {
        let team = node.position.team();
        let has_arrived = if self.atlas.rules.is(Game::Four) {
            node.squares_of(team).includes(self.atlas.rules.goals(node, team))
                && !node.squares_of(!team).intersects(self.atlas.rules.goals(node, !team))
        } else {
            self.atlas.rules.has_won(node, team)
        };
        if !has_arrived {
            return compiled!(self, self.can_win(node, node.position.seat()));
        }
        // An action must follow, and a move could give the base up again.
        self.atlas.rules.has_standing_action(node)
            || self.atlas.rules.parts(node).into_iter().any(|part| {
                let child = self.atlas.rules.play(node, part);
                !child.is_mid_turn() && self.atlas.rules.winner(&child) == Some(team)
            })
    }
}
