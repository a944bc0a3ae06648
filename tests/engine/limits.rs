//! What a search promises whatever the game: legal lines, limits and repeatability.

use std::time::Duration;

use octello::engine::{
    Clock, Control, Engine, Game, Goal, Limits, Line, Options, Report, VectorPath,
};
use octello::game::Score;

use crate::support::{after, depth, engine, random_game, search, start};

const VARIANTS: [&str; 6] =
    ["othello", "reversi-6", "othello-10", "octi-kids", "octi+superprong", "octi-four+edgeless"];

fn essence(report: Report) -> impl PartialEq + std::fmt::Debug {
    (report.lines, report.nodes)
}

#[test]
fn one_thread_gives_the_same_result_on_every_path_and_after_a_new_game() {
    for variant in VARIANTS {
        let game = random_game(variant, 1, |game| game.ply() == 10);
        let limits = Limits { nodes: Some(20_000), ..Limits::default() };
        let expected = essence(search(&mut engine(1, VectorPath::Portable), &game, &limits));
        for path in VectorPath::available() {
            let mut engine = engine(1, path);
            assert_eq!(
                essence(search(&mut engine, &game, &limits)),
                expected,
                "{variant} on {path}"
            );
            engine.new_game();
            assert_eq!(essence(search(&mut engine, &game, &limits)), expected, "{variant} again");
        }
    }
}

#[test]
fn lines_are_legal_distinct_sorted_and_whole() {
    for (variant, threads) in VARIANTS.into_iter().zip([1, 3].repeat(3)) {
        let game = random_game(variant, 2, |game| game.ply() == 8);
        let report = search(
            &mut engine(threads, VectorPath::best()),
            &game,
            &Limits { lines: 3, ..depth(4) },
        );
        let mut results: Vec<_> = report
            .lines
            .iter()
            .map(|line| after(&game, &line.moves[..1]).position().to_string())
            .collect();
        results.sort();
        results.dedup();
        assert_eq!(results.len(), 3.min(game.legal_moves().unwrap().len()), "{variant}");
        assert!(report.lines.is_sorted_by(|a, b| a.score >= b.score));
        for line in &report.lines {
            let end = after(&game, &line.moves);
            assert!(line.moves.len() >= 4 || end.outcome().is_some(), "{variant}: {line:?}");
        }
    }
}

#[test]
fn only_the_given_moves_are_considered() {
    for variant in VARIANTS {
        let game = random_game(variant, 3, |game| game.ply() == 8);
        let mut engine = engine(1, VectorPath::best());
        let all = search(&mut engine, &game, &Limits { lines: 100, ..depth(2) });
        let worst = all.lines.last().unwrap().moves[0].clone();
        let report =
            search(&mut engine, &game, &Limits { only: vec![worst.clone()], lines: 2, ..depth(3) });
        assert_eq!((report.lines.len(), report.best_move()), (1, Some(&worst)));
    }
}

#[test]
fn a_search_of_illegal_moves_alone_finds_no_move() {
    let [occupied, octi] = [("reversi", "d4"), ("octi", "e3+n")].map(|(variant, text)| {
        let mut game = start(variant);
        game.play_text(text).unwrap();
        game.undo().unwrap()
    });
    let legal = start("othello").legal_moves().unwrap().remove(2);
    let best = |only| {
        let limits = Limits { only, ..depth(3) };
        search(&mut engine(1, VectorPath::best()), &start("othello"), &limits).best_move().cloned()
    };
    assert_eq!((best(vec![occupied.clone()]), best(vec![octi.clone()])), (None, None));
    assert_eq!(best(vec![occupied, octi, legal.clone()]), Some(legal));
}

#[test]
fn depth_zero_gives_a_legal_move_and_the_evaluation_that_a_search_sees_at_its_leaves() {
    for variant in VARIANTS {
        let game = random_game(variant, 4, |game| game.ply() == 8);
        let mut engine = engine(1, VectorPath::best());
        let leaf = search(&mut engine, &game, &Limits { goal: Goal::FullWidth, ..depth(1) });
        let next = after(&game, &leaf.best().moves[..1]);
        let report = search(&mut engine, &next, &depth(0));
        assert_eq!((report.best().depth, report.nodes), (0, 0));
        assert_eq!(-report.best().score, leaf.best().score, "{variant}");
        after(&next, &report.best().moves[..1]);
    }
}

#[test]
fn a_search_with_nothing_to_spend_still_has_a_legal_move() {
    let stopped = Control::new();
    stopped.stop();
    for variant in VARIANTS {
        for (limits, control) in [
            (Limits::default(), &stopped),
            (Limits { nodes: Some(0), ..Limits::default() }, &Control::new()),
            (Limits { move_time: Some(Duration::ZERO), ..Limits::default() }, &Control::new()),
            (Limits { clock: Some(Clock::default()), ..Limits::default() }, &Control::new()),
        ] {
            let report =
                engine(2, VectorPath::best()).search(&start(variant), &limits, control, |_| {});
            assert!(start(variant).play(report.best_move().unwrap()).is_ok());
        }
    }
}

#[test]
fn contempt_changes_the_move_of_whichever_seat_plays_and_never_a_score() {
    for seat in [1, 2] {
        // One more step draws, and adding a prong does not.
        let position = format!("c3:1n,c7:2s 4/2/24/0,4/2/24/0 {seat} 99");
        let game = Game::from_position("octi".parse().unwrap(), &position).unwrap();
        let draws = |line: &Line| after(&game, &line.moves[..1]).outcome().is_some();
        for (contempt, lines) in [(-900, 1), (-900, 99), (900, 1), (900, 99)] {
            let (mut engine, limits) = (engine(1, VectorPath::best()), depth(3).with_lines(lines));
            engine.set_contempt(contempt);
            let neutral = engine.analyze(&game, &limits).lines;
            let is_neutral = |line: &Line| neutral.iter().any(|it| it.score == line.score);
            let played = engine.play_with(&game, &limits, &Control::new(), |so_far| {
                assert!(so_far.lines.iter().all(is_neutral), "{so_far:?}");
            });
            assert_eq!(draws(played.best()), contempt < 0);
            assert!(played.lines.iter().all(is_neutral), "{played:?}");
            if lines > 1 {
                assert_eq!(
                    played.lines.iter().find(|it| draws(it)).unwrap().score,
                    Score::Centi(0)
                );
            }
        }
    }
}

#[test]
fn play_with_contempt_ends_at_its_time_or_at_a_stop() {
    let (game, mut engine) = (start("octi"), engine(1, VectorPath::best()));
    engine.set_contempt(200);
    let timed = engine.play(&game, &Limits::time(Duration::from_millis(20)));
    let stopped = Control::new();
    stopped.stop();
    let unsearched = engine.play_with(&game, &depth(100), &stopped, |_| {});
    // The neutral search must not wait for the hit, or it would take all the time for pondering.
    let pondering = Control::pondering();
    let limits = Limits::time(Duration::ZERO);
    let pondered = engine.play_with(&game, &limits, &pondering, |_| pondering.ponder_hit());
    for report in [timed, unsearched, pondered] {
        assert!(game.clone().play(report.best_move().unwrap()).is_ok());
    }
}

#[test]
fn pondering_spends_no_time_until_the_hit() {
    let control = Control::pondering();
    let limits = Limits { move_time: Some(Duration::ZERO), ..Limits::default() };
    let report =
        engine(1, VectorPath::best()).search(&start("othello"), &limits, &control, |report| {
            if report.best().depth == 9 {
                control.ponder_hit();
            }
        });
    assert!((9..14).contains(&report.best().depth));
}

#[test]
fn refused_options_change_nothing() {
    let mut engine = Engine::new(Options::default()).unwrap();
    for options in [
        Options { threads: 0, ..Options::default() },
        Options { hash_mb: usize::MAX, ..Options::default() },
    ] {
        assert!(engine.set_options(options).is_err());
        assert_eq!(*engine.options(), Options::default());
    }
}
