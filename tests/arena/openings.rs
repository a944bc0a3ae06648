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
    scratch.write("games.txt", &format!("{wipeout}\nf5d6c3d3\nf5d6c5f4\nf5f6\n"));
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
