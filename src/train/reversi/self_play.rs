//! Playing Reversi against itself, with exact endings.

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::games::{self, PlayedGame, Step};
use crate::engine::{Control, Engine, Game, Goal, Limits, Move};
use crate::game::Score;
use crate::reversi::{self, BoardSize, Opening};
use crate::train::GAMES_PER_BATCH;
use crate::train::straying::Straying;

/// The share of games that start from an empty centre. A third of those have the crossed one.
const EMPTY_CENTRE_SHARE: f64 = 0.2;
const STRAYING: Straying = Straying { clear_lead: 600, leader_chance: 0.12 };

/// How the games are played.
#[derive(Clone, Copy)]
pub struct SelfPlay {
    pub size: BoardSize,
    pub depth: u32,
    /// Positions with this many empties or fewer are solved.
    pub exact_empties: u32,
}

impl crate::train::SelfPlay for SelfPlay {
    fn play(&self, engine: &mut Engine, random: &mut StdRng) -> anyhow::Result<Vec<u8>> {
        let games = (0..GAMES_PER_BATCH).map(|_| self.play_game(engine, random));
        Ok(games::encode(self.size, &games.collect::<anyhow::Result<Vec<_>>>()?))
    }
}

impl SelfPlay {
    fn play_game(self, engine: &mut Engine, random: &mut StdRng) -> anyhow::Result<PlayedGame> {
        let opening = if random.random_bool(EMPTY_CENTRE_SHARE) {
            Opening::EmptyCentre
        } else {
            Opening::Crossed
        };
        let mut game = Game::new(crate::engine::Variant::Reversi(reversi::Variant {
            size: self.size,
            opening,
        }));
        let random_plies =
            4 * usize::from(opening == Opening::EmptyCentre) + random.random_range(4..=14);
        let mut steps = Vec::new();
        engine.new_game();
        while let Game::Reversi(history) = &game
            && let position = *history.position()
            && let Some(&any_move) = position.legal_moves().choose(random)
        {
            let mut step =
                Step { played: any_move, strayed: any_move != reversi::Move::Pass, score: None };
            if step.strayed && position.empties() > 1 {
                let (best, score) = self.search(engine, &game, position.empties())?;
                let strays = random.random_bool(STRAYING.chance(score, steps.len() < random_plies));
                let played = if strays { any_move } else { best };
                step = Step { played, strayed: played != best, score: Some(score as i16) };
            }
            game.play(&step.played.into())?;
            steps.push(step);
        }
        Ok(PlayedGame { opening, steps })
    }

    fn search(
        self,
        engine: &mut Engine,
        game: &Game,
        empties: u32,
    ) -> anyhow::Result<(reversi::Move, i32)> {
        let goal = if empties <= self.exact_empties { Goal::Solve } else { Goal::Practice };
        let limits = Limits { depth: Some(self.depth), goal, ..Limits::default() };
        let report = engine.search(game, &limits, &Control::new(), |_| {});
        match (report.best_move(), report.best().score) {
            (Some(&Move::Reversi(best)), Score::Centi(score)) => Ok((best, score)),
            _ => anyhow::bail!("the search found no move in {}", game.position()),
        }
    }
}
