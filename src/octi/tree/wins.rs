//! Wins in one turn, found by reachability.
//!
//! A win that is claimed here is real. It comes with its *zone*: squares that hold all that it depends
//! on. Wins that need one particular chain can be missed, and the search finds those part by part.

use super::{OctiTree, compiled};
use crate::game::Team;
use crate::game::tree::Tree;
use crate::isa::Isa;
use crate::octi::board::node::{Node, Phase};
use crate::octi::board::pod::{Slot, Slots};
use crate::octi::board::square::{Directions, Squares};
use crate::octi::movegen::part::{Hole, Part, Take};
use crate::octi::variant::Game;

impl<I: Isa> OctiTree<I> {
    /// The zone of a win that a seat would have if it were to move. Asked before the action.
    #[inline(always)]
    pub(super) fn win_zone(&self, node: &Node, seat: usize) -> Option<Squares> {
        match self.win_by_action(node, seat) {
            None if self.atlas.rules.variant.has_superprongs() => {
                self.win_after_free_move(node, seat)
            }
            zone => zone,
        }
    }

    /// The parts of the winning turn that [`Self::win_zone`] found.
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
                Phase::AfterFreeMove => self.win_from(&child).is_some(),
                Phase::Lifted => {
                    let mut arrived = progress.lifted - progress.waiting;
                    progress.lifted.len() <= goals.len()
                        && arrived.all(|pod| goals.contains(child.pod(pod).square))
                }
                Phase::Chain => true,
                Phase::Marking | Phase::Duplicate => false,
            };
            let rest = is_on_course.then(|| self.winning_parts(&child))??;
            Some([vec![part], rest].concat())
        })
    }

    #[inline(always)]
    fn win_by_action(&self, node: &Node, seat: usize) -> Option<Squares> {
        let (rules, team) = (&self.atlas.rules, Team::of_seat(seat));
        let goals = rules.goals(node, team);
        if rules.is(Game::Fast) || rules.is(Game::Kids) {
            let open = goals - node.squares_of(!team);
            for pod in self.strikers(node, seat) {
                if rules.destinations(node, pod).intersects(open) {
                    return Some(self.zone_of_strike(node, pod, open));
                }
            }
            return None;
        }
        // Only a set-up position has an invader on the base of a seat in play. Such a seat goes
        // out at the end of this turn, perhaps before its own pods count.
        let is_falling =
            rules.is(Game::Four) && rules.goals(node, !team).intersects(node.squares_of(!team));
        if is_falling || goals.intersects(node.squares_of(!team)) {
            return None;
        }
        let strikers = self.covering_stack(node, seat, goals)?;
        let spans = rules.span_of_pods(node, strikers);
        Some(spans.squares() | rules.enemy_bases(team))
    }

    /// The zone of a win by one pod that can reach one of the `open` bases.
    #[inline(always)]
    fn zone_of_strike(&self, node: &Node, slot: Slot, open: Squares) -> Squares {
        let (rules, pod) = (&self.atlas.rules, node.pod(slot));
        let steps = rules.grid.fan(pod.square, pod.prongs) - rules.step_blockers(node, slot.team());
        let path = match (steps & open).first() {
            Some(base) => Squares::of(base),
            None => rules.reach(rules.terrain_for(node, slot), pod.square, pod.prongs).squares(),
        };
        path.with(pod.square)
    }

    /// The few pods that might reach an enemy base. As a rule the bitboards leave none to look at.
    #[inline(always)]
    fn strikers(&self, node: &Node, seat: usize) -> Slots {
        let (isa, team, distances) = (self.isa, Team::of_seat(seat), self.atlas.distances);
        let ([by_step, by_jump], boards) = (distances.approaches(team), &node.boards);
        let open_jumps = boards.open_jumps(isa);
        let has_last_jump = !open_jumps.and(isa, by_jump).union(isa).is_empty();
        let jumpers =
            boards.starters(isa, team, &open_jumps) & distances.range(team, Directions::ALL);
        let jumpers = Squares(jumpers.0 * u128::from(has_last_jump));
        let mut strikers = Slots::EMPTY;
        for square in boards.starters(isa, team, by_step) | jumpers {
            for slot in node.standing_on(square) & node.pods_of(seat) {
                let is_in_range = distances.range(team, node.pod(slot).prongs).contains(square);
                strikers.0 |= u16::from(is_in_range) << slot.index();
            }
        }
        strikers
    }

    /// Some pods of one square that can move so that the team stands on every goal.
    #[inline(always)]
    fn covering_stack(&self, node: &Node, seat: usize, goals: Squares) -> Option<Slots> {
        let team = Team::of_seat(seat);
        let (missing, pods) = (goals - node.squares_of(team), node.pods_of(seat));
        if missing.len() > node.stacked(team) + 1 {
            return None;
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
                return (!missing.is_empty()).then_some(strikers);
            }
        }
        None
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
    fn win_after_free_move(&self, node: &Node, seat: usize) -> Option<Squares> {
        for pod in node.pods_of(seat) {
            if node.pod(pod).superprongs.is_empty() {
                continue;
            }
            for way in node.unspent(pod) {
                let mut turned = *node;
                turned.position.mover = seat as u8;
                let square = node.pod(pod).square;
                if let Some(zone) = self.win_after_moving(&turned, Hole { pod, square, way }) {
                    return Some(zone.with(square));
                }
            }
        }
        None
    }

    /// Tries the step along one superprong, and each length of chain.
    fn win_after_moving(&self, node: &Node, along: Hole) -> Option<Squares> {
        let (rules, Hole { pod, square, way }) = (&self.atlas.rules, along);
        let next = rules.next(square, way);
        if !rules.step_blockers(node, pod.team()).contains(next)
            && let Some(zone) =
                self.win_from(&self.play(node, Part::Step { along, free: true }.into()))
        {
            return Some(zone.with(next));
        }
        rules.jump(rules.terrain_for(node, pod), square, way)?;
        let mut chain =
            self.play(node, Part::Jump { along, free: true, take: Take::Nothing }.into());
        let mut path = Squares::EMPTY;
        loop {
            let along = Hole { square: chain.pod(pod).square, ..along };
            path = path.with(chain.progress.over).with(along.square);
            if chain.progress.phase != Phase::Chain {
                return Some(self.win_from(&chain)? | path);
            }
            if let Some(zone) = self.win_from(&self.play(&chain, Part::Stop.into())) {
                return Some(zone | path);
            }
            chain =
                self.play(&chain, Part::Jump { along, free: false, take: Take::Nothing }.into());
        }
    }

    /// The zone of a win after a free move, which may itself have taken the bases.
    fn win_from(&self, node: &Node) -> Option<Squares> {
        let (rules, team) = (&self.atlas.rules, node.position.team());
        let has_arrived = if rules.is(Game::Four) {
            node.squares_of(team).includes(rules.goals(node, team))
                && !node.squares_of(!team).intersects(rules.goals(node, !team))
        } else {
            rules.has_won(node, team)
        };
        if !has_arrived {
            return compiled!(self, self.win_zone(node, node.position.seat()));
        }
        // An action must follow, and a move could give the base up again.
        if rules.has_standing_action(node) {
            return Some(
                node.squares_of(team) | rules.enemy_bases(team) | rules.enemy_bases(!team),
            );
        }
        let mut children = rules.parts(node).into_iter().map(|part| rules.play(node, part));
        let wins = children.any(|child| !child.is_mid_turn() && rules.winner(&child) == Some(team));
        wins.then(|| rules.variant.squares().collect())
    }
}
