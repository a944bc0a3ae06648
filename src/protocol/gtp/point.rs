//! GTP's points, under either lettering of the columns.

use nom::Parser;
use nom::character::complete::{satisfy, u8 as digits};
use nom::combinator::{all_consuming, map_opt};

use crate::protocol::grammar::Parsed;
use crate::reversi::Square;

/// How GTP names the columns after H. Clients disagree, so `J` can be the ninth or the tenth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Columns {
    /// A to J, as Quarry does
    WithI,
    /// A to K, as Go programs do
    WithoutI,
}

/// Something that tells which lettering a client uses. A later kind outweighs an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clue {
    /// Nothing yet, so the standard holds.
    None,
    /// It opened with `boardsize`, as Reversi scripts do.
    Script,
    /// It sent `komi`, as Go programs do.
    Komi,
    /// It chose a game, as Quarry does.
    Quarry,
    /// It sent one of `GoGui`'s own commands, or asked for Octi by mouse.
    GoGui,
}

impl Clue {
    pub fn columns(self) -> Columns {
        match self {
            Self::Script | Self::Quarry => Columns::WithI,
            Self::None | Self::Komi | Self::GoGui => Columns::WithoutI,
        }
    }
}

/// A column and a row, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub column: usize,
    pub row: usize,
}

impl Point {
    pub fn square(self) -> Option<Square> {
        Square::new(self.column.try_into().ok()?, self.row.try_into().ok()?)
    }
}

impl From<Square> for Point {
    fn from(square: Square) -> Self {
        Self { column: square.column().into(), row: square.row().into() }
    }
}

impl Columns {
    pub(super) fn letters(self) -> &'static str {
        match self {
            Self::WithI => "ABCDEFGHIJKLMNOPQRSTUVWXY",
            Self::WithoutI => "ABCDEFGHJKLMNOPQRSTUVWXYZ",
        }
    }

    pub(super) fn name(self, point: Point) -> String {
        format!("{}{}", &self.letters()[point.column..=point.column], point.row + 1)
    }

    pub(super) fn point(self, text: &str) -> Option<Point> {
        let column = map_opt(satisfy(char::is_alphabetic), |letter| {
            self.letters().find(letter.to_ascii_uppercase())
        });
        let row = map_opt(digits, |number| usize::from(number).checked_sub(1));
        let parsed: Parsed<_> = all_consuming((column, row)).parse(text);
        parsed.ok().map(|(_, (column, row))| Point { column, row })
    }
}
