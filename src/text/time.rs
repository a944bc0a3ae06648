//! Lengths of time as people write them.

use std::time::Duration;

use super::excerpt;

/// Far above real use, and low enough that no sum of times overflows.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// Why a length of time was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TimeError {
    #[error("'{0}' is not a time: write seconds, as in 0.1, or a unit, as in 100ms or 5m")]
    Malformed(String),
    #[error("'{0}' is less than a millisecond")]
    TooShort(String),
    #[error("'{0}' is more than a year")]
    TooLong(String),
}

/// A time with its unit. A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, TimeError> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    match time {
        None => Err(TimeError::Malformed(excerpt(text))),
        Some(time) if time > LONGEST => Err(TimeError::TooLong(excerpt(text))),
        Some(time) => Ok(time),
    }
}
