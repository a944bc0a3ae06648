//! Steering a running search from another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

/// A handle on one search. Clones steer the same search.
#[derive(Clone, Debug)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    clock_started: OnceLock<Instant>,
}

impl Control {
    /// For a search whose time counts from now.
    pub fn new() -> Self {
        let control = Self::pondering();
        control.ponder_hit();
        control
    }

    /// For a search on the opponent's time: its time counts from [`Self::ponder_hit`].
    pub fn pondering() -> Self {
        Self(Arc::default())
    }

    /// Starts the clock, unless it is running.
    pub fn ponder_hit(&self) {
        self.0.clock_started.get_or_init(Instant::now);
    }

    /// Whether the clock has yet to start.
    pub fn is_pondering(&self) -> bool {
        self.clock_started().is_none()
    }

    /// Ends the search promptly, even if it has not begun. It still returns a legal move.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    pub(super) fn clock_started(&self) -> Option<Instant> {
        self.0.clock_started.get().copied()
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}
