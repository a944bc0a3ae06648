//! A position, perhaps part of the way through a turn, with its bitboards and hash.

use super::bitboards::Bitboards;
use super::grid::Grid;
use super::pod::{Pod, Slot, Slots};
use super::position::Position;
use super::square::{Direction, Directions, Square, Squares};
use crate::game::Team;
use crate::octi::movegen::trail::Trail;

/// What the turn needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The turn has not begun, so any first part may come.
    Start,
    /// The action, or another free move.
    AfterFreeMove,
    /// The first step or jump of a lifted pod.
    Lifted,
    /// Another jump, or a stop.
    Chain,
    /// The victims of the last jump.
    Marking,
    /// Nothing: another move has the same result, or a pass has no round trip. Only the search meets this.
    Duplicate,
}

/// A free move made in this turn. It tells which superprong is spent and which squares were jumped.
#[derive(Clone, Copy, Debug)]
pub struct FreeMove {
    pub pod: Slot,
    pub way: Direction,
    pub from: Square,
    pub jumps: u8,
}

/// What a turn has done so far.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub phase: Phase,
    /// Pods that leave when the turn ends.
    pub marked: Slots,
    /// Those that were marked before this move began.
    pub marked_before: Slots,
    /// Pods in the air. They are on no bitboard.
    pub lifted: Slots,
    /// Lifted pods that have yet to set off.
    pub waiting: Slots,
    /// The square that they were lifted from.
    pub origin: Square,
    /// How they have moved, if the move may yet prove to be a duplicate route.
    pub trail: Option<Trail>,
    /// The pod in a chain.
    pub jumper: Slot,
    /// The directions that it may jump in.
    pub ways: Directions,
    /// The squares that it may not jump over.
    pub barred: Squares,
    /// The square that it last jumped over.
    pub over: Square,
    /// Whether its chain is the last of `free_moves`.
    pub is_free: bool,
    pub has_moved_free: Slots,
    /// No set has more than four superprongs.
    free_moves: [FreeMove; 4],
    free_count: u8,
}

impl Progress {
    pub const NONE: Self = Self {
        phase: Phase::Start,
        marked: Slots::EMPTY,
        marked_before: Slots::EMPTY,
        lifted: Slots::EMPTY,
        waiting: Slots::EMPTY,
        origin: Square::from_index(0),
        trail: None,
        jumper: Slot::from_index(0),
        ways: Directions::EMPTY,
        barred: Squares::EMPTY,
        over: Square::from_index(0),
        is_free: false,
        has_moved_free: Slots::EMPTY,
        free_moves: [FreeMove {
            pod: Slot::from_index(0),
            way: Direction::North,
            from: Square::from_index(0),
            jumps: 0,
        }; 4],
        free_count: 0,
    };

    #[inline(always)]
    pub fn free_moves_of(&self, pod: Slot) -> impl Iterator<Item = &FreeMove> {
        self.free_moves.iter().take(self.free_count.into()).filter(move |made| made.pod == pod)
    }

    #[inline(always)]
    pub fn begin_free_move(&mut self, pod: Slot, way: Direction, from: Square) {
        self.free_moves[usize::from(self.free_count) % 4] = FreeMove { pod, way, from, jumps: 0 };
        self.free_count += 1;
        self.has_moved_free = self.has_moved_free.with(pod);
    }

    #[inline(always)]
    pub fn count_free_jump(&mut self) {
        self.free_moves[usize::from(self.free_count - 1) % 4].jumps += 1;
    }
}

/// A position, perhaps part of the way through a turn.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// Its slots are in no particular order. Pods change only through [`Self::replace`].
    pub(in crate::octi) position: Position,
    pub(in crate::octi) boards: Bitboards,
    /// A Zobrist hash of the pods, by addition: with XOR, two identical pods would cancel out.
    pod_key: u64,
    /// The whole key, as it was when the turn began.
    start_key: u64,
    pub(in crate::octi) on_board: Slots,
    pub(in crate::octi) progress: Progress,
}

impl Node {
    pub(in crate::octi) fn new(grid: &Grid, position: &Position) -> Self {
        let pod_key = pod_key(position);
        Self {
            position: *position,
            boards: Bitboards::new(grid, position.pods()),
            pod_key,
            start_key: pod_key ^ hands_key(position),
            on_board: position.on_board(),
            progress: Progress::NONE,
        }
    }

    #[inline(always)]
    pub(in crate::octi) fn is_mid_turn(&self) -> bool {
        self.progress.phase != Phase::Start
    }

    /// Whether no pod is on its way, and the action is still to come.
    #[inline(always)]
    pub(in crate::octi) fn awaits_action(&self) -> bool {
        matches!(self.progress.phase, Phase::Start | Phase::AfterFreeMove)
    }

    #[inline(always)]
    pub(in crate::octi) fn pod(&self, slot: Slot) -> Pod {
        self.position.pod(slot)
    }

    #[inline(always)]
    pub(in crate::octi) fn squares_of(&self, team: Team) -> Squares {
        self.boards.occupied[team.index()]
    }

    #[inline(always)]
    pub(in crate::octi) fn all_squares(&self) -> Squares {
        self.boards.occupied[0] | self.boards.occupied[1]
    }

    /// The pods that stand on a square.
    #[inline(always)]
    pub(in crate::octi) fn standing_on(&self, square: Square) -> Slots {
        self.position.slots_on(square) - self.progress.lifted
    }

    /// The pods that a jump over a square could mark.
    #[inline(always)]
    pub(in crate::octi) fn victims_on(&self, square: Square) -> Slots {
        self.standing_on(square) - self.progress.marked
    }

    /// A seat's pods on the board that are not marked.
    #[inline(always)]
    pub(in crate::octi) fn pods_of(&self, seat: usize) -> Slots {
        (self.on_board & self.position.slots_of(seat)) - self.progress.marked
    }

    #[inline(always)]
    pub(in crate::octi) fn pods_of_team(&self, team: Team) -> Slots {
        self.on_board & Slots::of_team(team)
    }

    /// How many more pods a team has than squares.
    #[inline(always)]
    pub(in crate::octi) fn stacked(&self, team: Team) -> usize {
        self.pods_of_team(team).len() - self.squares_of(team).len()
    }

    /// The mover's pods that can still act.
    #[inline(always)]
    pub(in crate::octi) fn ready(&self) -> Slots {
        self.pods_of(self.position.seat())
    }

    /// The superprongs of a pod that have a free move left.
    #[inline(always)]
    pub(in crate::octi) fn unspent(&self, pod: Slot) -> Directions {
        let spent = self.progress.free_moves_of(pod).map(|made| made.way).collect();
        self.pod(pod).superprongs - spent
    }

    /// The pods of `among`, in earlier slots, that are interchangeable with `pod`.
    #[inline(always)]
    pub(in crate::octi) fn earlier_identical(&self, pod: Slot, among: Slots) -> Slots {
        let mut identical = Slots::EMPTY;
        let has_moved_free = self.progress.has_moved_free;
        for other in (among - has_moved_free) & Slots(Slots::of(pod).0 - 1) {
            if self.pod(other) == self.pod(pod) && !has_moved_free.contains(pod) {
                identical = identical.with(other);
            }
        }
        identical
    }

    /// Changes a pod and the hash, but not the bitboards.
    #[inline(always)]
    pub(in crate::octi) fn replace(&mut self, slot: Slot, pod: Pod) {
        self.pod_key = self.pod_key.wrapping_sub(hash(self.pod(slot))).wrapping_add(hash(pod));
        self.position.set_pod(slot, pod);
    }

    /// Gives the move to the next seat in play.
    #[inline(always)]
    pub(in crate::octi) fn hand_over(&mut self) {
        self.position.mover = self.position.next_seat() as u8;
        self.start_key = self.pod_key ^ hands_key(&self.position);
    }

    /// A hash of the first three fields of the position, and of what the turn has done so far.
    #[inline(always)]
    pub(in crate::octi) fn key(&self) -> u64 {
        if self.is_mid_turn() { self.mid_turn_key() } else { self.start_key }
    }

    /// Each pod's part in the turn is mixed with the pod itself, so that slots do not matter.
    fn mid_turn_key(&self) -> u64 {
        let progress = &self.progress;
        let is_jumping = matches!(progress.phase, Phase::Chain | Phase::Marking);
        let stage =
            mix(progress.phase as u64 + (1 << 40)) ^ progress.trail.map_or(0, Trail::number);
        let mut key = self.pod_key ^ hands_key(&self.position) ^ mix(stage);
        for slot in progress.marked | progress.lifted | progress.has_moved_free {
            let roles = [progress.marked, progress.lifted, progress.waiting];
            let mut role =
                roles.iter().fold(1, |bits, set| bits << 1 | u64::from(set.contains(slot)));
            for made in progress.free_moves_of(slot) {
                let from = if made.jumps > 0 { made.from.byte() } else { 0 };
                let code = u32::from_le_bytes([made.way as u8, from, made.jumps, 1]);
                role = role.wrapping_add(mix(code.into()));
            }
            if is_jumping && slot == progress.jumper {
                let over = if progress.phase == Phase::Marking { progress.over.byte() } else { 0 };
                let rest = u32::from_le_bytes([progress.ways.0, over, progress.is_free.into(), 1]);
                let high = (progress.barred.0 >> 64) as u64 | u64::from(rest) << 32;
                role ^= mix(mix(high) ^ progress.barred.0 as u64);
            }
            key = key.wrapping_add(mix(hash(self.pod(slot)) ^ role));
        }
        key
    }
}

impl Position {
    /// The next seat in play. Whoever put the last seat out is still in.
    #[inline(always)]
    pub(in crate::octi) fn next_seat(&self) -> usize {
        let mut seat = self.seat();
        for _ in 0..4 {
            seat = (seat + 1) & usize::from(self.seats - 1);
            if !self.hands[seat % 4].is_out {
                break;
            }
        }
        seat
    }

    /// The key of its [`Node`].
    pub(in crate::octi) fn key(&self) -> u64 {
        pod_key(self) ^ hands_key(self)
    }
}

fn pod_key(position: &Position) -> u64 {
    Slots(u16::MAX).map(|slot| hash(position.pod(slot))).fold(0, u64::wrapping_add)
}

/// Captured pods need no place here: they are those neither on the board nor in reserve.
#[inline(always)]
fn hands_key(position: &Position) -> u64 {
    let mut bits = u64::from(position.mover);
    for hand in position.hands() {
        let small = hand.reserve | hand.superprongs << 3 | u8::from(hand.is_out) << 6;
        bits = bits << 15 | u64::from(small) << 8 | u64::from(hand.prongs);
    }
    mix(!bits)
}

#[inline(always)]
fn hash(pod: Pod) -> u64 {
    mix(u64::from(pod.code()) + (1 << 32))
}

/// A bijection in which every bit of the input stirs every bit of the output.
#[inline(always)]
fn mix(bits: u64) -> u64 {
    const ODD: u64 = 0xd6e8_feb8_6659_fd93;
    let bits = (bits ^ bits >> 32).wrapping_mul(ODD);
    let bits = (bits ^ bits >> 32).wrapping_mul(ODD);
    bits ^ bits >> 32
}
