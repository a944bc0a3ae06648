//! A solve's folder opens in every release, and takes in no file but its own.

use std::fs;

use crate::{Scratch, bounds};

/// A proof that is half done, with some of its results still in a shard's file.
const FORMAT_1: [(&str, &str); 3] = [
    ("proof/proof.jsonl", include_str!("format-1/proof.jsonl")),
    ("proof/jobs.jsonl", include_str!("format-1/jobs.jsonl")),
    ("proof/shard-1.jsonl", include_str!("format-1/shard-1.jsonl")),
];
const DONE: u64 = 47;
const SOLVE: &str = "--variant othello-6 --moves b3b4b5a4c5b2e4e3d2d5c2f3a1b1 --work proof";

fn stored() -> Scratch {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("proof")).unwrap();
    for (name, text) in FORMAT_1 {
        scratch.write(name, text);
    }
    scratch
}

#[test]
fn format_1_is_still_read() {
    let scratch = stored();
    assert_eq!(scratch.json("--work proof --shard 1/2")["jobs"], 0);
    let known = scratch.json(&format!("{SOLVE} --window -36 -34"));
    assert_eq!((&known["nodes"], &known["work"]["jobs_done"]), (&0.into(), &DONE.into()));
    assert_eq!(bounds(&known), [18, 36]);
    assert_eq!(scratch.json(SOLVE)["score"], 20);
}

#[test]
fn a_file_that_is_damaged_or_from_another_solve_is_refused_by_name() {
    let [(_, proof), _, (_, shard)] = FORMAT_1;
    let (header, findings) = proof.split_once('\n').unwrap();
    let root = findings.lines().find(|it| it.contains("[-36,36]"));
    let with_bounds = |bounds| format!("{header}\n{}", root.unwrap().replace("[-36,36]", bounds));
    for (text, cause) in [
        (shard.replacen(":1,", ":2,", 1), "in format 2"),
        (shard.replacen("othello-6", "reversi-6", 1), "for reversi-6, not othello-6"),
        (shard.replacen('-', "X", 2).replacen("othelloX", "othello-", 1), "another position"),
        (shard[..shard.len() - 9].to_owned(), "line"),
        (with_bounds("[4,2]"), "line 2: its bounds contradict"),
        (with_bounds("[1,3]"), "line 2: its bounds are not even"),
        ("my notes\n".to_owned(), "not a file of a solve"),
    ] {
        let scratch = stored();
        scratch.write("proof/shard-7.jsonl", &text);
        for cause in ["shard-7.jsonl", cause] {
            scratch.refuses(SOLVE, 1, cause);
        }
        assert_eq!(
            [scratch.text("proof/proof.jsonl"), scratch.text("proof/shard-7.jsonl")],
            [proof, &text]
        );
        let forced = scratch.json(&format!("{SOLVE} --force --window -36 -34"));
        assert_eq!(forced["work"]["jobs_done"], DONE);
        assert!(!scratch.path("proof/shard-7.jsonl").exists());
    }
    stored().refuses("--variant othello-6 --work proof", 1, "another position");
}
