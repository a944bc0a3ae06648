//! Octi: Don Green's game of pods and prongs, in all its variants.
//!
//! A turn can have millions of outcomes, so nothing here lists turns unless asked to. A turn is a
//! run of small parts, and the notation, the counting and the search all share one generator of
//! them. Start from [`Variant`].

pub(crate) mod atlas;
mod bit_set;
mod bitboards;
mod check;
mod compass;
mod detour;
mod diagram;
mod draft;
pub(crate) mod evaluation;
mod fact;
mod generate;
mod grid;
mod listing;
mod node;
mod notation;
mod part;
mod play;
mod pod;
pub(crate) mod policy;
mod position;
mod reach;
mod round_trip;
mod rulebook;
mod rules;
#[cfg(test)]
mod samples;
mod square;
mod tempo;
mod trail;
mod tree;
mod variant;
mod view;

pub(crate) use draft::{Action, Choice, Draft};
pub use notation::{PositionError, Turn, TurnError};
pub use pod::Pod;
pub use position::{Hand, Position};
pub use square::{Direction, Square};
pub(crate) use tree::OctiTree;
pub use variant::{Variant, VariantError};
