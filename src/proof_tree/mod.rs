//! A long Reversi solve as many short jobs, whose results are kept in a folder.
//!
//! A [`job`] proves a bound on one position, or estimates one that is too large and so splits it.
//! The [`tree`] backs the findings up to the root, and the [`plan`] lists the jobs that would finish
//! the proof if the estimates are right. Only proved bounds reach the result, so findings may
//! arrive in any order, twice or never.

mod folder;
mod job;
mod plan;
mod tree;

pub use folder::{Folder, Journal};
pub use plan::Round;
pub use tree::ProofTree;

use crate::game::Value;
use crate::reversi::Position;

const DISC: Value = 100;
/// Empty squares go to the winner, so every final score is even.
const STEP: Value = 2 * DISC;

/// The greatest score on a position's board, in discs.
fn most(position: &Position) -> i16 {
    i16::from(position.variant().size.width()).pow(2)
}
