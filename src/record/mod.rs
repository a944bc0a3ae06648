//! Game and position files: one [`Reader`] for every format, and a writer for each [`Format`].
//!
//! ```
//! use octello::record::{Format, Reader};
//!
//! let mut games = Reader::from_text("1. F5 D6  2. C3 D3", None);
//! let record = games.next().expect("one game")?;
//! assert_eq!(Format::Transcript.write(&record)?, "f5d6c3d3\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decision;
mod error;
mod ggf;
mod input;
mod line;
mod match_file;
pub(crate) mod match_line;
mod move_list;
mod pgn;
mod reader;
mod replay;
mod sgf;
mod tags;
mod transcript;
mod tree;
mod wthor;

pub(crate) use decision::Decision;
use error::Cause;
pub use error::{ReadError, WriteError};
pub(crate) use ggf::GgfClock;
pub use reader::Reader;
pub(crate) use tags::{Tags, player_tag};

use crate::engine::{Game, Move};

/// The most bytes that one game, or one line of a file, may take.
pub const MAX_RECORD_BYTES: usize = 16 << 20;

/// A game with what its file says about it. A bare position is a game with no moves.
#[derive(Clone, Debug)]
pub struct Record {
    /// The start and the moves, all checked against the rules.
    pub game: Game,
    pub(crate) tags: Tags,
    /// The result as the file gives it, which a resignation or a clock may have decided.
    pub(crate) stated: Option<Decision>,
    pub(crate) answer: Option<Answer>,
}

/// The result of perfect play from one position of a record, in discs for the mover.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    /// How many moves lead to the position.
    pub after: usize,
    pub score: i32,
    /// The score of some moves, or of none.
    pub moves: Vec<(Move, i32)>,
}

impl Record {
    /// A record of `game` with no names.
    pub fn new(game: Game) -> Self {
        Self { game, tags: Tags::default(), stated: None, answer: None }
    }

    /// The value of a tag, by its name in PGN: `Black`, `White`, `Event`, `Date` and so on.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// The result that the file gives, completed from the final position.
    pub(crate) fn decision(&self) -> Option<Decision> {
        let played_out = Decision::played_out(&self.game);
        match (self.stated, played_out) {
            (Some(stated), Some(played_out)) if stated.is_implied_by(played_out) => {
                Some(played_out)
            }
            _ => self.stated.or(played_out),
        }
    }
}

/// How many moves `game` has, as players number them: passes are not counted.
pub(crate) fn move_count(game: &Game) -> usize {
    game.moves().iter().filter(|turn| !turn.is_pass()).count()
}

/// `game` as it stood after `count` moves, if it has that many. Passes are not counted.
pub(crate) fn after_moves(game: &Game, count: usize) -> Option<Game> {
    let moves = game.moves();
    let mut ends = (1..).zip(&moves).filter(|(_, turn)| !turn.is_pass()).map(|(end, _)| end);
    let length = if count == 0 { 0 } else { ends.nth(count - 1)? };
    let mut earlier = game.clone();
    earlier.truncate(length);
    Some(earlier)
}

/// `game` with more moves, listed in any way that a file may list them.
pub(crate) fn with_moves(game: Game, list: &str) -> Result<Game, ReadError> {
    let played = move_count(&game);
    match (replay::Replay { game, played }).extended(list) {
        Ok(replay) => Ok(replay.game),
        Err(cause) => Err(ReadError { file: None, game: None, line: None, cause }),
    }
}

/// Whether `text` is meant as a position or a game, sound or not.
pub(crate) fn is_notation(text: &str) -> bool {
    text.contains(['\n', '[']) || !line::is_prose(text)
}

/// A format that games can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The moves alone, one game a line.
    Transcript,
    /// The Generic Game Format of the game server GGS. Reversi only.
    Ggf,
    /// The Smart Game Format, as Quarry reads it. Reversi only.
    Sgf,
    /// Portable Game Notation.
    Pgn,
}

impl Format {
    /// One game as text. Such texts, joined together, make a file of games.
    ///
    /// # Errors
    /// If the format cannot hold this game.
    pub fn write(self, record: &Record) -> Result<String, WriteError> {
        match self {
            Self::Transcript => Ok(transcript::write(&record.game)),
            Self::Ggf => ggf::write(record).ok_or(WriteError("GGF")),
            Self::Sgf => sgf::write(record).ok_or(WriteError("SGF")),
            Self::Pgn => Ok(pgn::write(record)),
        }
    }
}
