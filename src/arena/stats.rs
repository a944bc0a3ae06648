//! The mathematics of matches. It knows counts, and nothing of engines or games.

mod elo;
mod ratings;
mod sprt;

pub use elo::{Estimate, Pentanomial, Tally};
pub use ratings::ratings;
pub use sprt::{EloModel, Hypothesis, Sprt, SprtState};

#[cfg(test)]
mod tests;
