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

mod date;
mod decision;
mod error;
mod ggf;
mod guess;
mod input;
mod json;
mod match_file;
pub(crate) mod match_line;
mod move_list;
mod note;
mod pgn;
mod plain;
mod reader;
mod replay;
mod sgf;
mod tags;
mod transcript;
mod tree;
mod wthor;

pub use decision::{Decision, Ending};
use error::Cause;
pub use error::{ReadError, TagError, Warning, WriteError};
pub(crate) use ggf::GgfClock;
pub(crate) use note::Note;
pub(crate) use pgn::is_bare_pgn;
pub use reader::Reader;
pub(crate) use tags::{Tags, player_tag};

use crate::engine::{Game, Move};
use crate::text::excerpt;

/// The most bytes that one game, or one line of a file, may take.
pub const MAX_RECORD_BYTES: usize = 16 << 20;

/// A game with what its file says about it. A bare position is a game with no moves.
///
/// ```
/// use octello::record::{Format, Reader};
///
/// let text = "(;GM[Othello]PB[Player A]RE[+10]B[f5];)";
/// let mut record = Reader::from_text(text, None).next().expect("a game")?;
/// assert_eq!(record.result().and_then(|result| result.discs), Some([37, 27]));
///
/// record.set_tag("White", "Player B")?;
/// record.set_tag("Result", "W+Resign")?;
/// assert!(record.tags().eq([("Black", "Player A"), ("White", "Player B")]));
/// assert!(Format::Pgn.write(&record)?.ends_with("1. f5 0-1\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    /// The start and the moves, all checked against the rules.
    pub game: Game,
    pub(crate) tags: Tags,
    /// The result as the file gives it, which a resignation or a clock may have decided.
    pub(crate) stated: Option<Decision>,
    pub(crate) answer: Option<Answer>,
    /// What to write beside each move, passes included. Reading leaves it empty.
    pub(crate) notes: Vec<Note>,
    /// What the reader has to warn of.
    doubts: Vec<String>,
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
        Self {
            game,
            tags: Tags::default(),
            stated: None,
            answer: None,
            notes: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// The value of a tag, by its name in PGN: `Black`, `White`, `Event`, `Date` and so on.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Every tag and its value, in the order that they came. The result is not among them.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter()
    }

    /// Sets a tag, or the result if `name` is `Result`. An empty value clears it.
    ///
    /// # Errors
    /// If PGN does not allow the name, if the tag is one that [`Record::game`] decides, or if a
    /// result cannot be read.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        if is("Result") {
            return self.state_result(value);
        }
        if name.is_empty() || !name.chars().all(pgn::is_name_character) {
            return Err(TagError(format!("{:?} is not a name for a tag", excerpt(name))));
        }
        if ["FEN", "SetUp", "Variant"].into_iter().any(is) {
            return Err(TagError(format!("the tag {name} comes from the game")));
        }
        self.tags.set(name, value);
        Ok(())
    }

    /// The result, if the game has one. The final position decides, unless the record says that a
    /// clock, a resignation or a forfeit did.
    pub fn result(&self) -> Option<Decision> {
        let stated = self.stated.filter(|stated| stated.outranks_board(&self.game));
        stated.or_else(|| Decision::played_out(&self.game)).or(self.stated)
    }

    /// The year of the `Date` tag, however that is spelt.
    pub(crate) fn year(&self) -> Option<u16> {
        date::Date::of(self).map(|date| date.year)
    }

    /// Keeps the first `count` moves, not counting passes. A game that loses any loses its result.
    pub(crate) fn cut_after(&mut self, count: usize) {
        if let Some(game) =
            after_moves(&self.game, count).filter(|_| count < move_count(&self.game))
        {
            (self.game, self.stated) = (game, None);
            self.tags.take("Termination");
        }
    }

    fn state_result(&mut self, text: &str) -> Result<(), TagError> {
        let stated = Decision::parse(&input::normalise(text), self.game.variant());
        let is_unknown =
            matches!(&*text.trim().to_ascii_lowercase(), "" | "*" | "?" | "-" | "0-0" | "void");
        if stated.is_none() && !is_unknown {
            return Err(TagError(format!("{:?} is not a result", excerpt(text))));
        }
        self.stated = stated;
        Ok(())
    }

    /// Takes a file's tags. A result that makes no sense is only worth a warning.
    fn read_tags(&mut self, mut tags: Tags) {
        if let Some(Err(error)) = tags.take("Result").map(|text| self.state_result(&text)) {
            self.doubts.push(format!("{error}, and is left out"));
        }
        if let Some(stated) = &mut self.stated {
            stated.ending =
                stated.ending.or(tags.get("Termination").and_then(Ending::described_by));
        }
        self.tags = tags;
    }

    /// Games are read without their komi, so a margin that includes it no longer holds.
    fn forget_komi(&mut self, komi: Option<&str>) {
        if komi.and_then(|it| it.parse::<f64>().ok()).is_some_and(|komi| komi != 0.0) {
            let cut_short = self.stated.filter(|stated| stated.ending.is_some());
            self.stated = cut_short.map(|stated| Decision { discs: None, ..stated });
        }
    }

    /// Takes out what is to be warned of, such as a result that the board contradicts.
    fn take_doubts(&mut self) -> Vec<String> {
        let mut doubts = std::mem::take(&mut self.doubts);
        if let Some(stated) = self.stated
            && let Some(result) = self.result().filter(|&result| !stated.is_implied_by(result))
        {
            doubts.push(format!("the result is given as {stated}, but the moves lead to {result}"));
        }
        doubts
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
    match (replay::Replay { game, played }).extended(&input::normalise(list)) {
        Ok(replay) => Ok(replay.game),
        Err(cause) => Err(ReadError { file: None, game: None, line: None, cause }),
    }
}

/// Whether `text` is meant as a position or a game, sound or not.
pub(crate) fn is_notation(text: &str) -> bool {
    text.contains(['\n', '[']) || plain::has_notation(text)
}

/// A format that games can be written in.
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
    /// One game as text. Such texts, joined together, make a file of games.
    ///
    /// # Errors
    /// If the format cannot hold this game.
    pub fn write(self, record: &Record) -> Result<String, WriteError> {
        match self {
            Self::Transcript => Ok(transcript::write(&record.game)),
            Self::Ggf => {
                ggf::write(record).ok_or(WriteError("Octi games cannot be written as GGF"))
            }
            Self::Sgf => sgf::write(record),
            Self::Pgn => Ok(pgn::write(record)),
        }
    }
}
