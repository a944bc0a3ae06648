//! The search, for any game.

mod control;
mod limits;
mod report;

pub use control::Control;
pub use limits::{Clock, Goal, Limits, MAX_DEPTH};
pub use report::{Certainty, Line, Report};
