//! A handful of empties: moves in quadrants with an odd number of empties go first, unsorted.

use super::last_few::{self, NO_MOVE};
use super::middle::Endgame;
use super::stability;
use crate::isa::Isa;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

/// The squares of the quadrants that hold an odd number of empties. Whoever moves first in such
/// a region tends to move last in it too.
#[inline(always)]
pub fn odd_quadrants<S: Size>(empties: S::Bits) -> S::Bits {
    let half = S::WIDTH / 2;
    let mut odd = S::Bits::NONE;
    for (column, row) in [(0, 0), (half, 0), (0, half), (half, half)] {
        let quadrant = S::block(column, row, half, half);
        odd |= if (quadrant & empties).count() % 2 == 1 { quadrant } else { S::Bits::NONE };
    }
    odd
}

impl<S: Size, I: Isa> Endgame<S, I> {
    /// For up to [`SHALLOW_EMPTIES`](super::parameters::SHALLOW_EMPTIES) empties.
    #[inline(always)]
    pub(super) fn shallow(&mut self, board: Board<S>, alpha: i32, empties: u32) -> i32 {
        let odd = odd_quadrants::<S>(board.empties());
        let first = board.empties().first();
        match empties {
            0 => board.final_score(),
            1 => last_few::one(board, first),
            2 => {
                let squares = [first, board.empties().last()];
                last_few::two(self.isa, board, alpha, squares, &mut self.nodes)
            }
            3 => self.three(board, alpha, odd),
            4 => self.by_parity::<4>(board.own, board.enemy, alpha, odd),
            5 => self.by_parity::<5>(board.own, board.enemy, alpha, odd),
            _ => self.by_parity::<6>(board.own, board.enemy, alpha, odd),
        }
    }

    #[inline(always)]
    fn three(&mut self, board: Board<S>, alpha: i32, odd: S::Bits) -> i32 {
        // Three is odd, so some quadrant is.
        let first = (board.empties() & odd).first();
        let rest = board.empties() ^ S::Bits::bit(first);
        let squares = [first, rest.first(), rest.without_first().first()];
        last_few::three(self.isa, board, alpha, squares, &mut self.nodes)
    }

    /// A copy for each number of empties gives each its own branch history.
    fn by_parity<const EMPTIES: u32>(
        &mut self,
        own: S::Bits,
        enemy: S::Bits,
        alpha: i32,
        odd: S::Bits,
    ) -> i32 {
        self.isa.compiled(
            #[inline(always)]
            move || {
                let board = Board::<S> { own, enemy };
                self.nodes += 1;
                if let Some(most) = stability::cutoff(self.isa, board, alpha, EMPTIES) {
                    return most;
                }
                let mut moves = board.moves(self.isa);
                if !moves.any() {
                    if !board.pass().moves(self.isa).any() {
                        return board.final_score();
                    }
                    return -self.by_parity::<EMPTIES>(enemy, own, -alpha, odd);
                }
                let mut best = NO_MOVE;
                while moves.any() && best < alpha {
                    let square = moves.preferring(odd).preferring(S::corners()).first();
                    moves = moves ^ S::Bits::bit(square);
                    let (child, odd) = (board.play(self.isa, square), odd ^ S::quadrant(square));
                    best = best.max(-match EMPTIES {
                        4 => self.three(child, -alpha, odd),
                        5 => self.by_parity::<4>(child.own, child.enemy, -alpha, odd),
                        _ => self.by_parity::<5>(child.own, child.enemy, -alpha, odd),
                    });
                }
                best
            },
        )
    }
}
