//! A game or a position as one line gives it, not yet played.

use crate::engine::Variant;
use crate::record::tags::Tags;

#[derive(Debug, Default)]
pub struct Entry {
    pub variant: Option<Variant>,
    pub position: Option<String>,
    pub moves: String,
    /// OBF's `; G8:+18; H1:+12;`.
    pub answers: String,
    /// The number that the line starts with.
    pub number: Option<usize>,
    /// The words before the moves, or else those after them.
    pub label: String,
    /// Whether words stand before the moves, and do more than announce them.
    pub is_named: bool,
    /// Whether the position was drawn over several lines.
    pub is_drawn: bool,
    /// Whether the line is a game by itself, whatever stands around it.
    pub is_whole: bool,
    pub tags: Tags,
    pub warning: Option<String>,
}

/// What the lines to come are known to hold.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Expected {
    #[default]
    Anything,
    /// `53-54` is a turn, and no score.
    Octi,
    /// A move or two beside words are an opening, and no part of a sentence.
    Names,
}
