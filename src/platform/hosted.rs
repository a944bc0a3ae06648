//! The clock and randomness that a WebAssembly host supplies.

use std::ops::{Add, Sub};
use std::sync::OnceLock;
use std::time::Duration;

static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();
static ENTROPY: OnceLock<fn() -> u64> = OnceLock::new();

/// Supplies the time since some fixed moment. Without it no time passes, so no time limit is
/// reached. Only the first call counts.
pub fn set_clock(clock: fn() -> Duration) {
    CLOCK.get_or_init(|| clock);
}

/// Supplies random numbers. Without them, play that has no seed is the same every time. Only the
/// first call counts.
pub fn set_entropy(entropy: fn() -> u64) {
    ENTROPY.get_or_init(|| entropy);
}

pub fn random_seed() -> u64 {
    ENTROPY.get().map_or(0, |entropy| entropy())
}

/// Like `std::time::Instant`, on the host's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(CLOCK.get().map_or(Duration::ZERO, |clock| clock()))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now() - *self
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(time))
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}
