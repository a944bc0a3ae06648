//! `solve --window`.

use crate::{Scratch, bounds, ending};

#[test]
fn the_bounds_hold_the_score_and_say_where_it_lies() {
    let scratch = Scratch::new();
    for (seed, variant) in ["othello", "othello-6", "othello-10"].into_iter().enumerate() {
        let position = ending(variant, seed, 12);
        let score = scratch.json(&position)["score"].as_i64().unwrap();
        for (low, high) in [(-9, -4), (-2, 0), (-1, 1), (0, 1), (-6, 8), (3, 4)] {
            let (low, high) = (score + low, score + high);
            for flags in [String::new(), format!("--work {variant}{low}{high}")] {
                let json = scratch.json(&format!("{position} --window {low} {high} {flags}"));
                let [lower, upper] = bounds(&json);
                assert!(lower <= score && score <= upper, "{json}");
                assert!(upper <= low || lower >= high || lower == upper, "{json}");
                assert_eq!(json["exact"], lower == upper);
            }
        }
    }
}

#[test]
fn a_distant_window_takes_few_nodes() {
    let (scratch, position) = (Scratch::new(), ending("othello", 1, 17));
    let whole = scratch.json(&position);
    let low = whole["score"].as_i64().unwrap() / 2 * 2 + 20;
    let distant = scratch.json(&format!("{position} --window {low} {}", low + 2));
    assert!(4 * distant["nodes"].as_u64().unwrap() < whole["nodes"].as_u64().unwrap());
}

#[test]
fn a_known_answer_is_checked_against_the_bounds() {
    let scratch = Scratch::new();
    let json = scratch.json(&ending("othello", 0, 10));
    let [position, best] = ["position", "best"].map(|field| json[field].as_str().unwrap());
    let score = json["score"].as_i64().unwrap();
    for (answer, status) in [(score, 0), (score - 12, 1)] {
        scratch.write("problem.obf", format!("{position}; {best}:{answer:+};\n"));
        for flags in ["", "--work proof"] {
            let line = format!("problem.obf --window {} {} {flags}", score - 8, score - 6);
            let (found, json) = scratch.run(&line);
            assert_eq!((found, &json["correct"]), (status, &(status == 0).into()));
        }
    }
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    let scratch = Scratch::new();
    scratch.write("two", "f5\nf5d6\n");
    for (line, status, cause) in [
        ("--window 2 2", 2, "LOW below HIGH"),
        ("--window -2 400", 2, "400"),
        ("--window 0 2 --wld", 2, "--wld"),
        ("--window 0 2 --variant octi", 1, "--window is for Reversi"),
        ("--work proof --variant octi", 1, "--work is for Reversi"),
        ("--work proof --multipv 2", 2, "--multipv"),
        ("--work proof two", 1, "one position"),
        ("--work proof --shard 1/2", 1, "no jobs.jsonl"),
        ("--split 4", 2, "--work"),
        ("--force", 2, "--work"),
    ] {
        scratch.refuses(line, status, cause);
    }
    assert!(!scratch.path("proof").exists());
}
