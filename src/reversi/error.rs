//! Why a position or a move was refused.

use super::{Colour, Square, Variant};

/// Why a position was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// A character stands for no square.
    #[error("{0:?} is not a square: use X for Black, O for White and - for empty")]
    BadSquare(char),
    /// A board string has a length that fits no board.
    #[error("a board string has 36, 64 or 100 squares and the side to move, not {0} characters")]
    BadLength(usize),
    /// The side to move is missing or unknown.
    #[error("the side to move must follow the board: X for Black or O for White")]
    BadMover,
    /// A FEN cannot be read from this text on.
    #[error("malformed FEN at {0:?}")]
    MalformedFen(String),
    /// A character stands for no disc in Fairy-Stockfish's FEN.
    #[error("{0:?} is not a disc: use P for White and p for Black")]
    BadFairyDisc(char),
    /// Fairy-Stockfish's FEN lacks a field.
    #[error("expected ranks with / between them, a pocket in brackets, and w or b")]
    MalformedFairyFen,
    /// A FEN has a number of rows that fits no board.
    #[error("a FEN has 6, 8 or 10 rows, not {0}")]
    BadRowCount(usize),
    /// A row of a FEN, counted as written, is too long or too short.
    #[error("row {0} of the FEN does not have {1} squares")]
    BadRow(usize, u8),
    /// The board is not the variant's.
    #[error("the board is {found}x{found}, but {variant} is played on {0}x{0}", variant.size.width())]
    WrongSize {
        /// The width of the board given.
        found: u8,
        /// The variant in force.
        variant: Variant,
    },
    /// An `othello` board is empty.
    #[error("the board has no discs: only the reversi variants start empty")]
    NoDiscs,
    /// A `reversi` board has discs outside a centre that is not yet full.
    #[error("there are discs outside the centre, but the centre is not full")]
    CentreUnfilled,
}

/// Why a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is no move.
    #[error("{0:?} is not a move: write a square such as f5, or pass")]
    Malformed(String),
    /// The square is not on a board of this width.
    #[error("{0} is off the {1}x{1} board")]
    OffBoard(Square, u8),
    /// The square has a disc.
    #[error("{0} is occupied")]
    Occupied(Square),
    /// The move encloses nothing.
    #[error("{0} flips nothing for {1}")]
    FlipsNothing(Square, Colour),
    /// The centre is not full yet.
    #[error("{0} is outside the centre, which must be filled first")]
    OutsideCentre(Square),
    /// A pass, by a player who can move.
    #[error("{0} has a move, and so may not pass")]
    NeedlessPass(Colour),
    /// Neither side can move.
    #[error("the game is over")]
    GameOver,
}
