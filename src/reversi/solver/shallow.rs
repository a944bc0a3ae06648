//! Four empties or fewer: parity ordering alone.

use super::last_few::{self, NO_MOVE};
use super::middle::Endgame;
use super::stability;
use crate::isa::{Isa, Portable};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

impl<S: Size, I: Isa> Endgame<S, I> {
    /// For three empties or fewer.
    #[inline(always)]
    pub(super) fn last_few(&mut self, board: Board<S>, alpha: i32) -> i32 {
        let empties = board.empties();
        match empties.count() {
            0 => board.final_score(),
            1 => last_few::one(board, empties.first()),
            2 => last_few::two(self.isa, board, alpha, [empties.first(), empties.last()], &mut 0),
            _ => self.three(board, alpha, S::Bits::NONE),
        }
    }

    /// It counts as one node, and gives the bound next to alpha. The paths go about it in
    /// different ways, and this keeps their results the same.
    #[inline(always)]
    fn three(&mut self, board: Board<S>, alpha: i32, odd: S::Bits) -> i32 {
        self.nodes += 1;
        let bound = last_few::or_after_passing(
            board,
            alpha,
            #[inline(always)]
            |board, alpha| self.moves_of_three(board, alpha, odd),
        );
        bound.clamp(alpha - 1, alpha + 1)
    }

    #[inline(always)]
    fn moves_of_three(&mut self, board: Board<S>, alpha: i32, odd: S::Bits) -> i32 {
        if self.counts_all_nodes {
            return self.counted_moves_of_three(board, alpha, odd);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = super::wide::proof::<S>(self.isa)
            && self.has_cheap_lanes
        {
            let bound = |wins| alpha - 1 + 2 * i32::from(wins);
            return super::wide::three(proof, board, alpha).map_or(NO_MOVE, bound);
        }
        last_few::three(self.isa, board, alpha, in_order(board, odd), &mut 0)
    }

    #[cold]
    fn counted_moves_of_three(&mut self, board: Board<S>, alpha: i32, odd: S::Bits) -> i32 {
        last_few::three(Portable, board, alpha, in_order(board, odd), &mut self.nodes)
    }

    /// For exactly four empties.
    #[inline(always)]
    pub(super) fn four(
        &mut self,
        mut board: Board<S>,
        mut moves: S::Bits,
        mut alpha: i32,
        odd: S::Bits,
    ) -> i32 {
        self.nodes += 1;
        if let Some(most) = stability::cutoff(self.isa, board, alpha, 4) {
            return most;
        }
        let mut sign = 1;
        if !moves.any() {
            (board, moves, alpha, sign) = (board.pass(), board.pass().moves(self.isa), -alpha, -1);
            if !moves.any() {
                return -board.final_score();
            }
        }
        let mut best = NO_MOVE;
        while moves.any() && best < alpha {
            let square = moves.preferring(odd).preferring(S::corners()).first();
            moves = moves ^ S::Bits::bit(square);
            best = best.max(-self.three(
                board.play(self.isa, square),
                -alpha,
                odd ^ S::quadrant(square),
            ));
        }
        sign * best
    }
}

/// The three empty squares, the likeliest first.
#[inline(always)]
fn in_order<S: Size>(board: Board<S>, odd: S::Bits) -> [u32; 3] {
    let first = board.empties().preferring(odd).preferring(S::corners()).first();
    let rest = board.empties() ^ S::Bits::bit(first);
    [first, rest.first(), rest.last()]
}
