//! Five to a dozen empties: fastest-first move ordering, with a small private table.

use super::children::Children;
use super::last_few::NO_MOVE;
use super::parameters::{
    LANES_EMPTIES, MIDDLE_EMPTIES, ORDERING_COSTS, PRIVATE_EMPTIES, PRIVATE_SLOTS,
    QUICK_ORDERING_COSTS,
};
use super::shallow::odd_quadrants;
use super::stability;
use crate::isa::{self, Isa};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

/// As a count of empties known at compile time, this stands for any count above seven.
const MANY: u32 = 8;
/// How many counts of empties this tier has.
const LEVELS: usize = MIDDLE_EMPTIES as usize - 4;

#[derive(Clone, Copy)]
struct PrivateEntry<S: Size> {
    board: Board<S>,
    lower: i8,
    upper: i8,
}

/// One thread's solver for short endings. It never looks at the clock or at another thread.
#[derive(Clone)]
pub struct Endgame<S: Size, I> {
    pub(super) isa: I,
    /// Nodes visited since they were last taken.
    pub nodes: u64,
    /// A range for each number of empties, so that the many small results leave the few large
    /// ones be. Empty until it is first needed.
    slots: Vec<PrivateEntry<S>>,
    /// For each number of empties. On the stack they would be cleared at every node.
    children: [Children<S>; LEVELS],
    /// Whether to use AVX-512's lanes even where most of them are wasted. The results are the same.
    pub(super) has_cheap_lanes: bool,
}

impl<S: Size, I: Isa> Endgame<S, I> {
    pub fn new(isa: I) -> Self {
        let (children, has_cheap_lanes) = ([Children::NONE; _], isa::has_full_width_units());
        Self { isa, nodes: 0, slots: Vec::new(), children, has_cheap_lanes }
    }

    /// A bound on the score, on the same side of the odd `alpha` as the score is. The board has
    /// at most [`MIDDLE_EMPTIES`].
    pub fn solve(&mut self, board: Board<S>, alpha: i32) -> i32 {
        if self.slots.is_empty() {
            let unused = PrivateEntry {
                board: Board { own: Bits::NONE, enemy: Bits::NONE },
                lower: 0,
                upper: 0,
            };
            self.slots =
                vec![unused; PRIVATE_SLOTS * (MIDDLE_EMPTIES + 1 - PRIVATE_EMPTIES) as usize];
        }
        self.isa.compiled(
            #[inline(always)]
            move || {
                let (moves, odd) = (board.moves(self.isa), odd_quadrants::<S>(board.empties()));
                match board.empties().count() {
                    ..4 => self.last_few(board, alpha),
                    4 => self.four(board, moves, alpha, odd),
                    5 => self.middle::<5>(board, moves, alpha, odd),
                    6 => self.middle::<6>(board, moves, alpha, odd),
                    7 => self.middle::<7>(board, moves, alpha, odd),
                    _ => self.middle::<MANY>(board, moves, alpha, odd),
                }
            },
        )
    }

    /// The commonest counts of empties each have a copy, and so their own branch history.
    fn middle<const EMPTIES: u32>(
        &mut self,
        board: Board<S>,
        moves: S::Bits,
        alpha: i32,
        odd: S::Bits,
    ) -> i32 {
        self.isa.compiled(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let empties = if EMPTIES == MANY { board.empties().count() } else { EMPTIES };
                let index = (EMPTIES >= PRIVATE_EMPTIES).then(|| Self::index(board, empties));
                let mut slot = PrivateEntry { board, lower: i8::MIN, upper: i8::MAX };
                if let Some(index) = index
                    && self.slots[index].board == board
                {
                    slot = self.slots[index];
                    if i32::from(slot.lower) > alpha {
                        return slot.lower.into();
                    } else if i32::from(slot.upper) < alpha {
                        return slot.upper.into();
                    }
                }
                if let Some(most) = stability::cutoff(self.isa, board, alpha, empties) {
                    return most;
                }
                if !moves.any() {
                    let replies = board.pass().moves(self.isa);
                    if !replies.any() {
                        return board.final_score();
                    }
                    return -self.middle::<EMPTIES>(board.pass(), replies, -alpha, odd);
                }

                let best = self.fastest_first::<EMPTIES>(board, moves, alpha, odd);
                if let Some(index) = index {
                    *if best > alpha { &mut slot.lower } else { &mut slot.upper } = best as i8;
                    self.slots[index] = slot;
                }
                best
            },
        )
    }

    #[inline(always)]
    fn index(board: Board<S>, empties: u32) -> usize {
        let within = (board.key() >> (u64::BITS - PRIVATE_SLOTS.ilog2())) as usize;
        (empties - PRIVATE_EMPTIES) as usize * PRIVATE_SLOTS + within
    }

    #[inline(always)]
    fn fastest_first<const EMPTIES: u32>(
        &mut self,
        board: Board<S>,
        moves: S::Bits,
        alpha: i32,
        odd: S::Bits,
    ) -> i32 {
        let empties = if EMPTIES == MANY { board.empties().count() } else { EMPTIES };
        let level = empties as usize % LEVELS;
        let costs = const { if EMPTIES == MANY { ORDERING_COSTS } else { QUICK_ORDERING_COSTS } };
        let in_lanes = EMPTIES >= LANES_EMPTIES || self.has_cheap_lanes;
        let mut key = self.children[level].fill(self.isa, (board, moves), odd, costs, in_lanes);
        let (mut best, mut untried) = (NO_MOVE, moves.count());
        loop {
            let (child, replies) = self.children[level].get(key);
            let odd = odd ^ S::quadrant((board.empties() ^ child.empties()).first());
            best = best.max(-match EMPTIES {
                5 => self.four(child, replies, -alpha, odd),
                6 => self.middle::<5>(child, replies, -alpha, odd),
                7 => self.middle::<6>(child, replies, -alpha, odd),
                _ if child.empties().count() == 7 => self.middle::<7>(child, replies, -alpha, odd),
                _ => self.middle::<MANY>(child, replies, -alpha, odd),
            });
            untried -= 1;
            if best > alpha || untried == 0 {
                return best;
            }
            key = self.children[level].after(key);
        }
    }
}
