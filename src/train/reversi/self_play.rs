//! Playing Reversi against itself, with exact endings.

use rand::rngs::StdRng;

use super::games::{self, PlayedGame};
use super::player::{Effort, with_player};
use crate::engine::Engine;
use crate::reversi::BoardSize;
use crate::reversi::size::Size;
use crate::train::GAMES_PER_BATCH;

pub struct SelfPlay {
    pub size: BoardSize,
    pub effort: Effort,
}

impl crate::train::SelfPlay for SelfPlay {
    fn play(&self, engine: &mut Engine, random: &mut StdRng) -> anyhow::Result<Vec<u8>> {
        let games: Vec<_> = with_player!(engine, self.size, |player| {
            let game = |_| {
                let (opening, plies) = player.play_game(self.effort, 0, random);
                PlayedGame { opening, plies: plies.into_iter().map(|(_, ply)| ply).collect() }
            };
            (0..GAMES_PER_BATCH).map(game).collect()
        });
        Ok(games::encode(self.size, &games))
    }
}
