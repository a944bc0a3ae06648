//! Opening books: a graph of positions up to symmetry, the plan of its growth, and its files.
//!
//! [`graph`] and [`plan`] know a game only through [`Symmetric`]. Nothing here searches: a plan
//! gives [`Task`]s, the engine searches them, and the graph stores each [`Finding`].

pub mod file;
#[cfg(fuzzing)]
pub mod fuzzing;
mod graph;
mod names;
pub mod plan;
pub mod reversi;

use std::hash::Hash;

pub use file::BookError;
pub use graph::{Finding, Graph, Leaf, Node};
pub use names::OpeningNames;
pub use plan::Task;

/// A game as a book sees it. The mover alternates and no position can recur.
///
/// A move is known by its index among the moves of a class, in an order that files depend on.
pub trait Symmetric: Copy {
    /// One value for a position and all its mirror images.
    type Class: Copy + Eq + Hash;

    /// How many moves there are, a forced pass included. A finished game has none.
    fn move_count(self, class: Self::Class) -> usize;

    /// Where a move leads, if there is one with this index.
    fn child(self, class: Self::Class, index: u8) -> Option<Self::Class>;

    /// Where each move leads, by index.
    fn children(self, class: Self::Class) -> Vec<Self::Class>;

    /// How many moves it takes to get here, as players number them.
    fn ply(self, class: Self::Class) -> u32;

    /// A number that every move raises, even a pass.
    fn age(self, class: Self::Class) -> u32;
}
