//! What a book needs to know of a game.

use std::hash::Hash;

/// A game as a book sees it. The mover alternates and no position can recur.
///
/// A move is known by its index among the moves of a class, in an order that files depend on.
pub trait Symmetric: Copy {
    /// One value for a position and all its mirror images.
    type Class: Copy + Ord + Hash;

    /// A hash that is the same on every machine.
    fn key(self, class: Self::Class) -> u64;

    /// How many moves there are, a forced pass included. A finished game has none.
    fn move_count(self, class: Self::Class) -> usize;

    /// Where a move leads, if there is one with this index.
    fn child(self, class: Self::Class, index: u8) -> Option<Self::Class>;

    /// Where each move leads, by index.
    fn children(self, class: Self::Class) -> Vec<Self::Class>;

    /// How many moves it takes to get here, as players number them.
    fn ply(self, class: Self::Class) -> u32;

    /// The most moves that the game can still last, less passes.
    fn moves_left(self, class: Self::Class) -> u32;

    /// A number that every move raises, even a pass.
    fn age(self, class: Self::Class) -> u32;
}
