//! Octi: Don Green's game of pods and prongs, in all its variants.
//!
//! A turn can have millions of outcomes, so nothing here lists turns unless asked to. A turn is a
//! run of small parts, and the notation, the counting and the search all share one generator of
//! them. Start from [`Variant`].

pub(crate) mod atlas;
mod attacks;
mod board;
mod draft;
pub(crate) mod evaluation;
mod interface;
mod movegen;
mod notation;
pub(crate) mod policy;
#[cfg(test)]
mod samples;
pub(crate) mod tree;
mod variant;

pub(crate) use attacks::{Attack, Effect, Target};
pub use board::pod::Pod;
pub use board::position::{Hand, Position};
pub use board::square::{Direction, Square};
pub(crate) use draft::{Action, Choice, Draft, Piece};
pub use notation::{PositionError, Turn, TurnError};
pub(crate) use tree::OctiTree;
pub(crate) use variant::Game;
pub use variant::{Variant, VariantError};
