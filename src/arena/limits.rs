//! How long an engine may think.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use nom::bytes::complete::take_till;
use nom::character::complete::{char, u32 as natural};
use nom::combinator::{opt, rest};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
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

    /// As PGN's `TimeControl` tag has it, with cutechess's form for a time for each move.
    pub fn time_control_tag(&self) -> String {
        let per_move = || self.time.map(|time| format!("{}/move", time.seconds()));
        self.tc.map(|tc| tc.to_string()).or_else(per_move).unwrap_or_else(|| "-".into())
    }
}

/// A length of time in whole milliseconds, the finest that any protocol can say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Millis(pub u64);

impl Millis {
    pub fn duration(self) -> Duration {
        Duration::from_millis(self.0)
    }

    fn seconds(self) -> f64 {
        self.0 as f64 / 1000.0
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

/// `10+0.1` is a clock for the game and what each move adds to it. In `40/10` the clock gains
/// ten seconds for every forty moves. `1:30` is ninety seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub base: Millis,
    pub increment: Millis,
    pub moves: Option<NonZeroU32>,
}

impl TimeControl {
    /// All the time that a side has been given once it has made `moves`.
    pub fn granted(self, moves: u32) -> Duration {
        let periods = 1 + self.moves.map_or(0, |period| moves / period);
        self.base.duration() * periods + self.increment.duration() * moves
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TimeControlError {
    #[error(transparent)]
    Time(#[from] TimeError),
    #[error("'{0}' is not a number of moves above 0, as in 40/10")]
    Moves(String),
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let (moves, base, increment) = fields(text).map_or((None, text, None), |(_, it)| it);
        let count =
            |moves: &str| moves.parse().map_err(|_| TimeControlError::Moves(excerpt(moves)));
        let moves = moves.map(count).transpose()?;
        let base = match clock_time(base)? {
            Millis(0) => return Err(TimeError::TooShort(excerpt(base)).into()),
            base => base,
        };
        Ok(Self { base, increment: increment.map_or(Ok(Millis(0)), clock_time)?, moves })
    }
}

/// `[MOVES/]BASE[+INCREMENT]`.
fn fields(text: &str) -> IResult<&str, (Option<&str>, &str, Option<&str>), ()> {
    let until = |end| take_till(move |c| c == end);
    (opt(terminated(until('/'), char('/'))), until('+'), opt(preceded(char('+'), rest))).parse(text)
}

/// A time that may also be `MINUTES:SECONDS`.
fn clock_time(text: &str) -> Result<Millis, TimeError> {
    let minutes: IResult<_, _, ()> = terminated(natural, char(':')).parse(text);
    let Ok((seconds, minutes)) = minutes else { return text.parse() };
    match seconds.parse::<f64>() {
        Ok(seconds @ 0.0..) => format!("{:.3}", 60.0 * f64::from(minutes) + seconds).parse(),
        _ => Err(TimeError::Malformed(excerpt(text))),
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", self.base.seconds())?;
        if self.increment.0 > 0 {
            write!(f, "+{}", self.increment.seconds())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_seconds_unless_they_have_a_unit() {
        let control = |base, increment| TimeControl { base: Millis(base), increment, moves: None };
        assert_eq!("10+0.1".parse(), Ok(control(10_000, Millis(100))));
        assert_eq!("1+0.07".parse(), Ok(control(1_000, Millis(70))));
        assert_eq!("5m+250ms".parse(), Ok(control(300_000, Millis(250))));
        assert_eq!("0.3".parse(), Ok(control(300, Millis(0))));
        for (text, seconds) in [("1:00+1", "60+1"), ("40/1:30", "40/90"), ("2:0.7", "120.7")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), seconds);
        }
        for text in ["40/10", "40/0.5+0.07", "60"] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn impossible_times_are_refused() {
        for text in ["0:00", "1:", ":30", "1:-5", "1:2:3", "1:inf", "1:5m", "4000000000:00"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
        for text in
            ["", "fast", "-1", "nan", "inf", "0+1", "1+", "1+2+3", "0/60", "40/", "1/2/3", "1e12"]
        {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
