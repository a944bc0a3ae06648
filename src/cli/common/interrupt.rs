//! Ctrl-C ends the running search, so that what it has found can still be shown.

use std::process::{self, ExitCode};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use crate::engine::Control;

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

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

pub struct Interrupt {
    running: Arc<Mutex<Option<Control>>>,
    happened: bool,
}

impl Interrupt {
    /// With no search running, or on a second press, Ctrl-C ends the process as usual.
    pub fn catch() -> Result<Self> {
        let running = Arc::new(Mutex::new(None::<Control>));
        let shared = Arc::clone(&running);
        on_signal(move || match shared.lock().unwrap_or_else(PoisonError::into_inner).take() {
            Some(control) => control.stop(),
            None => process::exit(STATUS.into()),
        })?;
        Ok(Self { running, happened: false })
    }

    pub fn guard<T>(&mut self, search: impl FnOnce(&Control) -> T) -> T {
        let control = Control::new();
        let running = || self.running.lock().unwrap_or_else(PoisonError::into_inner);
        *running() = Some(control.clone());
        let result = search(&control);
        self.happened |= running().take().is_none();
        result
    }

    pub fn happened(&self) -> bool {
        self.happened
    }

    pub fn status_or(&self, status: ExitCode) -> ExitCode {
        if self.happened { STATUS.into() } else { status }
    }
}
