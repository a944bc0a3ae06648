//! The tuned numbers of Octi's search. Scores are hundredths of about a mounted prong.

use crate::game::Value;
use crate::game::parameters::{
    LateMovePruning, LateMoveReductions, NullMovePruning, Quiescence, ReverseFutilityPruning,
    SearchParameters,
};

/// After `fresh_turns` quiet turns, each more takes the evaluation one part in `turns` nearer to
/// the value of a draw.
#[derive(Clone, Copy)]
pub struct Fade {
    pub fresh_turns: u32,
    pub turns: Value,
}

pub const NEUTRAL_FADE: Fade = Fade { fresh_turns: 24, turns: 150 };
/// For an engine with contempt.
pub const PRESSING_FADE: Fade = Fade { fresh_turns: 8, turns: 100 };

/// The contempt in the full game, until the user sets one. Against a careful defence, the first
/// capture can cost several prongs.
pub const FULL_GAME_CONTEMPT: Value = 700;

/// The order in which parts are tried, greatest first.
pub mod rank {
    /// A capture adds what its victims are worth.
    pub const PER_VICTIM: i32 = 400;
    pub const PER_VICTIM_PRONG: i32 = 100;
    pub const ONTO_BASE: i32 = 300;
    /// A jump that captures nothing itself but leads to a capture or to a base.
    pub const APPROACH: i32 = 200;
    /// A quiet jump after a capture, past the horizon.
    pub const ESCAPE: i32 = 150;
    pub const STOP: i32 = 100;
    /// Below any rank that the policy and history give.
    pub const LAST: i32 = -1 << 20;

    /// What one unit of the policy's weights adds to a quiet part.
    pub const PER_POLICY_UNIT: i32 = 90;
}

pub const SEARCH: SearchParameters = SearchParameters {
    aspiration_window: 110,
    quick_win_nodes: Some(10_000),
    least_table_depth: 1,
    evaluation_ordering_depth: None,
    careful_probcut_percent: 100,
    reverse_futility_pruning: Some(ReverseFutilityPruning {
        most_depth: 7,
        base_margin: 20,
        margin_per_depth: 90,
    }),
    null_move_pruning: Some(NullMovePruning {
        least_depth: 5,
        least_lead: 300,
        base_reduction: 2,
        depth_divisor: 5,
    }),
    late_move_pruning: Some(LateMovePruning { base_count: 5, turn_factor: 2 }),
    late_move_reductions: Some(LateMoveReductions {
        least_depth: 1,
        even_if_careful: true,
        one_turn: 100,
        base: -60,
        per_part: 0,
        per_log_product: 42,
        shortfall_divisor: 40,
        most_turns: i32::MAX,
    }),
    quiescence: Some(Quiescence { most_turns: 4, quiet_defences: 2 }),
};

/// A stack move is searched in full if the product of its pods' prong counts is at most this,
/// doubled for each turn of depth.
pub const BURST_BUDGET: usize = 64;

/// The most parts to play in looking for a turn that leaves the other seat none.
pub const STALEMATE_BUDGET: u32 = 400;

/// How far back past the last progress to look for a repetition, where a liberation can undo a
/// capture.
pub const LIBERATION_CYCLE: usize = 24;

/// A guess at the turns that a seat has left, however long the game has been.
pub const TURNS_TO_PLAY: u32 = 25;
