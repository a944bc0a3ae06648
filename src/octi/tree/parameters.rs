//! The tuned numbers of Octi's search. Scores are hundredths of about a mounted prong.

use crate::game::Value;
use crate::game::parameters::{
    CorrectionHistory, HistoryHeuristic, LateMovePruning, LateMoveReductions, NullMovePruning,
    Quiescence, ReverseFutilityPruning, SearchParameters, Smoothing, TimeManagement,
};
use crate::tuned::{Tuned, tuned};

tuned! {
    ASPIRATION_WINDOW = 92, 20..=620;

    HISTORY_BONUS = 169, 0..=600;
    HISTORY_MALUS = 59, 0..=400;
    HISTORY_CONTINUATION_PERCENT = 200, 0..=600;

    FUTILITY_DEPTH = 7, 1..=12;
    FUTILITY_MARGIN = -33, -200..=400;
    FUTILITY_MARGIN_PER_DEPTH = 88, 10..=330;

    NULL_MOVE_DEPTH = 5, 2..=12;
    NULL_MOVE_LEAD = 284, 0..=1200;
    NULL_MOVE_REDUCTION = 2, 1..=6;
    NULL_MOVE_DEPTH_DIVISOR = 5, 2..=12;

    LATE_MOVE_COUNT = 6, 1..=21;
    LATE_MOVE_GROWTH = 17, 0..=60;
    LATE_MOVE_TURN_FACTOR = 2, 1..=8;
    LATE_MOVE_PV_PERCENT = 200, 100..=700;

    REDUCTION_DEPTH = 1, 1..=5;
    /// In hundredths of a turn.
    REDUCTION_BASE = -54, -300..=200;
    REDUCTION_PER_PART = 1, -20..=40;
    REDUCTION_PER_LOG_PRODUCT = 42, 0..=160;
    REDUCTION_SHORTFALL_DIVISOR = 34, 10..=170;

    CORRECTION_RATE = 10, 0..=36;
    CORRECTION_MOST = 122, 0..=500;

    PARENT_SHARE = 93, 0..=240;
    SMOOTHING_MOST_GAP = 219, 20..=740;

    QUIESCENCE_TURNS = 3, 1..=9;
    QUIET_DEFENCES = 2, 1..=6;

    /// A capture adds what its victims are worth to its rank.
    RANK_PER_VICTIM = 400, 200..=1600;
    RANK_PER_VICTIM_PRONG = 100, 0..=600;
    RANK_ONTO_BASE = 300, 0..=1400;
    /// A jump that captures nothing itself but leads to a capture or to a base.
    RANK_APPROACH = 200, 0..=1000;
    /// A quiet jump after a capture, past the horizon.
    RANK_ESCAPE = 150, 0..=800;
    RANK_STOP = 100, 0..=600;
    /// What one unit of the policy's weights adds to a quiet part.
    RANK_PER_POLICY_UNIT = 99, 10..=410;

    /// A stack move is searched in full if the product of its pods' prong counts is at most this,
    /// doubled for each turn of depth.
    BURST_BUDGET = 54, 16..=336;

    /// The same however long the game has been, since nothing says when it will end.
    CLOCK_SHARES = 25, 5..=85;
    CLOCK_INCREMENT_PERCENT = 75, 0..=200;
    CLOCK_HARD_PERCENT = 400, 100..=1100;
    CLOCK_DEEPEN_CHANGED = 110, 10..=310;
    CLOCK_DEEPEN_RECENT = 80, 10..=260;
    CLOCK_DEEPEN_STEADY = 60, 10..=210;
    CLOCK_DEEPEN_SETTLED = 45, 10..=160;
}

/// After this many quiet turns, each more takes the evaluation nearer to the value of a draw.
pub const FRESH_TURNS: u32 = 24;
/// The turns in which that fade would be complete, without contempt and with it.
pub const NEUTRAL_FADE: Value = 150;
pub const PRESSING_FADE: Value = 80;

/// When the engine plays with contempt, and with how much. Self-play alone would tune it to nothing.
pub struct StandOff {
    pub quiet_turns: u32,
    /// A side that is further behind than this is content with a draw.
    pub contempt: Value,
    /// An opponent marks time if so many of the last positions show so few arrangements of its pods.
    pub watched_turns: usize,
    pub arrangements: usize,
    /// Against such an opponent, enough to give a pod for.
    pub against_idlers: Value,
}

pub const STAND_OFF: StandOff = StandOff {
    quiet_turns: 16,
    contempt: 150,
    watched_turns: 40,
    arrangements: 3,
    against_idlers: 700,
};

/// Below any rank that the policy and history give.
pub const LAST_RANK: i32 = -1 << 20;

pub const SEARCH: SearchParameters = SearchParameters {
    aspiration_window: ASPIRATION_WINDOW,
    quick_win_nodes: Some(10_000),
    least_table_depth: 1,
    evaluation_ordering_depth: None,
    history: Some(HistoryHeuristic {
        bonus: HISTORY_BONUS,
        malus: HISTORY_MALUS,
        continuation_percent: Some(HISTORY_CONTINUATION_PERCENT),
    }),
    careful_probcut_percent: None,
    policy_pruning: None,
    reverse_futility_pruning: Some(ReverseFutilityPruning {
        most_depth: FUTILITY_DEPTH,
        base_margin: FUTILITY_MARGIN,
        margin_per_depth: FUTILITY_MARGIN_PER_DEPTH,
    }),
    null_move_pruning: Some(NullMovePruning {
        least_depth: NULL_MOVE_DEPTH,
        least_lead: NULL_MOVE_LEAD,
        base_reduction: NULL_MOVE_REDUCTION,
        depth_divisor: NULL_MOVE_DEPTH_DIVISOR,
    }),
    late_move_pruning: Some(LateMovePruning {
        base_count: LATE_MOVE_COUNT,
        growth: LATE_MOVE_GROWTH,
        turn_factor: LATE_MOVE_TURN_FACTOR,
    }),
    late_move_reductions: Some(LateMoveReductions {
        least_depth: REDUCTION_DEPTH,
        even_if_careful: true,
        one_turn: Tuned::fixed(100),
        base: REDUCTION_BASE,
        per_part: REDUCTION_PER_PART,
        per_log_product: REDUCTION_PER_LOG_PRODUCT,
        shortfall_divisor: REDUCTION_SHORTFALL_DIVISOR,
        per_deficit: Tuned::fixed(0),
        most_turns: Tuned::fixed(i32::MAX),
    }),
    correction_history: Some(CorrectionHistory { rate: CORRECTION_RATE, most: CORRECTION_MOST }),
    smoothing: Smoothing { parent_share: PARENT_SHARE, most_gap: SMOOTHING_MOST_GAP },
    quiescence: Some(Quiescence { most_turns: QUIESCENCE_TURNS, quiet_defences: QUIET_DEFENCES }),
    time: TimeManagement {
        increment_percent: CLOCK_INCREMENT_PERCENT,
        hard_percent: CLOCK_HARD_PERCENT,
        deepening_percents: [
            CLOCK_DEEPEN_CHANGED,
            CLOCK_DEEPEN_RECENT,
            CLOCK_DEEPEN_STEADY,
            CLOCK_DEEPEN_SETTLED,
        ],
        unrivalled_percent: Tuned::fixed(100),
        rivals_weight: Tuned::fixed(0),
        pass_percent: Tuned::fixed(100),
    },
};

/// The most parts to play in looking for a turn that leaves the other seat none.
pub const STALEMATE_BUDGET: u32 = 400;

/// How far back past the last progress to look for a repetition, where a liberation can undo a
/// capture.
pub const LIBERATION_CYCLE: usize = 24;
