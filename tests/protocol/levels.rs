//! Levels and variety.

use std::collections::BTreeSet;

use octello::engine::{Control, Engine, Limits, Options, Player, Style};
use octello::game::Score::Centi;

use crate::client::{Client, after, run};
use crate::{game, play};

/// The first moves of a game that the server plays against itself.
fn opening(flags: &str, variant: &str) -> String {
    let mut client = Client::start(&format!("{flags} --variant {variant}"));
    let mut moves = String::new();
    for _ in 0..8 {
        let turn = client.ask(&format!("position startpos moves {moves}\ngo depth 2"), "bestmove");
        moves = format!("{moves} {turn}");
    }
    moves
}

#[test]
fn a_seed_varies_play_repeatably_and_full_strength_is_steady_without_one() {
    for variant in ["othello", "octi"] {
        assert_eq!(opening("", variant), opening("", variant));
        for level in [1, 10] {
            let with_seed = |seed| opening(&format!("--level {level} --seed {seed}"), variant);
            assert_eq!(with_seed(1), with_seed(1));
            assert!((1..=4).map(with_seed).collect::<BTreeSet<_>>().len() > 1);
        }
    }
}

#[test]
fn variety_stays_within_its_margin() {
    let mut engine = Engine::new(Options::default()).unwrap();
    let mut player = Player::new(Style { variety: 150, seed: 1, ..Style::default() });
    let (mut game, mut departures) = (game("othello", ""), 0);
    while game.outcome().is_none() {
        let limits = Limits { depth: Some(2), ..Limits::default() };
        let report = player.choose(&mut engine, &game, &limits, &Control::new(), |_| {});
        let best = report.lines.iter().map(|line| line.score).max().unwrap();
        let (Centi(best), Centi(chosen)) = (best, report.best().score) else {
            panic!("Reversi has no mates");
        };
        assert!(best - chosen <= 150);
        departures += usize::from(chosen < best);
        game.play(report.best_move().unwrap()).unwrap();
    }
    assert!(departures > 0);
}

#[test]
fn a_level_limits_the_search_whatever_the_clock_in_every_dialect() {
    let replies = run("", "setoption name Level value 3\ngo p1time 900000000000");
    play(&mut game("othello", ""), after("bestmove ", &replies)[0]);
    let replies = run("", "octello-option Level 3\ntime_settings 900000000 0 0\ngenmove b");
    play(&mut game("othello", ""), after("= ", &replies)[2]);
    let replies = run("", "nboard 2\nset level 3\nset depth 60\ngo");
    play(&mut game("othello", ""), &after("=== ", &replies)[0][..2]);
}

#[test]
fn a_middling_level_errs_but_gives_away_no_early_x_square() {
    let mut engine = Engine::default();
    let (mut mistakes, mut x_squares) = (0, 0);
    for seed in 1..=20 {
        engine.set_style(Style { level: "4".parse().unwrap(), variety: 0, seed });
        let mut game = game("othello", "");
        while game.ply() < 20 {
            let report = engine.play(&game, &Limits::default());
            let best = report.lines.iter().map(|line| line.score).max().unwrap();
            let (Centi(best), Centi(chosen)) = (best, report.best().score) else { panic!() };
            let turn = report.best_move().unwrap();
            if best - chosen >= 400 {
                mistakes += 1;
                x_squares += usize::from(["b2", "b7", "g2", "g7"].contains(&&*turn.to_string()));
            }
            game.play(turn).unwrap();
        }
    }
    assert!(mistakes >= 20 && x_squares == 0, "{mistakes} mistakes, {x_squares} X-squares");
}

#[test]
fn a_higher_level_wins_in_both_games() {
    for variant in ["othello", "othello-6", "octi-kids"] {
        let mut engine = Engine::new(Options::default()).unwrap();
        let mut wins = 0;
        for seed in 1..=6 {
            let strong = seed as usize % 2;
            let style = |seat| Style {
                level: if seat == strong { "6" } else { "1" }.parse().unwrap(),
                variety: 0,
                seed,
            };
            let mut players = [0, 1].map(|seat| Player::new(style(seat)));
            let mut game = game(variant, "");
            while game.outcome().is_none() {
                let report = players[game.seat()].choose(
                    &mut engine,
                    &game,
                    &Limits::default(),
                    &Control::new(),
                    |_| {},
                );
                game.play(report.best_move().unwrap()).unwrap();
            }
            wins += usize::from(
                game.outcome().unwrap().winner.is_some_and(|team| team.index() == strong),
            );
        }
        assert!(wins >= 5, "{variant}: {wins} of 6");
    }
}
