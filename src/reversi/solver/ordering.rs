//! Move ordering for the deep tier, by the evaluation and by mobility.

use arrayvec::ArrayVec;

use super::children::isolated;
use super::parameters::{
    CLEAR_LEAD, DEEP_CONTESTED_REPLY, DEEP_CORNER, DEEP_EDGE_DISC, DEEP_FLIP, DEEP_ISOLATED_SQUARE,
    DEEP_POTENTIAL_REPLY, DEEP_RIM_REPLY, FAIL_LOW_MARGIN, deep_reply_cost, evaluation_margin,
    ordering_worth,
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

/// Whether a node that is expected to fall so far short of alpha will need all its moves searched.
#[inline(always)]
pub fn is_hopeless(deficit: Value) -> bool {
    deficit > 100 * FAIL_LOW_MARGIN.get()
}

/// Sorts the moves of a hopeless node. The estimate may be wrong, so that is worth a small cost.
#[inline(always)]
pub fn order_by_replies<S: Size, I: Isa>(
    evaluator: Evaluator<S, I>,
    board: Board<S>,
    moves: &mut [Ranked<S>],
) {
    for candidate in moves.iter_mut() {
        let replies = evaluator.moves(board.after(candidate.square, candidate.flips));
        candidate.rank = -weighted::<S>(replies);
    }
    sort(moves);
}

/// Sorts moves by their evaluation, and by their replies. Once one is seen to win clearly, those
/// that cost much more are not evaluated, and come last. Returns how many were.
#[inline(always)]
pub fn order<S: Size, I: Isa>(
    evaluator: Evaluator<S, I>,
    node: &Node<S>,
    alpha: i32,
    moves: &mut [Ranked<S>],
) -> usize {
    for candidate in moves.iter_mut() {
        let child = node.board.after(candidate.square, candidate.flips);
        candidate.rank = -cost(node, *candidate, child, evaluator.moves(child));
    }
    sort(moves);
    let (empties, cheapest) = (node.board.empties().count(), moves[0].rank);
    let (mut count, mut end) = (0, 1);
    while count < end {
        evaluate(evaluator, node, alpha, &mut moves[count..end]);
        count = end;
        sort(&mut moves[..count]);
        let least = cheapest - evaluation_margin(empties, moves[0].rank);
        let is_open = |it: &&Ranked<S>| it.rank > least || moves[0].lead < CLEAR_LEAD.get();
        end += moves[count..].iter().take_while(is_open).count();
    }
    count
}

/// Adds each move's lead to its rank.
#[inline(always)]
fn evaluate<S: Size, I: Isa>(
    evaluator: Evaluator<S, I>,
    node: &Node<S>,
    alpha: i32,
    moves: &mut [Ranked<S>],
) {
    // The last proof has pushed the weights out of the cache. The first move cannot wait for them.
    for candidate in &moves[1..] {
        evaluator.prefetch(node, candidate.square, candidate.flips);
    }
    for candidate in moves {
        let child = evaluator.after(node, candidate.square, candidate.flips);
        candidate.lead = -evaluator.evaluate(&child).value - 100 * alpha;
        candidate.rank += ordering_worth(candidate.lead);
    }
}

/// How much a move adds to the size of the proof, in the units of [`ordering_worth`].
#[inline(always)]
fn cost<S: Size>(node: &Node<S>, candidate: Ranked<S>, child: Board<S>, replies: S::Bits) -> i32 {
    let size = |set: S::Bits| set.count() as i32;
    let (placed, discs) = (S::Bits::bit(candidate.square), child.enemy);
    let empties = node.board.empties();
    deep_reply_cost(empties.count()) * weighted::<S>(replies)
        + DEEP_CONTESTED_REPLY.get() * size(replies & node.moves)
        + DEEP_POTENTIAL_REPLY.get() * size(S::neighbours(discs) & child.empties())
        + DEEP_FLIP.get() * size(candidate.flips)
        + DEEP_EDGE_DISC.get() * size(discs & S::edges())
        + DEEP_CORNER.get() * size(placed & S::corners())
        + DEEP_ISOLATED_SQUARE.get() * size(placed & isolated::<S>(empties))
        + DEEP_RIM_REPLY.get() * size(replies & S::rim())
}

/// A corner counts twice.
#[inline(always)]
pub fn weighted<S: Size>(replies: S::Bits) -> i32 {
    (replies.count() + (replies & S::corners()).count()) as i32
}

pub fn sort<S: Size>(moves: &mut [Ranked<S>]) {
    moves.sort_unstable_by_key(|candidate| (-candidate.rank, candidate.square));
}
