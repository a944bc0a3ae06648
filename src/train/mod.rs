//! Learning the evaluations from the engine's own games.
//!
//! Each game has a folder that plays it, stores it and labels its positions. The rest is shared.

mod batches;
mod fit;
#[cfg(fuzzing)]
pub mod fuzzing;
mod learner;
pub mod octi;
mod random_moves;
pub mod reversi;
mod softmax;
pub mod tune;

pub use batches::{GAMES_PER_BATCH, LABELS_EXTENSION, SelfPlay, batch_files, play_batch};
pub use fit::Fit;
