//! Five to a dozen empties: fastest-first move ordering, with a small private table.

use super::children::{Children, odd_quadrants};
use super::last_few::NO_MOVE;
use super::parameters::{
    LANES_EMPTIES, MIDDLE_EMPTIES, ORDERING_COSTS, PRIVATE_EMPTIES, QUICK_ORDERING_COSTS,
};
use super::private_table::PrivateTable;
use super::stability;
use super::sweep::tree::Sweep;
use super::table::SolverEntry;
use crate::isa::{self, Isa, compiled};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

/// As a count of empties known at compile time, this stands for any count above seven.
const MANY: u32 = 8;
/// How many counts of empties this tier has.
const LEVELS: usize = MIDDLE_EMPTIES as usize - 4;

/// One thread's solver for short endings. It never looks at the clock or at another thread.
#[derive(Clone)]
pub struct Endgame<S: Size, I> {
    pub(super) isa: I,
    /// Nodes visited since they were last taken.
    pub nodes: u64,
    /// Whether those include the positions with one and two empties.
    pub(super) counts_all_nodes: bool,
    pub(super) table: PrivateTable<S>,
    /// Kept for their memory.
    pub(super) spare_sweeps: Vec<Box<Sweep<S>>>,
    /// For each number of empties. On the stack they would be cleared at every node.
    children: [Children<S>; LEVELS],
    /// Whether to use AVX-512's lanes even where most of them are wasted. The results are the same.
    pub(super) has_cheap_lanes: bool,
}

impl<S: Size, I: Isa> Endgame<S, I> {
    pub fn new(isa: I) -> Self {
        let (children, has_cheap_lanes) = ([Children::NONE; _], isa::has_full_width_units());
        let (table, spare_sweeps) = (PrivateTable::UNPREPARED, Vec::new());
        Self {
            isa,
            nodes: 0,
            counts_all_nodes: false,
            table,
            spare_sweeps,
            children,
            has_cheap_lanes,
        }
    }

    /// A bound on the score, on the same side of the odd `alpha` as the score is. The board has
    /// at most [`MIDDLE_EMPTIES`].
    pub fn solve(&mut self, board: Board<S>, alpha: i32) -> i32 {
        self.table.prepare();
        compiled!(self.isa, move || {
            let (moves, odd) = (board.moves(self.isa), odd_quadrants::<S>(board.empties()));
            match board.empties().count() {
                ..4 => self.last_few(board, alpha),
                4 => self.four(board, moves, alpha, odd),
                5 => self.middle::<5>(board, moves, alpha, odd),
                6 => self.middle::<6>(board, moves, alpha, odd),
                7 => self.middle::<7>(board, moves, alpha, odd),
                _ => self.middle::<MANY>(board, moves, alpha, odd),
            }
        })
    }

    /// Whether any of these `moves` beats `alpha`. There must be one, and no other may beat it.
    pub(super) fn any_wins(&mut self, board: Board<S>, moves: S::Bits, alpha: i32) -> bool {
        compiled!(self.isa, move || {
            let odd = odd_quadrants::<S>(board.empties());
            let best = match board.empties().count() {
                ..4 => self.last_few(board, alpha),
                4 => self.four(board, moves, alpha, odd),
                5 => self.fastest_first::<5>(board, moves, alpha, odd),
                6 => self.fastest_first::<6>(board, moves, alpha, odd),
                7 => self.fastest_first::<7>(board, moves, alpha, odd),
                _ => self.fastest_first::<MANY>(board, moves, alpha, odd),
            };
            best > alpha
        })
    }

    /// The commonest counts of empties each have a copy, and so their own branch history.
    fn middle<const EMPTIES: u32>(
        &mut self,
        board: Board<S>,
        moves: S::Bits,
        alpha: i32,
        odd: S::Bits,
    ) -> i32 {
        compiled!(self.isa, move || {
            self.nodes += 1;
            let empties = if EMPTIES == MANY { board.empties().count() } else { EMPTIES };
            let mut entry = SolverEntry::UNKNOWN;
            if EMPTIES >= PRIVATE_EMPTIES {
                entry = self.table.probe(board, empties);
                if let Some(bound) = entry.answer(alpha) {
                    return bound;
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
            if EMPTIES >= PRIVATE_EMPTIES {
                self.table.store(board, empties, entry.with_bound(best, alpha));
            }
            best
        })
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
