//! `analyze`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use assert_cmd::cargo::cargo_bin_cmd;
use octello::engine::{Engine, Game, Options};
use octello::game::Score;
use serde_json::Value;

use crate::{careless_game, problem, quoted, run, transcript};

#[test]
fn ply_and_moves_reach_the_same_position() {
    let by_ply = &run("analyze f5d6c3d3c4 --ply 3 --depth 3 --threads 1 --json", "").json()[0];
    let by_moves = &run("analyze --moves f5 d6 c3 --depth 3 --threads 1 --json", "").json()[0];
    for field in ["position", "best", "score", "exact", "depth", "nodes", "lines"] {
        assert!(!by_ply[field].is_null(), "{field}");
        assert_eq!(by_ply[field], by_moves[field], "{field}");
    }
}

#[test]
fn each_position_of_a_file_is_searched_afresh() {
    let line = transcript(&careless_game(20));
    let json = run("analyze - --depth 5 --threads 1 --json", &format!("{line}\n{line}\n")).json();
    assert_eq!(json[0]["nodes"], json[1]["nodes"]);
}

#[test]
fn known_answers_are_summed_up() {
    let file = problem(&mut careless_game(53), 0) + &problem(&mut careless_game(52), 2);
    let out = run("analyze - --depth 20", &file).ok();
    assert!(out.contains("best moves: 2 of 2 (100.0%)\nmean absolute error: 1.00 discs"), "{out}");
}

#[test]
fn all_moves_are_scored_on_the_board() {
    let out = run("analyze --depth 2 --multipv all", "").ok();
    let rows = out.lines().filter(|line| line.starts_with(" 3  ") || line.starts_with(" 6  "));
    assert_eq!(rows.filter(|row| row.contains('.')).count(), 2, "{out}");
    assert!(out.contains("Best for Black: ") && !out.contains('\x1b'));
}

#[test]
fn colour_gives_way_to_no_color() {
    for no_color in ["", "1"] {
        let mut command = cargo_bin_cmd!("octello");
        command
            .args(["analyze", "--depth", "1"])
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color);
        assert_eq!(command.output().unwrap().stdout.contains(&0x1b), no_color.is_empty());
    }
}

#[test]
fn each_position_gets_its_own_picture() {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("analyze - --depth 1 --svg {}", quoted(&folder.path().join("p.svg")));
    run(&line, "f5d6\ne3+n e7+s\n").ok();
    let picture = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(picture("p.svg").contains(">Black to play move 3<"));
    assert!(picture("p-2.svg").contains(">reserve 4 · captured 0 · prongs 24<"));
}

#[test]
fn rows_say_which_game_and_ply_they_are() {
    let result = run("analyze - --ply all --depth 0 --json", "f5d6\nf5f5\nc4\n");
    let rows = result.out.lines().map(|row| serde_json::from_str::<Value>(row).unwrap());
    let labels: Vec<_> = rows.map(|row| format!("{}:{}", row["game"], row["ply"])).collect();
    assert_eq!((result.status, labels.join(" ").as_str()), (1, "1:0 1:1 1:2 3:0 3:1"));
    assert_eq!(run("analyze f5d6c3 --ply 1,3- --depth 0 --json", "").json()[1]["ply"], 3);
}

#[test]
fn depth_0_is_the_static_evaluation() {
    let game = careless_game(11);
    let row = &run(&format!("analyze {} --depth 0 --json", transcript(&game)), "").json()[0];
    let expected = Engine::new(Options::default()).unwrap().evaluate(&game);
    assert_eq!(Score::Centi((row["score"].as_f64().unwrap() * 100.0).round() as i32), expected);
    assert_eq!(row["depth"], 0);
}

#[test]
fn jobs_give_the_same_results_in_the_same_order() {
    let labels = |flags: &str| {
        let line = format!("analyze {} --ply all --depth 4 --json", transcript(&careless_game(30)));
        let mut rows = run(&format!("{line} {flags}"), "").json();
        for row in &mut rows {
            row["seconds"] = 0.into();
        }
        rows
    };
    assert_eq!(labels("--jobs 3"), labels("--threads 1"));
}

#[test]
fn a_piped_line_is_answered_before_the_next_is_written() {
    for jobs in ["1", "2"] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_octello"))
            .args(["analyze", "-", "--lines", "--depth", "1", "--json", "--jobs", jobs])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
        let board = careless_game(9).position().to_string();
        for (number, line) in (1..).zip(["f5", &board, "f5f5", "e3+n e7+s"]) {
            writeln!(input, "{line}").unwrap();
            let row: Value = serde_json::from_str(&rows.next().unwrap().unwrap()).unwrap();
            assert_eq!((&row["game"], row["error"].is_string()), (&number.into(), line == "f5f5"));
        }
        drop(input);
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_list_of_all_turns_says_when_it_is_cut() {
    let crowded = include_str!("../octi/data/crowded.tsv");
    let (variant, position) = (crowded.lines())
        .filter_map(|line| Some((line.split('\t').next()?, line.split('\t').nth(1)?)))
        .find(|(variant, position)| {
            let game = variant.parse().ok().and_then(|it| Game::from_position(it, position).ok());
            game.and_then(|it| it.legal_moves().ok()).is_some_and(|moves| moves.len() > 256)
        })
        .unwrap();
    let line = format!("analyze '{position}' --variant {variant} --depth 1 --multipv all --json");
    let result = run(&line, "");
    assert!(result.errors.contains("only the best 256"), "{}", result.errors);
    assert_eq!(result.json()[0]["truncated"], true);
    assert!(run("analyze --depth 1 --multipv all --json", "").json()[0]["truncated"].is_null());
}

#[test]
fn the_house_draws_can_be_switched_off() {
    let game = "b2+n b6+s b2+s b6+n b2-b3 b6-b7 b3-b2 b7-b6 b2-b3 b6-b7 b3-b2 b7-b6";
    let line = format!("analyze '{game}' --variant octi-kids --depth 1");
    assert!(run(&line, "").ok().contains("Game over: a draw"));
    assert!(run(&format!("{line} --no-house-draws"), "").ok().contains("Best for Seat 1"));
}
