//! Positions and turns as text.

mod position;
mod replay;
mod syntax;
mod tokens;
mod turn;

pub use position::{PositionError, read_position};
pub use replay::{TurnError, replay};
pub use turn::Turn;
