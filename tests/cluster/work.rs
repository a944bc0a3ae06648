//! A proof in a folder gives the plain solver's answer, however its jobs are run.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use crate::{JOBS_ARE_OPEN, Scratch, bounds, ending};

/// Checks the score, and that each move of the line keeps it.
fn assert_solved(scratch: &Scratch, position: &str, json: &Value) {
    let score = scratch.json(position)["score"].as_i64().unwrap();
    assert_eq!((&json["score"], &json["exact"]), (&score.into(), &true.into()), "{position}");
    let line = json["lines"][0]["pv"].as_array().unwrap();
    let moves: Vec<_> = line.iter().map(|turn| turn.as_str().unwrap()).collect();
    for length in 1..=moves.len() {
        let after = scratch.json(&format!("{position} --moves {}", moves[..length].join(" ")));
        assert_eq!(after["score"], if length % 2 == 0 { score } else { -score }, "{position}");
    }
}

#[test]
fn one_process_proves_the_score_of_any_ending() {
    let scratch = Scratch::new();
    let variants = ["othello", "othello-6", "reversi", "othello-10"];
    for (seed, empties) in [16, 17, 14, 13, 0, 1, 5, 9].into_iter().enumerate() {
        let position = ending(variants[seed % 4], seed, empties);
        let json = scratch.json(&format!("{position} --work {seed}"));
        assert_solved(&scratch, &position, &json);
        assert_eq!(json["best"].is_null(), empties == 0);
        let again = scratch.json(&format!("{position} --work {seed} --wld"));
        assert_eq!(again["nodes"], 0);
        assert_eq!(again["score"], json["score"].as_i64().unwrap().signum());
    }
}

#[test]
fn a_proof_goes_on_where_it_was_stopped() {
    let (scratch, position) = (Scratch::new(), ending("othello", 1, 17));
    let (mut nodes, mut known) = (0, [-64, 64]);
    for run in 0.. {
        let json = scratch.json(&format!("{position} --work proof --nodes 40000"));
        nodes += json["nodes"].as_u64().unwrap();
        assert_eq!(json["work"]["nodes"], nodes);
        if json["exact"] == true {
            assert!(run > 1 && (known[0]..=known[1]).contains(&json["score"].as_i64().unwrap()));
            return assert_solved(&scratch, &position, &json);
        }
        let narrower = bounds(&json);
        assert!(known[0] <= narrower[0] && narrower[1] <= known[1]);
        assert!(json["work"]["nodes_left"].as_u64() > Some(0));
        known = narrower;
    }
}

#[test]
fn a_kill_keeps_the_jobs_that_were_done() {
    let (scratch, line) = (Scratch::new(), "--variant othello-6 --work proof");
    let mut solve = scratch.command(line).stderr(Stdio::null()).spawn().unwrap();
    let saved = || fs::read_to_string(scratch.path("proof/proof.jsonl")).unwrap_or_default();
    while saved().lines().count() < 2 && solve.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    solve.kill().unwrap();
    solve.wait().unwrap();
    let done = saved().lines().count() - 1;
    assert_eq!(scratch.run(&format!("{line} --nodes 1")).1["work"]["jobs_done"], done + 1);
}

#[test]
fn shards_may_be_lost_or_run_twice() {
    let (scratch, position) = (Scratch::new(), ending("othello", 1, 17));
    for round in 0.. {
        let (status, json) = scratch.run(&format!("{position} --work proof --split 4"));
        if status != JOBS_ARE_OPEN {
            assert!(status == 0 && round > 1);
            return assert_solved(&scratch, &position, &json);
        }
        assert_eq!(json["work"]["jobs_open"], scratch.text("proof/jobs.jsonl").lines().count() - 1);
        for shard in (1..=4).filter(|&shard| shard != round % 5) {
            // As on another machine, which is sent nothing but the jobs.
            let (far, file) = (format!("far-{round}-{shard}"), format!("shard-{shard}.jsonl"));
            fs::create_dir(scratch.path(&far)).unwrap();
            scratch.write(&format!("{far}/jobs.jsonl"), scratch.text("proof/jobs.jsonl"));
            let line = format!("--work {far} --shard {shard}/4");
            assert!(scratch.json(&line)["jobs"].as_u64() > Some(0));
            assert_eq!(scratch.json(&line)["jobs"], 0);
            let results = scratch.text(&format!("{far}/{file}"));
            scratch.write(&format!("proof/{file}"), &results);
            scratch.write("proof/shard-9.jsonl", &results);
        }
    }
}

#[test]
fn wrong_estimates_do_not_change_the_result() {
    let (scratch, position) = (Scratch::new(), ending("othello", 2, 16));
    assert_eq!(scratch.run(&format!("{position} --work proof --split 8")).0, JOBS_ARE_OPEN);
    let mislead = |line: &str| {
        let mut finding: Value = line.parse().unwrap();
        if let Some(estimate) = finding["estimate"].as_i64() {
            finding["estimate"] = (700 - estimate).into();
        }
        finding.to_string() + "\n"
    };
    let honest = scratch.text("proof/proof.jsonl");
    assert!(honest.lines().count() > 1);
    scratch.write("proof/proof.jsonl", honest.lines().map(mislead).collect::<String>());
    assert_solved(&scratch, &position, &scratch.json(&format!("{position} --work proof")));
}
