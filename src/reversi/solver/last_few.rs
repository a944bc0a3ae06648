//! The last three empties: no move generation, each square is simply tried.

use std::hint::select_unpredictable;

use crate::isa::Isa;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::size::Size;

/// Below every score: no move has been found yet.
pub const NO_MOVE: i32 = -127;

/// The exact score. Counting for both sides costs less than a mispredicted branch.
#[inline(always)]
pub fn one<S: Size>(board: Board<S>, square: u32) -> i32 {
    let (flips, enemy_flips) = S::Bits::count_last_flips(S::WIDTH, board.own, board.enemy, square);
    // The score if the mover takes the square and flips nothing.
    let base = 2 * board.own.count() as i32 + 2 - S::SQUARES as i32;
    let after_pass =
        select_unpredictable(enemy_flips > 0 || base <= 0, base - 2 - 2 * enemy_flips as i32, base);
    select_unpredictable(flips > 0, base + 2 * flips as i32, after_pass)
}

/// It adds the positions below it to `nodes`.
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
            // Left alone, the compiler puts the second after a branch that is hard to predict.
            let (flips_a, flips_b) =
                (board.flips(isa, a), std::hint::black_box(board.flips(isa, b)));
            let mut best = NO_MOVE;
            if flips_a.any() {
                *nodes += 1;
                best = -one(board.after(a, flips_a), b);
            }
            if best < alpha && flips_b.any() {
                *nodes += 1;
                best = best.max(-one(board.after(b, flips_b), a));
            }
            best
        },
    )
}

/// Tries the mover's moves in the order given.
#[inline(always)]
pub fn three<S: Size>(
    isa: impl Isa,
    board: Board<S>,
    alpha: i32,
    [a, b, c]: [u32; 3],
    nodes: &mut u64,
) -> i32 {
    let (mut best, squares) = (NO_MOVE, [a, b, c, a, b]);
    for index in 0..3 {
        let flips = board.flips(isa, squares[index]);
        if flips.any() {
            let child = board.after(squares[index], flips);
            let rest = [squares[index + 1], squares[index + 2]];
            *nodes += 1;
            best = best.max(-two(isa, child, -alpha, rest, nodes));
            if best > alpha {
                break;
            }
        }
    }
    best
}

/// The result of `try_moves` for the mover, or failing that for the opponent, or the final score.
/// It is a loop so that `try_moves` is inlined only once.
#[inline(always)]
pub fn or_after_passing<S: Size>(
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
