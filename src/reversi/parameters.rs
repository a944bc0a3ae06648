//! The tuned numbers of the selective search. Values are in hundredths of a disc.

use crate::game::parameters::{
    HistoryHeuristic, LateMoveReductions, PolicyPruning, SearchParameters, Smoothing,
    TimeManagement,
};
use crate::reversi::BoardSize;
use crate::tuned::{Tuned, tuned};

tuned! {
    ASPIRATION_WINDOW = 167, 40..=640;
    /// From this depth moves are ordered by evaluating them, and from the second on 10x10.
    EVALUATION_ORDERING_DEPTH = 5, 3..=7;
    WIDE_EVALUATION_ORDERING_DEPTH = 3, 2..=6;
    PARENT_SHARE = 64, 0..=160;
    /// What one reply costs a move in move ordering: in mid-game, and when searching to the end.
    REPLY_COST = 46, 0..=200;
    ENDING_REPLY_COST = 97, 0..=400;

    /// How much better a move ranks if the policy finds it e times as likely.
    POLICY_WORTH = 269, 100..=580;
    POLICY_BASE_MARGIN = 154, -400..=1200;
    POLICY_MARGIN_PERCENT = 112, 0..=240;

    REDUCTION_DEPTH = 5, 3..=9;
    REDUCTION_ONE_TURN = 400, 150..=1350;
    REDUCTION_BASE = 111, -500..=500;
    REDUCTION_PER_MOVE = 28, -50..=150;
    REDUCTION_PER_LOG_PRODUCT = -2, -100..=100;
    REDUCTION_DEFICIT = 6, -10..=30;
    REDUCTION_MOST_TURNS = 3, 1..=7;

    /// ProbCut's margins before the ending, in hundredths of a sigma. The last three depths have
    /// no shallow search, and a margin each.
    PROBCUT_DEVIATIONS = 93, 30..=190;
    PROBCUT_DEVIATIONS_1 = 67, 0..=250;
    PROBCUT_DEVIATIONS_2 = 104, 0..=250;
    PROBCUT_DEVIATIONS_3 = 132, 0..=250;
    /// What each ten plies beyond four add to the first of those.
    PROBCUT_DEPTH_SLOPE = 16, 0..=120;
    /// The margins for failing low, in percent, before the ending and in a pass to the end. One
    /// overlooked move is enough to make that verdict wrong.
    PROBCUT_LOW_PERCENT = 125, 20..=260;
    PROBCUT_PASS_LOW_PERCENT = 126, 20..=260;
    /// The sigmas that the evaluation alone must clear, in percent of a shallow search's.
    STATIC_CAUTION = 232, 80..=380;

    /// Deepening leaps to the end from this many plies short of it, or from this share of the
    /// empties if that is more.
    LEAP = 8, 2..=22;
    LEAP_PERCENT = 33, 0..=84;
    /// Each two empties beyond this many add a selective pass before the proof.
    PASSES_FROM = 9, 0..=24;

    /// With this few empties a move takes no time worth saving for.
    CLOCK_SOLVED_EMPTIES = 20, 0..=40;
    /// The clock is cut into a share for this percent of the other empties. Half of them are the
    /// mover's, so more than that saves time for the ending.
    CLOCK_SHARES_PERCENT = 61, 20..=200;
    /// The same two on 10x10, whose endings are slower to solve and lose more discs.
    WIDE_CLOCK_SOLVED_EMPTIES = 8, 0..=40;
    WIDE_CLOCK_SHARES_PERCENT = 66, 20..=200;
    CLOCK_INCREMENT_PERCENT = 73, 0..=200;
    CLOCK_HARD_PERCENT = 362, 100..=1100;
    CLOCK_DEEPEN_CHANGED = 114, 10..=310;
    CLOCK_DEEPEN_RECENT = 79, 10..=260;
    CLOCK_DEEPEN_STEADY = 71, 10..=210;
    CLOCK_DEEPEN_SETTLED = 40, 10..=160;
    CLOCK_UNRIVALLED_PERCENT = 78, 0..=240;
    CLOCK_RIVALS_WEIGHT = 210, 0..=720;
    CLOCK_PASS_PERCENT = 84, 10..=250;
}

pub const SEARCH: SearchParameters = SearchParameters {
    aspiration_window: ASPIRATION_WINDOW,
    quick_win_nodes: None,
    least_table_depth: 2,
    evaluation_ordering_depth: Some(EVALUATION_ORDERING_DEPTH),
    history: None,
    careful_probcut_percent: Some(225),
    policy_pruning: Some(PolicyPruning {
        base_margin: POLICY_BASE_MARGIN,
        margin_percent: POLICY_MARGIN_PERCENT,
    }),
    // Zugzwang is the rule in Reversi, and ProbCut does the forward pruning.
    reverse_futility_pruning: None,
    null_move_pruning: None,
    late_move_pruning: None,
    late_move_reductions: Some(LateMoveReductions {
        least_depth: REDUCTION_DEPTH,
        even_if_careful: false,
        one_turn: REDUCTION_ONE_TURN,
        base: REDUCTION_BASE,
        per_part: REDUCTION_PER_MOVE,
        per_log_product: REDUCTION_PER_LOG_PRODUCT,
        shortfall_divisor: Tuned::fixed(1),
        per_deficit: REDUCTION_DEFICIT,
        most_turns: REDUCTION_MOST_TURNS,
    }),
    correction_history: None,
    smoothing: Smoothing { parent_share: PARENT_SHARE, most_gap: Tuned::fixed(i32::MAX) },
    quiescence: None,
    time: TimeManagement {
        increment_percent: CLOCK_INCREMENT_PERCENT,
        hard_percent: CLOCK_HARD_PERCENT,
        deepening_percents: [
            CLOCK_DEEPEN_CHANGED,
            CLOCK_DEEPEN_RECENT,
            CLOCK_DEEPEN_STEADY,
            CLOCK_DEEPEN_SETTLED,
        ],
        unrivalled_percent: CLOCK_UNRIVALLED_PERCENT,
        rivals_weight: CLOCK_RIVALS_WEIGHT,
        pass_percent: CLOCK_PASS_PERCENT,
    },
};

/// For 10x10, which has no policy.
pub const WIDE_SEARCH: SearchParameters = SearchParameters {
    evaluation_ordering_depth: Some(WIDE_EVALUATION_ORDERING_DEPTH),
    history: Some(HistoryHeuristic {
        bonus: Tuned::fixed(64),
        malus: Tuned::fixed(64),
        continuation_percent: None,
    }),
    policy_pruning: None,
    ..SEARCH
};

pub fn clock_shares(size: BoardSize, empties: i32) -> u32 {
    let (solved, percent) = match size {
        BoardSize::Six | BoardSize::Eight => (CLOCK_SOLVED_EMPTIES, CLOCK_SHARES_PERCENT),
        BoardSize::Ten => (WIDE_CLOCK_SOLVED_EMPTIES, WIDE_CLOCK_SHARES_PERCENT),
    };
    ((empties - solved.get()) * percent.get() / 100).max(2) as u32
}

/// The confidence in percent of each pass to the end of the game.
pub const CONFIDENCES: [u8; 6] = [31, 52, 73, 87, 95, 98];
/// How many hundredths of a sigma give each of those.
pub const DEVIATIONS: [i32; 6] = [40, 70, 110, 150, 200, 240];
