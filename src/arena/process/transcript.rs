//! What was said to and by an engine: the last of it in memory, and all of it in the log.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crate::text::printable;

const KEPT_LINES: usize = 20;
const KEPT_CHARS: usize = 500;

#[derive(Clone, Copy)]
pub enum Direction {
    Sent,
    Received,
    Stderr,
}

/// One file for every line of every engine.
pub struct Log {
    file: File,
    opened: Instant,
}

impl Log {
    pub fn new(file: File) -> Self {
        Self { file, opened: Instant::now() }
    }
}

pub struct Transcript {
    label: String,
    log: Option<Arc<Log>>,
    exchanged: Mutex<VecDeque<String>>,
    /// Kept apart, so that a flood of it does not push out the exchange.
    stderr: Mutex<VecDeque<String>>,
}

impl Transcript {
    pub fn new(label: String, log: Option<Arc<Log>>) -> Self {
        Self { label, log, exchanged: Mutex::default(), stderr: Mutex::default() }
    }

    pub fn note(&self, direction: Direction, line: &str) {
        let (mark, kept) = match direction {
            Direction::Sent => ('>', &self.exchanged),
            Direction::Received => ('<', &self.exchanged),
            Direction::Stderr => ('!', &self.stderr),
        };
        if let Some(log) = &self.log {
            let seconds = log.opened.elapsed().as_secs_f64();
            let entry = format!("{seconds:.6} {} {mark} {}\n", self.label, printable(line));
            // One write keeps lines whole. A full disk is reported when a game cannot be stored.
            let _ = (&log.file).write_all(entry.as_bytes());
        }
        let entry = match line.char_indices().nth(KEPT_CHARS) {
            Some((end, _)) => format!("{mark} {}...", &line[..end]),
            None => format!("{mark} {line}"),
        };
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() == KEPT_LINES {
            kept.pop_front();
        }
        kept.push_back(entry);
    }

    pub fn last_lines(&self) -> Vec<String> {
        [&self.exchanged, &self.stderr]
            .into_iter()
            .flat_map(|kept| kept.lock().unwrap_or_else(PoisonError::into_inner).clone())
            .map(|line| printable(&line))
            .collect()
    }
}
