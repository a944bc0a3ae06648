//! Exact scores against plain alpha-beta over the rules.

use std::io::{self, Write};

use octello::engine::{Certainty, Control, Game, Goal, Limits, VectorPath};
use octello::reversi::{Colour, Position};

use crate::support::{REVERSI, after, centi, depth, ending, engine, search};

fn naive(position: &Position, mut alpha: i32, beta: i32) -> i32 {
    if position.is_over() {
        return 100
            * position.black_margin()
            * if position.mover() == Colour::Black { 1 } else { -1 };
    }
    let mut children: Vec<_> =
        position.legal_moves().into_iter().map(|turn| position.play(turn).unwrap()).collect();
    if position.empties() > 6 {
        children.sort_by_cached_key(|child| child.legal_moves().len());
    }
    for child in &children {
        if alpha < beta {
            alpha = alpha.max(-naive(child, -beta, -alpha));
        }
    }
    alpha
}

fn true_score(game: &Game) -> i32 {
    let Game::Reversi(history) = game else { panic!("not Reversi") };
    naive(history.position(), -20_000, 20_000)
}

fn solving(goal: Goal, lines: usize) -> Limits {
    Limits { goal, lines, ..Limits::default() }
}

#[test]
fn scores_equal_minimax_on_every_size_and_path() {
    for path in [VectorPath::Avx2, VectorPath::Avx512].into_iter().filter(|it| !it.is_available()) {
        // The harness hides `eprintln!` unless the test fails.
        writeln!(io::stderr(), "skipped: the {path} path, which this processor lacks").unwrap();
    }
    for (seed, variant) in (0..).zip(REVERSI.repeat(13)) {
        let game = ending(variant, seed, 1 + seed as u32 / 6);
        let expected = true_score(&game);
        for path in VectorPath::available() {
            let report = search(&mut engine(1, path), &game, &solving(Goal::Solve, 1));
            assert_eq!(centi(report.best().score), expected, "{} on {path}", game.position());
            assert_eq!(report.best().certainty, Certainty::Exact);

            let end = after(&game, &report.best().moves);
            let sign = if end.team() == game.team() { 1 } else { -1 };
            assert!(end.outcome().is_some(), "the line from {} stops short", game.position());
            assert_eq!(sign * true_score(&end), expected);
        }
    }
}

#[test]
fn every_move_can_be_scored() {
    for (seed, variant) in (0..).zip(REVERSI) {
        let game = ending(variant, seed, 10);
        let report = search(&mut engine(1, VectorPath::best()), &game, &solving(Goal::Solve, 100));
        assert_eq!(report.lines.len(), game.legal_moves().unwrap().len());
        assert!(report.lines.is_sorted_by(|a, b| a.score >= b.score));
        for line in &report.lines {
            assert_eq!(centi(line.score), -true_score(&after(&game, &line.moves[..1])));
        }
    }
}

#[test]
fn an_outcome_has_the_sign_of_the_score() {
    for seed in 0..40 {
        let game = ending("othello", seed, 9);
        let report =
            search(&mut engine(1, VectorPath::best()), &game, &solving(Goal::SolveOutcome, 1));
        let sign = true_score(&game).signum();
        assert_eq!(centi(report.best().score).signum(), sign);
        assert_eq!(-true_score(&after(&game, &report.best().moves[..1])).signum(), sign);
    }
}

#[test]
fn a_wipe_out_is_only_a_win_when_only_the_outcome_is_asked() {
    let position = "OOOOOOOOOOOOOXOOOOOOOO-OO-OOOOO-OOOOOOOOO-O---O-OO--O-O--OO-OOOO O";
    let mut game = Game::from_position("othello".parse().unwrap(), position).unwrap();
    let mut engine = engine(1, VectorPath::best());
    // Each position on the way, the finished one too.
    for _ in 0..20 {
        let report = engine.analyze(&game, &solving(Goal::SolveOutcome, 1));
        assert_eq!(report.best().certainty, Certainty::Outcome);
        let exact = engine.analyze(&game, &Limits::solve());
        assert_eq!(centi(exact.best().score).abs(), 6400);
        let Some(turn) = exact.best_move() else { return };
        game.play(turn).unwrap();
    }
    panic!("the game does not end");
}

/// Threads split the tree only from 17 empties. There a narrow window keeps the reference quick.
#[test]
fn threads_that_split_the_tree_find_the_true_score() {
    for (seed, variant) in (0..).zip(REVERSI) {
        let game = ending(variant, seed, 17);
        let score = |threads, path| {
            let report = search(&mut engine(threads, path), &game, &solving(Goal::Solve, 1));
            centi(report.best().score)
        };
        let expected = score(1, VectorPath::best());
        let Game::Reversi(history) = &game else { panic!("not Reversi") };
        assert_eq!(naive(history.position(), expected - 1, expected + 1), expected);
        for path in VectorPath::available() {
            for threads in [2, 3, 8] {
                assert_eq!(score(threads, path), expected, "{} on {threads}", game.position());
            }
        }
    }
}

#[test]
fn bounds_on_the_way_hold_the_score() {
    let mut bounds = Vec::new();
    let game = ending("othello", 3, 16);
    let report = engine(2, VectorPath::best()).search(
        &game,
        &solving(Goal::Solve, 1),
        &Control::new(),
        |report| {
            if let Certainty::Bounded { lower, upper } = report.best().certainty {
                bounds.push(lower..=upper);
            }
        },
    );
    assert!(!bounds.is_empty());
    assert!(bounds.iter().all(|range| range.contains(&report.best().score)));
}

#[test]
fn a_depth_turns_into_a_solve_only_if_it_reaches_the_end() {
    let game = ending("othello", 1, 12);
    let best =
        |turns| search(&mut engine(1, VectorPath::best()), &game, &depth(turns)).best().clone();
    assert_eq!((best(11).certainty, best(11).depth), (Certainty::Estimate, 11));
    assert_eq!((best(12).certainty, centi(best(12).score)), (Certainty::Exact, true_score(&game)));
}

/// Without stability cutoffs near the greatest score, each of these takes over 9 M nodes.
#[test]
fn a_wipe_out_is_proved_in_few_nodes() {
    for (position, score) in [
        ("XXXXXX--XXXXOOO-XXXXOOO-XXXXOX--XXOOOX--X-OOOOO----OOO-------O-- X", 6400),
        ("OOOOXOOOO-OOXX--XXOOXXXXOOOXOOX-OXXXXX--OX--XXX--X---X---------- O", 6200),
    ] {
        let game = Game::from_position("othello".parse().unwrap(), position).unwrap();
        let limits = Limits { nodes: Some(3_000_000), ..solving(Goal::Solve, 1) };
        let best = search(&mut engine(1, VectorPath::best()), &game, &limits).best().clone();
        assert_eq!((best.certainty, centi(best.score)), (Certainty::Exact, score), "{position}");
    }
}
