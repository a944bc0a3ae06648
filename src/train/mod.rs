//! Learning Reversi's evaluation from the engine's own games.

mod fit;
mod floats;
mod forecast;
mod games;
mod learner;
mod samples;
mod self_play;

pub use fit::Fit;
pub use forecast::fit_forecast_errors;
pub use self_play::{GAMES_PER_BATCH, SelfPlay};
