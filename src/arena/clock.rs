//! One side's time in one game, and how much of it an engine is held to.

use std::time::Duration;

use super::foul::FoulKind;
use super::limits::{Limits, Millis};
use super::settings::Settings;
use crate::engine::Clock;

/// The time limits that an engine has accepted. It forfeits on no others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// The time for each move, as it was told.
    pub per_move: Option<Duration>,
    /// If it was told its clock: how far it may overdraw it in a game, to allow for rounding.
    pub overdraft: Option<Duration>,
}

impl Terms {
    /// For a protocol that can say any limit.
    pub fn exact(limits: &Limits) -> Self {
        Self { per_move: limits.time.map(Millis::duration), overdraft: Some(Duration::ZERO) }
    }
}

pub struct Timekeeper<'a> {
    limits: &'a Limits,
    moves: u32,
    pub spent: Duration,
}

impl<'a> Timekeeper<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, moves: 0, spent: Duration::ZERO }
    }

    pub fn charge(&mut self, time: Duration) {
        self.spent += time;
        self.moves += 1;
    }

    pub fn clock(&self) -> Option<Clock> {
        let tc = self.limits.tc?;
        Some(Clock {
            remaining: tc.granted(self.moves).saturating_sub(self.spent),
            increment: tc.increment.duration(),
            moves_to_go: tc.moves.map(|period| period.get() - self.moves % period),
        })
    }

    /// How long the next move may take, and the foul if it takes longer.
    pub fn allowance(&self, terms: Terms, settings: &Settings) -> (Duration, FoulKind) {
        let granted = self.limits.tc.map(|tc| tc.granted(self.moves));
        let for_move = terms.per_move.map(|time| time + settings.margin.duration());
        let on_clock = (granted.zip(terms.overdraft))
            .map(|(granted, overdraft)| (granted + overdraft).saturating_sub(self.spent));
        if let Some(allowed) = for_move.into_iter().chain(on_clock).min() {
            return (allowed, FoulKind::Time);
        }
        // An engine that refused a long limit has not hung just because it takes that long.
        let refused = self.limits.time.map(Millis::duration).or(granted).unwrap_or_default();
        (settings.timeout.duration() + refused, FoulKind::Hang)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_period_adds_the_base_time_to_what_is_left() {
        let limits = Limits { tc: "2/10+1".parse().ok(), ..Limits::default() };
        let mut time = Timekeeper::new(&limits);
        let readings = [(); 4].map(|()| {
            let clock = time.clock().unwrap();
            time.charge(Duration::from_secs(3));
            (clock.remaining.as_secs(), clock.moves_to_go.unwrap())
        });
        assert_eq!(readings, [(10, 2), (8, 1), (16, 2), (14, 1)]);
    }
}
