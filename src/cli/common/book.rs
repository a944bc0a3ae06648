//! The flags that choose a book and a list of openings, and a book move as JSON.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use serde_json::Number;

use super::usage::usage_error;
use crate::engine::json::units;
use crate::engine::{Book, BookError, Certainty, Line, Move, OpeningNames};

#[derive(clap::Args)]
pub struct Choice {
    /// The opening book, in Octello's, Edax's or Egaroucid's format, or none [default: built in]
    #[arg(long, value_name = "FILE|none")]
    book: Option<PathBuf>,
}

impl Choice {
    pub fn path(&self) -> Option<&Path> {
        self.book.as_deref().filter(|it| !it.as_os_str().eq_ignore_ascii_case("none"))
    }

    pub fn open(&self) -> Result<Book> {
        self.open_with(Book::open)
    }

    fn open_with(&self, open: fn(&Path) -> Result<Book, BookError>) -> Result<Book> {
        Ok(match self.path() {
            Some(path) => open(path)?,
            None if self.book.is_some() => Book::none(),
            None => Book::default(),
        })
    }

    /// For a command that may learn into a file that is not there yet.
    pub fn open_or_new(&self) -> Result<Book> {
        self.open_with(Book::open_or_new)
    }
}

#[derive(clap::Args)]
pub struct Names {
    /// More names for openings: a line such as `f5d6c3d3c4 Tiger` for each
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
}

impl Names {
    pub fn path(&self) -> Option<&Path> {
        self.names.as_deref()
    }

    pub fn open(&self) -> Result<OpeningNames> {
        Ok(self.names.as_deref().map(OpeningNames::open).transpose()?.unwrap_or_default())
    }
}

/// Refuses a file of either kind if there is no game of Reversi to use it in.
pub fn require_reversi(book: &Choice, names: &Names, has_reversi: impl FnOnce() -> bool) {
    let flag = book.path().map(|_| "--book").or(names.path().map(|_| "--names"));
    if let Some(flag) = flag.filter(|_| !has_reversi()) {
        usage_error(format!("{flag} is for Reversi"));
    }
}

#[derive(Serialize)]
pub struct MoveJson {
    r#move: Option<String>,
    score: Number,
    exact: bool,
    pv: Vec<String>,
}

impl MoveJson {
    pub fn new(line: &Line) -> Self {
        Self {
            r#move: line.moves.first().map(Move::to_string),
            score: units(line.score.value()),
            exact: line.certainty == Certainty::Exact,
            pv: line.moves.iter().map(Move::to_string).collect(),
        }
    }
}
