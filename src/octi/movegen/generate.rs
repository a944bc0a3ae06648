//! The parts that are open at a node. Of parts that differ only by identical pods, one is given.

use super::part::{Hole, Part, Take};
use super::rulebook::{Rulebook, Terrain};
use crate::octi::board::node::{Node, Phase};
use crate::octi::board::pod::{Pod, Slot, Slots};
use crate::octi::board::position::Hand;
use crate::octi::board::square::{Directions, Square, Squares};
use crate::octi::variant::Game;

impl Rulebook {
    /// Every part, in a game that is not over.
    pub fn parts(&self, node: &Node) -> Vec<Part> {
        let mut parts = Vec::with_capacity(64);
        self.moving_parts(node, |part| parts.push(part));
        self.standing_parts(node, |part| parts.push(part));
        parts
    }

    /// The parts that move or mark pods.
    #[inline(always)]
    pub fn moving_parts(&self, node: &Node, emit: impl FnMut(Part)) {
        self.moving_parts_of(node, node.ready(), emit);
    }

    /// The same, but only `pods` may begin a move.
    #[inline(always)]
    pub fn moving_parts_of(&self, node: &Node, pods: Slots, mut emit: impl FnMut(Part)) {
        let (progress, emit) = (&node.progress, &mut emit);
        match progress.phase {
            Phase::Start | Phase::AfterFreeMove => self.first_parts(node, pods, emit),
            // Paths commute, so the lifted pods set off in one fixed order.
            Phase::Lifted => {
                if let Some(pod) = progress.waiting.first() {
                    self.departures(node, pod, node.pod(pod).prongs, false, emit);
                }
            }
            Phase::Chain => {
                emit(Part::Stop);
                let terrain = Terrain::of_chain(node);
                self.jumps(node, terrain, progress.jumper, progress.ways, false, emit);
            }
            Phase::Marking => {
                let victims = node.victims_on(progress.over);
                for some in victims.subsets().skip(1) {
                    if takes_earliest_identical(node, some, victims) {
                        emit(Part::Mark(some));
                    }
                }
            }
            Phase::Duplicate => {}
        }
    }

    /// The actions that move nothing, and the pass.
    #[inline(always)]
    pub fn standing_parts(&self, node: &Node, mut emit: impl FnMut(Part)) {
        if !node.awaits_action() {
            return;
        }
        self.prong_parts(node, &mut emit);
        for square in self.entry_squares(node) {
            emit(Part::Enter(square));
        }
        for square in self.liberation_squares(node) | self.revival_square(node) {
            emit(Part::Liberate(square));
        }
        if self.must_pass(node) {
            emit(Part::Pass);
        }
    }

    #[inline(always)]
    fn first_parts(&self, node: &Node, pods: Slots, emit: &mut impl FnMut(Part)) {
        let mut rest = pods;
        while let Some(first) = rest.first() {
            let stack = node.standing_on(node.pod(first).square) & rest;
            rest = rest - stack;
            let mut mobile = Slots::EMPTY;
            for pod in stack {
                let identical = node.earlier_identical(pod, stack);
                if !identical.is_empty() {
                    mobile.0 |= u16::from(identical.intersects(mobile)) << pod.index();
                    continue;
                }
                if self.departures(node, pod, node.pod(pod).prongs, false, emit) {
                    mobile = mobile.with(pod);
                }
                if !node.pod(pod).superprongs.is_empty() {
                    self.departures(node, pod, node.unspent(pod), true, emit);
                }
            }
            if mobile.has_several() {
                for lifted in mobile.subsets() {
                    if lifted.has_several() && takes_earliest_identical(node, lifted, mobile) {
                        emit(Part::Lift(lifted));
                    }
                }
            }
        }
    }

    /// The steps and first jumps of a pod. Returns whether it has any.
    #[inline(always)]
    fn departures(
        &self,
        node: &Node,
        pod: Slot,
        ways: Directions,
        free: bool,
        emit: &mut impl FnMut(Part),
    ) -> bool {
        let square = node.pod(pod).square;
        let blockers = self.step_blockers(node, pod.team());
        let mut can_step = false;
        for way in ways {
            if !blockers.contains(self.next(square, way)) {
                emit(Part::Step { along: Hole { pod, square, way }, free });
                can_step = true;
            }
        }
        self.jumps(node, self.terrain_for(node, pod), pod, ways, free, emit) || can_step
    }

    #[inline(always)]
    fn jumps(
        &self,
        node: &Node,
        terrain: Terrain,
        pod: Slot,
        ways: Directions,
        free: bool,
        emit: &mut impl FnMut(Part),
    ) -> bool {
        let square = node.pod(pod).square;
        if !self.grid.fan(square, ways).intersects(terrain.hurdles) {
            return false;
        }
        let mut can_jump = false;
        for way in ways {
            let Some((over, _)) = self.jump(terrain, square, way) else { continue };
            let victims = node.victims_on(over);
            for &take in &[Take::Nothing, Take::All, Take::Some][..=victims.len().min(2)] {
                emit(Part::Jump { along: Hole { pod, square, way }, free, take });
            }
            can_jump = true;
        }
        can_jump
    }

    #[inline(always)]
    fn prong_parts(&self, node: &Node, emit: &mut impl FnMut(Part)) {
        let (hand, ready) = (node.position.hand(), node.ready());
        for slot in ready {
            let pod = node.pod(slot);
            if !node.earlier_identical(slot, ready & node.standing_on(pod.square)).is_empty() {
                continue;
            }
            let movable = if self.variant.has_reposition() {
                pod.prongs - pod.superprongs
            } else {
                Directions::EMPTY
            };
            for way in Directions::ALL - pod.prongs {
                let hole = Hole { pod: slot, square: pod.square, way };
                if hand.prongs > 0 {
                    emit(Part::Add { hole, superprong: false });
                }
                if hand.superprongs > 0 {
                    emit(Part::Add { hole, superprong: true });
                }
                for from in movable {
                    emit(Part::Reposition { hole, from });
                }
            }
        }
    }

    /// Where the mover may enter a reserve.
    #[inline(always)]
    pub fn entry_squares(&self, node: &Node) -> Squares {
        let team = node.position.team();
        if node.position.hand().reserve == 0 {
            return Squares::EMPTY;
        }
        (self.bases[node.position.seat()] - node.squares_of(!team)) | self.taken_bases(node)
    }

    /// Where the mover may liberate one of its own pods.
    #[inline(always)]
    pub fn liberation_squares(&self, node: &Node) -> Squares {
        if node.position.hand().captured == 0 {
            return Squares::EMPTY;
        }
        let taken = self.taken_bases(node);
        if self.is(Game::Four) {
            taken | occupied_among(node, self.variant.neutral_squares())
        } else if taken.is_empty() {
            taken
        } else {
            taken | occupied_among(node, self.bases[node.position.seat()])
        }
    }

    /// The base of the mover's partner, if the mover can bring it back into play there.
    #[inline(always)]
    pub fn revival_square(&self, node: &Node) -> Squares {
        let partner = node.position.seat() ^ 2;
        let hand = node.position.hands[partner];
        if hand.is_out && hand.captured > 0 {
            occupied_among(node, self.bases[partner])
        } else {
            Squares::EMPTY
        }
    }

    /// The enemy bases that the mover occupies, in the games where that lets pods in.
    #[inline(always)]
    fn taken_bases(&self, node: &Node) -> Squares {
        if self.is(Game::Full) || self.is(Game::Four) {
            occupied_among(node, self.enemy_bases(node.position.team()))
        } else {
            Squares::EMPTY
        }
    }

    #[inline(always)]
    pub fn must_pass(&self, node: &Node) -> bool {
        self.is(Game::Four) && !node.is_mid_turn() && !self.can_act(node)
    }

    /// Whether the turn can be finished, other than by passing.
    #[inline(always)]
    pub fn can_act(&self, node: &Node) -> bool {
        if node.awaits_action() && (self.has_standing_action(node) || self.has_step(node)) {
            return true;
        }
        self.can_act_by_moving(node)
    }

    #[inline(always)]
    fn has_step(&self, node: &Node) -> bool {
        let blockers = self.step_blockers(node, node.position.team());
        let mut pods = node.ready().map(|slot| node.pod(slot));
        pods.any(|pod| !blockers.includes(self.grid.fan(pod.square, pod.prongs)))
    }

    /// Whether the mover has an action that leaves every pod where it is.
    #[inline(always)]
    pub fn has_standing_action(&self, node: &Node) -> bool {
        let hand = node.position.hand();
        for slot in node.ready() {
            if self.can_fill_hole(hand, node.pod(slot)) {
                return true;
            }
        }
        let squares = self.entry_squares(node) | self.liberation_squares(node);
        !(squares | self.revival_square(node)).is_empty()
    }

    /// Whether a seat with this hand could add a prong to `pod`, or move one.
    #[inline(always)]
    pub fn can_fill_hole(&self, hand: Hand, pod: Pod) -> bool {
        let has_prong = hand.prongs + hand.superprongs > 0
            || (self.variant.has_reposition() && pod.prongs != pod.superprongs);
        has_prong && pod.prongs != Directions::ALL
    }

    fn can_act_by_moving(&self, node: &Node) -> bool {
        let mut can = false;
        self.moving_parts(node, |part| {
            // Marked pods stay to the end of the turn, so a capture never opens an action.
            if !can && !matches!(part, Part::Jump { take: Take::All | Take::Some, .. }) {
                let child = self.play(node, part);
                can = !child.is_mid_turn() || self.can_act(&child);
            }
        });
        can
    }
}

/// Those of `squares` on which an unmarked pod of the mover stands.
#[inline(always)]
fn occupied_among(node: &Node, squares: Squares) -> Squares {
    let is_occupied = |&square: &Square| node.standing_on(square).intersects(node.ready());
    (squares & node.squares_of(node.position.team())).filter(is_occupied).collect()
}

/// Whether `chosen` takes the lowest slots of each group of identical pods. Other choices are duplicates.
fn takes_earliest_identical(node: &Node, mut chosen: Slots, among: Slots) -> bool {
    let left = among - chosen;
    chosen.all(|pod| node.earlier_identical(pod, left).is_empty())
}
