//! What an engine says about a move.

use super::variation::{self, Node, Variation, add_line};
use crate::engine::{Game, Move};
use crate::game::Score;

/// The annotation of one move, by a review or by the player in a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// For the side that made the move.
    pub score: Option<Score>,
    /// `?!`, `?`, `??` or nothing.
    pub mark: &'static str,
    pub comment: String,
    /// A line to play in place of the move. It is written as far as it is legal.
    pub better: Vec<Move>,
}

impl Note {
    /// Adds this to `node`, the move of `game` at `ply`. The score is written as Cute Chess does.
    pub(super) fn add_to(&self, node: &mut Node, game: &Game, ply: usize) {
        let score = self.score.map(|score| match score {
            Score::Centi(value) => format!("{:+.2} ", f64::from(value) / 100.0),
            Score::Mate(turns @ 1..) => format!("+M{turns} "),
            Score::Mate(turns) => format!("-M{} ", turns.unsigned_abs()),
        });
        add_line(&mut node.comment, &(score.unwrap_or_default() + &self.comment));
        if let Some(glyph) = variation::glyph(self.mark) {
            node.add_glyph(glyph);
        }
        if !self.better.is_empty() {
            let mut game = game.clone();
            Variation::of(self.better.clone()).play_from(ply, &mut game);
            node.variations
                .extend((game.ply() > ply).then(|| Variation::of(game.moves().split_off(ply))));
        }
    }
}
