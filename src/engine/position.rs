//! A position of any variant.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Variant;
use crate::game::Rules;
use crate::{octi, reversi};

/// Why a position was refused, in the words of its game.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct PositionError(Box<dyn std::error::Error + Send + Sync>);

/// A legal position with its variant. It displays, and serializes, as the text that
/// [`Self::parse`] reads.
///
/// ```
/// use octello::{Game, Position};
///
/// let variant = "othello-6".parse()?;
/// let position = Position::parse(variant, "6/6/2ox2/2xxx1/6/6 o")?;
/// let mirrored = Position::parse(variant, "6/6/1xxx2/2xo2/6/6 o")?;
/// assert_ne!(position, mirrored);
/// assert_eq!(position.canonical(), mirrored.canonical());
/// assert_eq!(Game::from(position).legal_moves()?.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Position {
    /// A position of Reversi.
    Reversi(reversi::Position),
    /// A position of Octi. Only this crate pairs the two, so they always agree.
    #[non_exhaustive]
    Octi {
        /// The rules.
        variant: octi::Variant,
        /// The pods, the hands and the seat to move.
        position: octi::Position,
    },
}

impl Position {
    /// The position that a variant starts from.
    pub fn start(variant: Variant) -> Self {
        match variant {
            Variant::Reversi(rules) => Self::Reversi(rules.start()),
            Variant::Octi(variant) => Self::Octi { variant, position: variant.start() },
        }
    }

    /// Reads a position in its game's notation.
    ///
    /// # Errors
    /// If the text is malformed or the position is impossible in this variant.
    pub fn parse(variant: Variant, text: &str) -> Result<Self, PositionError> {
        fn read<R: Rules>(rules: R, text: &str) -> Result<R::Position, PositionError> {
            rules.parse_position(text).map_err(|error| PositionError(error.into()))
        }
        Ok(match variant {
            Variant::Reversi(rules) => Self::Reversi(read(rules, text)?),
            Variant::Octi(variant) => Self::Octi { variant, position: read(variant, text)? },
        })
    }

    /// The variant that this is a position of.
    pub fn variant(&self) -> Variant {
        match *self {
            Self::Reversi(position) => Variant::Reversi(position.variant()),
            Self::Octi { variant, .. } => Variant::Octi(variant),
        }
    }

    /// One position that stands for all eight rotations and reflections of a Reversi position. An
    /// Octi position stands for itself.
    #[must_use]
    pub fn canonical(&self) -> Self {
        match self {
            Self::Reversi(position) => Self::Reversi(position.canonical().0),
            Self::Octi { .. } => *self,
        }
    }
}

impl From<reversi::Position> for Position {
    fn from(position: reversi::Position) -> Self {
        Self::Reversi(position)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reversi(position) => position.fmt(f),
            Self::Octi { position, .. } => position.fmt(f),
        }
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
