//! The formats that games are written in.

use super::error::WriteError;
use super::game_record::Record;
use super::{ggf, pgn, sgf, transcript};

/// A format that games can be written in.
///
/// ```
/// use octello::record::{Format, Reader};
///
/// let record = Reader::from_text("f5 {mine} d6", None).next().expect("a game")?;
/// assert!(Format::Sgf.write(&record)?.ends_with(";B[fe]C[mine];W[df])\n"));
/// assert_eq!(Format::Transcript.omits(&record), Some("comments"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The moves alone, one game a line.
    Transcript,
    /// The Generic Game Format of the game server GGS. Reversi only.
    Ggf,
    /// The Smart Game Format, as Quarry reads it. Octi too, with two seats and its usual start.
    Sgf,
    /// Portable Game Notation.
    Pgn,
}

impl Format {
    /// One game as text. Such texts, joined together, make a file of games. If some games have no
    /// moves, use [`Format::write_after`].
    ///
    /// # Errors
    /// If the format cannot hold this game.
    pub fn write(self, record: &Record) -> Result<String, WriteError> {
        match self {
            Self::Transcript => Ok(transcript::write(&record.game, None)),
            Self::Ggf => {
                ggf::write(record).ok_or(WriteError("Octi games cannot be written as GGF"))
            }
            Self::Sgf => sgf::write(record),
            Self::Pgn => Ok(pgn::write(record)),
        }
    }

    /// [`Format::write`], for a game that will follow `previous` in a file. In a transcript, the
    /// moves under a bare position might otherwise be played from it.
    ///
    /// # Errors
    /// If the format cannot hold this game.
    pub fn write_after(self, record: &Record, previous: &Record) -> Result<String, WriteError> {
        match self {
            Self::Transcript => Ok(transcript::write(&record.game, Some(&previous.game))),
            Self::Ggf | Self::Sgf | Self::Pgn => self.write(record),
        }
    }

    /// What [`Format::write`] leaves out of this record's tree, if anything: `comments`,
    /// `variations`, or `comments and variations`.
    pub fn omits(self, record: &Record) -> Option<&'static str> {
        match (self, record.tree.has_comments(), record.tree.has_variations()) {
            (Self::Transcript, true, true) => Some("comments and variations"),
            (Self::Transcript, true, false) => Some("comments"),
            (Self::Transcript | Self::Ggf, _, true) => Some("variations"),
            (Self::Transcript | Self::Ggf, _, false) | (Self::Sgf | Self::Pgn, ..) => None,
        }
    }
}
