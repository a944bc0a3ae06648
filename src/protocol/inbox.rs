//! The queue between the reader and the dialect, and the few lines that do not wait in it.
//!
//! Lines are numbered as they arrive. A signal acts on every search asked for by an earlier line,
//! begun or not, so its effect never depends on how far the dialect has got.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::input::Line;
use super::output::Output;
use crate::engine::Control;

/// The reader pauses while more than this is queued.
const MAX_QUEUED_BYTES: usize = 16 << 20;

/// What a line does as soon as it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Nothing: it waits its turn.
    None,
    /// Ends all earlier searches, then waits its turn.
    Stop,
    /// The same, and it is the last line read.
    StopAndQuit,
    /// It waits its turn, and is the last line read.
    Quit,
    /// Starts the clock of all earlier searches, and is not queued.
    PonderHit,
    /// Gets this reply at once if only a search is ahead of it. Otherwise it waits its turn.
    Probe(&'static str),
}

pub struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
    output: Arc<Output>,
}

#[derive(Default)]
struct State {
    queue: VecDeque<Entry>,
    queued_bytes: usize,
    has_ended: bool,
    /// The number of the line being handled.
    current: u64,
    last_stop: u64,
    last_ponder_hit: u64,
    search: Option<Search>,
}

struct Entry {
    number: u64,
    line: Line,
    signal: Signal,
}

struct Search {
    control: Control,
    is_endless: bool,
    lets_probes_pass: bool,
}

impl Entry {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.line.text.len()
    }
}

impl State {
    fn is_full(&self) -> bool {
        self.queued_bytes > MAX_QUEUED_BYTES
    }

    fn pop(&mut self) -> Option<Entry> {
        let entry = self.queue.pop_front()?;
        self.queued_bytes -= entry.bytes();
        Some(entry)
    }
}

impl Inbox {
    pub fn new(output: Arc<Output>) -> Self {
        Self { state: Mutex::default(), changed: Condvar::new(), output }
    }

    /// The reader's whole job.
    pub fn fill(&self, lines: impl Iterator<Item = Line>, signal_of: fn(&str) -> Signal) {
        for (number, line) in (1..).zip(lines) {
            let signal = if line.is_cut_short { Signal::None } else { signal_of(&line.text) };
            let mut state = self.state();
            if matches!(signal, Signal::Stop | Signal::StopAndQuit) {
                state.last_stop = number;
            }
            if signal == Signal::PonderHit {
                state.last_ponder_hit = number;
            } else {
                let entry = Entry { number, line, signal };
                state.queued_bytes += entry.bytes();
                state.queue.push_back(entry);
            }
            self.settle(&mut state);
            if matches!(signal, Signal::Quit | Signal::StopAndQuit) {
                break;
            }
            drop(self.wait_while(state, State::is_full));
        }
        let mut state = self.state();
        state.has_ended = true;
        self.settle(&mut state);
    }

    /// Waits for the next line. The last line's search, if it had one, is over.
    pub fn next(&self) -> Option<Line> {
        let mut state = self.state();
        state.search = None;
        let mut state = self.wait_while(state, |state| state.queue.is_empty() && !state.has_ended);
        if state.is_full() {
            self.changed.notify_all();
        }
        let entry = state.pop()?;
        state.current = entry.number;
        Some(entry.line)
    }

    /// The control for a search by the current line, within limits that count from now.
    pub fn begin_search(&self) -> Control {
        self.begin_search_with(Control::new(), false)
    }

    /// The same for a search that may be pondering, or that only a stop may end.
    pub fn begin_search_with(&self, control: Control, is_endless: bool) -> Control {
        self.begin(Search { control, is_endless, lets_probes_pass: true })
    }

    /// The control for other long work, which can be stopped but not overtaken.
    pub fn begin_task(&self) -> Control {
        self.begin(Search { control: Control::new(), is_endless: false, lets_probes_pass: false })
    }

    /// Waits until `is_released`, which is asked again after each signal.
    pub fn hold_until(&self, is_released: impl Fn() -> bool) {
        drop(self.wait_while(self.state(), |_| !is_released()));
    }

    fn begin(&self, search: Search) -> Control {
        let control = search.control.clone();
        let mut state = self.state();
        state.search = Some(search);
        self.settle(&mut state);
        control
    }

    /// Applies every signal so far to the running search.
    fn settle(&self, state: &mut State) {
        let lets_probes_pass = state.search.as_ref().is_some_and(|it| it.lets_probes_pass);
        while lets_probes_pass
            && let Some(&Entry { signal: Signal::Probe(reply), .. }) = state.queue.front()
        {
            self.output.send(reply);
            state.pop();
        }
        if let Some(Search { control, is_endless, .. }) = &state.search {
            if state.last_ponder_hit > state.current {
                control.ponder_hit();
            }
            let no_stop_can_come = state.has_ended || state.is_full();
            let needs_a_stop = *is_endless || control.is_pondering();
            if state.last_stop > state.current
                || needs_a_stop && no_stop_can_come
                || self.output.is_closed()
            {
                control.stop();
            }
        }
        self.changed.notify_all();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while<'a>(
        &self,
        state: MutexGuard<'a, State>,
        condition: impl Fn(&State) -> bool,
    ) -> MutexGuard<'a, State> {
        let waited = self.changed.wait_while(state, |state| condition(state));
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}
