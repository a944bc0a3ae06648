//! The solver's tuned numbers. They minimise the work on endings from the engine's own games.

use std::ops::RangeInclusive;

use super::children::Costs;
use crate::reversi::parameters::{CONFIDENCES, LEAP, LEAP_PERCENT, PASSES_FROM};
use crate::reversi::size::Size;
use crate::tuned::tuned;

tuned! {
    /// As [`LEAP`] and [`PASSES_FROM`], in a search that has all the time it needs.
    SOLVE_LEAP = 9, 4..=24;
    SOLVE_PASSES_FROM = 14, 6..=26;

    /// From this many empties, a proof with sweeps orders moves by the evaluation, and not by a few
    /// counts. Sweeps leave it only the close lines, where that pays sooner.
    DEEP_EMPTIES = 11, 7..=13;
    /// From this many, children are looked up in the table before any is searched.
    CHILD_PROBE_EMPTIES = 12, 10..=22;
    /// From this many, the selective search is asked for its best move.
    HINT_EMPTIES = 12, 10..=24;
    /// From this many, other threads may take a node's younger moves.
    SPLIT_EMPTIES = 15, 13..=22;
    /// Beyond this many, each child is searched just to order them, a ply deeper for each step.
    ORDERING_SEARCH_EMPTIES = 18, 8..=28;
    ORDERING_SEARCH_STEP = 3, 1..=6;
    /// How far below and above alpha that search tells values apart, in discs.
    ORDERING_WINDOW_BELOW = 11, 1..=41;
    ORDERING_WINDOW_ABOVE = 17, 1..=41;
    /// It skips a move whose evaluation is this far below its alpha.
    FUTILITY_MARGIN = 650, 0..=2000;
    /// A node whose value is this many discs below alpha will need all its moves searched.
    FAIL_LOW_MARGIN = 8, 0..=40;

    /// A move's lead over alpha counts for it, at a slope that drops at each of three knees.
    LEAD_KNEE_1 = 265, -600..=1400;
    LEAD_KNEE_2 = 1796, 0..=4000;
    LEAD_KNEE_3 = 2506, 0..=6000;
    LEAD_SLOPE_1 = 20, 0..=120;
    LEAD_SLOPE_2 = 22, 0..=80;
    LEAD_SLOPE_3 = 11, 0..=60;
    LEAD_SLOPE_BEYOND = 35, 0..=60;
    /// What counts against it: each reply, less so the more empties there are.
    DEEP_REPLY = 704, 0..=1200;
    DEEP_REPLY_PER_EMPTY = 9, -20..=40;
    DEEP_REPLY_LEAST = 213, 0..=800;
    /// A reply on a square that the mover could have played.
    DEEP_CONTESTED_REPLY = 223, -300..=500;
    /// An empty square next to the mover's discs: the opponent's potential mobility.
    DEEP_POTENTIAL_REPLY = 183, -200..=500;
    DEEP_FLIP = 44, -200..=300;
    DEEP_EDGE_DISC = -185, -400..=200;
    DEEP_CORNER = -683, -1500..=1000;
    DEEP_ISOLATED_SQUARE = -312, -1200..=800;
    DEEP_RIM_REPLY = 104, -400..=400;

    /// Finding stable discs is worth it only if a cutoff would hold with the score this much higher
    /// for each empty than if all the enemy's discs were stable.
    STABILITY_MARGIN_PER_EMPTY = 4, 0..=8;
    STABILITY_MARGIN = 13, -20..=20;
    /// No margin is asked where this many stable discs would do. Near a wipe-out the enemy has none
    /// to spare, and without these cutoffs every line is played to the end.
    FEW_STABLE_DISCS = 8, 0..=20;

    /// A node with up to this many empties is swept if its value is so many discs below alpha.
    SWEEP_EMPTIES = 14, 10..=15;
    SWEEP_DEFICIT = 6, 0..=20;
    /// From this many empties, a sweep drops a guess unless its value is [`CHECKED_LEAD`] discs
    /// above alpha. It checks none if it began with [`SAFE_LEAD`].
    CHECKED_EMPTIES = 12, 7..=15;
    CHECKED_LEAD = 11, 0..=30;
    SAFE_LEAD = 26, 10..=80;
    /// From this many empties, a sweep looks for boards that a level has twice.
    TRANSPOSITION_EMPTIES = 6, 4..=9;
    /// From this many, it makes several of the likeliest moves in order to choose one: one for each
    /// empty beyond the second number.
    CANDIDATES_EMPTIES = 6, 4..=9;
    CANDIDATES_OFFSET = 5, 2..=9;

    /// What each reply adds to the cost of a candidate, and three kinds of reply on top of that.
    SWEEP_REPLY = 42, 0..=160;
    SWEEP_CORNER_REPLY = 154, 0..=300;
    SWEEP_ISOLATED_REPLY = 73, 0..=240;
    SWEEP_RIM_REPLY = 50, 0..=160;
    /// One of the mover's discs next to an empty square.
    SWEEP_FRONTIER_DISC = 19, 0..=60;
    /// Each place down the list of candidates.
    SWEEP_RANK = 3, 0..=60;
    /// These two are taken off.
    SWEEP_EDGE_DISC = 16, 0..=80;
    SWEEP_CORNER = 79, 0..=300;
}

/// From this many empties, the middle tier uses its table.
pub const PRIVATE_EMPTIES: u32 = 7;
/// From this many, there are enough moves to fill the lanes of AVX-512.
pub const LANES_EMPTIES: u32 = 7;
/// The middle tier takes up to this many.
pub const MIDDLE_EMPTIES: u32 = 12;
/// At these levels, a sweep uses the private table too.
pub const RECORDED_EMPTIES: RangeInclusive<u32> = 9..=MIDDLE_EMPTIES;
/// Slots in a thread's private table for each number of empties: few enough to stay in its cache.
pub const PRIVATE_SLOTS: usize = 1 << 11;
/// Up to this many discs, a board shares its entry with its mirror images.
pub const SYMMETRY_DISCS: u32 = 9;
pub const MOST_CANDIDATES: usize = 6;

/// What each of the middle tier's [`terms`](super::children::terms) adds to the cost of a move: the
/// output of `octello train ordering`.
pub const ORDERING_COSTS: Costs = [-23, -5, -14, 17, -4, 28, 34, 29, 9, 23];
/// The three terms that still pay for themselves with seven empties or fewer.
pub const QUICK_ORDERING_COSTS: Costs = [0, 0, -1, 0, 0, 2, 1, 0, 0, 0];

/// How many plies short of the end deepening leaps to it, and the selective passes that follow.
pub fn approach(empties: i32, may_be_cut_short: bool) -> (i32, &'static [u8]) {
    let (leap, from) =
        if may_be_cut_short { (LEAP, PASSES_FROM) } else { (SOLVE_LEAP, SOLVE_PASSES_FROM) };
    let passes = ((empties - from.get()) / 2).clamp(0, CONFIDENCES.len() as i32);
    (leap.get().max(empties * LEAP_PERCENT.get() / 100), &CONFIDENCES[..passes as usize])
}

/// Sweeps pay only where a set of squares fits in one word.
pub const fn has_sweeps<S: Size>() -> bool {
    S::STRIDE == 8
}

#[inline(always)]
pub fn deep_empties<S: Size>() -> u32 {
    if has_sweeps::<S>() { DEEP_EMPTIES.count() } else { MIDDLE_EMPTIES + 1 }
}

#[inline(always)]
pub fn stability_margin(empties: u32) -> i32 {
    STABILITY_MARGIN_PER_EMPTY.get() * empties as i32 + STABILITY_MARGIN.get()
}

#[inline(always)]
pub fn ordering_depth(empties: u32) -> u32 {
    (empties.saturating_sub(ORDERING_SEARCH_EMPTIES.count()) / ORDERING_SEARCH_STEP.count()).min(6)
}

#[inline(always)]
pub fn deep_reply_cost(empties: u32) -> i32 {
    (DEEP_REPLY.get() - DEEP_REPLY_PER_EMPTY.get() * empties as i32).max(DEEP_REPLY_LEAST.get())
}

/// What a `lead` in hundredths of a disc counts for in the deep tier's ordering. The surer a move
/// is to beat alpha, the less a further disc does to quicken its search.
#[inline(always)]
pub fn ordering_worth(lead: i32) -> i32 {
    (LEAD_SLOPE_1.get() * lead.min(LEAD_KNEE_1.get())
        + LEAD_SLOPE_2.get() * lead.min(LEAD_KNEE_2.get())
        + LEAD_SLOPE_3.get() * lead.min(LEAD_KNEE_3.get())
        + LEAD_SLOPE_BEYOND.get() * lead)
        / 16
}

#[inline(always)]
pub fn candidates(empties: u32) -> usize {
    let several = (empties.saturating_sub(CANDIDATES_OFFSET.count()) as usize).max(2);
    if empties < CANDIDATES_EMPTIES.count() { 1 } else { several.min(MOST_CANDIDATES) }
}
