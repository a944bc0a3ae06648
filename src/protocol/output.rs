//! The one writer: whole lines, flushed, and the log of both directions.

use std::fmt::{Display, Write as _};
use std::fs::File;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::text::printable;

pub struct Output {
    sink: Mutex<Sink>,
    log: Option<File>,
}

struct Sink {
    writer: Box<dyn Write + Send>,
    /// The first failure. Nothing is written after it.
    error: Option<io::Error>,
}

impl Output {
    pub fn new(writer: impl Write + Send + 'static, log: Option<File>) -> Self {
        Self { sink: Mutex::new(Sink { writer: Box::new(writer), error: None }), log }
    }

    /// Writes `lines` and a line break, with nothing from another thread among them.
    pub fn send(&self, lines: impl Display) {
        let text = format!("{lines}\n");
        let mut sink = self.sink();
        if sink.error.is_none() {
            self.log('<', &text);
            let written = sink.writer.write_all(text.as_bytes());
            sink.error = written.and_then(|()| sink.writer.flush()).err();
        }
    }

    pub fn is_closed(&self) -> bool {
        self.sink().error.is_some()
    }

    pub fn take_error(&self) -> Option<io::Error> {
        self.sink().error.take()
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

    fn sink(&self) -> MutexGuard<'_, Sink> {
        self.sink.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
