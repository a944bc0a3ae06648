//! Schedules, openings, shards and sequential tests.

use octello::engine::Game;
use serde_json::{Value, json};

use crate::fake::fake;
use crate::support::{Scratch, assert_refused, octello, without_times};

#[test]
fn stored_games_replay_to_their_results_in_both_games() {
    for variant in ["reversi-6", "othello-10", "octi-kids", "octi-four+superprong"] {
        let scratch = Scratch::new();
        let arguments = format!("--variant {variant} --games 2 --nodes 50 --max-turns 120");
        let report = scratch.play(&[octello(""), octello("depth=1")], &arguments);
        assert_eq!([&report["games"], &report["forfeits"]], [2, 0]);
        assert_eq!(report, scratch.report("out"));
        for stored in scratch.games(&["out"]) {
            let mut game = Game::new(variant.parse().unwrap());
            for moves in [&stored["opening"]["moves"], &stored["moves"]] {
                for turn in moves.as_array().unwrap() {
                    game.play_text(turn.as_str().unwrap()).unwrap();
                }
            }
            let winner = game.outcome().and_then(|outcome| outcome.winner);
            assert!(game.outcome().is_some() || game.ply() == 120);
            assert_eq!(
                stored["result"],
                winner.map_or("draw", |it| ["p1win", "p2win"][it.index()])
            );
            assert_eq!(stored["margin"], json!(game.outcome().and_then(|outcome| outcome.margin)));
        }
    }
}

#[test]
fn each_opening_of_a_file_is_played_with_each_colour() {
    let scratch = Scratch::new();
    scratch.write("book.txt", "F5D6C3\nf5 f6\n");
    scratch
        .play(&[octello("name=a"), octello("name=b")], "--games 4 --depth 1 --openings book.txt");
    let games = scratch.games(&["out"]);
    let starts: Vec<_> =
        games.iter().map(|it| json!([it["players"], it["opening"]["moves"]])).collect();
    let expected = json!([
        [["a", "b"], ["f5", "d6", "c3"]],
        [["b", "a"], ["f5", "d6", "c3"]],
        [["a", "b"], ["f5", "f6"]],
        [["b", "a"], ["f5", "f6"]],
    ]);
    assert_eq!(Value::from(starts), expected);
}

#[test]
fn an_opening_may_be_a_position_but_not_an_illegal_game() {
    let scratch = Scratch::new();
    let engines = [octello(""), octello("")];
    scratch.write("bad.txt", "f5d6\nf5a1\n");
    assert_refused(&scratch.try_match(&engines, "--openings bad.txt"), 1, "a1");

    let position = format!("{}OX------XXX{} O", "-".repeat(27), "-".repeat(26));
    scratch.write("book.txt", &position);
    assert_eq!(scratch.play(&engines, "--games 2 --depth 1 --openings book.txt")["forfeits"], 0);
    assert_eq!(scratch.games(&["out"])[1]["opening"]["position"], position);
}

#[test]
fn shards_add_up_to_exactly_the_whole_match() {
    let scratch = Scratch::new();
    let engines = [octello("depth=1"), octello("depth=2"), octello("nodes=200")];
    let arguments = "--variant othello-6 --games 7 --seed 5";
    let whole = scratch.play(&engines, &format!("{arguments} --concurrency 3"));
    for shard in 1..=4 {
        scratch.play(&engines, &format!("{arguments} --shard {shard}/4 --out s{shard}"));
    }
    assert_eq!(whole["games"], 21);
    assert_eq!(without_times(scratch.report("s3 s1 s4 s2 s1")), without_times(whole));
    let games = |dirs| scratch.games(dirs).into_iter().map(without_times).collect::<Vec<_>>();
    assert_eq!(games(&["s1", "s2", "s3", "s4"]), games(&["out"]));

    scratch.write("s3/games.jsonl", "");
    let partial = scratch.report("s1 s3");
    assert_eq!(partial["missing_shards"], json!(["2/4", "4/4"]));
    assert_eq!(partial["unfinished_shards"], json!(["3/4"]));
}

#[test]
fn a_sequential_test_stops_by_itself_and_tells_by_its_status() {
    let (winner, loser) = (fake("fair", ""), fake("quitter", ""));
    for (engines, games, status) in [
        ([winner.clone(), loser.clone()], 1000, 0),
        ([loser.clone(), winner.clone()], 1000, 3),
        ([winner, loser], 4, 4),
    ] {
        let scratch = Scratch::new();
        let arguments = format!("--sprt -100 100 --games {games} --depth 1 --concurrency 2");
        assert_eq!(scratch.try_match(&engines, &arguments).status.code(), Some(status));
        // Every pair moves the LLR by ln(0.64 / 0.36), so the sixth passes ln 19.
        assert_eq!(scratch.report("out")["sprt"]["pairs"], 6.min(games / 2));

        let stored = scratch.read("out/games.jsonl");
        assert!(stored.lines().count() < 1000);
        assert_eq!(scratch.try_match(&engines, &arguments).status.code(), Some(status));
        assert_eq!(scratch.read("out/games.jsonl"), stored);
    }
}

#[test]
fn shards_are_tested_together_in_the_order_of_the_schedule() {
    let (winner, loser) = (fake("fair", ""), fake("quitter", ""));
    for (engines, verdict) in [([winner.clone(), loser.clone()], 0), ([loser, winner], 3)] {
        let scratch = Scratch::new();
        let play = |shard| {
            let flags =
                format!("--sprt -50 50 --games 28 --depth 1 --shard {shard}/2 --out s{shard}");
            assert_eq!(scratch.play(&engines, &flags)["games"], 14);
        };
        let test = || {
            let output = scratch.command("report s1 s2 --sprt -100 100 --json").output().unwrap();
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            (output.status.code(), report["sprt"]["pairs"].as_u64())
        };
        // Its seven pairs would decide, but the test waits for the other shard's first.
        play(1);
        std::fs::create_dir(scratch.path("s2")).unwrap();
        scratch.write("s2/match.lock", "");
        assert_eq!(test(), (Some(4), Some(1)));
        play(2);
        assert_eq!(test(), (Some(verdict), Some(6)));
        // The shards' own test needs ln 19 / ln(0.571 / 0.429) pairs.
        assert_eq!(scratch.report("s2 s1")["sprt"]["pairs"], 11);
        let output = scratch.command("report s1 s2 --sprt 5 0").output().unwrap();
        assert_refused(&output, 2, "ELO0 below ELO1");
    }
}

#[test]
fn a_test_in_normalised_elo_says_so() {
    let scratch = Scratch::new();
    let arguments = "--sprt 0 10 --sprt-model normalized --games 20 --depth 1 --opening-plies 0";
    let output = scratch.try_match(&[fake("fair", ""), fake("quitter", "")], arguments);
    assert_eq!(output.status.code(), Some(4));
    let text = String::from_utf8(scratch.command("report out").output().unwrap().stdout).unwrap();
    assert!(text.contains("SPRT [0, 10] in normalised Elo: LLR 0.40 "), "{text}");
    assert_eq!(scratch.report("out")["sprt"]["model"], "normalized");
}

#[test]
fn impossible_matches_are_bad_usage() {
    for (engines, arguments, message) in [
        (1, "", "from 2 to"),
        (3, "--sprt 0 5", "exactly two"),
        (2, "--sprt 5 0", "ELO0 below ELO1"),
        (2, "--sprt 0 500 --sprt-model normalised", "within 100 of 0"),
        (2, "--resign-score 1000", "not hundredths"),
        (2, "--shard 3/2", "from 1 to N"),
        (2, "--games 18446744073709551615", "games in all"),
        (2, "--tc fast", "not a time"),
        (2, "--no-house-draws", "is for Octi"),
        (2, "--tc 1:00+1 --margin 1", "--margin is for"),
        (2, "--time 1 --timeout 1", "--timeout is for"),
    ] {
        let output = Scratch::new().try_match(&vec![octello(""); engines], arguments);
        assert_refused(&output, 2, message);
    }
    let output = Scratch::new().try_match(&[octello("depth=1"), octello("depth=2")], "--nodes 9");
    assert_refused(&output, 2, "every engine has its own limits");
}
