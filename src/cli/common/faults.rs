//! Bad games, which are reported while the others go on.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::source::Entry;
use crate::text::printable;

/// Why a game is left out. It has been reported.
pub struct Refusal {
    pub number: usize,
    pub message: String,
}

/// Reports faults on stderr, and remembers that there were some. Clones share that memory.
#[derive(Clone, Default)]
pub struct Faults(Arc<AtomicBool>);

impl Faults {
    /// Reports a fault in a game that was read. The other games go on.
    pub fn reject(&self, entry: &Entry, error: &anyhow::Error) -> Refusal {
        let place = entry.file.as_ref().map(|it| format!("{it}: game {}: ", entry.number_in_file));
        self.report(entry.number, format!("{}{error:#}", place.unwrap_or_default()))
    }

    pub fn any(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub fn status(&self) -> ExitCode {
        if self.any() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    pub(super) fn report(&self, number: usize, message: String) -> Refusal {
        self.0.store(true, Relaxed);
        let _ = writeln!(io::stderr(), "error: {}", printable(&message));
        Refusal { number, message }
    }
}
