//! The solver's tuned numbers.

use super::children::Costs;

/// From this many empties, the middle tier uses its table.
pub const PRIVATE_EMPTIES: u32 = 7;
/// From this many, there are enough moves to fill the lanes of AVX-512.
pub const LANES_EMPTIES: u32 = 7;
/// Up to this many, moves are ordered by a few counts and not by the evaluation.
pub const MIDDLE_EMPTIES: u32 = 12;
/// From this many, children are looked up in the table before any is searched.
pub const CHILD_PROBE_EMPTIES: u32 = 14;
/// From this many, the selective search is asked for its best move.
pub const HINT_EMPTIES: u32 = 15;
/// From this many, other threads may take a node's younger moves.
pub const SPLIT_EMPTIES: u32 = 15;

/// Up to this many discs, a board shares its entry with its mirror images.
pub const SYMMETRY_DISCS: u32 = 9;

/// Slots in a thread's private table for each number of empties: few enough to stay in its cache.
pub const PRIVATE_SLOTS: usize = 1 << 11;

/// Finding stable discs is worth it only if a cutoff would hold with the score this much higher than
/// if all the enemy's discs were stable.
#[inline(always)]
pub fn stability_margin(empties: u32) -> i32 {
    4 * empties as i32 + 2
}
/// No margin is asked where this many stable discs would do. Near a wipe-out the enemy has none to
/// spare, and without these cutoffs every line is played to the end.
pub const FEW_STABLE_DISCS: i32 = 8;

/// A node whose value is this many discs below alpha will need all its moves searched, in any order.
pub const FAIL_LOW_MARGIN: i32 = 3;

/// How deep to search each child just to order them.
#[inline(always)]
pub fn ordering_depth(empties: u32) -> u32 {
    (empties.saturating_sub(17) / 3).min(6)
}

/// What one reply costs a move in the deep tier, in hundredths of a disc.
#[inline(always)]
pub fn deep_reply_cost(empties: u32) -> i32 {
    (420 - 14 * empties as i32).max(120)
}

/// How far below and above alpha the ordering search tells values apart, in discs.
pub const ORDERING_WINDOW: (i32, i32) = (12, 16);

/// What a value counts for in the deep tier's ordering. Once a move is sure to beat alpha, being
/// better still makes it only a little quicker to search.
#[inline(always)]
pub fn ordering_worth(value: i32, alpha: i32) -> i32 {
    value - (value - 100 * alpha - 400).max(0) * 5 / 8
}

/// What each of the middle tier's [`terms`](super::children::terms) adds to the cost of a move: the
/// output of `octello train ordering`.
pub const ORDERING_COSTS: Costs = [-23, -5, -14, 17, -4, 28, 34, 29, 9, 23];
/// The three terms that still pay for themselves with seven empties or fewer.
pub const QUICK_ORDERING_COSTS: Costs = [0, 0, -1, 0, 0, 2, 1, 0, 0, 0];
