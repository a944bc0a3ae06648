//! Squares and compass directions.

use std::fmt;

use super::bit_set::bit_set;

/// The side of the largest board. Smaller boards lie in its south-west corner.
pub(in crate::octi) const SIDE: usize = 9;

/// A square, from `a1` in the south-west to `i9` in the north-east.
///
/// ```
/// use octello::octi::Square;
///
/// assert_eq!("E3".parse().ok(), Square::new(4, 2));
/// assert!("j1".parse::<Square>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The length of a table with an entry for each square and for [`Self::NOWHERE`].
    pub(in crate::octi) const TABLE: usize = 128;
    /// Past the edge, and where pods in hand are. It is never occupied.
    pub(in crate::octi) const NOWHERE: Self = Self(127);

    /// The square in a column and a row, both counted from 0, if a 9x9 board has it.
    pub const fn new(column: usize, row: usize) -> Option<Self> {
        if column < SIDE && row < SIDE { Some(Self::at(column, row)) } else { None }
    }

    /// The column, counted from 0 in the west.
    pub const fn column(self) -> usize {
        self.index() % SIDE
    }

    /// The row, counted from 0 in the south.
    pub const fn row(self) -> usize {
        self.index() / SIDE
    }

    pub(in crate::octi) const fn at(column: usize, row: usize) -> Self {
        Self::from_index(row * SIDE + column)
    }

    #[inline(always)]
    pub(in crate::octi) const fn from_index(index: usize) -> Self {
        Self((index % Self::TABLE) as u8)
    }

    #[inline(always)]
    pub(in crate::octi) const fn index(self) -> usize {
        self.0 as usize % Self::TABLE
    }

    #[inline(always)]
    pub(in crate::octi) const fn byte(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column() as u8), self.row() + 1)
    }
}

/// A direction on the board, and the hole of a pod that faces it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// Every direction, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// How many columns east and rows north one step goes.
    pub const fn offset(self) -> (isize, isize) {
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][self.index()]
    }

    pub(in crate::octi) const fn name(self) -> &'static str {
        ["n", "ne", "e", "se", "s", "sw", "w", "nw"][self.index()]
    }

    #[inline(always)]
    pub(in crate::octi) const fn from_index(index: usize) -> Self {
        match index % 8 {
            0 => Self::North,
            1 => Self::NorthEast,
            2 => Self::East,
            3 => Self::SouthEast,
            4 => Self::South,
            5 => Self::SouthWest,
            6 => Self::West,
            _ => Self::NorthWest,
        }
    }

    #[inline(always)]
    pub(in crate::octi) const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

bit_set!(
    /// A bitboard.
    Squares, u128, Square
);

bit_set!(
    /// A set of directions, such as the prongs of a pod.
    Directions, u8, Direction
);

impl Directions {
    pub const ALL: Self = Self(u8::MAX);

    /// The opposite of each.
    #[inline(always)]
    pub const fn reversed(self) -> Self {
        Self(self.0.rotate_left(4))
    }
}
