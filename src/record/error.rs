//! Why a game could not be read or written.

use std::{fmt, io};

use crate::text::{excerpt, printable};

/// The most bytes that one game, or one line of a file, may take.
pub const MAX_RECORD_BYTES: usize = 16 << 20;
/// Warnings past this many about one game are dropped, which bounds their memory.
pub const MAX_WARNINGS: usize = 100;

/// Why one game, or a whole file, was refused. It displays with the file, game, line and move.
///
/// ```
/// let error = octello::record::Reader::from_text("f5f5", None).next().expect("a game").unwrap_err();
/// assert_eq!((error.game(), &*error.to_string()), (Some(1), "move 2 (f5): f5 is occupied"));
/// ```
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    pub(super) file: Option<String>,
    pub(super) game: Option<usize>,
    pub(super) line: Option<usize>,
    pub(super) cause: Cause,
}

impl ReadError {
    /// Which game of the file is at fault, from 1. `None` if the file as a whole is.
    pub fn game(&self) -> Option<usize> {
        self.game
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_place(f, self.file.as_deref(), self.line)?;
        if let Some(game) = self.game.filter(|_| self.file.is_some()) {
            write!(f, "game {game}: ")?;
        }
        f.write_str(&printable(&self.cause.to_string()))
    }
}

/// A choice that the reader made where the text could mean something else. It displays with the
/// file and line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(super) file: Option<String>,
    pub(super) line: Option<usize>,
    pub(super) text: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_place(f, self.file.as_deref(), self.line)?;
        f.write_str(&printable(&self.text))
    }
}

fn write_place(f: &mut fmt::Formatter<'_>, file: Option<&str>, line: Option<usize>) -> fmt::Result {
    match (file.map(printable), line) {
        (Some(file), Some(line)) => write!(f, "{file}:{line}: "),
        (Some(file), None) => write!(f, "{file}: "),
        (None, _) => Ok(()),
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a game or line is too long (the limit is {} MB)", MAX_RECORD_BYTES >> 20)]
    TooLong,
    #[error("{0}")]
    Malformed(String),
    #[error("{0} is not supported")]
    Unsupported(String),
    #[error("move {number} ({text}): {reason}")]
    Move { number: usize, text: String, reason: String },
}

impl Cause {
    pub fn unexpected(text: &str, wanted: &str) -> Self {
        let line = text.lines().next().unwrap_or_default();
        Self::Malformed(format!("expected {wanted}, found \"{}\"", excerpt(line)))
    }

    pub fn malformed(error: impl fmt::Display) -> Self {
        Self::Malformed(error.to_string())
    }

    /// Whether the rest of the file is out of reach.
    pub fn is_fatal(&self) -> bool {
        matches!(self, Self::Io(_) | Self::TooLong)
    }
}

/// A format has no way to write a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}: use pgn or transcript")]
pub struct WriteError(pub(super) &'static str);

/// A tag that a record cannot have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TagError(pub(super) String);
