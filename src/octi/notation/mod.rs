//! Positions and turns as text.

mod diagram;
mod position;
mod prose;
mod replay;
mod spelling;
mod syntax;
mod tokens;
mod turn;

pub use diagram::Diagram;
pub use position::{PositionError, check_position, read_position};
pub use replay::{TurnError, read_turn, replay};
pub use spelling::Spelling;
pub use turn::Turn;
