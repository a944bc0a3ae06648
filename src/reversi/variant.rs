//! The six variants: two openings on three sizes of board.

use std::fmt;
use std::str::FromStr;

use super::{Colour, Square};
use crate::game::Team;
use crate::text::excerpt;

/// The size of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BoardSize {
    /// 6x6.
    Six,
    /// 8x8.
    #[default]
    Eight,
    /// 10x10.
    Ten,
}

impl BoardSize {
    /// Every size, smallest first.
    pub const ALL: [Self; 3] = [Self::Six, Self::Eight, Self::Ten];

    /// The size that is `width` squares wide, if it is one that we play.
    pub fn from_width(width: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|size| usize::from(size.width()) == width)
    }

    /// The number of columns, and of rows.
    pub const fn width(self) -> u8 {
        match self {
            Self::Six => 6,
            Self::Eight => 8,
            Self::Ten => 10,
        }
    }

    /// Whether the board has this square.
    pub const fn contains(self, square: Square) -> bool {
        square.column() < self.width() && square.row() < self.width()
    }

    /// Every square, row by row from `a1`.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let width = u32::from(self.width());
        (0..width * width).map(move |index| Square::from_index(index, width))
    }
}

/// How the game begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Opening {
    /// `othello`: four discs lie crossed in the centre, and Black moves first.
    #[default]
    Crossed,
    /// `reversi`: the first four moves fill the centre, and White moves first.
    EmptyCentre,
    /// Fairy-Stockfish's `flipersi`, which begins as `reversi` does. It ends as soon as the mover
    /// has no move, and empty squares count for nobody. Only `UCI_Variant` names it.
    Flipersi,
}

/// A variant of Reversi. The default is `othello`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The size of the board.
    pub size: BoardSize,
    /// How the game begins.
    pub opening: Opening,
}

impl Variant {
    /// Every variant that has a name of ours.
    pub fn all() -> impl Iterator<Item = Self> {
        [Opening::Crossed, Opening::EmptyCentre].into_iter().flat_map(|opening| {
            [BoardSize::Eight, BoardSize::Six, BoardSize::Ten].map(|size| Self { size, opening })
        })
    }

    /// Whether the game goes on when the mover has no move but the other side has.
    #[inline(always)]
    pub(crate) fn allows_passes(self) -> bool {
        self.opening != Opening::Flipersi
    }

    /// The colour that a team plays.
    pub fn colour(self, team: Team) -> Colour {
        match (self.opening, team) {
            (Opening::Crossed, Team::First)
            | (Opening::EmptyCentre | Opening::Flipersi, Team::Second) => Colour::Black,
            _ => Colour::White,
        }
    }

    /// The team that plays a colour.
    pub fn team(self, colour: Colour) -> Team {
        if self.colour(Team::First) == colour { Team::First } else { Team::Second }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.opening {
            Opening::Crossed => "othello",
            Opening::EmptyCentre => "reversi",
            Opening::Flipersi => "flipersi",
        })?;
        match self.size {
            BoardSize::Eight => Ok(()),
            size => write!(f, "-{}", size.width()),
        }
    }
}

/// A name that is no variant of Reversi.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant {0:?}: use othello or reversi, with -6 or -10 for the other sizes")]
pub struct UnknownVariant(String);

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let lower = name.to_ascii_lowercase();
        Self::all()
            .find(|variant| {
                let plain = variant.to_string();
                lower == plain || variant.size == BoardSize::Eight && lower == plain + "-8"
            })
            .ok_or_else(|| UnknownVariant(excerpt(name)))
    }
}
