//! Learning Reversi's evaluation from the engine's own games.

mod games;
mod self_play;

pub use self_play::{GAMES_PER_BATCH, SelfPlay};
