//! The tuned numbers of the selective search.

use crate::game::Value;

/// Half the width of the first aspiration window.
pub const ASPIRATION: Value = 120;

/// The confidence in percent of each pass to the end of the game.
pub const CONFIDENCES: [u8; 4] = [73, 87, 95, 98];
/// How many standard errors give each of those. The first serves before the ending too.
pub const DEVIATIONS: [f32; 4] = [1.1, 1.5, 2.0, 2.4];

/// The depth of the search that forecasts one to `depth`.
pub fn forecast_depth(depth: i32) -> i32 {
    if depth < 4 { 0 } else { depth / 4 * 2 + depth % 2 - if depth % 4 == 1 { 2 } else { 0 } }
}

/// The standard error, in hundredths of a disc, of forecasting `depth` by `shallow`.
pub fn standard_error(_empties: i32, depth: i32, shallow: i32) -> f32 {
    400.0 + 15.0 * depth as f32 - 30.0 * shallow as f32
}
