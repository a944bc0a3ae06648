//! The lines of moves that could go on with a game.

use std::ops::Deref;

use super::entry::Label;
use super::line::Kind;
use super::lines::Lines;

/// A game does not go on after more lines of words than this.
const MAX_LINES_OF_WORDS: usize = 50;

/// A line of moves below a game's first.
#[allow(clippy::struct_excessive_bools, reason = "each is a separate fact about the layout")]
pub struct Part {
    /// Its place among the lines to come.
    pub index: usize,
    pub line: usize,
    pub moves: String,
    pub number: Option<usize>,
    pub follows_gap: bool,
    pub follows_comment: bool,
    /// Whether words stand above it or beside it.
    pub has_words: bool,
    pub is_named: bool,
}

/// The parts that have been looked at so far.
pub struct Parts<'a> {
    lines: &'a mut Lines,
    found: Vec<Part>,
}

impl Deref for Parts<'_> {
    type Target = [Part];

    fn deref(&self) -> &[Part] {
        &self.found
    }
}

impl<'a> Parts<'a> {
    pub fn new(lines: &'a mut Lines) -> Self {
        Self { lines, found: Vec::new() }
    }

    /// Looks ahead for the part at `index`, and returns whether there is one.
    pub fn load(&mut self, index: usize) -> bool {
        if index < self.found.len() {
            return true;
        }
        let start = self.found.last().map_or(0, |last| last.index + 1);
        let (mut follows_gap, mut follows_comment, mut has_words) = (false, false, false);
        for at in start..start + MAX_LINES_OF_WORDS {
            let Some(line) = self.lines.get(at) else { break };
            follows_gap |= line.follows_gap;
            follows_comment |= line.follows_comment;
            let (moves, number, label) = match &line.kind {
                Kind::Entry(entry) if entry.may_be_sequel() => {
                    (entry.moves.clone(), entry.number, entry.label)
                }
                Kind::Words if line.text.eq_ignore_ascii_case("pass") => {
                    (line.text.clone(), None, Label::None)
                }
                Kind::Words | Kind::Doubtful | Kind::Tag(..) => {
                    has_words = true;
                    continue;
                }
                Kind::Row(row) if row.is_rule() => {
                    follows_comment = true;
                    continue;
                }
                _ => break,
            };
            let (has_words, is_named) = (has_words || label != Label::None, label == Label::Name);
            let line = line.number;
            self.found.push(Part {
                index: at,
                line,
                moves,
                number,
                follows_gap,
                follows_comment,
                has_words,
                is_named,
            });
            return true;
        }
        false
    }
}
