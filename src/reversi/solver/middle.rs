//! Up to a dozen empties: fewest replies first, with a private table that stays in the cache.

use super::last_few::NO_MOVE;
use super::ordering::quick_rank;
use super::parameters::{MIDDLE_EMPTIES, PRIVATE_SLOTS, SHALLOW_EMPTIES};
use super::shallow::odd_quadrants;
use super::stability;
use crate::isa::Isa;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

#[derive(Clone, Copy)]
struct Slot<S: Size> {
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
    /// Empty until it is first needed.
    slots: Vec<Slot<S>>,
}

impl<S: Size, I: Isa> Endgame<S, I> {
    /// The most empties that it takes.
    pub const MAX_EMPTIES: u32 = MIDDLE_EMPTIES;

    pub fn new(isa: I) -> Self {
        Self { isa, nodes: 0, slots: Vec::new() }
    }

    /// A bound on the score, on the same side of the odd `alpha` as the score is.
    pub fn solve(&mut self, board: Board<S>, alpha: i32) -> i32 {
        if self.slots.is_empty() {
            let board = Board { own: Bits::NONE, enemy: Bits::NONE };
            self.slots = vec![Slot { board, lower: 0, upper: 0 }; PRIVATE_SLOTS];
        }
        self.isa.compiled(
            #[inline(always)]
            move || match board.empties().count() {
                empties @ ..=SHALLOW_EMPTIES => self.shallow(board, alpha, empties),
                _ => self.middle(board, board.moves(self.isa), alpha),
            },
        )
    }

    fn middle(&mut self, board: Board<S>, moves: S::Bits, alpha: i32) -> i32 {
        self.isa.compiled(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let index = (board.key() >> (u64::BITS - PRIVATE_SLOTS.ilog2())) as usize;
                let mut slot = Slot { board, lower: i8::MIN, upper: i8::MAX };
                if self.slots[index].board == board {
                    slot = self.slots[index];
                    if i32::from(slot.lower) > alpha {
                        return slot.lower.into();
                    } else if i32::from(slot.upper) < alpha {
                        return slot.upper.into();
                    }
                }
                let empties = board.empties().count();
                if let Some(most) = stability::cutoff(self.isa, board, alpha, empties) {
                    return most;
                }
                if !moves.any() {
                    let replies = board.pass().moves(self.isa);
                    if !replies.any() {
                        return board.final_score();
                    }
                    return -self.middle(board.pass(), replies, -alpha);
                }

                let best = self.fewest_replies_first(board, moves, alpha, empties);
                *if best > alpha { &mut slot.lower } else { &mut slot.upper } = best as i8;
                self.slots[index] = slot;
                best
            },
        )
    }

    #[inline(always)]
    fn fewest_replies_first(
        &mut self,
        board: Board<S>,
        moves: S::Bits,
        alpha: i32,
        empties: u32,
    ) -> i32 {
        const ROOM: usize = 16;
        const { assert!(MIDDLE_EMPTIES as usize <= ROOM) };

        let odd = odd_quadrants::<S>(board.empties());
        let mut children = arrayvec::ArrayVec::<(Board<S>, S::Bits), ROOM>::new();
        // Each rank has its child's index in the low bits, so the greatest names the child.
        let mut ranks = [i16::MIN; ROOM];
        for square in moves.squares() {
            let child = board.play(self.isa, square);
            let replies = child.moves(self.isa);
            let rank = quick_rank::<S>(square, replies, odd) * ROOM as i32 + children.len() as i32;
            ranks[children.len() % ROOM] = rank as i16;
            children.push((child, replies));
        }

        let mut best = NO_MOVE;
        for _ in 0..children.len() {
            let mut top = i16::MIN;
            for &rank in &ranks[..children.len()] {
                top = top.max(rank);
            }
            let index = top as usize % ROOM;
            ranks[index] = i16::MIN;
            let (child, replies) = children[index];
            best = best.max(if empties == SHALLOW_EMPTIES + 1 {
                -self.shallow(child, -alpha, SHALLOW_EMPTIES)
            } else {
                -self.middle(child, replies, -alpha)
            });
            if best > alpha {
                break;
            }
        }
        best
    }
}
