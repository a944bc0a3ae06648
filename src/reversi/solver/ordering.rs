//! Move ordering for the deep tier, by a shallow search and by mobility.

use arrayvec::ArrayVec;

use super::children::isolated;
use super::parameters::{
    DEEP_CONTESTED_REPLY, DEEP_CORNER, DEEP_EDGE_DISC, DEEP_FLIP, DEEP_ISOLATED_SQUARE,
    DEEP_POTENTIAL_REPLY, DEEP_RIM_REPLY, FAIL_LOW_MARGIN, ORDERING_WINDOW_ABOVE,
    ORDERING_WINDOW_BELOW, deep_reply_cost, ordering_depth, ordering_worth,
};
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
    /// By how much it is expected to beat alpha, or 0 if that is unknown.
    pub lead: Value,
}

/// Room for a move on every empty square of the largest board.
pub type MoveList<S> = ArrayVec<Ranked<S>, 100>;

/// Sorts moves by a short search with the evaluation, and by their replies.
#[inline(always)]
pub fn order<S: Size, I: Isa>(
    evaluator: Evaluator<S, I>,
    (board, deficit): (Board<S>, Value),
    alpha: i32,
    moves: &mut MoveList<S>,
    nodes: &mut u64,
) {
    let empties = board.empties().count();
    if deficit > 100 * FAIL_LOW_MARGIN.get() {
        // The estimate may be wrong, so fastest-first is still worth its small cost.
        for candidate in moves.iter_mut() {
            let replies = evaluator.moves(board.after(candidate.square, candidate.flips));
            candidate.rank = -weighted::<S>(replies);
        }
        return sort(moves);
    }
    let node = evaluator.node(board);
    let depth = ordering_depth(empties);
    let (least, most) = (alpha - ORDERING_WINDOW_BELOW.get(), alpha + ORDERING_WINDOW_ABOVE.get());
    let window = (-100 * most, -100 * least);
    // The last proof has pushed the weights out of the cache.
    for candidate in moves.iter() {
        evaluator.prefetch(&node, candidate.square, candidate.flips);
    }
    for candidate in moves.iter_mut() {
        let child = evaluator.after(&node, candidate.square, candidate.flips);
        candidate.lead = -evaluator.look_ahead(&child, window, depth, nodes).0 - 100 * alpha;
        candidate.rank = ordering_worth(candidate.lead) - cost(&node, *candidate, &child);
    }
    sort(moves);
}

/// How much a move adds to the size of the proof, in the units of [`ordering_worth`].
#[inline(always)]
fn cost<S: Size>(node: &Node<S>, candidate: Ranked<S>, child: &Node<S>) -> i32 {
    let size = |set: S::Bits| set.count() as i32;
    let (placed, discs) = (S::Bits::bit(candidate.square), child.board.enemy);
    let empties = node.board.empties();
    deep_reply_cost(empties.count()) * weighted::<S>(child.moves)
        + DEEP_CONTESTED_REPLY.get() * size(child.moves & node.moves)
        + DEEP_POTENTIAL_REPLY.get() * size(S::neighbours(discs) & child.board.empties())
        + DEEP_FLIP.get() * size(candidate.flips)
        + DEEP_EDGE_DISC.get() * size(discs & S::edges())
        + DEEP_CORNER.get() * size(placed & S::corners())
        + DEEP_ISOLATED_SQUARE.get() * size(placed & isolated::<S>(empties))
        + DEEP_RIM_REPLY.get() * size(child.moves & S::rim())
}

/// A corner counts twice.
#[inline(always)]
fn weighted<S: Size>(replies: S::Bits) -> i32 {
    (replies.count() + (replies & S::corners()).count()) as i32
}

fn sort<S: Size>(moves: &mut [Ranked<S>]) {
    moves.sort_unstable_by_key(|candidate| (-candidate.rank, candidate.square));
}
