//! The one writer: whole lines, flushed, and the log of both directions.

use std::fmt::{Display, Write as _};
use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::text::printable;

/// Takes whole lines, each with its line break.
pub type Sink = Box<dyn FnMut(&str) -> io::Result<()> + Send>;

pub struct Output {
    /// The first failure takes the sink's place, so nothing is written after it.
    sink: Mutex<Result<Sink, Option<io::Error>>>,
    /// The same fact, for a sink that asks while it is being called.
    is_closed: AtomicBool,
    log: Option<File>,
}

impl Output {
    pub fn new(sink: Sink, log: Option<File>) -> Self {
        Self { sink: Mutex::new(Ok(sink)), is_closed: AtomicBool::new(false), log }
    }

    /// Writes `lines` and a line break, with nothing from another thread among them.
    pub fn send(&self, lines: impl Display) {
        let text = format!("{lines}\n");
        let mut sink = self.sink();
        let Ok(write) = sink.as_mut() else { return };
        self.log('<', &text);
        if let Err(error) = write(&text) {
            *sink = Err(Some(error));
            self.is_closed.store(true, Relaxed);
        }
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }

    pub fn take_error(&self) -> Option<io::Error> {
        self.sink().as_mut().err()?.take()
    }

    pub fn log_input(&self, line: &str) {
        self.log('>', line);
    }

    /// A GUI may start several copies with one log, so each entry is one write and names its process.
    fn log(&self, direction: char, text: &str) {
        let Some(mut file) = self.log.as_ref() else { return };
        let time = humantime::format_rfc3339_millis(SystemTime::now());
        let process = std::process::id();
        let mut entry = String::new();
        for line in text.lines() {
            let _ = writeln!(entry, "{time} {process} {direction} {}", printable(line));
        }
        // A full disk must not cost the game.
        if let Err(error) = file.write_all(entry.as_bytes()) {
            log::warn!("cannot write to the log: {error}");
        }
    }

    fn sink(&self) -> MutexGuard<'_, Result<Sink, Option<io::Error>>> {
        self.sink.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
