//! `analyze`.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;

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
