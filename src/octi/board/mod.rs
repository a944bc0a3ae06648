//! The board and what stands on it: squares, pods, positions, and the node that the search plays on.

pub mod bit_set;
pub mod bitboards;
pub mod compass;
pub mod grid;
pub mod node;
pub mod pod;
pub mod position;
pub mod square;
