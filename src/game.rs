//! What every game provides: its [`Rules`], and the tree that the search walks.

mod history;
pub(crate) mod parameters;
mod score;
pub(crate) mod searchable;
pub(crate) mod solver;
pub(crate) mod threat;
pub(crate) mod tree;

use std::fmt::{Debug, Display};
use std::ops::Not;

pub use history::{History, MAX_GAME_LENGTH, PlayError};
pub use score::Score;
pub(crate) use score::{Value, value};

/// The most turns that are listed for one position. An Octi stack can have far more.
pub const MAX_LISTED_TURNS: usize = 1_000_000;

/// One of the two sides. In four-player Octi each has two seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Team {
    /// The side that starts the variant: UGI's `p1`.
    First,
    /// The other side: UGI's `p2`.
    Second,
}

impl Team {
    /// The team of a seat, counting seats from 0 in playing order.
    pub const fn of_seat(seat: usize) -> Self {
        if seat.is_multiple_of(2) { Self::First } else { Self::Second }
    }

    /// 0 or 1, for indexing.
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Team {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` in a draw.
    pub winner: Option<Team>,
    /// The first team's lead in discs, in a game that keeps a score.
    pub margin: Option<i32>,
    /// The rule that ended the game, in a few lower-case words.
    pub reason: &'static str,
}

/// A position has more than [`MAX_LISTED_TURNS`] turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a position has too many turns to list (the limit is {MAX_LISTED_TURNS})")]
pub struct TooManyTurns;

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a square: write a column and a row, from a1 to {last}")]
pub struct UnknownSquare {
    text: String,
    last: &'static str,
}

impl UnknownSquare {
    pub(crate) fn new(text: &str, last: &'static str) -> Self {
        Self { text: crate::text::excerpt(text), last }
    }
}

mod sealed {
    /// Only the games of this crate can be searched, so no other may have [`Rules`](super::Rules).
    pub trait Sealed {}
}
pub(crate) use sealed::Sealed;

/// The rules and notation of one variant of a game. It is sealed.
pub trait Rules: Sealed + Copy + Debug + Send + Sync + 'static {
    /// A legal position between turns. It displays as the text that `parse_position` reads.
    type Position: Copy + Debug + Display + Eq + Send + Sync;
    /// A whole turn. It displays as the text that `parse_turn` reads.
    type Turn: Clone + Debug + Display + Eq + Send + Sync;
    /// Why a position was refused.
    type PositionError: std::error::Error + Send + Sync + 'static;
    /// Why a turn was refused.
    type TurnError: std::error::Error + Send + Sync + 'static;

    /// How many seats take turns.
    fn seats(&self) -> usize;

    /// The position that a game starts from.
    fn start(&self) -> Self::Position;

    /// Reads a position.
    ///
    /// # Errors
    /// If the text is malformed or the position is impossible in this variant.
    fn parse_position(&self, text: &str) -> Result<Self::Position, Self::PositionError>;

    /// Checks a position, which may be of another variant, and returns it as one of this variant.
    ///
    /// # Errors
    /// If the position is impossible in this variant.
    fn check_position(
        &self,
        position: &Self::Position,
    ) -> Result<Self::Position, Self::PositionError>;

    /// Reads a turn and checks it by playing it. Returns it with the position that it leads to.
    ///
    /// # Errors
    /// If the text is malformed or ambiguous, or the turn is illegal.
    fn parse_turn(
        &self,
        position: &Self::Position,
        text: &str,
    ) -> Result<(Self::Turn, Self::Position), Self::TurnError>;

    /// Checks a turn by playing it, and returns the position that it leads to.
    ///
    /// # Errors
    /// If the turn is illegal.
    fn play(
        &self,
        position: &Self::Position,
        turn: &Self::Turn,
    ) -> Result<Self::Position, Self::TurnError>;

    /// One turn for each distinct position that can follow. A finished game has none.
    ///
    /// # Errors
    /// If there are too many to list.
    fn turns(&self, position: &Self::Position) -> Result<Vec<Self::Turn>, TooManyTurns>;

    /// Some legal turn, found without listing them all, or `None` in a finished game.
    fn any_turn(&self, position: &Self::Position) -> Option<Self::Turn>;

    /// The pass, when it is the only legal turn. Move lists may leave it out.
    fn forced_pass(&self, position: &Self::Position) -> Option<Self::Turn>;

    /// The seat to move, counting from 0 in playing order.
    fn seat(&self, position: &Self::Position) -> usize;

    /// How the game ended, if `position` ends it. `earlier` holds the positions before it, oldest
    /// first, for draws by repetition; it may be left empty if no two share its `repetition_key`.
    fn outcome(&self, position: &Self::Position, earlier: &[Self::Position]) -> Option<Outcome>;

    /// In a game that is drawn by a position's third occurrence, a hash that all occurrences share.
    fn repetition_key(&self, position: &Self::Position) -> Option<u64>;

    /// Counts the leaves of the game tree `depth` turns down, by this game's convention.
    ///
    /// # Errors
    /// If a position on the way has too many turns to list.
    fn perft(&self, position: &Self::Position, depth: u32) -> Result<u64, TooManyTurns>;

    /// The position drawn in plain text for a person, with no blank line in it.
    fn diagram(&self, position: &Self::Position) -> String;
}
