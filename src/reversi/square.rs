//! Squares and moves, whatever the size of the board.

use std::fmt;

/// A square, from `a1` at the top left to `j10`.
///
/// ```
/// use octello::reversi::Square;
///
/// assert_eq!("F5".parse().ok(), Square::new(5, 4));
/// assert!("k1".parse::<Square>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    row: u8,
    column: u8,
}

impl Square {
    /// The square in a column and row, each counted from 0, if the largest board has it.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < 10 && row < 10 { Some(Self { row, column }) } else { None }
    }

    /// The column, from 0 for `a`.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, from 0 for `1`.
    pub const fn row(self) -> u8 {
        self.row
    }

    pub(crate) fn from_index(index: u32, stride: u32) -> Self {
        Self { row: (index / stride) as u8, column: (index % stride) as u8 }
    }

    pub(crate) fn index(self, stride: u32) -> u32 {
        u32::from(self.row) * stride + u32::from(self.column)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}

/// A turn in Reversi.
///
/// ```
/// use octello::reversi::Move;
///
/// assert_eq!("F5".parse::<Move>()?.to_string(), "f5");
/// assert_eq!("PA".parse::<Move>()?, Move::Pass);
/// # Ok::<(), octello::reversi::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Put a disc on a square.
    Place(Square),
    /// Do nothing, for want of a move.
    Pass,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.write_str("pass"),
        }
    }
}
