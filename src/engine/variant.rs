//! A variant of any game, and a move in it.

use std::fmt;
use std::str::FromStr;

use crate::game::Rules;
use crate::text::excerpt;
use crate::{octi, reversi};

/// A variant of any game. The default is `othello`.
///
/// ```
/// use octello::Variant;
///
/// let variant: Variant = "octi-four+edgeless".parse()?;
/// assert_eq!(variant.seats(), 4);
/// assert!(Variant::all().any(|other| other == variant));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// A variant of Reversi.
    Reversi(reversi::Variant),
    /// A variant of Octi.
    Octi(octi::Variant),
}

impl Variant {
    /// Every variant of every game.
    pub fn all() -> impl Iterator<Item = Self> {
        reversi::Variant::all().map(Self::Reversi).chain(octi::Variant::all().map(Self::Octi))
    }

    /// How many seats take turns.
    pub fn seats(self) -> usize {
        match self {
            Self::Reversi(rules) => rules.seats(),
            Self::Octi(rules) => rules.seats(),
        }
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::Reversi(reversi::Variant::default())
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reversi(variant) => variant.fmt(f),
            Self::Octi(variant) => variant.fmt(f),
        }
    }
}

/// A name that is no variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown variant {0:?}: use othello or reversi (with -6 or -10 for the other sizes), or octi, \
     octi-fast, octi-kids or octi-four (with any of +edgeless, +superprong and +reposition)"
)]
pub struct UnknownVariant(String);

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        (name.parse().map(Self::Reversi))
            .or_else(|_| name.parse().map(Self::Octi))
            .map_err(|_| UnknownVariant(excerpt(name)))
    }
}

/// A whole turn in any game. It displays in its game's notation, a pass as `pass`.
///
/// ```
/// let mut game = octello::Game::default();
/// let turn = game.legal_moves()?.remove(0);
/// assert_eq!(turn.to_string(), "d3");
/// game.play(&turn)?;
/// assert_eq!(game.undo(), Some(turn));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// A move in Reversi.
    Reversi(reversi::Move),
    /// A turn in Octi.
    Octi(octi::Turn),
}

impl Move {
    /// Whether this is a pass.
    pub fn is_pass(&self) -> bool {
        match self {
            Self::Reversi(turn) => *turn == reversi::Move::Pass,
            Self::Octi(turn) => turn.is_pass(),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reversi(turn) => turn.fmt(f),
            Self::Octi(turn) => turn.fmt(f),
        }
    }
}

/// Converts between a move of any game and a move of one.
macro_rules! convertible {
    ($game:ident, $turn:ty) => {
        impl From<$turn> for Move {
            fn from(turn: $turn) -> Self {
                Self::$game(turn)
            }
        }

        impl TryFrom<Move> for $turn {
            type Error = Move;

            fn try_from(turn: Move) -> Result<Self, Move> {
                match turn {
                    Move::$game(turn) => Ok(turn),
                    other => Err(other),
                }
            }
        }
    };
}
convertible!(Reversi, reversi::Move);
convertible!(Octi, octi::Turn);
