//! One conversation with a client: lines in, lines out.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use anyhow::anyhow;

use super::dialect::{Dialect, Protocol};
use super::inbox::{Inbox, Triage};
use super::input::{Line, MAX_LINE_BYTES};
use super::output::{Output, Sink};
use super::state::State;
use super::{Columns, Settings, gtp, nboard, ugi};
use crate::engine::OptionsError;
use crate::text::printable;

/// An engine that is spoken to in lines of text. It works on the thread that calls it.
pub struct Session {
    /// Until the first line has chosen a dialect, which then owns it.
    state: Option<State>,
    dialect: Option<Box<dyn Dialect>>,
    columns: Option<Columns>,
    pub(super) inbox: Arc<Inbox>,
    pub(super) output: Arc<Output>,
}

/// Reaches a [`Session`] while it is busy: from another thread, or from one of its callbacks.
///
/// ```
/// use octello::protocol::{Session, Settings};
///
/// let mut session = Session::new(Settings::default(), |line| println!("{line}"))?;
/// let handle = session.handle();
/// handle.send("go infinite");
/// let thinking = std::thread::spawn(move || session.run());
/// handle.stop();
/// thinking.join().expect("the search ends");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Handle(Arc<Inbox>);

impl Session {
    /// A session that gives each line of its replies to `on_line`, without the line break.
    ///
    /// # Errors
    /// If the engine's options are out of range.
    pub fn new(
        settings: Settings,
        mut on_line: impl FnMut(&str) + Send + 'static,
    ) -> Result<Self, OptionsError> {
        let sink = move |text: &str| {
            text.lines().for_each(&mut on_line);
            Ok(())
        };
        Self::with_sink(settings, Box::new(sink))
    }

    pub(super) fn with_sink(mut settings: Settings, sink: Sink) -> Result<Self, OptionsError> {
        let output = Arc::new(Output::new(sink, settings.log.take()));
        let inbox = Arc::new(Inbox::new(settings.protocol, TRIAGE, Arc::clone(&output)));
        let state = State::new(&settings, Arc::clone(&inbox), Arc::clone(&output))?;
        Ok(Self { state: Some(state), dialect: None, columns: settings.columns, inbox, output })
    }

    /// Has `poll` called thousands of times a second during long work. A host with one thread
    /// looks for input there, and passes it on through the handle.
    ///
    /// ```
    /// use octello::protocol::{Handle, Session, Settings};
    ///
    /// let mut session = Session::new(Settings::default(), |_| {})?.with_poll(Handle::stop);
    /// session.send("go infinite");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_poll(self, poll: impl Fn(&Handle) + Send + Sync + 'static) -> Self {
        self.inbox.set_host_poll(Box::new(move |inbox| poll(&Handle(Arc::clone(inbox)))));
        self
    }

    /// Has `fetch` supply a weights file, such as `8x8.weights`, when it is first needed in a build
    /// that has left them out. Its error goes to the client. Call this before the first line.
    #[must_use]
    pub fn with_weights_from(
        mut self,
        fetch: impl FnMut(&str) -> Result<Vec<u8>, String> + Send + 'static,
    ) -> Self {
        if let Some(state) = &mut self.state {
            state.fetch_weights = Box::new(fetch);
        }
        self
    }

    /// A handle on this session.
    pub fn handle(&self) -> Handle {
        Handle(Arc::clone(&self.inbox))
    }

    /// Carries out one or more lines, as [`Handle::send`] and then [`Self::run`] do.
    pub fn send(&mut self, lines: &str) {
        self.handle().send(lines);
        self.run();
    }

    /// Carries out the lines that are waiting. It returns when none is left, or when a finished
    /// `go infinite` or `go ponder` waits for its `stop` or `ponderhit`.
    ///
    /// A search with no limit returns only when a [`Handle`] stops it.
    pub fn run(&mut self) {
        while let Some((protocol, line)) = self.inbox.next() {
            if let Some(state) = self.state.take() {
                self.dialect = Some(match protocol {
                    Protocol::Ugi => Box::new(ugi::Ugi::new(state)),
                    Protocol::Gtp => Box::new(gtp::Gtp::new(state, self.columns)),
                    Protocol::Nboard => Box::new(nboard::NBoard::new(state)),
                });
            }
            if let Some(dialect) = &mut self.dialect {
                answer(dialect.as_mut(), &line);
            }
        }
    }

    /// Whether the client has quit, and all that it sent before has been answered.
    pub fn has_ended(&self) -> bool {
        self.inbox.has_ended()
    }
}

pub(super) const TRIAGE: Triage = Triage {
    detect: |first_line| {
        if nboard::recognises(first_line) {
            Protocol::Nboard
        } else if gtp::recognises(first_line) {
            Protocol::Gtp
        } else {
            Protocol::Ugi
        }
    },
    signal: |protocol, line| match protocol {
        Protocol::Ugi => ugi::signal(line),
        Protocol::Gtp => gtp::signal(line),
        Protocol::Nboard => nboard::signal(line),
    },
};

fn answer(dialect: &mut dyn Dialect, line: &Line) {
    let result = if line.is_cut_short {
        Err(anyhow!("the line is too long (the limit is {MAX_LINE_BYTES} bytes)"))
    } else {
        catch_unwind(AssertUnwindSafe(|| dialect.handle(&line.text)))
            .unwrap_or_else(|_| Err(anyhow!("internal error")))
    };
    if let Err(error) = result {
        dialect.refuse(&line.text, &printable(&format!("{error:#}")));
    }
}

impl Handle {
    /// Queues one or more lines for [`Session::run`]. Those that steer a search, such as `stop`,
    /// act at once. It never waits.
    pub fn send(&self, lines: &str) {
        super::input::lines(lines.as_bytes()).for_each(|line| self.0.push(line));
    }

    /// Ends every search asked for so far, in any protocol. Each still gives its answer.
    pub fn stop(&self) {
        self.0.stop();
    }

    /// The protocol being spoken, once it is known.
    pub fn protocol(&self) -> Option<Protocol> {
        self.0.protocol()
    }
}
