//! A bare alpha-beta search a few moves deep, with no table. It is for quick self-play, where
//! setting up the full search would cost more than searching.

use arrayvec::ArrayVec;

use crate::game::Value;
use crate::isa::{Isa, compiled};
use crate::reversi::bits::Bits;
use crate::reversi::evaluation::Evaluator;
use crate::reversi::node::Node;
use crate::reversi::size::Size;

/// A move whose evaluation is this far below alpha is skipped.
const FUTILITY_MARGIN: Value = 650;

/// The fail-soft value of a node, and the best square if it has a move. `depth` is at least 1.
pub fn look_ahead<S: Size, I: Isa>(
    evaluator: Evaluator<S, I>,
    node: &Node<S>,
    (mut alpha, beta): (Value, Value),
    depth: u32,
) -> (Value, Option<u32>) {
    compiled!(evaluator.isa, move || {
        if !node.moves.any() {
            return (evaluator.evaluate(node).value, None);
        }
        let mut order = ArrayVec::<(Value, u32), 100>::new();
        let mut best = (Value::MIN, None);
        for square in node.moves.squares() {
            let value = -evaluator.evaluate(&evaluator.play(node, square)).value;
            if depth > 1 {
                order.push((-value, square));
            } else if value >= beta {
                return (value, Some(square));
            } else {
                best = best.max((value, Some(square)));
            }
        }
        order.sort_unstable();
        for (loss, square) in order {
            if best.1.is_some() && FUTILITY_MARGIN - loss < alpha {
                break;
            }
            let child = evaluator.play(node, square);
            let value = -look_ahead(evaluator, &child, (-beta, -alpha), depth - 1).0;
            if value > best.0 {
                (best, alpha) = ((value, Some(square)), alpha.max(value));
            }
            if value >= beta {
                break;
            }
        }
        best
    })
}
