//! The eight symmetries of the board.

use super::{BoardSize, Move, Position, Square};

/// A rotation or reflection of the board.
///
/// ```
/// use octello::game::Rules;
/// use octello::reversi::{Move, Symmetry, Variant};
///
/// let othello: Variant = "othello".parse()?;
/// let (f5, d3) = (othello.start().play("f5".parse()?)?, othello.start().play("d3".parse()?)?);
/// assert_eq!(f5.canonical().0, d3.canonical().0);
///
/// let symmetry = Symmetry::all().find(|&it| f5.transformed(it) == d3).ok_or("unrelated")?;
/// let reply: Move = "d6".parse()?;
/// assert_eq!(symmetry.of_move(reply, othello.size).to_string(), "c5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(
    /// From the lowest bit: mirror the columns, mirror the rows, then swap rows with columns.
    pub(super) u8,
);

impl Symmetry {
    /// The one that changes nothing.
    pub const IDENTITY: Self = Self(0);

    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        match self.0 {
            // The quarter turns undo each other.
            5 | 6 => Self(self.0 ^ 3),
            _ => self,
        }
    }

    /// Where a square goes on a board of this size. One that is off the board stays where it is.
    pub fn of_square(self, square: Square, size: BoardSize) -> Square {
        if !size.contains(square) {
            return square;
        }
        let mirror = |line, bit: u8| if self.0 & bit == 0 { line } else { size.width() - 1 - line };
        let (column, row) = (mirror(square.column(), 1), mirror(square.row(), 2));
        let (column, row) = if self.0 & 4 == 0 { (column, row) } else { (row, column) };
        Square::new(column, row).unwrap_or(square)
    }

    /// The image of a move on a board of this size.
    pub fn of_move(self, turn: Move, size: BoardSize) -> Move {
        match turn {
            Move::Place(square) => Move::Place(self.of_square(square, size)),
            Move::Pass => Move::Pass,
        }
    }
}

/// A line's images under those symmetries that leave `root` as it is, the identity aside.
pub(super) fn mirror_images(root: &Position, line: &[Move]) -> Vec<Vec<Move>> {
    let size = root.variant().size;
    (Symmetry::all().skip(1))
        .filter(|&symmetry| root.transformed(symmetry) == *root)
        .map(|symmetry| line.iter().map(|&turn| symmetry.of_move(turn, size)).collect())
        .collect()
}
