//! The ways for an engine to forfeit a game.

use crate::record::match_line::TIME_FORFEIT;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoulKind {
    IllegalMove,
    Time,
    Crash,
    Hang,
    /// It refused a legal move, or a command that the game needs.
    Refusal,
}

impl FoulKind {
    /// The `reason` that is stored with the game.
    pub fn reason(self) -> &'static str {
        match self {
            Self::IllegalMove => "illegal move",
            Self::Time => TIME_FORFEIT,
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Refusal => "refused command",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foul {
    pub kind: FoulKind,
    pub detail: String,
}

impl Foul {
    pub fn new(kind: FoulKind, detail: impl AsRef<str>) -> Self {
        Self { kind, detail: printable(detail.as_ref()) }
    }
}
