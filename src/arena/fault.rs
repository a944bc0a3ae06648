//! The ways for an engine to forfeit a game.

use crate::record::match_line::TIME_FORFEIT;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    IllegalMove,
    Time,
    Crash,
    Hang,
    /// It refused a legal move, or a command that the game needs.
    Refusal,
}

impl FaultKind {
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
pub struct Fault {
    pub kind: FaultKind,
    pub detail: String,
}

impl Fault {
    pub fn new(kind: FaultKind, detail: impl AsRef<str>) -> Self {
        Self { kind, detail: printable(detail.as_ref()) }
    }
}
