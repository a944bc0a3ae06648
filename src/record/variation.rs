//! The tree of a game: its moves, with their comments and variations.

use crate::engine::{Game, Move};

/// The marks that the glyphs `$1` to `$6` stand for.
pub const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// A run of moves: the main line of a record, or an alternative to one of its moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// What is said before the first move.
    pub comment: String,
    /// The moves, passes included.
    pub nodes: Vec<Node>,
}

/// One move of a [`Variation`], and what is said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The move, which is legal.
    pub turn: Move,
    /// PGN's numeric annotation glyphs: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub glyphs: Vec<u8>,
    /// The comments that follow the move, one a line.
    pub comment: String,
    /// What could be played in place of the move. None of them is empty.
    pub variations: Vec<Variation>,
}

impl Variation {
    pub(super) fn of(moves: impl IntoIterator<Item = Move>) -> Self {
        Self { comment: String::new(), nodes: moves.into_iter().map(Node::new).collect() }
    }

    /// Whether there is a comment or a glyph, outside any further variation.
    pub(super) fn has_comments(&self) -> bool {
        let is_bare = |node: &Node| node.comment.is_empty() && node.glyphs.is_empty();
        !(self.comment.is_empty() && self.nodes.iter().all(is_bare))
    }

    pub(super) fn has_variations(&self) -> bool {
        self.nodes.iter().any(|node| !node.variations.is_empty())
    }

    pub(crate) fn is_bare(&self) -> bool {
        !self.has_comments() && !self.has_variations()
    }

    /// Puts these moves in place of those of `game` from `ply` on.
    pub(super) fn play_from(&self, ply: usize, game: &mut Game) {
        game.truncate(ply);
        let _ = self.nodes.iter().try_for_each(|node| game.play(&node.turn));
    }
}

impl Node {
    pub(super) fn new(turn: Move) -> Self {
        Self { turn, glyphs: Vec::new(), comment: String::new(), variations: Vec::new() }
    }

    pub(super) fn add_glyph(&mut self, glyph: u8) {
        if !self.glyphs.contains(&glyph) {
            self.glyphs.push(glyph);
        }
    }
}

/// The glyph that a word such as `?!` or `$14` is.
pub fn glyph(word: &str) -> Option<u8> {
    let mark = (1..).zip(MARKS).find(|&(_, mark)| mark == word).map(|(glyph, _)| glyph);
    mark.or_else(|| word.strip_prefix('$')?.parse().ok())
}

/// Glyphs as a line of a comment, for a format that has no other place for them.
pub fn glyphs_as_text(glyphs: &[u8]) -> String {
    glyphs.iter().map(|glyph| format!("${glyph}")).collect::<Vec<_>>().join(" ")
}

/// Adds a line to a comment. A control character could drive a terminal, so it becomes a space.
pub fn add_line(comment: &mut String, line: &str) {
    let line = line.replace(char::is_control, " ");
    if !line.trim().is_empty() {
        comment.extend([if comment.is_empty() { "" } else { "\n" }, line.trim_end()]);
    }
}
