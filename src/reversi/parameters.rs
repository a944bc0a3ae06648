//! The tuned numbers of the selective search.

use crate::game::Value;
use crate::game::parameters::{LateMoveReductions, SearchParameters};

pub const SEARCH: SearchParameters = SearchParameters {
    aspiration_window: 200,
    quick_win_nodes: None,
    least_table_depth: 2,
    evaluation_ordering_depth: Some(3),
    careful_probcut_percent: 275,
    // Zugzwang is the rule in Reversi, and ProbCut does the forward pruning.
    reverse_futility_pruning: None,
    null_move_pruning: None,
    late_move_pruning: None,
    // In hundredths of a disc, as the ordering is.
    late_move_reductions: Some(LateMoveReductions {
        least_depth: 5,
        even_if_careful: false,
        one_turn: 480,
        base: 0,
        per_part: 25,
        per_log_product: 0,
        shortfall_divisor: 1,
        most_turns: 3,
    }),
    quiescence: None,
};

/// What one reply costs a move in move ordering: in mid-game, and when searching to the end.
pub const REPLY_COSTS: [Value; 2] = [45, 100];
/// With this few empties a move takes no time worth saving for.
const SOLVED_EMPTIES: i32 = 16;

/// How many moves the mover's clock is shared among.
pub fn turns_to_play(empties: i32) -> u32 {
    ((empties - SOLVED_EMPTIES) / 2).max(2) as u32
}

/// How many plies short of the end deepening leaps to it, and how many selective passes follow.
pub fn approach(empties: i32, may_be_cut_short: bool) -> (i32, usize) {
    let (leap, passes) =
        if may_be_cut_short { (8, (empties - 12) / 2) } else { (11, (empties - 18) / 2) };
    (leap, passes.clamp(0, CONFIDENCES.len() as i32) as usize)
}

/// The confidence in percent of each pass to the end of the game.
pub const CONFIDENCES: [u8; 4] = [73, 87, 95, 98];
/// How many sigmas give each of those, and how many serve before the ending.
pub const DEVIATIONS: [f32; 4] = [1.1, 1.5, 2.0, 2.4];
pub const MID_GAME_DEVIATIONS: f32 = 1.0;

/// How many times as many sigmas the evaluation alone must clear as a shallow search.
pub const STATIC_CAUTION: f32 = 2.2;
