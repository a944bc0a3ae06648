//! The last three empties: no move generation, each square is simply tried.

use crate::isa::Isa;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::size::Size;

/// Below every score: no move has been found yet.
pub const NO_MOVE: i32 = -127;

#[inline(always)]
pub fn one<S: Size>(board: Board<S>, alpha: i32, square: u32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    // The score if the mover takes the square and flips nothing.
    let base = 2 * board.own.count() as i32 + 2 - S::SQUARES as i32;
    let flips = S::Bits::count_last_flips(board.own, board.enemy, square) as i32;
    if flips > 0 {
        return base + 2 * flips;
    }
    let unplayed = if base > 0 { base } else { base - 2 };
    if unplayed < alpha {
        return unplayed;
    }
    match S::Bits::count_last_flips(board.enemy, board.own, square) as i32 {
        0 => unplayed,
        flips => base - 2 - 2 * flips,
    }
}

#[inline(always)]
pub fn two<S: Size>(
    isa: impl Isa,
    board: Board<S>,
    alpha: i32,
    [a, b]: [u32; 2],
    nodes: &mut u64,
) -> i32 {
    or_after_passing(
        board,
        alpha,
        #[inline(always)]
        |board, alpha| {
            *nodes += 1;
            let (flips_a, flips_b) = (board.flips(isa, a), board.flips(isa, b));
            let mut best = NO_MOVE;
            if flips_a.any() {
                best = -one(board.after(a, flips_a), -alpha, b, nodes);
            }
            if best < alpha && flips_b.any() {
                best = best.max(-one(board.after(b, flips_b), -alpha, a, nodes));
            }
            best
        },
    )
}

/// Tries the squares in the order given.
#[inline(always)]
pub fn three<S: Size>(
    isa: impl Isa,
    board: Board<S>,
    alpha: i32,
    [a, b, c]: [u32; 3],
    nodes: &mut u64,
) -> i32 {
    or_after_passing(
        board,
        alpha,
        #[inline(always)]
        |board, alpha| {
            *nodes += 1;
            let mut best = NO_MOVE;
            for (square, rest) in [(a, [b, c]), (b, [a, c]), (c, [a, b])] {
                let flips = board.flips(isa, square);
                if flips.any() {
                    best = best.max(-two(isa, board.after(square, flips), -alpha, rest, nodes));
                    if best > alpha {
                        break;
                    }
                }
            }
            best
        },
    )
}

/// The result of `try_moves` for the mover, or failing that for the opponent, or the final score.
/// It is a loop so that `try_moves` is inlined only once.
#[inline(always)]
fn or_after_passing<S: Size>(
    mut board: Board<S>,
    mut alpha: i32,
    mut try_moves: impl FnMut(Board<S>, i32) -> i32,
) -> i32 {
    let mut sign = 1;
    loop {
        let best = try_moves(board, alpha);
        if best != NO_MOVE {
            return sign * best;
        }
        if sign < 0 {
            return -board.final_score();
        }
        (board, alpha, sign) = (board.pass(), -alpha, -1);
    }
}
