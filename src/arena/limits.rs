//! How long an engine may think.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::text::{TimeError, excerpt, parse_time};

/// The limits on one engine's moves. It stops at whichever it reaches first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub time: Option<Millis>,
    pub tc: Option<TimeControl>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

impl Limits {
    /// These limits, or `fallback` if there are none.
    pub fn or(self, fallback: Self) -> Self {
        if self == Self::default() { fallback } else { self }
    }
}

/// A length of time in whole milliseconds, the finest that any protocol can say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Millis(pub u64);

impl Millis {
    pub fn duration(self) -> Duration {
        Duration::from_millis(self.0)
    }

    /// Reads a time that must not be zero.
    pub fn positive(text: &str) -> Result<Self, TimeError> {
        match text.parse()? {
            Self(0) => Err(TimeError::TooShort(excerpt(text))),
            time => Ok(time),
        }
    }
}

impl FromStr for Millis {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        Ok(Self(parse_time(text)?.as_millis() as u64))
    }
}

/// A clock for the game, and what each move adds to it: `10+0.1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub base: Millis,
    pub increment: Millis,
}

impl FromStr for TimeControl {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        Ok(Self { base: Millis::positive(base)?, increment: increment.parse()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_seconds_unless_they_have_a_unit() {
        let control = |base, increment| TimeControl { base: Millis(base), increment };
        assert_eq!("10+0.1".parse(), Ok(control(10_000, Millis(100))));
        assert_eq!("1+0.07".parse(), Ok(control(1_000, Millis(70))));
        assert_eq!("5m+250ms".parse(), Ok(control(300_000, Millis(250))));
        assert_eq!("0.3".parse(), Ok(control(300, Millis(0))));
    }

    #[test]
    fn impossible_times_are_refused() {
        for text in ["", "fast", "-1", "nan", "inf", "0+1", "1+", "1+2+3", "40/60", "1e12"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
