//! The tuned numbers of the selective search.

use crate::game::Value;

/// The network hedges its values and rates the mover low, and a search over many of them shows
/// both. These undo it for 6x6, 8x8 and 10x10: a stretch in 128ths, then a bonus for the mover.
pub const CALIBRATIONS: [(Value, Value); 3] = [(128, 0), (137, 110), (128, 0)];

/// Half the width of the first aspiration window.
pub const ASPIRATION: Value = 200;

/// From this depth, moves are ordered by evaluating them.
pub const ORDERING_DEPTH: i32 = 3;
/// What one reply costs a move in that ordering: in mid-game, and when searching to the end.
pub const REPLY_COSTS: [Value; 2] = [45, 100];
/// With this few empties, a search that reaches the end leaves the rest to the solver.
pub const HANDOVER_EMPTIES: i32 = super::solver::MIDDLE_EMPTIES as i32 - 1;
/// With this few empties a move takes no time worth saving for.
pub const SOLVED_EMPTIES: i32 = 16;

/// From this depth, late moves are reduced.
pub const REDUCTION_DEPTH: i32 = 5;

/// The plies by which a move is reduced when `tried` others came before it, and its place in the
/// ordering is `shortfall` hundredths of a disc behind the best.
#[inline(always)]
pub fn reduction(tried: usize, shortfall: Value) -> i32 {
    ((shortfall + 25 * tried as Value) / 480).min(3)
}

/// How many plies short of the end deepening leaps to it, and how many selective passes follow.
pub fn approach(empties: i32, may_be_cut_short: bool) -> (i32, usize) {
    let (leap, passes) =
        if may_be_cut_short { (8, (empties - 12) / 2) } else { (12, (empties - 16) / 3) };
    (leap, passes.clamp(0, CONFIDENCES.len() as i32) as usize)
}

/// The confidence in percent of each pass to the end of the game.
pub const CONFIDENCES: [u8; 4] = [73, 87, 95, 98];
/// How many standard errors give each of those, and how many serve before the ending.
pub const DEVIATIONS: [f32; 4] = [1.1, 1.5, 2.0, 2.4];
pub const MID_GAME_DEVIATIONS: f32 = 1.0;

/// How many times as wide the margins are in a search that is in no hurry.
pub const CAREFUL_WIDENING: Value = 2;

/// How many more standard errors the evaluation alone must clear than a shallow search.
pub const STATIC_CAUTION: f32 = 2.2;

/// The weights of [`error_terms`](super::forecast::error_terms) for 6x6, 8x8 and 10x10, in
/// hundredths of a disc: the output of `octello train forecast`.
pub const FORECAST_ERRORS: [[f32; 7]; 3] = [
    [293.7, 56.7, -342.4, 13.7, 115.7, -63.7, -8.2],
    [404.5, -513.8, 231.8, 95.0, -77.2, -16.1, -15.2],
    [529.0, -1313.4, 906.0, 283.0, -490.3, 224.3, -8.5],
];
