//! The favourite's one move at each node of a sweep, chosen to leave the least to prove.

use super::list::Entry;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::lanes::{Lanes, neighbours};
use crate::reversi::size::Size;
use crate::reversi::solver::parameters::{
    MOST_CANDIDATES, SWEEP_CORNER, SWEEP_CORNER_REPLY, SWEEP_EDGE_DISC, SWEEP_FRONTIER_DISC,
    SWEEP_ISOLATED_REPLY, SWEEP_RANK, SWEEP_REPLY, SWEEP_RIM_REPLY,
};
use crate::tuned::Tuned;

/// Keeps a cost above zero.
const BASE_COST: usize = 4096;

/// The best of so many of the `moves`, and the position after it, with the underdog's replies as
/// its squares. A lane with no move may hold anything in the position, and has no square.
#[inline(always)]
pub fn guess<S: Size, L: Lanes<S::Bits>>(
    node: Entry<L>,
    mut moves: L,
    candidates: usize,
) -> (L, Entry<L>) {
    let (empties, blank) = (node.empties::<S>(), moves.number(0));
    if candidates == 1 {
        let placed = SquarePreferences::of::<S>(empties, blank).best::<S>(moves);
        return (placed, play::<S, L>(node, placed));
    }

    let preferences =
        SquarePreferences::of::<S>(empties, node.underdog.moves(node.favourite, empties));
    let mut listed = [blank; MOST_CANDIDATES];
    for placed in &mut listed[..candidates] {
        *placed = preferences.best::<S>(moves);
        moves = moves ^ *placed;
    }

    let isolated = empties.without(neighbours::<S, L>(empties)[0]);
    let (mut least, mut best, mut after) = (blank.number(u16::MAX.into()), blank, node);
    for (rank, &placed) in listed[..candidates].iter().enumerate() {
        let child = play::<S, L>(node, placed);
        let cost = cost::<S, L>(child, placed, isolated, rank);
        let is_better = least.exceeds(cost).without(placed.is_none());
        (least, best) = (is_better.select(cost, least), is_better.select(placed, best));
        after.favourite = is_better.select(child.favourite, after.favourite);
        after.underdog = is_better.select(child.underdog, after.underdog);
        after.squares = is_better.select(child.squares, after.squares);
    }
    (best, after)
}

/// How much a move that `placed` a disc adds to the size of the proof.
#[inline(always)]
fn cost<S: Size, L: Lanes<S::Bits>>(child: Entry<L>, placed: L, isolated: L, rank: usize) -> L {
    let (discs, replies) = (child.favourite, child.squares);
    let (corners, frontier) =
        (placed.with(S::corners()), neighbours::<S, L>(child.empties::<S>())[0]);
    placed.number(BASE_COST + rank * SWEEP_RANK.count() as usize)
        + total(replies, SWEEP_REPLY)
        + total(replies & corners, SWEEP_CORNER_REPLY)
        + total(replies & isolated, SWEEP_ISOLATED_REPLY)
        + total(replies & placed.with(S::rim()), SWEEP_RIM_REPLY)
        + total(discs & frontier, SWEEP_FRONTIER_DISC)
        - total(discs & placed.with(S::edges()), SWEEP_EDGE_DISC)
        - placed.number(SWEEP_CORNER.count() as usize).without((placed & corners).is_none())
}

#[inline(always)]
fn total<B: Kernel, L: Lanes<B>>(squares: L, each: Tuned) -> L {
    squares.count().times(each.count() as u16)
}

#[inline(always)]
fn play<S: Size, L: Lanes<S::Bits>>(node: Entry<L>, placed: L) -> Entry<L> {
    let flips = placed.flips(node.favourite, node.underdog);
    let (favourite, underdog) = (node.favourite | flips | placed, node.underdog ^ flips);
    let squares = underdog.moves(favourite, node.empties::<S>() ^ placed);
    Entry { favourite, underdog, squares, parent: node.parent }
}

/// The squares to avoid and to prefer, which pick a move without making any.
#[derive(Clone, Copy)]
struct SquarePreferences<L> {
    /// The squares beside one, and beside two, of the empties that the underdog cannot yet play.
    /// A move there is apt to open them.
    opening: [L; 2],
    /// The corners, and the squares that the underdog could take.
    contested: L,
}

impl<L> SquarePreferences<L> {
    #[inline(always)]
    fn of<S: Size>(empties: L, underdog_moves: L) -> Self
    where
        L: Lanes<S::Bits>,
    {
        let opening = neighbours::<S, L>(empties ^ underdog_moves);
        Self { opening, contested: underdog_moves | empties.with(S::corners()) }
    }

    #[inline(always)]
    fn best<S: Size>(self, moves: L) -> L
    where
        L: Lanes<S::Bits>,
    {
        let quiet = moves.avoiding(self.opening[0]).avoiding(self.opening[1]);
        quiet.preferring(self.contested).preferring(moves.with(S::edges())).lowest()
    }
}
