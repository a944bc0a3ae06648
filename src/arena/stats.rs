//! The mathematics of matches. It works on counts alone, and uses no engine or game.

mod elo;
mod ratings;
mod sprt;

pub use elo::{Estimate, Pentanomial, Tally};
pub use ratings::ratings;
pub use sprt::{EloModel, Hypothesis, Sprt, SprtState};

#[cfg(test)]
mod tests;
