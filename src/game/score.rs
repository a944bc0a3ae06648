//! Scores as they are reported, and the plain integers that the search works in.

use std::cmp::Ordering;
use std::ops::Neg;

/// A score inside the search, for the team to move: hundredths of a disc or a prong, or a mate.
pub(crate) type Value = i32;

/// Landmarks on the scale of [`Value`].
pub(crate) mod value {
    use super::Value;

    pub const DRAW: Value = 0;
    /// A game already won. A win `n` turns away is worth `n` less.
    pub const WIN: Value = 30_000;
    /// Evaluations stay below this; forced wins stay above it.
    pub const FORCED_WIN: Value = WIN - 1_000;
    pub const INFINITY: Value = WIN + 1;

    pub const fn is_forced(value: Value) -> bool {
        value.abs() >= FORCED_WIN
    }
}

/// The worth of a position to the team to move. Better scores compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Hundredths of a disc in Reversi, and of about a prong in Octi.
    Centi(i32),
    /// A forced result after this many turns of any seat: a win if positive, else a loss.
    Mate(i32),
}

impl Score {
    pub(crate) fn from_value(value: Value) -> Self {
        if value::is_forced(value) {
            Self::Mate((value::WIN - value.abs()) * value.signum())
        } else {
            Self::Centi(value)
        }
    }

    pub(crate) fn value(self) -> Value {
        match self {
            Self::Centi(value) => value,
            Self::Mate(turns) if turns > 0 => value::WIN - turns,
            Self::Mate(turns) => -value::WIN - turns,
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self::from_value(-self.value())
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value().cmp(&other.value())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
