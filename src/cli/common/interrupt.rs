//! Ctrl-C ends the running searches, so that what they have found can still be shown.

use std::collections::HashMap;
use std::io;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Instant;

use anyhow::Result;

use crate::engine::Control;
use crate::platform::Draft;

/// What shells report for a command that Ctrl-C ended.
pub const STATUS: u8 = 130;

/// Calls `handler` at Ctrl-C, a termination signal or a hang-up. A signal that the process was
/// started to ignore, as by `nohup`, stays ignored.
pub fn on_signal(handler: impl FnMut() + Send + 'static) -> Result<()> {
    #[cfg(unix)]
    let ignored =
        [libc::SIGHUP, libc::SIGINT, libc::SIGTERM].map(|it| is_ignored(it).then_some(it));
    ctrlc::set_handler(handler)?;
    #[cfg(unix)]
    for signal in ignored.into_iter().flatten() {
        // SAFETY: ignoring a signal installs no code.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
    Ok(())
}

/// Stops `control` when `end` comes.
pub fn stop_at(end: Instant, control: Control) -> io::Result<()> {
    let alarm = move || {
        thread::sleep(end.saturating_duration_since(Instant::now()));
        control.stop();
    };
    thread::Builder::new().spawn(alarm).map(drop)
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[derive(Clone, Default)]
pub struct Interrupt(Arc<Mutex<Searches>>);

#[derive(Default)]
struct Searches {
    running: HashMap<ThreadId, Control>,
    are_stopped: bool,
}

impl Interrupt {
    /// With no search running, or on a second press, Ctrl-C ends the process as usual.
    pub fn catch() -> Result<Self> {
        let interrupt = Self::default();
        let shared = interrupt.clone();
        on_signal(move || {
            if shared.happened() || shared.searches().running.is_empty() {
                Draft::discard_all_and_exit(STATUS);
            }
            shared.stop_all();
        })?;
        Ok(interrupt)
    }

    /// Runs a search that Ctrl-C stops. Each thread may have one.
    pub fn guard<T>(&self, search: impl FnOnce(&Control) -> T) -> T {
        let (control, thread) = (Control::new(), thread::current().id());
        self.searches().running.insert(thread, control.clone());
        if self.happened() {
            control.stop();
        }
        let result = search(&control);
        self.searches().running.remove(&thread);
        result
    }

    /// Stops the searches that are running, and any that begin later.
    pub fn stop_all(&self) {
        let mut searches = self.searches();
        searches.are_stopped = true;
        searches.running.values().for_each(Control::stop);
    }

    pub fn running(&self) -> Vec<Control> {
        self.searches().running.values().cloned().collect()
    }

    pub fn happened(&self) -> bool {
        self.searches().are_stopped
    }

    pub fn status_or(&self, status: ExitCode) -> ExitCode {
        if self.happened() { STATUS.into() } else { status }
    }

    fn searches(&self) -> MutexGuard<'_, Searches> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
