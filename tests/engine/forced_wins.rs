//! Octi's `solve` against plain minimax over the rules, near the end of seeded games.

use std::collections::BTreeSet;

use octello::engine::{Game, Goal, Limits, Move, VectorPath};
use octello::game::{Score, Team};

use crate::support::{after, depth, engine, random_game, search, start};

/// Whether `team` can force a win within `turns`.
fn wins_within(game: &mut Game, team: Team, turns: u32) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner == Some(team);
    }
    if turns == 0 {
        return false;
    }
    let (chooses, mut moves) = (game.team() == team, game.legal_moves().unwrap().into_iter());
    let wins = |turn: Move| {
        game.play(&turn).unwrap();
        let wins = wins_within(game, team, turns - 1);
        game.undo();
        wins
    };
    if chooses { moves.any(wins) } else { moves.all(wins) }
}

/// The winner and the length of the shortest forced win within `turns`.
fn shortest_win(game: &Game, turns: u32) -> Option<(Team, u32)> {
    (0..=turns)
        .flat_map(|length| [(game.team(), length), (!game.team(), length)])
        .find(|&(team, length)| wins_within(&mut game.clone(), team, length))
}

/// Random turns, then shallow play to the end: random play alone seldom builds a forced win.
fn finished_game(variant: &str, seed: u64) -> Game {
    let mut player = engine(1, VectorPath::best());
    let mut game = random_game(variant, seed, |game| game.ply() >= 40);
    while game.outcome().is_none() {
        game.play(&search(&mut player, &game, &depth(1)).best().moves[0]).unwrap();
    }
    game
}

/// Checks `solve` in one position, and returns its mate distance if it has one.
fn check_position(game: &Game, turns: u32) -> Option<i32> {
    let win = shortest_win(game, turns);
    let expected = win.map(|(team, length)| {
        i32::try_from(length).unwrap() * if team == game.team() { 1 } else { -1 }
    });
    for threads in [1, 3] {
        let limits = Limits { goal: Goal::Solve, ..depth(turns) };
        let report = search(&mut engine(threads, VectorPath::best()), game, &limits);
        let found = match report.best().score {
            Score::Mate(distance) => Some(distance),
            Score::Centi(_) => None,
        };
        let place = format!("{} {} with {threads} threads", game.variant(), game.position());
        assert_eq!(found, expected, "{place}");
        if let Some((team, length)) = win {
            let rest = shortest_win(&after(game, &report.best().moves[..1]), length - 1);
            assert_eq!(rest, Some((team, length - 1)), "the best turn in {place}");
        }
    }
    expected
}

/// Checks the last positions of each game, if they have at most `width` turns.
fn check(variant: &str, turns: u32, width: usize, seeds: u64) {
    let mut results = BTreeSet::new();
    for seed in 0..seeds {
        let mut game = finished_game(variant, seed);
        for _ in 0..turns + 2 {
            game.undo();
            if game.legal_moves().is_ok_and(|moves| moves.len() <= width) {
                results.insert(check_position(&game, turns));
            }
        }
    }
    let longest = results.iter().flatten().map(|distance| distance.unsigned_abs()).max();
    assert_eq!(longest, Some(turns), "{variant} met only {results:?}");
    assert!(results.contains(&None), "{variant} met only {results:?}");
}

#[test]
fn in_kids_octi() {
    check("octi-kids", 5, 14, 16);
    check("octi-kids+edgeless+superprong", 3, 80, 20);
}

#[test]
fn in_two_seat_octi() {
    check("octi-fast", 3, 50, 12);
    check("octi+edgeless+superprong", 3, 60, 16);
}

#[test]
fn in_four_seat_octi() {
    check("octi-four", 4, 20, 16);
}

#[test]
fn a_solve_cut_short_claims_only_the_depths_that_it_finished() {
    let game = start("octi-kids");
    let solve = |limits| {
        let limits = Limits { goal: Goal::Solve, ..limits };
        search(&mut engine(1, VectorPath::best()), &game, &limits)
    };
    let nodes = solve(depth(5)).nodes;
    assert_eq!(solve(Limits { nodes: Some(nodes * 9 / 10), ..depth(5) }).best().depth, 4);
}
