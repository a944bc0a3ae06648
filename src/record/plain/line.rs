//! The class of one line.

use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::space1;

use super::entry::{Entry, Expected};
use super::row::{self, Row};
use super::{link, octi_board, words};
use crate::record::error::Cause;
use crate::record::position::{self, Position};
use crate::record::tags::tag_called;
use crate::record::{move_list, obf, transcript};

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
    /// With a warning, if a square or two stand among them.
    Words(Option<String>),
    /// Part of a game that cannot be read.
    Damaged(Cause),
}

impl Kind {
    pub fn of(entry: Result<Entry, Cause>) -> Self {
        entry.map_or_else(Self::Damaged, |entry| Self::Entry(entry.into()))
    }

    pub fn is_words(&self) -> bool {
        matches!(self, Self::Words(_) | Self::Tag(..))
    }
}

/// Classes normalised text.
pub fn classify(text: &str, expected: Expected) -> Kind {
    let (text, entry) = (text.trim(), |entry| Kind::of(Ok(entry)));
    // Big files are nearly all lines like this.
    if let (squares @ [_, ..], []) = text.as_bytes().as_chunks()
        && squares.iter().all(|square| matches!(square, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']))
    {
        return entry(Entry { moves: text.to_owned(), ..Entry::default() });
    }
    if octi_board::opens(text) {
        return Kind::OctiRow;
    }
    if let Some((name, value)) = tag(text) {
        return Kind::Tag(name, value.to_owned());
    }
    // Our transcripts end with their variant, where the moves do not show it.
    if let Some((game, name)) = text.split_once('#')
        && let Some(variant) = transcript::variant_in(name.trim())
        && let Kind::Entry(game) = classify(game, expected)
    {
        return entry(Entry { variant: Some(variant), is_whole: true, ..*game });
    }
    let mut command = (tag_no_case::<_, _, ()>("position"), space1, tag_no_case("startpos"));
    if let Ok((moves, _)) = command.parse(text) {
        return entry(Entry { moves: moves.to_owned(), is_whole: true, ..Entry::default() });
    }
    let text = &*link::open_out(text);
    if let Some((label, position, rest)) = position::find(text) {
        if move_list::squares(label).count() > 1
            && let Ok(moves) = words::find_moves(label, expected)
        {
            let warning = Some("skipped the position that follows the moves".to_owned());
            return entry(Entry { warning, ..moves });
        }
        return Kind::of(match position::squares_before_side(&position.text) {
            Some(count) => {
                Err(Cause::Malformed(format!("the board has {count} squares: one too few")))
            }
            None => Ok(starting_at(position, rest)),
        });
    }
    match row::parse(text).ok_or_else(|| words::find_moves(text, expected)) {
        Ok(row) => Kind::Row(row),
        Err(Ok(moves)) => entry(moves),
        Err(Err(_)) if row::is_damaged(text) => Kind::Row(Row::default()),
        Err(Err(warning)) => Kind::Words(warning),
    }
}

/// A position, with whatever follows it on its line.
pub fn starting_at(Position { text, warning }: Position, rest: &str) -> Entry {
    let is_octi = position::is_octi(&text);
    let bare = Entry { position: Some(text), warning, ..Entry::default() };
    let rest = rest.split(['%', '#']).next().unwrap_or_default();
    if !is_octi && (obf::has_answers(rest) || obf::is_book_leaf(rest)) {
        return Entry { answers: rest.to_owned(), is_whole: true, ..bare };
    }
    // A pass is all that can be left of a list.
    let is_pass =
        || !is_octi && move_list::is_wordless(rest) && rest.contains(char::is_alphanumeric);
    match words::find_moves(rest, if is_octi { Expected::Octi } else { Expected::Anything }) {
        Ok(Entry { moves, warning, .. }) => {
            Entry { moves, warning: warning.or(bare.warning), ..bare }
        }
        Err(None) if is_pass() || rest.trim() == "--" => Entry { moves: rest.to_owned(), ..bare },
        Err(warning) => Entry { warning: warning.or(bare.warning), ..bare },
    }
}

/// A tag's name and value. `Black: f5` is a move instead, and `Round: f5d6` a labelled game.
pub fn tag(text: &str) -> Option<(&'static str, &str)> {
    let (name, value) = text.split_once([':', '：'])?;
    let name = Some(name).filter(|it| it.len() < 32 && !it.contains(|c: char| c.is_ascii_digit()));
    let name = tag_called(name?)?;
    let squares = move_list::squares(value).count();
    let has_moves = match name {
        "Notes" => false,
        "Black" | "White" if squares > 0 && move_list::is_wordless(value) => true,
        _ => squares > 1 && words::find_moves(value, Expected::Anything).is_ok(),
    };
    (!has_moves && position::find(value).is_none()).then_some((name, value.trim()))
}
