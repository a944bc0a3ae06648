//! A user's list of openings and their names.

use std::path::Path;

use super::error::ReadError;
use super::reader::Reader;
use crate::book::file::Failure;
use crate::book::{BookError, OpeningNames};
use crate::engine::{Game, Variant};

impl OpeningNames {
    /// The customary names and those in a file, which take their place where both name a position.
    /// The file has an opening and its name on each line or row, or games with an `Opening` tag.
    ///
    /// # Errors
    /// If the file cannot be read, has an illegal move or names no opening.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let refuse = |line: Option<usize>, cause: String| match line {
            Some(line) => Failure::Line(line, cause).in_file(path),
            None => Failure::Io(std::io::Error::other(cause)).in_file(path),
        };
        let unread = |error: ReadError| refuse(error.line, error.cause.to_string());
        let (mut names, mut is_empty) = (Self::default(), true);
        for record in Reader::open(path, Some(Variant::default())).map_err(unread)?.of_names() {
            let record = record.map_err(unread)?;
            match (&record.game, record.tag("Opening")) {
                (Game::Reversi(history), Some(name)) => is_empty &= !names.insert(history, name),
                (Game::Reversi(_), None) | (Game::Octi(_), _) => {}
            }
        }
        if is_empty {
            return Err(refuse(
                None,
                "it names no opening, as `f5d6c3d3c4 Tiger` would".to_owned(),
            ));
        }
        Ok(names)
    }
}
