//! What engines are told, in each protocol.

use std::collections::HashSet;

use serde_json::Value;

use crate::fake::fake;
use crate::support::{Scratch, assert_refused, octello, stderr, without_times};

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
    assert_eq!(moves(fake("fairy", "proto=uci"), "--tc 60"), expected);
    assert_eq!(moves(fake("minimal", ""), "--tc 60"), expected);
}

#[test]
fn each_engine_gets_its_own_limits_and_options() {
    let scratch = Scratch::new();
    let engines = [
        fake("fair", "option.Style=bold"),
        fake("fair", "tc=60+0.5 nodes=7"),
        fake("rhino", "proto=gtp"),
        fake("edax", "proto=nboard depth=3 option.contempt=0"),
        fake("fairy", "proto=uci tc=40/60"),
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
        "setoption name UCI_Variant value flipello",
        "go wtime 60000 btime 60000 winc 0 binc 0 movestogo 40",
    ] {
        assert!(log.contains(&format!("> {line}\n")), "{line} is not in {log}");
    }
    let scores: Vec<_> =
        scratch.games(&["out"]).iter().map(|it| it["scores"].to_string()).collect();
    assert_eq!(scores, ["[42,42]", "[42,null]", "[42,-150]", "[42,null]"]);
    let game = &scratch.games(&["out"])[1];
    assert_eq!([game["depths"].to_string(), game["nodes"].to_string()], ["[1,null]", "[5,null]"]);
}

#[test]
fn a_gtp_engine_gets_the_best_clock_that_it_accepts_and_the_rest_is_a_warning() {
    for (spec, limit, command, warning) in [
        (
            octello("--level 1 proto=gtp"),
            "--tc 60.5+0.1",
            "kgs-time_settings fischer 60.5 0.1",
            None,
        ),
        (
            fake("timed", "proto=gtp"),
            "--tc 60+1",
            "time_settings 60 0 0",
            Some("cannot be told its increment"),
        ),
        (
            fake("timed", "proto=gtp"),
            "--time 20.1",
            "time_settings 0 21 1",
            Some("gets 21s a move, not 20.1s"),
        ),
        (fake("timed", "proto=gtp"), "--tc 40/60", "time_left black 60 40", None),
    ] {
        let scratch = Scratch::new();
        let output = scratch.try_match(
            &[spec, fake("fair", "")],
            &format!("--games 1 --max-turns 10 --log {limit}"),
        );
        let (log, said) = (scratch.read("out/engines.log"), stderr(&output));
        assert!(log.contains(&format!("> {command}\n")), "{command} is not in {log}");
        assert_eq!(said.starts_with("warning: "), warning.is_some(), "{said}");
        assert!(said.contains(warning.unwrap_or_default()), "{said}");
    }
}

#[test]
fn an_engine_does_not_forfeit_on_a_limit_that_it_refused() {
    for limit in ["time=1ms", "tc=1ms"] {
        let scratch = Scratch::new();
        let engines = [fake("dawdler", &format!("proto=gtp {limit}")), fake("fair", "")];
        let output = scratch.try_match(&engines, "--games 1 --max-turns 9 --margin 0");
        assert!(stderr(&output).contains("cannot lose on time"), "{}", stderr(&output));
        assert_eq!(scratch.report("out")["reasons"]["turn limit"], 1);
    }
}

#[test]
#[cfg(unix)]
fn a_path_that_exists_needs_no_quoting() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("My Engines")).unwrap();
    for name in ["My Engines/new one", r"C:\Ann's\octello.exe"] {
        std::os::unix::fs::symlink(crate::support::OCTELLO, scratch.path(name)).unwrap();
    }
    let engines = [
        "My Engines/new one",
        "My Engines/new one --hash 1 depth=2",
        r#"cmd="My Engines/new one" name=quoted"#,
        r#"cmd="new one --hash 1" dir=My Engines"#,
        r"cmd=C:\Ann's\octello.exe name=windows",
    ];
    let report =
        scratch.play(&engines.map(String::from), "--gauntlet --games 1 --depth 1 --max-turns 10");
    assert_eq!([&report["games"], &report["forfeits"]], [4, 0]);
    assert_eq!(report["engines"][0]["name"], "new one");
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
    let output = scratch.try_match(&against("proto=uci"), "--variant reversi");
    assert_refused(&output, 2, "cannot play reversi");
    let output =
        scratch.try_match(&[octello(""), fake("fairy", "proto=uci")], "--variant othello-6");
    assert_refused(&output, 1, "lists no UCI_Variant flipello6");
    scratch.write("positions.txt", "8/8/8/3ox3/3xxx2/8/8/8 o\n");
    let output = scratch.try_match(&against("proto=gtp"), "--openings positions.txt");
    assert_refused(&output, 1, "cannot set up a position");
}

#[test]
fn an_engine_that_cannot_play_the_variant_stops_the_match_before_it_starts() {
    for (role, protocol, arguments, message) in [
        ("rhino", "gtp", "reversi", "cannot play reversi: it refused 'play white"),
        ("timed", "gtp", "reversi", "cannot play reversi: it refused 'play white"),
        ("edax", "nboard", "reversi --opening-plies 0", "cannot play reversi"),
        ("plain", "ugi", "octi-kids", "cannot play octi-kids"),
        ("plain", "ugi", "othello-6 --opening-plies 0", "cannot play othello-6"),
        ("picky", "ugi", "othello-10", "lists no Variant othello-10"),
    ] {
        let scratch = Scratch::new();
        let engines = [fake("fair", ""), fake(role, &format!("proto={protocol}"))];
        let output = scratch.try_match(&engines, &format!("--depth 1 --variant {arguments}"));
        assert_refused(&output, 1, message);
        assert!(!scratch.path("out/match.json").exists(), "{role}");
    }
}

#[test]
fn the_runner_and_the_server_agree_in_every_protocol() {
    for (variant, protocol) in
        [("othello-10", "gtp"), ("reversi-6", "gtp"), ("othello", "nboard"), ("reversi", "nboard")]
    {
        let scratch = Scratch::new();
        let engines = [octello(&format!("--level 1 proto={protocol}")), octello("")];
        let report = scratch.play(&engines, &format!("--variant {variant} --games 2 --depth 1"));
        assert_eq!(report["forfeits"], 0, "{}", scratch.read("out/games.jsonl"));
    }
}
