//! What the server remembers of its conversation with a GTP client.

use super::clock::Clocks;
use super::mouse::Mouse;
use super::point::{Clue, Columns};
use crate::engine::{Move, Variant};
use crate::protocol::state::State;

pub struct Gtp {
    pub(super) state: State,
    /// The variant that the server was started with.
    pub(super) first_variant: Variant,
    /// The lettering, if the user has fixed it.
    pub(super) columns: Option<Columns>,
    pub(super) clue: Clue,
    pub(super) is_first_command: bool,
    pub(super) clocks: Clocks,
    /// Whether an Octi turn is given to the client as clicks, one for each `genmove`.
    pub(super) answers_in_clicks: bool,
    /// The Octi turn being clicked.
    pub(super) mouse: Option<Box<Mouse>>,
    /// The Octi turn that the engine is clicking.
    pub(super) plan: Option<Move>,
    /// Where things stood before each move that the client could undo.
    pub(super) undo_points: Vec<UndoPoint>,
}

/// What `undo` goes back to.
pub struct UndoPoint {
    pub ply: usize,
    pub mouse: Option<Box<Mouse>>,
}

impl Gtp {
    pub fn new(state: State, columns: Option<Columns>) -> Self {
        Self {
            first_variant: state.game.variant(),
            state,
            columns,
            clue: Clue::None,
            is_first_command: true,
            clocks: Clocks::Unknown,
            answers_in_clicks: false,
            mouse: None,
            plan: None,
            undo_points: Vec::new(),
        }
    }

    pub(super) fn columns(&self) -> Columns {
        self.columns.unwrap_or(self.clue.columns())
    }
}
