//! Reversi: `othello` and Victorian `reversi`, on 6x6, 8x8 and 10x10 boards.
//!
//! ```
//! use octello::game::Rules;
//! use octello::reversi::{Colour, Variant};
//!
//! let othello: Variant = "othello".parse()?;
//! let (_, position) = othello.parse_turn(&othello.start(), "f5")?;
//! assert_eq!(position.discs(Colour::Black), 4);
//! assert_eq!(position.legal_moves().len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod bits;
pub(crate) mod board;
mod colour;
mod error;
pub(crate) mod evaluation;
pub(crate) mod fairy;
mod kernel;
pub(crate) mod natural;
pub(crate) mod node;
mod notation;
pub(crate) mod parameters;
mod perft;
pub(crate) mod policy;
mod position;
pub(crate) mod probcut;
mod rules;
pub(crate) mod size;
pub(crate) mod solver;
mod square;
mod symmetry;
mod tree;
mod variant;

pub use colour::Colour;
pub use error::{MoveError, PositionError};
pub use notation::Setup;
pub use position::Position;
pub use square::{Move, Square};
pub use symmetry::Symmetry;
pub(crate) use tree::ReversiTree;
pub use variant::{BoardSize, Opening, UnknownVariant, Variant};
