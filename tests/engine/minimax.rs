//! With pruning off, the search gives the value of plain minimax over the rules.

use octello::engine::{Engine, Game, Goal, Limits, VectorPath};
use octello::game::Score;

use crate::support::{REVERSI, after, depth, engine, random_game, search};

fn full_width(turns: u32) -> Limits {
    Limits { goal: Goal::FullWidth, ..depth(turns) }
}

/// The best score among the turns of an unfinished game. Each last turn is scored by itself, in a
/// one-turn search with a full window and an empty table, which leaves the search nothing to choose.
fn minimax(judge: &mut Engine, game: &Game, turns: u32) -> Score {
    let score = |turn: octello::engine::Move| {
        let child = after(game, std::slice::from_ref(&turn));
        let is_free = turn.is_pass() && matches!(game, Game::Reversi(_));
        if turns == 1 && !is_free || child.outcome().is_some() {
            judge.new_game();
            return search(judge, game, &Limits { only: vec![turn], ..full_width(1) }).best().score;
        }
        let below = match minimax(judge, &child, turns - u32::from(!is_free)) {
            Score::Mate(distance) => Score::Mate(distance + distance.signum()),
            score @ Score::Centi(_) => score,
        };
        if child.team() == game.team() { below } else { -below }
    };
    game.legal_moves().unwrap().into_iter().map(score).max().unwrap()
}

fn check(variant: &str, ply: usize, turns: u32, seeds: u64) {
    let mut judge = engine(1, VectorPath::best());
    for seed in 0..seeds {
        let game = random_game(variant, seed, |game| {
            game.ply() >= ply && game.legal_moves().unwrap().len() < 150
        });
        let expected = minimax(&mut judge, &game, turns);
        for threads in [1, 3] {
            let report =
                search(&mut engine(threads, VectorPath::best()), &game, &full_width(turns));
            assert_eq!(
                report.best().score,
                expected,
                "{variant} {} with {threads} threads",
                game.position()
            );
        }
    }
}

#[test]
fn in_reversi() {
    for variant in REVERSI {
        check(variant, 2, 5, 1);
        check(variant, 24, 3, 4);
    }
}

#[test]
fn in_two_seat_octi() {
    check("octi-kids", 40, 3, 3);
    check("octi-fast", 40, 2, 3);
    check("octi+edgeless+superprong+reposition", 24, 2, 3);
}

#[test]
fn in_four_seat_octi() {
    check("octi-four", 8, 3, 1);
    check("octi-four+superprong", 120, 2, 6);
}
