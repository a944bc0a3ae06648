//! A game with a client that expects Fairy-Stockfish, whose games end a little later than ours.

use anyhow::{Context, Result, anyhow};

use crate::engine::{self, Game};
use crate::reversi::{Move, Position, Variant, fairy};

#[derive(Clone, Copy)]
pub struct Fairy {
    pub variant: Variant,
    /// Where neither side can move but squares are empty, its game goes on for two passes.
    pub closing_passes: u8,
}

impl Fairy {
    pub fn named(name: &str) -> Option<Self> {
        Some(Self { variant: fairy::variant(name)?, closing_passes: 0 })
    }

    pub fn position(self, game: &Game) -> Option<String> {
        Some(fairy::fen(&self.clients_position(game)?, game.ply()))
    }

    pub fn play(&mut self, game: &mut Game, text: &str) -> Result<()> {
        let turn = fairy::read_move(self.variant.size, text)
            .context("write a drop such as P@e3, or a pass such as a1a1")?;
        if turn == Move::Pass && self.closing_pass(game).is_some() {
            self.closing_passes += 1;
            return Ok(());
        }
        // The rules would name the square and the colour in our notation.
        game.play(&turn.into()).map_err(|_| anyhow!("it is not legal here"))
    }

    pub fn line(self, game: &Game, moves: &[engine::Move]) -> Vec<String> {
        let Some(mut position) = self.clients_position(game) else { return Vec::new() };
        let write = |turn: &engine::Move| {
            let turn = Move::try_from(turn.clone()).ok()?;
            let text = fairy::move_text(&position, turn)?;
            position = position.play(turn).ok()?;
            Some(text)
        };
        moves.iter().map_while(write).collect()
    }

    /// The pass that the client still expects in a game that we count as over.
    pub fn closing_pass(self, game: &Game) -> Option<String> {
        let position = self.clients_position(game)?;
        let is_blocked =
            self.variant.allows_passes() && position.is_over() && position.empties() > 0;
        fairy::move_text(&position, Move::Pass).filter(|_| is_blocked && self.closing_passes < 2)
    }

    fn clients_position(self, game: &Game) -> Option<Position> {
        match game {
            Game::Reversi(history) if self.closing_passes == 1 => Some(history.position().passed()),
            Game::Reversi(history) => Some(*history.position()),
            Game::Octi(_) => None,
        }
    }
}
