//! Where things are on `GoGui`'s board: the Octi board in the south-west, the rest around it.

use super::super::point::Point;
use crate::octi::{Direction, Square, Variant};

/// Something to click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Square(Square),
    /// A hole of the chosen pod, on the compass.
    Hole(Direction),
    /// One pod of the stack on a square, in the row above the board.
    Stacked(Square, usize),
    Reserve,
    Captured,
    /// Add a superprong, or make a free move.
    Super,
    /// Capture nothing, or pass.
    Skip,
    Done,
    /// Begin the turn again.
    Cancel,
}

/// The side of the board that `GoGui` must draw: the Octi board, a gap, and three columns of buttons.
pub fn board_size(variant: Variant) -> usize {
    variant.size().0 + 4
}

impl Button {
    pub fn point(self, variant: Variant) -> Point {
        let (columns, rows) = variant.size();
        let beside = |column: usize, row| Point { column: columns + 1 + column, row };
        match self {
            Self::Square(square) => Point { column: square.column(), row: square.row() },
            Self::Stacked(_, place) => Point { column: place, row: rows + 1 },
            Self::Hole(direction) => {
                let (Point { column, row }, (east, north)) = (compass(variant), direction.offset());
                Point {
                    column: column.saturating_add_signed(east),
                    row: row.saturating_add_signed(north),
                }
            }
            Self::Reserve => beside(0, 0),
            Self::Captured => beside(1, 0),
            Self::Super => beside(2, 0),
            Self::Skip => beside(0, 2),
            Self::Done => beside(1, 2),
            Self::Cancel => beside(2, 2),
        }
    }
}

/// The centre of the compass.
pub fn compass(variant: Variant) -> Point {
    Point { column: variant.size().0 + 2, row: 5 }
}

/// The first of the three points that show a seat's hand, in the top row.
pub fn hand(variant: Variant, seat: usize, seats: usize) -> Point {
    let size = board_size(variant);
    Point { column: seat * (size - 3) / (seats - 1), row: size - 1 }
}
