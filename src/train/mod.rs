//! Learning the evaluations from the engine's own games.
//!
//! Each game has a folder that plays it, stores it and labels its positions. The rest is shared.

mod batches;
mod fit;
#[cfg(fuzzing)]
pub mod fuzzing;
mod learner;
pub mod octi;
pub mod reversi;
mod straying;

pub use batches::{GAMES_PER_BATCH, SelfPlay, play_batch};
pub use fit::Fit;
