//! Long work on a thread of its own, while the caller's waits without the GIL.
//!
//! Callbacks and signal handlers then run on the caller's thread and stack. The search has a stack
//! of its own, on which Python's check for overflow would misjudge the room.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use octello::Control;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// The longest that Ctrl-C goes unnoticed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs `work`, and hands whatever it announces to `on_progress`. An exception from that or from a
/// signal handler stops `control`, and is raised once the work has ended.
pub fn run<P: Send, R: Send>(
    py: Python,
    control: &Control,
    work: impl FnOnce(&dyn Fn(P)) -> R + Send,
    mut on_progress: impl FnMut(P) -> PyResult<()>,
) -> PyResult<R> {
    thread::scope(|scope| {
        let (sender, mut receiver) = mpsc::channel();
        let job = move || work(&|progress| _ = sender.send(progress));
        let worker = thread::Builder::new().spawn_scoped(scope, job)?;
        let mut wait = || loop {
            let receiver = &mut receiver;
            match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
                Ok(progress) => on_progress(progress)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
            }
            py.check_signals()?;
        };
        let waited = wait().inspect_err(|_| control.stop());
        let result = py.detach(|| worker.join());
        waited?;
        result.map_err(|_| PyRuntimeError::new_err("the engine failed: stderr has the cause"))
    })
}
