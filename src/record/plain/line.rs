//! The class of one line.

use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::space1;

use super::entry::Entry;
use super::row::{self, Row};
use super::words::{self, Finding};
use super::{link, octi_board, position};
use crate::record::tags::tag_called;
use crate::record::{Cause, move_list};

/// A line that is neither blank nor a comment.
pub struct Line {
    pub number: usize,
    /// Normalised, and with no space around it.
    pub text: String,
    pub follows_gap: bool,
    pub follows_comment: bool,
    pub kind: Kind,
}

pub enum Kind {
    /// Moves, a position or both, with or without a label.
    Entry(Box<Entry>),
    /// A row of a Reversi board.
    Row(Row),
    /// The start of one of Octello's drawings of Octi.
    OctiRow,
    /// Such as `Black: Player A`, by its name in PGN.
    Tag(&'static str, String),
    Words,
    /// Words with a square or two among them, which is worth a warning.
    Doubtful,
    /// Part of a game that cannot be read.
    Damaged(Cause),
}

impl From<Entry> for Kind {
    fn from(entry: Entry) -> Self {
        Self::Entry(Box::new(entry))
    }
}

/// Classes normalised text. Among Octi's turns, `53-54` is one too.
pub fn classify(text: &str, in_octi: bool) -> Kind {
    let text = text.trim();
    // Big files are nearly all lines like this.
    if is_transcript(text) {
        return Entry { moves: text.to_owned(), ..Entry::default() }.into();
    }
    if octi_board::opens(text) {
        return Kind::OctiRow;
    }
    if let Some((name, value)) = tag(text) {
        return Kind::Tag(name, value.to_owned());
    }
    if let Ok((moves, _)) =
        (tag_no_case::<_, _, ()>("position"), space1, tag_no_case("startpos")).parse(text)
    {
        return Entry { moves: moves.to_owned(), is_whole: true, ..Entry::default() }.into();
    }
    let text = &*link::open_out(text);
    if let Some((label, position, rest)) = position::find(text) {
        if move_list::squares(label).count() > 1
            && let Finding::Moves(entry) = words::find_moves(label, in_octi)
        {
            let doubt = Some("skipped the position that follows the moves".to_owned());
            return Entry { doubt, ..*entry }.into();
        }
        if let Some(count) = position::squares_before_side(&position.text) {
            return Kind::Damaged(Cause::Malformed(format!(
                "the board has {count} squares: one too few"
            )));
        }
        return Entry::at(position, rest).into();
    }
    if let Some(row) = row::parse(text) {
        return Kind::Row(row);
    }
    match words::find_moves(text, in_octi) {
        Finding::Moves(entry) => (*entry).into(),
        Finding::Words | Finding::Doubtful if row::is_damaged(text) => Kind::Row(Row::default()),
        Finding::Words => Kind::Words,
        Finding::Doubtful => Kind::Doubtful,
    }
}

fn is_transcript(text: &str) -> bool {
    let (squares, rest) = text.as_bytes().as_chunks();
    let is_square = |square: &[u8; 2]| matches!(square, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    rest.is_empty() && !squares.is_empty() && squares.iter().all(is_square)
}

/// A tag's name and value. `Black: f5` is a move instead, and `Round: f5d6` a labelled game.
pub fn tag(text: &str) -> Option<(&'static str, &str)> {
    let (name, value) = text.split_once([':', '：'])?;
    let name = Some(name).filter(|it| it.len() < 32 && !it.contains(|c: char| c.is_ascii_digit()));
    let name = tag_called(name?)?;
    let squares = move_list::squares(value).count();
    let has_moves = match name {
        "Notes" => false,
        "Black" | "White" if squares > 0 && words::is_wordless(value) => true,
        _ => squares > 1 && matches!(words::find_moves(value, false), Finding::Moves(_)),
    };
    (!has_moves && position::find(value).is_none()).then_some((name, value.trim()))
}
