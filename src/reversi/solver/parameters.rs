//! The solver's tuned numbers. Those of sweeps and of the deep tier's ordering minimise the work on
//! endings of 20 to 24 empties from the engine's own games, and were mostly found by SPSA.

use std::ops::RangeInclusive;

use super::children::Costs;
use crate::reversi::size::Size;

/// From this many empties, the middle tier uses its table.
pub const PRIVATE_EMPTIES: u32 = 7;
/// From this many, there are enough moves to fill the lanes of AVX-512.
pub const LANES_EMPTIES: u32 = 7;
/// The middle tier takes up to this many.
pub const MIDDLE_EMPTIES: u32 = 12;
/// From this many, children are looked up in the table before any is searched.
pub const CHILD_PROBE_EMPTIES: u32 = 14;
/// From this many, the selective search is asked for its best move.
pub const HINT_EMPTIES: u32 = 15;
/// From this many, other threads may take a node's younger moves.
pub const SPLIT_EMPTIES: u32 = 15;

/// Sweeps pay only where a set of squares fits in one word.
pub const fn has_sweeps<S: Size>() -> bool {
    S::STRIDE == 8
}

/// From this many empties, a proof orders moves by the evaluation, and not by a few counts. Sweeps
/// leave it only the close lines, where that pays sooner.
pub const fn deep_empties<S: Size>() -> u32 {
    if has_sweeps::<S>() { 10 } else { MIDDLE_EMPTIES + 1 }
}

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
/// A sweep looks for them if the favourite has this many more discs than it needs.
#[inline(always)]
pub fn spare_discs(empties: u32) -> usize {
    empties as usize + 4
}
/// No margin is asked where this many stable discs would do. Near a wipe-out the enemy has none to
/// spare, and without these cutoffs every line is played to the end.
pub const FEW_STABLE_DISCS: i32 = 8;

/// A node whose value is this many discs below alpha will need all its moves searched, in any order.
pub const FAIL_LOW_MARGIN: i32 = 10;

/// How deep to search each child just to order them.
#[inline(always)]
pub fn ordering_depth(empties: u32) -> u32 {
    (empties.saturating_sub(17) / 3).min(6)
}

/// What one reply costs a move in the deep tier, in the units of [`ordering_worth`].
#[inline(always)]
pub fn deep_reply_cost(empties: u32) -> i32 {
    (482 - 12 * empties as i32).max(120)
}

/// What each square or disc of these kinds adds to a move's cost there.
pub struct DeepCosts {
    /// A reply on a square that the mover could have played.
    pub contested_reply: i32,
    /// An empty square next to the mover's discs: the opponent's potential mobility.
    pub potential_reply: i32,
    pub flip: i32,
    pub edge_disc: i32,
    pub corner: i32,
    pub isolated_square: i32,
}

pub const DEEP_COSTS: DeepCosts = DeepCosts {
    contested_reply: 50,
    potential_reply: 110,
    flip: 52,
    edge_disc: -70,
    corner: -250,
    isolated_square: -130,
};

/// How far below and above alpha the ordering search tells values apart, in discs.
pub const ORDERING_WINDOW: (i32, i32) = (12, 16);

/// What a move's `lead` over alpha, in hundredths of a disc, counts for in the deep tier's ordering.
/// The surer a move is to beat alpha, the less a further disc does to quicken its search.
#[inline(always)]
pub fn ordering_worth(lead: i32) -> i32 {
    (33 * lead.min(400) + 13 * lead.min(1200) + 7 * lead.min(2600) + 9 * lead) / 16
}

/// What each of the middle tier's [`terms`](super::children::terms) adds to the cost of a move: the
/// output of `octello train ordering`.
pub const ORDERING_COSTS: Costs = [-23, -5, -14, 17, -4, 28, 34, 29, 9, 23];
/// The three terms that still pay for themselves with seven empties or fewer.
pub const QUICK_ORDERING_COSTS: Costs = [0, 0, -1, 0, 0, 2, 1, 0, 0, 0];

/// A node with up to this many empties is swept if its value is [`SWEEP_DEFICIT`] discs below alpha.
pub const SWEEP_EMPTIES: u32 = 14;
pub const SWEEP_DEFICIT: i32 = 7;
/// From this many empties, a sweep drops a guess unless its value is [`CHECKED_LEAD`] discs above
/// alpha. It checks none if it began with [`SAFE_LEAD`].
pub const CHECKED_EMPTIES: u32 = 11;
pub const CHECKED_LEAD: i32 = 11;
pub const SAFE_LEAD: i32 = 30;
/// From this many empties, a sweep looks for boards that a level has twice.
pub const TRANSPOSITION_EMPTIES: u32 = 6;
/// At these levels, it uses the private table too.
pub const RECORDED_EMPTIES: RangeInclusive<u32> = 9..=MIDDLE_EMPTIES;

pub const MOST_CANDIDATES: usize = 6;
/// How many of the likeliest moves a sweep makes in order to choose one.
#[inline(always)]
pub fn candidates(empties: u32) -> usize {
    if empties < 6 { 1 } else { (empties as usize - 5).clamp(2, MOST_CANDIDATES) }
}

/// What each square or disc adds to the cost of a candidate. A gain is taken off.
pub struct SweepCosts {
    pub reply: u16,
    /// These three are on top of that.
    pub corner_reply: u16,
    pub isolated_reply: u16,
    pub rim_reply: u16,
    /// One of the mover's discs next to an empty square.
    pub frontier_disc: u16,
    /// Each place down the list of candidates.
    pub rank: usize,
    pub edge_disc_gain: u16,
    pub corner_gain: usize,
}

pub const SWEEP_COSTS: SweepCosts = SweepCosts {
    reply: 34,
    corner_reply: 79,
    isolated_reply: 54,
    rim_reply: 33,
    frontier_disc: 10,
    rank: 4,
    edge_disc_gain: 16,
    corner_gain: 35,
};
