//! The queue between the client and the dialect, and the few lines that do not wait in it.
//!
//! Lines are numbered as they arrive. A signal acts on every search asked for by an earlier line,
//! begun or not, so its effect never depends on how far the dialect has got.
//!
//! Replies are written only on the session's side and with the queue unlocked, so whoever receives
//! one may send a line in return.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use super::dialect::Protocol;
use super::input::Line;
use super::output::Output;
use crate::engine::Control;

/// The reader pauses while more than this is queued.
const MAX_QUEUED_BYTES: usize = 16 << 20;

/// What a line does as soon as it arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Nothing: it waits its turn.
    None,
    /// Ends all earlier searches, then waits its turn.
    Stop,
    /// The same, and it is the last line taken.
    StopAndQuit,
    /// It waits its turn, and is the last line taken.
    Quit,
    /// Starts the clock of all earlier searches, and is not queued.
    PonderHit,
    /// Gets this reply at once if only a search is ahead of it. Otherwise it waits its turn.
    Probe(&'static str),
}

/// What must be known of a line before its turn comes.
pub struct Triage {
    /// The protocol that a first line is in.
    pub detect: fn(&str) -> Protocol,
    /// What a line does as soon as it arrives.
    pub signal: fn(Protocol, &str) -> Signal,
}

type HostPoll = Box<dyn Fn(&Arc<Inbox>) + Send + Sync>;

pub struct Inbox {
    protocol: OnceLock<Protocol>,
    triage: Triage,
    queue: Mutex<Queue>,
    changed: Condvar,
    /// Whether a probe can be answered. A search reads this in place of taking the lock.
    has_probe: AtomicBool,
    host_poll: OnceLock<HostPoll>,
    output: Arc<Output>,
}

#[derive(Default)]
struct Queue {
    entries: VecDeque<Entry>,
    bytes: usize,
    is_closed: bool,
    has_news: bool,
    /// The numbers of the newest line and of the one being handled.
    newest: u64,
    current: u64,
    /// Searches by lines up to these numbers are stopped, or have their clock started.
    stopped_through: u64,
    ponder_hit_through: u64,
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
    /// The last reply of a search that has finished.
    held: Option<Held>,
}

struct Held {
    reply: String,
    needs_stop: bool,
}

impl Entry {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.line.text.len()
    }
}

impl Queue {
    fn is_full(&self) -> bool {
        self.bytes > MAX_QUEUED_BYTES
    }

    fn pop(&mut self) -> Option<Entry> {
        let entry = self.entries.pop_front()?;
        self.bytes -= entry.bytes();
        Some(entry)
    }

    fn probe(&self) -> Option<&'static str> {
        match (&self.search, self.entries.front()?.signal) {
            (Some(Search { lets_probes_pass: true, .. }), Signal::Probe(reply)) => Some(reply),
            _ => None,
        }
    }
}

impl Search {
    fn is_waiting(&self) -> bool {
        let waits = |held: &Held| held.needs_stop || self.control.is_pondering();
        !self.control.is_stopped() && self.held.as_ref().is_some_and(waits)
    }
}

/// The client's side.
impl Inbox {
    pub fn new(protocol: Option<Protocol>, triage: Triage, output: Arc<Output>) -> Self {
        Self {
            protocol: protocol.map_or_else(OnceLock::new, OnceLock::from),
            triage,
            queue: Mutex::default(),
            changed: Condvar::new(),
            has_probe: AtomicBool::new(false),
            host_poll: OnceLock::new(),
            output,
        }
    }

    pub fn protocol(&self) -> Option<Protocol> {
        self.protocol.get().copied()
    }

    pub fn set_host_poll(&self, poll: HostPoll) {
        self.host_poll.get_or_init(|| poll);
    }

    pub fn push(&self, line: Line) {
        self.output.log_input(&line.text);
        let protocol = self.protocol.get_or_init(|| (self.triage.detect)(&line.text));
        let signal = if line.is_cut_short {
            Signal::None
        } else {
            (self.triage.signal)(*protocol, &line.text)
        };
        self.change(|queue| {
            if queue.is_closed {
                return;
            }
            queue.newest += 1;
            queue.is_closed = matches!(signal, Signal::Quit | Signal::StopAndQuit);
            if matches!(signal, Signal::Stop | Signal::StopAndQuit) {
                queue.stopped_through = queue.newest;
            }
            if signal == Signal::PonderHit {
                queue.ponder_hit_through = queue.newest;
            } else {
                let entry = Entry { number: queue.newest, line, signal };
                queue.bytes += entry.bytes();
                queue.entries.push_back(entry);
            }
        });
    }

    pub fn stop(&self) {
        self.change(|queue| queue.stopped_through = queue.newest);
    }

    /// No more lines will come.
    pub fn close(&self) {
        self.change(|queue| queue.is_closed = true);
    }

    /// Waits until another line can be queued, and tells whether it is wanted.
    pub fn wait_for_room(&self) -> bool {
        !self.wait_while(Queue::is_full).is_closed
    }
}

/// The session's side.
impl Inbox {
    /// Ends the last line's search with its held reply, and gives the next line. `None` if there
    /// is no line, or the reply must wait.
    pub fn next(&self) -> Option<(Protocol, Line)> {
        self.answer_probes();
        let mut queue = self.queue();
        if queue.search.as_ref().is_some_and(Search::is_waiting) {
            return None;
        }
        if let Some(Search { held: Some(held), .. }) = queue.search.take() {
            drop(queue);
            self.output.send(held.reply);
            queue = self.queue();
        }
        if queue.is_full() {
            self.changed.notify_all();
        }
        let entry = queue.pop().filter(|_| !self.output.is_closed())?;
        queue.current = entry.number;
        Some((self.protocol()?, entry.line))
    }

    pub fn has_ended(&self) -> bool {
        let queue = self.queue();
        self.output.is_closed()
            || queue.is_closed && queue.entries.is_empty() && queue.search.is_none()
    }

    /// Waits until something has changed since the last call.
    pub fn wait_for_news(&self) {
        self.wait_while(|queue| !queue.has_news).has_news = false;
    }

    /// The control for a search by the current line, within limits that count from now.
    pub fn begin_search(self: &Arc<Self>) -> Control {
        self.begin_search_with(Control::new(), false)
    }

    /// The same for a search that may be pondering, or that only a stop may end.
    pub fn begin_search_with(self: &Arc<Self>, control: Control, is_endless: bool) -> Control {
        self.begin(control, is_endless, true)
    }

    /// The control for other long work, which can be stopped but not overtaken.
    pub fn begin_task(self: &Arc<Self>) -> Control {
        self.begin(Control::new(), false, false)
    }

    /// Keeps the search's last reply back while it is pondering or, if it `needs_stop`, until then.
    pub fn hold(&self, reply: String, needs_stop: bool) {
        if let Some(search) = &mut self.queue().search {
            search.held = Some(Held { reply, needs_stop });
        }
    }

    fn begin(
        self: &Arc<Self>,
        control: Control,
        is_endless: bool,
        lets_probes_pass: bool,
    ) -> Control {
        // The inbox keeps the control, so a strong reference back would never be freed.
        let inbox = Arc::downgrade(self);
        let control = control.with_poll(move || {
            let Some(inbox) = inbox.upgrade() else { return };
            if let Some(poll) = inbox.host_poll.get() {
                poll(&inbox);
            }
            inbox.answer_probes();
        });
        let search = Search { control: control.clone(), is_endless, lets_probes_pass, held: None };
        self.change(|queue| queue.search = Some(search));
        self.answer_probes();
        control
    }

    fn answer_probes(&self) {
        while self.has_probe.load(Relaxed)
            && let Some(reply) = self.change(|queue| queue.probe().inspect(|_| drop(queue.pop())))
        {
            self.output.send(reply);
        }
    }

    /// Changes the queue, and then applies every signal so far to the running search.
    fn change<T>(&self, change: impl FnOnce(&mut Queue) -> T) -> T {
        let mut queue = self.queue();
        let result = change(&mut queue);
        if let Some(Search { control, is_endless, .. }) = &queue.search {
            if queue.ponder_hit_through >= queue.current {
                control.ponder_hit();
            }
            let no_stop_can_come = queue.is_closed || queue.is_full();
            let needs_a_stop = *is_endless || control.is_pondering();
            if queue.stopped_through >= queue.current
                || needs_a_stop && no_stop_can_come
                || self.output.is_closed()
            {
                control.stop();
            }
        }
        self.has_probe.store(queue.probe().is_some(), Relaxed);
        queue.has_news = true;
        self.changed.notify_all();
        result
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl Fn(&Queue) -> bool) -> MutexGuard<'_, Queue> {
        let waited = self.changed.wait_while(self.queue(), |queue| condition(queue));
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}
