//! Ctrl-C ends the running search, so that what it has found can still be shown.

use std::process::{self, ExitCode};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use crate::engine::Control;

/// What shells report for a command that Ctrl-C ended.
pub const STATUS: u8 = 130;

pub struct Interrupt {
    running: Arc<Mutex<Option<Control>>>,
    happened: bool,
}

impl Interrupt {
    /// With no search running, or on a second press, Ctrl-C ends the process as usual.
    pub fn catch() -> Result<Self> {
        let running = Arc::new(Mutex::new(None::<Control>));
        let shared = Arc::clone(&running);
        ctrlc::set_handler(move || {
            match shared.lock().unwrap_or_else(PoisonError::into_inner).take() {
                Some(control) => control.stop(),
                None => process::exit(STATUS.into()),
            }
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
