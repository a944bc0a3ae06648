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

    /// The size of a move's proof, as a logarithm, is this for each empty less the move's rank.
    SIZE_PER_EMPTY = 3042, 2400..=3600;
    /// A rank below this says that the move will fail, not that its proof is larger.
    WORST_RANK = -4844, -18000..=6000;
    /// With this lead in hand, another move is evaluated only if it costs little more than the
    /// cheapest: at most this percent of the size beyond the last number.
    CLEAR_LEAD = 1629, -600..=2400;
    EVALUATION_MARGIN_PERCENT = 11, 2..=50;
    EVALUATION_SIZE = 28134, 10000..=46000;

    /// From this many empties, a node's likeliest moves may be ranked again by a forecast.
    FORECAST_EMPTIES = 14, 12..=20;
    /// There the selective search's move goes first only if its lead is less than this.
    HINT_LEAD = 681, -1000..=3000;
    /// The least size that repays a forecast, and what each further ply asks on top.
    FORECAST_SIZE = 39667, 30000..=60000;
    FORECAST_SIZE_STEP = 11283, 1000..=19000;
    /// A move is forecast if its rank is close enough to the best: within this percent of what
    /// the size has to spare, and within the margin.
    FORECAST_MARGIN_PERCENT = 23, 5..=155;
    FORECAST_MARGIN = 3013, 500..=8000;
    /// The share of a forecast in the new rank, in percent.
    FORECAST_SHARE = 76, 20..=140;
    /// Within a forecast, an answer is tried if it leaves at most this many more replies than the
    /// tightest. The second best is followed up if it is within the margin.
    FORECAST_SPARE_REPLIES = 2, 0..=6;
    FORECAST_ANSWER_MARGIN = 572, 0..=4000;
    /// What counts against a position at its end.
    FORECAST_REPLY = 647, 0..=1200;
    FORECAST_POTENTIAL_REPLY = 190, -100..=700;
    /// A proof whose rank is this much better than another's adds nothing to their total size.
    FORECAST_REACH = 8454, 2000..=16000;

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
/// A forecast cannot be stopped, so it is kept to a few thousand evaluations.
pub const MOST_FORECAST_PLIES: u32 = 4;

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
fn proof_size(empties: u32, rank: i32) -> i32 {
    SIZE_PER_EMPTY.get() * empties as i32 - rank.max(WORST_RANK.get())
}

/// How much more than the cheapest a move may cost and still be evaluated, when the best so far has
/// this `rank`. The larger its proof, the more there is to save.
#[inline(always)]
pub fn evaluation_margin(empties: u32, rank: i32) -> i32 {
    (proof_size(empties, rank) - EVALUATION_SIZE.get()) * EVALUATION_MARGIN_PERCENT.get() / 100
}

/// Likewise, how far behind the best a move may rank and still get a forecast of so many plies.
#[inline(always)]
pub fn forecast_margin(empties: u32, rank: i32, plies: u32) -> i32 {
    let least = FORECAST_SIZE.get() + FORECAST_SIZE_STEP.get() * (plies as i32 - 1);
    let margin = (proof_size(empties, rank) - least) * FORECAST_MARGIN_PERCENT.get() / 100;
    margin.min(FORECAST_MARGIN.get())
}

#[inline(always)]
pub fn candidates(empties: u32) -> usize {
    let several = (empties.saturating_sub(CANDIDATES_OFFSET.count()) as usize).max(2);
    if empties < CANDIDATES_EMPTIES.count() { 1 } else { several.min(MOST_CANDIDATES) }
}
