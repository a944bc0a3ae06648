//! Tuning by SPSA: each step moves every number up or down at random, tries that against the
//! opposite moves, and leans towards the better.

mod parameter;
mod spsa;
mod trial;

pub use parameter::Parameter;
pub use spsa::Spsa;
pub use trial::{Games, Solves, Thinking, Trial, time_both};
