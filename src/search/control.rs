//! Steering a running search from another thread.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::platform::Instant;

/// A handle on one search. Clones steer the same search.
///
/// ```
/// use octello::{Control, Engine, Game, Limits};
///
/// let control = Control::new();
/// let report = Engine::default().search(&Game::default(), &Limits::default(), &control, |so_far| {
///     if so_far.best().depth == 6 {
///         control.stop();
///     }
/// });
/// assert!(report.best().depth >= 6);
/// ```
#[derive(Clone)]
pub struct Control(Arc<Signals>);

#[derive(Default)]
struct Signals {
    stopped: AtomicBool,
    parent: Option<Control>,
    solver_threads: AtomicUsize,
    clock_started: OnceLock<Instant>,
    /// The microseconds on the clock that went on loading.
    excused: AtomicU64,
    poll: OnceLock<Box<dyn Fn() + Send + Sync>>,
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

    /// For one search of many: its time counts from now, and stopping this control stops it too.
    ///
    /// ```
    /// let all = octello::Control::new();
    /// let one = all.child();
    /// all.stop();
    /// assert!(one.is_stopped());
    /// ```
    #[must_use]
    pub fn child(&self) -> Self {
        let (parent, clock_started) = (Some(self.clone()), Instant::now().into());
        Self(Arc::new(Signals { parent, clock_started, ..Signals::default() }))
    }

    /// Has the search call `poll` every few hundred or thousand nodes, just before it checks
    /// whether to stop. A host with one thread, such as a web worker, reads its input there. Only
    /// the first one given counts.
    #[must_use]
    pub fn with_poll(self, poll: impl Fn() + Send + Sync + 'static) -> Self {
        self.0.poll.get_or_init(|| Box::new(poll));
        self
    }

    pub(crate) fn poll(&self) {
        if let Some(poll) = self.0.poll.get() {
            poll();
        }
    }

    /// Starts the clock, unless it is running.
    pub fn ponder_hit(&self) {
        self.0.clock_started.get_or_init(Instant::now);
    }

    /// Whether the clock has yet to start.
    pub fn is_pondering(&self) -> bool {
        self.0.clock_started.get().is_none()
    }

    /// Ends the search promptly, even if it has not begun. It still returns a legal move.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::stop`] was called, on this control or its parent.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
            || self.0.parent.as_ref().is_some_and(Self::is_stopped)
    }

    /// Lets the solver use this many threads from its next proof on, if the engine has fewer.
    #[cfg(feature = "cli")]
    pub(crate) fn offer_solver_threads(&self, threads: usize) {
        self.0.solver_threads.store(threads, Ordering::Relaxed);
    }

    pub(super) fn solver_threads(&self) -> usize {
        self.0.solver_threads.load(Ordering::Relaxed)
    }

    /// Takes this much off the clock, if it is running.
    #[cfg(feature = "files")]
    pub(crate) fn excuse(&self, time: Duration) {
        if !self.is_pondering() {
            self.0.excused.fetch_add(time.as_micros() as u64, Ordering::Relaxed);
        }
    }

    /// The time on the clock, once it has started.
    pub(super) fn elapsed(&self) -> Option<Duration> {
        let excused = Duration::from_micros(self.0.excused.load(Ordering::Relaxed));
        Some(self.0.clock_started.get()?.elapsed().saturating_sub(excused))
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("is_stopped", &self.is_stopped())
            .field("is_pondering", &self.is_pondering())
            .finish()
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(all(test, feature = "files"))]
mod tests {
    use super::*;

    #[test]
    fn excused_time_is_off_the_clock_unless_it_was_pondering() {
        let (running, pondering) = (Control::new(), Control::pondering());
        for control in [&running, &pondering] {
            control.excuse(Duration::from_secs(1_000_000));
            control.ponder_hit();
        }
        std::thread::sleep(Duration::from_millis(1));
        assert_eq!(running.elapsed(), Some(Duration::ZERO));
        assert!(pondering.elapsed() > Some(Duration::ZERO));
    }
}
