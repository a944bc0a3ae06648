//! The tuned numbers of the selective search.

use crate::game::Value;

/// The network hedges its values and rates the mover low, and a search over many of them shows
/// both. These undo it for 6x6, 8x8 and 10x10: a stretch in 128ths, then a bonus for the mover.
pub const CALIBRATIONS: [(Value, Value); 3] = [(128, 0), (137, 110), (128, 0)];

/// Half the width of the first aspiration window.
pub const ASPIRATION: Value = 120;

/// From this depth, moves are ordered by evaluating them.
pub const ORDERING_DEPTH: i32 = 3;
/// What one reply costs a move in that ordering: in mid-game, and when searching to the end.
pub const REPLY_COSTS: [Value; 2] = [30, 100];
/// With this few empties, a search that reaches the end leaves the rest to the solver.
pub const HANDOVER_EMPTIES: i32 = super::solver::MIDDLE_EMPTIES as i32 - 1;
/// With this few empties a move takes no time worth saving for.
pub const SOLVED_EMPTIES: i32 = 16;

/// How many plies short of the end deepening leaps to it, and how many selective passes follow.
pub fn approach(empties: i32, may_be_cut_short: bool) -> (i32, usize) {
    let (leap, passes) =
        if may_be_cut_short { (8, (empties - 12) / 2) } else { (12, (empties - 16) / 3) };
    (leap, passes.clamp(0, CONFIDENCES.len() as i32) as usize)
}

/// The confidence in percent of each pass to the end of the game.
pub const CONFIDENCES: [u8; 4] = [73, 87, 95, 98];
/// How many standard errors give each of those. The first serves before the ending too.
pub const DEVIATIONS: [f32; 4] = [1.1, 1.5, 2.0, 2.4];

/// How many more standard errors the evaluation alone must clear than a shallow search.
pub const STATIC_CAUTION: f32 = 1.5;

/// The weights of [`error_terms`](super::forecast::error_terms) for 6x6, 8x8 and 10x10, in
/// hundredths of a disc: the output of `octello train forecast`.
pub const FORECAST_ERRORS: [[f32; 7]; 3] = [
    [293.7, 56.7, -342.4, 13.7, 115.7, -63.7, -8.2],
    [425.9, -749.9, 372.9, 108.3, -32.5, -70.8, 7.8],
    [529.0, -1313.4, 906.0, 283.0, -490.3, 224.3, -8.5],
];
