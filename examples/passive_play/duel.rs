//! One seeded game between the engine and a plan.

use octello::{Engine, Game, Limits};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::plans::Plan;

/// Until this ply the engine's turns are random, so that games differ and can still be copied.
const OPENING_PLIES: usize = 4;

/// Whether the engine won, or `None` for a draw. It takes the first seat if the seed is even.
pub fn play(plan: Plan, seed: u64, nodes: u64) -> Option<bool> {
    let mut game = Game::new("octi".parse().expect("a variant"));
    let (mut engine, mut helper) = (Engine::default(), Engine::default());
    let (seat, mut random) = (seed as usize % 2, StdRng::seed_from_u64(seed));
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome.winner.map(|team| team.index() == seat);
        }
        let turn = if game.seat() != seat {
            plan.turn(&game, &mut helper)
        } else if game.ply() < OPENING_PLIES {
            let turns = game.legal_moves().expect("an opening has few turns");
            turns.choose(&mut random).expect("the game is not over").to_string()
        } else {
            let report = engine.play(&game, &Limits::nodes(nodes));
            report.best_move().expect("the game is not over").to_string()
        };
        game.play_text(&turn).expect("a legal turn");
    }
}
