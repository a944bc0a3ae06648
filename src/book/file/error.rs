//! Why a book was refused.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

/// Why a book or a list of openings could not be read or saved.
#[derive(Debug)]
pub struct BookError {
    file: Option<PathBuf>,
    fault: Failure,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("cannot save the book, and its file is unchanged: {0}")]
    Unsaved(io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("this is not a book of Octello's, Edax's or Egaroucid's")]
    Unknown,
    #[error(
        "this is version {1} of {0}'s book format, which this release cannot read: the latest that it knows is {2}"
    )]
    Version(&'static str, u8, u8),
    #[error("the book is truncated: it ends before its last position does")]
    Truncated,
    #[error("the book is truncated, or lacks the line `end` that closes it")]
    NoEnd,
    #[error("the book is damaged: {0}")]
    Damaged(&'static str),
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error("the book does not fit in memory: shorten it with `octello book convert --plies`")]
    TooLarge,
    #[error(
        "only a book in Octello's own format can be added to, and this one's is {0}: \
         make a copy with `octello book convert --to octello`"
    )]
    Foreign(&'static str),
    #[error("the book is for {0}x{0}, not {1}x{1}")]
    WrongSize(u8, u8),
    #[error("there is no book file to learn into")]
    NoFile,
    #[error("only Reversi has books")]
    NotReversi,
}

impl Failure {
    pub fn in_file(self, path: &Path) -> BookError {
        BookError { file: Some(path.to_owned()), fault: self }
    }

    /// Tells the faults of the bytes from those of the disk.
    pub(super) fn from_decoding(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
                Self::Damaged("its compressed data is corrupt, or fails its checksum")
            }
            _ => Self::Io(error),
        }
    }
}

impl From<Failure> for BookError {
    fn from(fault: Failure) -> Self {
        Self { file: None, fault }
    }
}

impl fmt::Display for BookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        self.fault.fmt(f)
    }
}

impl std::error::Error for BookError {}
