//! A game or a position as one line gives it, not yet played.

use super::position::{self, Position};
use super::words::{self, Finding};
use crate::record::Tags;
use crate::text::excerpt;

/// Words beside a list of moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Label {
    #[default]
    None,
    /// Words after the moves, or words before them that just announce moves.
    Remark,
    /// Other words before the moves, such as the name of an opening.
    Name,
}

#[derive(Debug, Default)]
pub struct Entry {
    pub position: Option<String>,
    pub moves: String,
    /// OBF's `; G8:+18; H1:+12;`.
    pub answers: String,
    /// The number that the line starts with.
    pub number: Option<usize>,
    pub label: Label,
    /// Whether the position was drawn over several lines.
    pub is_drawn: bool,
    /// Whether the line is a game by itself, whatever stands around it.
    pub is_whole: bool,
    pub tags: Tags,
    pub doubt: Option<String>,
}

impl Entry {
    /// A position, with whatever follows it on its line.
    pub fn at(position: Position, rest: &str) -> Self {
        let bare = Self { position: Some(position.text), doubt: position.doubt, ..Self::default() };
        let is_octi = bare.position.as_deref().is_some_and(position::is_octi);
        let rest = rest.split(['%', '#']).next().unwrap_or_default();
        if !is_octi && has_answers(rest) {
            return Self { answers: rest.to_owned(), is_whole: true, ..bare };
        }
        match words::find_moves(rest, is_octi) {
            // A pass is all that can be left of a list.
            Finding::Words
                if words::is_wordless(rest) && rest.contains(char::is_alphanumeric) && !is_octi
                    || rest.trim() == "--" =>
            {
                Self { moves: rest.to_owned(), ..bare }
            }
            Finding::Words => bare,
            Finding::Doubtful => {
                let doubt = format!(
                    "skipped \"{}\" as words, though it may hold a move",
                    excerpt(rest.trim())
                );
                Self { doubt: Some(doubt), ..bare }
            }
            Finding::Moves(found) => {
                Self { moves: found.moves, doubt: found.doubt.or(bare.doubt), ..bare }
            }
        }
    }

    /// Whether this is moves alone, which may go on with the game above.
    pub fn may_be_sequel(&self) -> bool {
        self.position.is_none() && !self.is_whole
    }
}

/// Whether `text` has semicolons, and between them a move or a slip for one, then a colon.
fn has_answers(text: &str) -> bool {
    text.contains(';')
        && text.split(';').filter_map(|entry| entry.split_once(':')).any(|(turn, _)| {
            let turn = turn.trim();
            turn.len() <= 3 || turn.parse::<crate::reversi::Move>().is_ok()
        })
}
