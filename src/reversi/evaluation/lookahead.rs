//! A bare alpha-beta search a few moves deep, with no table. It is for where setting up the full
//! search would cost more than searching: the solver's move ordering, and quick self-play.

use arrayvec::ArrayVec;

use super::Evaluator;
use crate::game::Value;
use crate::isa::{Isa, compiled};
use crate::reversi::bits::Bits;
use crate::reversi::node::Node;
use crate::reversi::size::Size;
use crate::reversi::solver::parameters::FUTILITY_MARGIN;

impl<S: Size, I: Isa> Evaluator<'_, S, I> {
    /// The fail-soft value of a node, and the best square if any was searched.
    pub fn look_ahead(
        &self,
        node: &Node<S>,
        (mut alpha, beta): (Value, Value),
        depth: u32,
        nodes: &mut u64,
    ) -> (Value, Option<u32>) {
        compiled!(self.isa, move || {
            if depth == 0 || !node.moves.any() {
                *nodes += 1;
                return (self.evaluate(node).value, None);
            }
            let mut order = ArrayVec::<(Value, u32), 100>::new();
            let mut best = (Value::MIN, None);
            for square in node.moves.squares() {
                *nodes += 1;
                let value = -self.evaluate(&self.play(node, square)).value;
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
                if best.1.is_some() && FUTILITY_MARGIN.get() - loss < alpha {
                    break;
                }
                let child = self.play(node, square);
                let value = -self.look_ahead(&child, (-beta, -alpha), depth - 1, nodes).0;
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
}
