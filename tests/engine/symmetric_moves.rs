//! Root moves that are equal by symmetry are searched once.

use octello::engine::{Certainty, Game, Goal, Limits, Move, Report, VectorPath};

use crate::support::{after, depth, engine, search, start};

fn report(game: &Game, limits: &Limits) -> Report {
    search(&mut engine(1, VectorPath::best()), game, limits)
}

/// The sorted first moves of the lines, which must be legal to their ends.
fn first_moves(game: &Game, report: &Report) -> Vec<String> {
    let first = |moves: &[Move]| after(game, moves).moves()[game.ply()].to_string();
    let mut moves: Vec<_> = report.lines.iter().map(|line| first(&line.moves)).collect();
    moves.sort();
    moves
}

#[test]
fn the_four_first_moves_get_one_score_for_the_price_of_one() {
    for variant in ["othello", "othello-6", "othello-10", "reversi"] {
        let game = start(variant);
        let (one, all) =
            (report(&game, &depth(6)), report(&game, &Limits { lines: 9, ..depth(6) }));
        let legal: Vec<_> = game.legal_moves().unwrap().iter().map(Move::to_string).collect();
        let found = first_moves(&game, &all);
        assert!(found.len() == 4 && legal.iter().all(|turn| found.contains(turn)), "{found:?}");
        assert!(all.lines.iter().all(|line| line.moves.len() == all.best().moves.len()));
        assert!(all.lines.iter().all(|line| line.score == all.best().score));
        assert!(one.lines.len() == 1 && all.nodes < 2 * one.nodes, "{variant}");
    }
}

#[test]
fn only_the_given_symmetric_moves_are_listed() {
    let game = start("othello");
    let only = game.legal_moves().unwrap()[2..].to_vec();
    let report = report(&game, &Limits { only, lines: 9, ..depth(6) });
    assert_eq!(first_moves(&game, &report), ["e6", "f5"]);
    assert_eq!(report.lines[0].score, report.lines[1].score);
}

#[test]
fn a_proof_gives_each_symmetric_move_its_own_perfect_line() {
    let board = "--OO-- -XOOO- OOXXOO OOXXOO -OOOX- --OO-- X";
    let game = Game::from_position("othello-6".parse().unwrap(), board).unwrap();
    let solve = Limits { goal: Goal::Solve, lines: 99, ..Limits::default() };
    let all = report(&game, &solve);
    let mut moves = first_moves(&game, &all);
    moves.dedup();
    assert!(moves.len() > 2 && moves.len() == game.legal_moves().unwrap().len());
    for line in &all.lines {
        let alone = report(&game, &Limits { only: line.moves[..1].to_vec(), ..solve.clone() });
        assert_eq!((line.score, line.certainty), (alone.best().score, Certainty::Exact));
        assert!(after(&game, &line.moves).outcome().is_some());
    }
}
