//! What each part does. Every part given here must be legal.

use super::duplicates::MOST_PODS_COMPARED;
use super::part::{Hole, Part, Take};
use super::rulebook::{Rulebook, Terrain};
use super::trail::{HopKind, Trail};
use crate::game::Team;
use crate::octi::board::grid::Grid;
use crate::octi::board::node::{Node, Phase, Progress};
use crate::octi::board::pod::{Pod, Slot, Slots};
use crate::octi::board::square::{Directions, Square};
use crate::octi::variant::Game;

/// How a path comes to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    /// A chain waits for its [`Part::Stop`].
    OpenEnded,
    /// A chain that cannot go on is stopped at once.
    Prompt,
    /// The same, and a duplicate route is a dead end.
    Direct,
}

impl Rulebook {
    /// The node after `part`. A chain that cannot go on is stopped at once.
    pub fn play(&self, node: &Node, part: Part) -> Node {
        let mut node = *node;
        self.apply(&mut node, part, Manner::Prompt);
        node
    }

    /// [`Self::play`] in place, but a move whose result another makes ends in [`Phase::Duplicate`].
    #[inline(always)]
    pub fn play_in_search(&self, node: &mut Node, part: Part) {
        self.apply(node, part, Manner::Direct);
    }

    /// The node after `part`. Every chain waits for its [`Part::Stop`].
    pub fn play_open_ended(&self, node: &Node, part: Part) -> Node {
        let mut node = *node;
        self.apply(&mut node, part, Manner::OpenEnded);
        node
    }

    #[inline(always)]
    fn apply(&self, node: &mut Node, part: Part, manner: Manner) {
        if manner == Manner::Direct {
            node.progress.trail = trail_after(&node.progress, part);
        }
        let seat = node.position.seat();
        let mut is_progress = true;
        match part {
            Part::Add { hole, superprong } => {
                let mut pod = node.pod(hole.pod);
                pod.prongs = pod.prongs.with(hole.way);
                if superprong {
                    pod.superprongs = pod.superprongs.with(hole.way);
                    node.position.hands[seat].superprongs -= 1;
                } else {
                    node.position.hands[seat].prongs -= 1;
                }
                node.replace(hole.pod, pod);
                node.boards.prongs.insert(pod.square, pod.prongs);
            }
            Part::Reposition { hole, from } => {
                let pod = node.pod(hole.pod);
                let prongs = pod.prongs.without(from).with(hole.way);
                node.replace(hole.pod, Pod { prongs, ..pod });
                refresh(self.grid, node, hole.pod.team(), pod.square);
                is_progress = false;
            }
            Part::Enter(square) => {
                node.position.hands[seat].reserve -= 1;
                place(self.grid, node, seat, square);
            }
            Part::Liberate(square) => {
                let is_revival = self.bases[seat ^ 2].contains(square);
                let owner = if is_revival { seat ^ 2 } else { seat };
                node.position.hands[owner].captured -= 1;
                node.position.hands[owner].is_out = false;
                place(self.grid, node, owner, square);
            }
            Part::Pass if manner == Manner::Direct && !self.can_pass_in_search(node) => {
                node.progress.phase = Phase::Duplicate;
                return;
            }
            Part::Pass => is_progress = false,
            Part::Lift(pods) => return lift(self.grid, node, pods),
            Part::Step { .. } | Part::Jump { .. } | Part::Mark(_) | Part::Stop => {
                let goes_on = self.travel(node, part)
                    && (manner == Manner::OpenEnded || self.can_go_on(node));
                if self.is_duplicate(node, goes_on) {
                    node.progress.phase = Phase::Duplicate;
                    return;
                }
                if goes_on || !end_path(self.grid, node) {
                    return;
                }
                is_progress = false;
            }
        }
        self.end_turn(node, is_progress);
    }

    /// Plays a part of a pod's path. Returns whether the path is still open.
    #[inline(always)]
    fn travel(&self, node: &mut Node, part: Part) -> bool {
        match part {
            Part::Step { along, free } => {
                set_off(self.grid, node, along, free);
                relocate(node, along.pod, self.next(along.square, along.way));
                false
            }
            Part::Jump { along, free, take } => {
                if node.progress.phase != Phase::Chain {
                    node.progress.barred = self.barred_for(node, along.pod);
                    node.progress.jumper = along.pod;
                    node.progress.ways =
                        if free { Directions::of(along.way) } else { node.pod(along.pod).prongs };
                    set_off(self.grid, node, along, free);
                }
                let over = self.next(along.square, along.way);
                relocate(node, along.pod, self.next(over, along.way));
                if take == Take::All {
                    node.progress.marked |= node.standing_on(over);
                }
                let progress = &mut node.progress;
                if progress.is_free {
                    progress.count_free_jump();
                }
                progress.barred = progress.barred.with(over);
                progress.over = over;
                progress.phase = if take == Take::Some { Phase::Marking } else { Phase::Chain };
                true
            }
            Part::Mark(victims) => {
                node.progress.marked |= victims;
                node.progress.phase = Phase::Chain;
                true
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn can_go_on(&self, node: &Node) -> bool {
        let Progress { phase, jumper, ways, .. } = node.progress;
        phase == Phase::Marking
            || self.can_jump(Terrain::of_chain(node), node.pod(jumper).square, ways)
    }

    #[inline(always)]
    fn end_turn(&self, node: &mut Node, mut is_progress: bool) {
        let marked = node.progress.marked;
        node.progress = Progress::NONE;
        is_progress |= capture(self.grid, node, marked);
        if self.is(Game::Four) {
            is_progress |= self.put_out_invaded_seats(node);
        }
        let position = &mut node.position;
        position.quiet_turns = if is_progress { 0 } else { position.quiet_turns.saturating_add(1) };
        node.hand_over();
    }

    /// Returns whether any pod was captured.
    #[inline(always)]
    fn put_out_invaded_seats(&self, node: &mut Node) -> bool {
        let mut has_captured = false;
        for seat in 0..4 {
            if self.bases[seat].intersects(node.squares_of(!Team::of_seat(seat))) {
                has_captured |= capture(self.grid, node, node.pods_of(seat));
                node.position.hands[seat].is_out = true;
            }
        }
        has_captured
    }
}

/// A free move keeps to one line, and so needs no trail.
#[inline(always)]
fn trail_after(progress: &Progress, part: Part) -> Option<Trail> {
    let is_moving = !progress.lifted.is_empty();
    let trail = if is_moving { progress.trail } else { Some(Trail::EMPTY) };
    match part {
        Part::Lift(pods) => trail.filter(|_| pods.len() <= MOST_PODS_COMPARED),
        Part::Step { along, free: false } => trail?.then(HopKind::Step, along.way),
        Part::Jump { along, free: false, take } => {
            let (is_first, takes) = (progress.phase != Phase::Chain, take != Take::Nothing);
            trail?.then(HopKind::Jump { is_first, takes }, along.way)
        }
        Part::Mark(_) | Part::Stop => trail,
        _ => None,
    }
}

#[inline(always)]
fn place(grid: &Grid, node: &mut Node, seat: usize, square: Square) {
    if let Some(slot) = (node.position.slots_of(seat) - node.on_board).first() {
        node.on_board = node.on_board.with(slot);
        relocate(node, slot, square);
        node.boards.stand(grid, node.pod(slot));
    }
}

#[inline(always)]
fn relocate(node: &mut Node, slot: Slot, square: Square) {
    node.replace(slot, Pod { square, ..node.pod(slot) });
}

#[inline(always)]
fn lift(grid: &Grid, node: &mut Node, pods: Slots) {
    node.progress.lifted = pods;
    node.progress.waiting = pods;
    node.progress.phase = Phase::Lifted;
    node.progress.marked_before = node.progress.marked;
    if let Some(pod) = pods.first() {
        node.progress.origin = node.pod(pod).square;
        refresh(grid, node, pod.team(), node.progress.origin);
    }
}

/// Brings the bitboards up to date with a square that has lost a pod or a prong.
#[inline(always)]
fn refresh(grid: &Grid, node: &mut Node, team: Team, square: Square) {
    node.boards.clear(grid, team, square);
    for slot in node.standing_on(square) {
        node.boards.stand(grid, node.pod(slot));
    }
}

#[inline(always)]
fn set_off(grid: &Grid, node: &mut Node, along: Hole, free: bool) {
    if node.progress.phase != Phase::Lifted {
        lift(grid, node, Slots::of(along.pod));
    }
    node.progress.waiting = node.progress.waiting.without(along.pod);
    node.progress.is_free = free;
    if free {
        node.progress.begin_free_move(along.pod, along.way, along.square);
    }
}

/// After the last path of a move, puts the lifted pods down. Returns whether the turn is over.
#[inline(always)]
fn end_path(grid: &Grid, node: &mut Node) -> bool {
    if !node.progress.waiting.is_empty() {
        node.progress.phase = Phase::Lifted;
        return false;
    }
    for slot in std::mem::take(&mut node.progress.lifted) {
        node.boards.stand(grid, node.pod(slot));
    }
    node.progress.phase = Phase::AfterFreeMove;
    !node.progress.is_free
}

/// Takes pods off the board and gives their prongs to the mover. Returns whether there were any.
#[inline(always)]
fn capture(grid: &Grid, node: &mut Node, victims: Slots) -> bool {
    for slot in victims {
        let pod = node.pod(slot);
        let mover = node.position.seat();
        let hands = &mut node.position.hands;
        hands[pod.seat() % 4].captured += 1;
        hands[mover].prongs += (pod.prongs - pod.superprongs).len() as u8;
        hands[mover].superprongs += pod.superprongs.len() as u8;
        let bare = Directions::EMPTY;
        node.replace(slot, Pod { square: Square::NOWHERE, prongs: bare, superprongs: bare, ..pod });
        refresh(grid, node, slot.team(), pod.square);
    }
    node.on_board = node.on_board - victims;
    !victims.is_empty()
}
