//! Scores as they are reported, and the plain integers that the search works in.

use std::cmp::Ordering;
use std::fmt;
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
///
/// ```
/// use octello::game::Score;
///
/// assert_eq!(Score::Centi(-250).to_string(), "-2.50");
/// assert_eq!(Score::Mate(3).to_string(), "win in 3");
/// assert_eq!((-Score::Mate(3)).to_string(), "loss in 3");
/// assert!(Score::Mate(1) > Score::Mate(3) && Score::Mate(3) > Score::Centi(i32::MAX));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        match self {
            Self::Centi(value) => Self::Centi(value.saturating_neg()),
            Self::Mate(turns) => Self::Mate(turns.saturating_neg()),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        // Losses, then estimates, then wins. A win is better sooner, and a loss later.
        let key = |score: &Self| match *score {
            Self::Mate(turns @ ..=0) => (-1, -i64::from(turns)),
            Self::Centi(value) => (0, value.into()),
            Self::Mate(turns) => (1, -i64::from(turns)),
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match *self {
            Self::Centi(value) => format!("{:+.2}", f64::from(value) / 100.0),
            Self::Mate(0) => "lost".to_owned(),
            Self::Mate(turns @ 1..) => format!("win in {turns}"),
            Self::Mate(turns) => format!("loss in {}", turns.unsigned_abs()),
        };
        f.pad(&text)
    }
}
