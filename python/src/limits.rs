//! A search's limits, checked.

use std::ops::RangeInclusive;
use std::time::Duration;

use octello::engine::{MAX_DEPTH, MAX_LINES};
use pyo3::prelude::*;

use crate::value_error;

/// A depth, a count of nodes, a time in seconds, and how many lines to score: None for all.
#[pyclass(module = "octello._octello", frozen)]
pub struct Limits(pub octello::Limits);

#[pymethods]
impl Limits {
    #[new]
    fn new(
        depth: Option<i64>,
        nodes: Option<i64>,
        time: Option<f64>,
        lines: Option<i64>,
    ) -> PyResult<Self> {
        Ok(Self(octello::Limits {
            depth: depth.map(|it| within("depth", it, 0..=MAX_DEPTH)).transpose()?,
            nodes: nodes.map(|it| within("nodes", it, 1..=u64::MAX / 2)).transpose()?,
            move_time: time.map(|it| seconds("time", it)).transpose()?,
            lines: lines.map_or(Ok(MAX_LINES), |it| within("lines", it, 1..=MAX_LINES))?,
            ..octello::Limits::default()
        }))
    }
}

/// The argument called `name`, if it is in range. PyO3's own errors name neither.
pub fn within<T>(name: &str, value: i64, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i64> + PartialOrd + std::fmt::Display,
{
    T::try_from(value).ok().filter(|it| range.contains(it)).ok_or_else(|| {
        value_error(format!(
            "{name} must be from {} to {}, not {value}",
            range.start(),
            range.end()
        ))
    })
}

/// Infinity is allowed, and leaves the end to a stop.
pub fn seconds(name: &str, value: f64) -> PyResult<Duration> {
    const CENTURY: f64 = 3e9;
    if value > 0.0 {
        Ok(Duration::from_secs_f64(value.min(CENTURY)))
    } else {
        Err(value_error(format!("{name} must be more than 0 seconds, not {value}")))
    }
}
