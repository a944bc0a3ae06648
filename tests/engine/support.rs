//! Seeded games and short ways to search them.

use octello::engine::{Control, Engine, Game, Limits, Move, Options, Report, VectorPath};
use octello::game::Score;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

pub const REVERSI: [&str; 6] =
    ["othello", "othello-6", "othello-10", "reversi", "reversi-6", "reversi-10"];

pub fn start(variant: &str) -> Game {
    Game::new(variant.parse().unwrap())
}

/// An unfinished game of random moves, played until `is_far_enough`.
pub fn random_game(variant: &str, seed: u64, is_far_enough: impl Fn(&Game) -> bool) -> Game {
    let mut random = StdRng::seed_from_u64(seed);
    let mut game = start(variant);
    while game.outcome().is_some() || !is_far_enough(&game) {
        match game.legal_moves().unwrap().choose(&mut random) {
            Some(turn) => game.play(turn).unwrap(),
            None => game = start(variant),
        }
    }
    game
}

pub fn ending(variant: &str, seed: u64, empties: u32) -> Game {
    random_game(
        variant,
        seed,
        |game| matches!(game, Game::Reversi(it) if it.position().empties() == empties),
    )
}

pub fn engine(threads: usize, vector_path: VectorPath) -> Engine {
    Engine::new(Options { threads, hash_mb: 2, vector_path, ..Options::default() }).unwrap()
}

pub fn depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

pub fn search(engine: &mut Engine, game: &Game, limits: &Limits) -> Report {
    engine.search(game, limits, &Control::new(), |_| {})
}

pub fn after(game: &Game, moves: &[Move]) -> Game {
    let mut game = game.clone();
    for turn in moves {
        game.play(turn).unwrap();
    }
    game
}

pub fn centi(score: Score) -> i32 {
    match score {
        Score::Centi(value) => value,
        Score::Mate(turns) => panic!("expected a plain score, not a mate in {turns}"),
    }
}
