//! Move ordering for the deep tier, by a shallow search and by mobility.

use arrayvec::ArrayVec;

use super::parameters::{ORDERING_WINDOW, deep_reply_cost, ordering_depth, ordering_worth};
use crate::game::Value;
use crate::isa::Isa;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::evaluation::Evaluator;
use crate::reversi::node::Node;
use crate::reversi::size::Size;

#[derive(Clone, Copy)]
pub struct Ranked<S: Size> {
    pub flips: S::Bits,
    pub square: u32,
    pub rank: i32,
}

/// Room for a move on every empty square of the largest board.
pub type MoveList<S> = ArrayVec<Ranked<S>, 100>;

/// Ranks moves for the deep tier by a short search with the evaluation, and by their replies.
#[inline(always)]
pub fn rank_by_search<S: Size, I: Isa>(
    evaluator: Evaluator<S, I>,
    board: Board<S>,
    alpha: i32,
    moves: &mut MoveList<S>,
    nodes: &mut u64,
) {
    let node = evaluator.node(board);
    let empties = board.empties().count();
    let depth = ordering_depth(empties);
    let window = (-100 * (alpha + ORDERING_WINDOW.1), -100 * (alpha - ORDERING_WINDOW.0));
    for candidate in moves {
        let child = evaluator.after(&node, candidate.square, candidate.flips);
        let value = -shallow_search(evaluator, &child, window, depth, nodes);
        let replies = child.moves.count() + (child.moves & S::corners()).count();
        candidate.rank = ordering_worth(value, alpha) - deep_reply_cost(empties) * replies as i32;
    }
}

/// A plain alpha-beta search, a few moves deep.
fn shallow_search<S: Size, I: Isa>(
    evaluator: Evaluator<S, I>,
    node: &Node<S>,
    (mut alpha, beta): (Value, Value),
    depth: u32,
    nodes: &mut u64,
) -> Value {
    evaluator.isa.compiled(
        #[inline(always)]
        move || {
            *nodes += 1;
            if depth == 0 || !node.moves.any() {
                return evaluator.evaluate(node);
            }
            let mut order = ArrayVec::<(Value, u32), 100>::new();
            let mut best = Value::MIN;
            for square in node.moves.squares() {
                let value =
                    -shallow_search(evaluator, &evaluator.play(node, square), (0, 0), 0, nodes);
                if depth > 1 {
                    order.push((-value, square));
                } else if value >= beta {
                    return value;
                } else {
                    best = best.max(value);
                }
            }
            order.sort_unstable();
            for (_, square) in order {
                let child = evaluator.play(node, square);
                best =
                    best.max(-shallow_search(evaluator, &child, (-beta, -alpha), depth - 1, nodes));
                alpha = alpha.max(best);
                if best >= beta {
                    break;
                }
            }
            best
        },
    )
}
