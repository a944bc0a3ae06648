//! How a client writes positions and moves: as we do, or as Fairy-Stockfish does.

use anyhow::Result;
use nom::Parser;
use nom::combinator::{all_consuming, recognize};
use nom::multi::many1;

use super::fairy::Fairy;
use crate::engine::view::native;
use crate::engine::{Game, Move, Position, Variant};
use crate::reversi;

#[derive(Clone, Copy)]
pub enum Notation {
    Native,
    Fairy(Fairy),
}

impl Notation {
    /// Forgets what it knew of the end of the last game.
    pub fn rewind(&mut self) {
        if let Self::Fairy(fairy) = self {
            fairy.closing_passes = 0;
        }
    }

    pub fn read_position(self, variant: Variant, text: Option<&str>) -> Result<Game> {
        match (self, text) {
            (_, None) => Ok(Game::new(variant)),
            (Self::Native, Some(text)) => Ok(Game::from_position(variant, text)?),
            (Self::Fairy(fairy), Some(text)) => {
                Ok(Position::from(reversi::fairy::read_fen(fairy.variant, text)?).into())
            }
        }
    }

    pub fn position(self, game: &Game) -> String {
        match self {
            Self::Native => game.position().to_string(),
            Self::Fairy(fairy) => fairy.position(game).unwrap_or_default(),
        }
    }

    /// The moves in one word of a list, which in Reversi may be a run such as `f5d6c3`.
    pub fn split(self, variant: Variant, word: &str) -> Vec<&str> {
        let mut run = all_consuming(many1(recognize(reversi::Move::parser)));
        match (self, variant) {
            (Self::Native, Variant::Reversi(_)) => run.parse(word).map_or(vec![word], |it| it.1),
            (Self::Fairy(_), _) | (_, Variant::Octi(_)) => vec![word],
        }
    }

    pub fn play(&mut self, game: &mut Game, text: &str) -> Result<()> {
        match self {
            Self::Native => Ok(game.play_text(if text == "0000" { "pass" } else { text })?),
            Self::Fairy(fairy) => fairy.play(game, text),
        }
    }

    /// A move that is legal in `game`.
    pub fn turn(self, game: &Game, turn: &Move) -> String {
        self.line(game, std::slice::from_ref(turn)).concat()
    }

    /// Moves that follow one another from `game`.
    pub fn line(self, game: &Game, moves: &[Move]) -> Vec<String> {
        match self {
            Self::Native => moves.iter().map(native).collect(),
            Self::Fairy(fairy) => fairy.line(game, moves),
        }
    }

    /// What stands for the best move when there is none to search for.
    pub fn no_move(self, game: Option<&Game>) -> String {
        match self {
            Self::Native => "none".to_owned(),
            Self::Fairy(fairy) => {
                game.and_then(|game| fairy.closing_pass(game)).unwrap_or("(none)".to_owned())
            }
        }
    }
}
