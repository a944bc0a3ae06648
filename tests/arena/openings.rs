//! Openings of a chosen length, and suites of them.

use serde_json::{Value, json};

use crate::fake::fake;
use crate::support::{Scratch, assert_refused, stderr};

/// The opening of each round of a match that is over at once.
fn openings(scratch: &Scratch, dir: &str, arguments: &str) -> Vec<Value> {
    let arguments = format!("--depth 1 --max-turns 1 --out {dir} {arguments}");
    scratch.play(&[fake("fair", ""), fake("fair", "")], &arguments);
    scratch.games(&[dir]).iter().step_by(2).map(|game| game["opening"]["moves"].clone()).collect()
}

#[test]
fn real_games_are_cut_and_those_that_are_then_alike_count_once() {
    let scratch = Scratch::new();
    let wipeout = "e6f4e3f6g5d6e7f5c5";
    scratch.write("games.txt", format!("{wipeout}\nf5d6c3d3\nf5d6c5f4\nf5f6\n"));
    let cut = openings(&scratch, "out", "--games 8 --openings games.txt --opening-plies 3");
    let expected =
        json!([["e6", "f4", "e3"], ["f5", "d6", "c3"], ["f5", "f6"], ["e6", "f4", "e3"]]);
    assert_eq!(Value::from(cut), expected);
    assert_eq!(scratch.report("out")["repeated_openings"], 1);
    assert!(
        stderr(&scratch.command("report out").output().unwrap()).contains("openings repeat in 1")
    );
}

#[test]
fn generated_openings_have_the_length_asked_for_even_if_they_run_out() {
    let scratch = Scratch::new();
    for (variant, plies) in [("othello", 0), ("othello", 2), ("othello-6", 13), ("octi-kids", 3)] {
        let dir = format!("{variant}-{plies}");
        let arguments = format!("--games 8 --variant {variant} --opening-plies {plies}");
        let lengths =
            openings(&scratch, &dir, &arguments).into_iter().map(|it| it.as_array().unwrap().len());
        assert_eq!(lengths.collect::<Vec<_>>(), [plies; 4]);
        assert_eq!(scratch.report(&dir)["repeated_openings"] == 0, plies > 2);
    }
    let output = scratch.try_match(&[fake("fair", ""), fake("fair", "")], "--opening-plies 99");
    assert_refused(&output, 1, "lower --opening-plies");
}

#[test]
fn a_suite_is_read_back_as_the_openings_of_its_seed() {
    for variant in ["othello", "reversi-6", "octi-kids"] {
        let scratch = Scratch::new();
        let flags = format!("--variant {variant} --seed 3 --opening-plies 8");
        let write = format!("openings {flags} --count 2 --output suite.txt");
        assert!(scratch.command(&write).status().unwrap().success());
        assert_eq!(
            openings(
                &scratch,
                "file",
                &format!("--games 4 --variant {variant} --openings suite.txt")
            ),
            openings(&scratch, "seed", &format!("--games 4 {flags}")),
        );
    }
}

#[test]
fn a_suite_from_a_file_leaves_out_lopsided_games() {
    let scratch = Scratch::new();
    // The second is one move from a wipe-out.
    scratch.write("games.txt", "f5d6c3d3c4f4f6f3e6\ne6f4e3f6g5d6e7f5c5\n");
    let output =
        scratch.command("openings games.txt --opening-plies 8 --max-lead 20").output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "f5d6c3d3c4f4f6f3\n");
}

#[test]
fn weights_judge_the_openings_or_are_refused() {
    let scratch = Scratch::new();
    let built_in = concat!(env!("CARGO_MANIFEST_DIR"), "/src/octi/evaluation/kids.weights");
    std::fs::copy(built_in, scratch.path("kids")).unwrap();
    let engines = [fake("fair", ""), fake("fair", "")];
    assert_refused(&scratch.try_match(&engines, "--weights kids"), 1, "not weights for othello");
    assert_refused(
        &scratch.try_match(&engines, "--weights kids --openings x"),
        2,
        "cannot be used",
    );
    let suite = |flags: &str| {
        scratch
            .command(&format!("openings --variant octi-kids --count 2 {flags}"))
            .output()
            .unwrap()
    };
    let same = suite("--weights kids");
    assert!(same.status.success() && same.stdout == suite("").stdout);
    assert_refused(&suite("--weights kids --output kids --force"), 1, "is the input");
}

#[test]
fn neither_a_suite_nor_a_log_spoils_another_file() {
    let scratch = Scratch::new();
    scratch.write("games.txt", "f5d6\n");
    let write = |flags| scratch.command(&format!("openings {flags}")).output().unwrap();
    assert_refused(&write("--count 2 -o games.txt"), 1, "--force");
    let engines = [fake("fair", "option.Book=games.txt"), fake("fair", "")];
    for (flags, message) in [
        ("--log games.txt --force", "is the input"),
        ("--log out/games.jsonl --force", "is the input"),
    ] {
        assert_refused(&scratch.try_match(&engines, flags), 1, message);
    }
    let engines = [fake("fair", ""), fake("fair", "")];
    assert_refused(&scratch.try_match(&engines, "--log games.txt"), 1, "--force");
    assert_eq!(scratch.read("games.txt"), "f5d6\n");
    for flags in ["--count 2 -o games.txt --force", "--count 3 -o games.txt"] {
        assert!(write(flags).status.success(), "{flags}");
    }
    assert_eq!(scratch.read("games.txt").lines().count(), 3);
}
