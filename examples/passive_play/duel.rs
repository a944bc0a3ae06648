//! One seeded game between the engine and a plan.

use octello::engine::{Control, Engine, Game, Limits, Options, Player, Style};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::plans::Plan;

/// Until this ply the engine's turns are random, so that games differ and can still be copied.
const OPENING_PLIES: usize = 4;

/// Whether the engine won, or `None` for a draw. It takes the first seat if the seed is even.
pub fn play(plan: Plan, seed: u64, nodes: u64) -> Option<bool> {
    let mut game = Game::new("octi".parse().expect("a variant"));
    let [mut engine, mut helper] =
        [(); 2].map(|()| Engine::new(Options::default()).expect("sound options"));
    let (mut player, mut random) = (Player::new(Style::default()), StdRng::seed_from_u64(seed));
    let (seat, limits) = (seed as usize % 2, Limits { nodes: Some(nodes), ..Limits::default() });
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
            let report = player.choose(&mut engine, &game, &limits, &Control::new(), |_| {});
            report.best_move().expect("the game is not over").to_string()
        };
        game.play_text(&turn).expect("a legal turn");
    }
}
