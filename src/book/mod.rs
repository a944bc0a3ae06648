//! Opening books: a graph of positions up to symmetry, the plan of its growth, and its files.
//!
//! [`graph`] and [`plan`] know a game only through [`Symmetric`]. Nothing here searches: a plan
//! gives [`Task`]s, the engine searches them, and the graph stores each [`Finding`].

mod cut;
pub mod file;
#[cfg(fuzzing)]
pub mod fuzzing;
mod graph;
mod merge;
mod names;
mod node;
pub mod plan;
pub mod reversi;
mod symmetric;

pub use file::BookError;
pub use graph::{Basis, Choice, Finding, Graph, Moves, RIVAL_RELIEF};
pub use names::OpeningNames;
pub use node::{Effort, Leaf, MOST_EFFORT, Node, PROVED, Search};
pub use plan::Task;
pub use symmetric::Symmetric;
