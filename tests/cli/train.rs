//! One small generation, from self-play to a search with the new weights.

use std::fs;

use assert_cmd::assert::{Assert, OutputAssertExt};
use assert_cmd::cargo::cargo_bin_cmd;

use crate::scratch::Scratch;

fn octello(scratch: &Scratch, line: &str) -> Assert {
    scratch.octello().args(line.split(' ')).assert()
}

#[test]
fn a_reversi_generation_resumes_repeats_and_learns() {
    check_generation("othello-6", " --exact 4");
}

#[test]
fn weights_made_from_nothing_learn_to_play() {
    let scratch = Scratch::new();
    let octello = |line: &str| octello(&scratch, &format!("{line} --variant othello-6"));
    octello("train blank --out blank").success();
    octello("train play games --weights blank --games 3000 --depth 1 --exact 8").success();
    octello("train fit games --epochs 1 --lambda 1 --positions 0 --out new").success();
    let score = |rest: &str| {
        let line = format!("analyze {rest} --depth 0 --book none --json");
        let output = octello(&line).success().get_output().stdout.clone();
        serde_json::from_slice::<serde_json::Value>(&output).unwrap()["score"].as_f64().unwrap()
    };
    let corners = "X-XXXX-OOOOX-OXOOX-OOXO--OOOO-X-XX-X";
    assert!(score(&format!("{corners}X --weights blank")).abs() < 0.005);
    assert!(score(&format!("{corners}X --weights new")) > 5.0);
}

#[test]
fn an_octi_generation_resumes_repeats_and_learns() {
    check_generation("octi-kids", "");
}

#[test]
fn a_policy_learns_the_choices_of_the_search() {
    let scratch = Scratch::new();
    let octello = |line: &str| octello(&scratch, line);
    octello("train play games --variant octi-kids --depth 1 --games 500").success();
    let fit = octello("train policy games --variant octi-kids --out new").success();
    let log = String::from_utf8_lossy(&fit.get_output().stderr);
    let share = log.split("held out, ").nth(1).and_then(|rest| rest.split('%').next());
    // A blind guess among some thirty turns would come first in 3%.
    assert!(share.unwrap().parse::<u32>().unwrap() > 12, "{log}");
    let built_in = include_bytes!("../../src/octi/policy/kids.policy");
    assert_eq!(scratch.bytes("new").len(), built_in.len());

    let refusal = octello("train policy games --variant octi-fast --out new").code(1);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("not of octi-fast"));
}

#[test]
fn a_reversi_policy_learns_from_its_own_games() {
    let scratch = Scratch::new();
    let octello = |line: &str| octello(&scratch, line);
    let fit = octello("train policy --choices 5000 --out new").success();
    let log = String::from_utf8_lossy(&fit.get_output().stderr);
    let share = log.split("first in ").nth(1).and_then(|rest| rest.split('%').next());
    // A blind guess among some ten moves would come first in 15%.
    assert!(share.unwrap().parse::<u32>().unwrap() > 30, "{log}");
    let built_in = include_bytes!("../../src/reversi/policy/8x8.policy");
    assert_eq!(scratch.bytes("new").len(), built_in.len());

    let refusals = [
        ("games", "give no folder"),
        ("--variant octi", "give the folders"),
        ("--variant othello-10", "no policy"),
    ];
    for (line, cause) in refusals {
        let refusal = octello(&format!("train policy {line} --out other")).code(1);
        assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains(cause));
    }
}

#[test]
fn a_model_of_natural_moves_learns_the_players_habit() {
    let (scratch, mut games) = (Scratch::new(), String::new());
    for number in 0..100 {
        let mut game = crate::careless_game(number % 7);
        while let Some(turn) = game.legal_moves().unwrap().first() {
            game.play(turn).unwrap();
        }
        games += &(crate::transcript(&game) + "\n");
    }
    scratch.write("games", games);
    let fit = octello(&scratch, "train natural games --out new").success();
    let log = String::from_utf8_lossy(&fit.get_output().stderr);
    let share = log.split("played in ").nth(1).and_then(|rest| rest.split('%').next());
    // A blind guess would be right in about 12%.
    assert!(share.unwrap().parse::<f64>().unwrap() > 60.0, "{log}");
    let built_in = include_bytes!("../../src/reversi/natural/natural.model");
    assert_eq!(scratch.bytes("new").len(), built_in.len());
}

fn stderr(assert: &Assert) -> String {
    String::from_utf8_lossy(&assert.get_output().stderr).into()
}

/// The mover's discs, the opponent's and the label of each position in a file for 6x6.
fn labels(file: &[u8]) -> Vec<(u64, u64, i16)> {
    let (mut rest, mut labels) = (file.strip_prefix(b"OCTL\x01\x06").unwrap(), Vec::new());
    while let Some((&count, positions)) = rest.split_first_chunk() {
        let (positions, later) = positions.split_at(18 * usize::from(u16::from_le_bytes(count)));
        for bytes in positions.chunks(18) {
            let word = |at: usize| u64::from_le_bytes(bytes[at..at + 8].try_into().unwrap());
            labels.push((word(0), word(8), i16::from_le_bytes([bytes[16], bytes[17]])));
        }
        rest = later;
    }
    labels
}

#[test]
fn labels_are_exact_and_shards_of_them_make_up_the_whole() {
    let scratch = Scratch::new();
    let label = |rest: &str| {
        let line = format!("train label {rest} --variant othello-6 --empties 7 10 --games 1000");
        octello(&scratch, &line).success();
    };
    let read = |name: &str| fs::read(scratch.path(name)).ok();
    label("whole");
    label("shard --shard 2/2");
    assert_eq!(read("shard/1-00000.labels"), None);
    assert_eq!(read("shard/1-00001.labels"), read("whole/1-00001.labels"));

    let labels = labels(&read("whole/1-00001.labels").unwrap());
    assert!(labels.len() > 1000 && labels.iter().any(|it| it.2.abs() >= 3000));
    let mut engine = octello::Engine::default();
    for &(own, enemy, label) in labels.iter().step_by(10) {
        let cell =
            |bit: u32| b"-XO"[(own >> bit & 1) as usize + 2 * (enemy >> bit & 1) as usize] as char;
        let board: String = (0..36).map(|square| cell(square / 6 * 8 + square % 6)).collect();
        assert!((7..=10).contains(&board.matches('-').count()), "{board}");
        let game =
            octello::Game::from_position("othello-6".parse().unwrap(), &format!("{board} X"));
        let report = engine.analyze(&game.unwrap(), &octello::Limits::solve());
        assert_eq!(report.best().score, octello::Score::Centi(label.into()), "{board}");
    }
}

#[test]
fn rows_for_the_ending_learn_apart_and_the_header_keeps_count() {
    let scratch = Scratch::new();
    let octello = |line: &str| octello(&scratch, &format!("{line} --variant othello-6"));
    fs::copy("tests/engine/data/version-1.weights", scratch.path("0")).unwrap();
    octello("train label late --empties 4 6 --games 500").success();
    let fit = "train fit late --positions 0 --pace 0.1 --cost 90s";
    octello(&format!("{fit} --epochs 0 --from 0 --out 1 --ending 12")).success();
    let log = stderr(&octello(&format!("{fit} --epochs 2 --from 1 --out 2")).success());

    let file = scratch.bytes("2");
    let header = file.strip_prefix(b"OCTW2").unwrap().split(|&it| it == b'\n').next().unwrap();
    let header: serde_json::Value = serde_json::from_slice(header).unwrap();
    let positions: u64 = log.split(' ').next().unwrap().parse().unwrap();
    assert_eq!(header["training"]["samples"], 2 * positions);
    assert_eq!(header["training"]["core_seconds"], 180);
    let error = header["training"]["held_out_error"].as_f64().unwrap();
    assert!(log.contains(&format!("integers: mean error {error:.3}")), "{log}");

    let value = |position: &str, weights: u8| {
        let line = format!("analyze {position} --depth 0 --book none --json --weights {weights}");
        let output = octello(&line).success().get_output().stdout.clone();
        serde_json::from_slice::<serde_json::Value>(&output).unwrap()["score"].clone()
    };
    let (early, late) = ("c2b4d5", "X-XXX-OOXXOOOXOXXOOXXOXO-OOOXO-OOOX-X");
    assert_eq!(value(early, 1), value(early, 2));
    assert_ne!(value(late, 1), value(late, 2));

    octello("train play games --games 500 --depth 1 --exact 0").success();
    octello(&format!("{fit} --epochs 1 --from 2 --out 3 --then games --rows 1000")).success();
    assert_ne!(value(early, 2), value(early, 3));
    assert!(3 * scratch.bytes("3").len() < file.len());

    let batch = scratch.path("late/1-00000.labels");
    fs::write(&batch, &fs::read(&batch).unwrap()[..100]).unwrap();
    assert!(stderr(&octello("train fit late --out 4").code(1)).contains("1-00000.labels"));
}

#[test]
fn a_tuning_resumes_and_moves_only_what_it_is_asked_to() {
    let scratch = Scratch::new();
    let octello = |line: &str| octello(&scratch, line);
    let tune = "train tune run --variant othello-6 --nodes 300 --only reversi_probcut --pace 0.5";
    let table = |assert: Assert| String::from_utf8(assert.get_output().stdout.clone()).unwrap();
    let first = table(octello(&format!("{tune} --steps 10")).success());
    let has_moved = |row: &str| {
        let numbers: Vec<f64> = row.split_whitespace().skip(1).flat_map(str::parse).collect();
        (numbers[0] - numbers[1]).abs() > 0.1
    };
    assert!(first.lines().all(|row| row.starts_with("reversi_probcut")), "{first}");
    assert!(first.lines().any(has_moved), "{first}");
    assert_eq!(table(octello(&format!("{tune} --steps 5")).success()), first);
    assert_ne!(table(octello(&format!("{tune} --steps 20")).success()), first);

    let other = octello("train tune run --nodes 300 --steps 30").code(1);
    assert!(stderr(&other).contains("a tuning of other numbers"));
    scratch.write("notes", "mine");
    octello("train tune notes --nodes 300 --steps 1").code(1);
    assert_eq!(scratch.bytes("notes"), b"mine");

    octello("train play games --games 500 --depth 1 --exact 0").success();
    for file in ["solves", "branches --branches"] {
        let tune = format!("train tune {file} --endings games --empties 12 13 --steps 20");
        let rows = table(octello(&tune).success());
        assert!(rows.lines().all(|row| row.starts_with("solver_")) && rows.lines().any(has_moved));
    }
}

#[test]
fn a_tuned_number_is_an_option_that_changes_the_search_but_no_exact_score() {
    let search = |options: &str| {
        let position =
            "f5f4e3d6e6f7d7g5c5f6c6d8g4c4c7b5b6c8e7f3e2d3g3d2b3b4f2c3a4e1h6e8a6a3c1d1f1c2";
        let input =
            format!("ugi\n{options}position startpos moves {position} g6 a5 a2 b7\ngo depth 60\n");
        let output = cargo_bin_cmd!("octello").write_stdin(input).assert().success();
        String::from_utf8(output.get_output().stdout.clone()).unwrap()
    };
    let field = |text: &str, name: &str, words: usize| {
        let last = text.lines().rfind(|line| line.contains(" nodes ")).unwrap();
        last.split(name).nth(1).unwrap().split(' ').take(words).collect::<String>()
    };
    let (usual, changed) = (search(""), search("setoption name solver_sweep_deficit value 20\n"));
    assert!(usual.contains("option name octi_aspiration_window type spin"));
    assert_eq!(field(&usual, " score ", 2), field(&changed, " score ", 2));
    assert_ne!(field(&usual, " nodes ", 1), field(&changed, " nodes ", 1));
    assert!(search("setoption name solver_sweep_empties value 16\n").contains("from 10 to 15"));
}

fn check_generation(variant: &str, flags: &str) {
    let scratch = Scratch::new();
    let octello = |line: &str| octello(&scratch, &format!("{line} --variant {variant}"));
    let play = &format!("train play games --depth 1 --threads 2 --games 1000{flags}");
    octello(play).success();
    let batch = scratch.path("games/1-00001.games");
    let games = fs::read(&batch).unwrap();
    fs::remove_file(&batch).unwrap();
    octello(play).success();
    assert_eq!(fs::read(&batch).unwrap(), games);

    let fit = octello("train fit games --epochs 2 --out new").success();
    let log = String::from_utf8_lossy(&fit.get_output().stderr);
    let error = |text: &str| text.split(' ').next().unwrap().parse::<f64>().unwrap();
    let errors: Vec<_> = log.split("mean error ").skip(1).map(error).collect();
    let [first, second, held_out] = errors[..] else { panic!("{log}") };
    assert!(second < first && held_out < 1.2 * first, "{log}");

    let score = |weights: &str| {
        let line = format!("analyze --depth 1 --json{weights}");
        let output = octello(&line).success().get_output().stdout.clone();
        serde_json::from_slice::<serde_json::Value>(&output).unwrap()["score"].as_f64().unwrap()
    };
    assert!((score(" --weights new") - score("")).abs() > 0.005);

    fs::write(&batch, &games[..games.len() - 1]).unwrap();
    let refusal = octello("train fit games --out new").code(1);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("1-00001.games"));
}
