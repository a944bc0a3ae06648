//! The tuned numbers of the selective search.

use crate::game::Value;

/// Half the width of the first aspiration window.
pub const ASPIRATION: Value = 120;

/// The confidence in percent of each pass to the end of the game.
pub const CONFIDENCES: [u8; 4] = [73, 87, 95, 98];
/// How many standard errors give each of those. The first serves before the ending too.
pub const DEVIATIONS: [f32; 4] = [1.1, 1.5, 2.0, 2.4];

/// How many more standard errors the evaluation alone must clear than a shallow search.
pub const STATIC_CAUTION: f32 = 1.5;

/// The weights of [`error_terms`](super::forecast::error_terms) for 6x6, 8x8 and 10x10, in
/// hundredths of a disc: the output of `octello train forecast`.
pub const FORECAST_ERRORS: [[f32; 7]; 3] = [[300.0, 0.0, 0.0, 100.0, 0.0, 0.0, -50.0]; 3];
