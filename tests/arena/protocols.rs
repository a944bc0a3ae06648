//! What engines are told, in each protocol.

use std::collections::HashSet;

use serde_json::Value;

use crate::fake::fake;
use crate::support::{Scratch, assert_refused, octello, without_times};

/// The fakes all play the first legal move, so any difference is the runner's.
#[test]
fn every_protocol_gives_the_same_games_passes_included() {
    let moves = |engine: String, arguments: &str| -> Vec<Value> {
        let scratch = Scratch::new();
        let report = scratch.play(&[engine, fake("fair", "")], &format!("--games 6 {arguments}"));
        assert_eq!(report["forfeits"], 0, "{}", scratch.read("out/games.jsonl"));
        scratch
            .games(&["out"])
            .into_iter()
            .map(|game| without_times(game)["moves"].take())
            .collect()
    };
    let expected = moves(fake("fair", ""), "--depth 1");
    assert!(expected.iter().any(|moves| moves.as_array().unwrap().contains(&"pass".into())));
    assert_eq!(moves(fake("rhino", "proto=gtp"), "--tc 60"), expected);
    assert_eq!(moves(fake("edax", "proto=nboard"), "--depth 1"), expected);
    assert_eq!(moves(fake("edax", "proto=nboard"), "--tc 60"), expected);
}

#[test]
fn each_engine_gets_its_own_limits_and_options() {
    let scratch = Scratch::new();
    let engines = [
        fake("fair", "option.Style=bold"),
        fake("fair", "tc=60+0.5 nodes=7"),
        fake("rhino", "proto=gtp"),
        fake("edax", "proto=nboard depth=3 option.contempt=0"),
    ];
    scratch.play(&engines, "--gauntlet --games 1 --time 30.2 --max-turns 10 --log");
    let log = scratch.read("out/engines.log");
    for line in [
        "setoption name Style value bold",
        "go movetime 30200",
        "go p1time 60000 p2time 60000 p1inc 500 p2inc 500 nodes 7",
        "time_settings 0 31 1",
        "time_left white 31 1",
        "set contempt 0",
        "set depth 3",
    ] {
        assert!(log.contains(&format!("> {line}\n")), "{line} is not in {log}");
    }
    let scores: Vec<_> =
        scratch.games(&["out"]).iter().map(|it| it["scores"].to_string()).collect();
    assert_eq!(scores, ["[42,42]", "[42,null]", "[42,-150]"]);
}

#[test]
fn four_seats_are_four_processes_on_two_clocks() {
    let scratch = Scratch::new();
    let arguments = "--variant octi-four --games 1 --tc 100+1000 --max-turns 12 --log";
    scratch.play(&[fake("fair", ""), fake("fair", "")], arguments);
    let log = scratch.read("out/engines.log");
    let requests: Vec<Vec<_>> = log
        .lines()
        .filter(|line| line.contains("> go"))
        .map(|it| it.split(' ').collect())
        .collect();
    assert_eq!(requests.iter().map(|words| words[1]).collect::<HashSet<_>>().len(), 4);
    // Seat 3 has not moved yet, but has its partner's increment.
    assert!(requests[2][5].parse::<u64>().unwrap() > 1_000_000, "{log}");
}

#[test]
fn a_protocol_is_refused_what_it_cannot_say() {
    let scratch = Scratch::new();
    let against = |spec| [octello(""), fake("fair", spec)];
    let output = scratch.try_match(&against("proto=gtp"), "--variant octi");
    assert_refused(&output, 2, "cannot play octi");
    let output = scratch.try_match(&against("proto=nboard"), "--variant othello-10");
    assert_refused(&output, 2, "cannot play othello-10");
    scratch.write("positions.txt", "8/8/8/3ox3/3xxx2/8/8/8 o\n");
    let output = scratch.try_match(&against("proto=gtp"), "--openings positions.txt");
    assert_refused(&output, 1, "cannot set up a position");
}

#[test]
fn the_runner_and_the_server_agree_in_every_protocol() {
    for (variant, protocol) in
        [("othello-10", "gtp"), ("reversi-6", "gtp"), ("othello", "nboard"), ("reversi", "nboard")]
    {
        let scratch = Scratch::new();
        let engines =
            [octello(&format!("--level 1 --variant {variant} proto={protocol}")), octello("")];
        let report = scratch.play(&engines, &format!("--variant {variant} --games 2 --depth 1"));
        assert_eq!(report["forfeits"], 0, "{}", scratch.read("out/games.jsonl"));
    }
}
