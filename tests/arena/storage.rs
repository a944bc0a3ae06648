//! The folder: resuming, refusing, and the promise of format 1.

use serde_json::json;

use crate::fake::fake;
use crate::support::{Scratch, assert_refused, octello, wait_until, without_times};

const GAMES: &str = "out/games.jsonl";

#[test]
fn a_killed_match_resumes_with_no_game_lost_or_repeated() {
    let scratch = Scratch::new();
    let engines = [fake("slow", ""), fake("fair", "")];
    let arguments = "--games 10 --depth 1 --max-turns 10 --concurrency 2";
    let mut runner = scratch.spawn(&engines, arguments);
    wait_until(|| scratch.read(GAMES).contains('\n'));
    runner.kill().unwrap();
    runner.wait().unwrap();

    let before = scratch.read(GAMES);
    assert_eq!(scratch.play(&engines, arguments)["games"], 10);
    assert!(scratch.read(GAMES).starts_with(&before));
    let numbers: Vec<_> = scratch.games(&["out"]).iter().map(|game| game["game"].clone()).collect();
    assert_eq!(numbers, (1..=10).collect::<Vec<_>>());
}

#[test]
fn a_torn_last_line_is_played_again() {
    let scratch = Scratch::new();
    let (engines, arguments) = ([octello(""), octello("depth=2")], "--games 3 --depth 1");
    let whole = without_times(scratch.play(&engines, arguments));
    let stored = scratch.read(GAMES);
    let third = stored.trim_end().rfind('\n').unwrap() + 1;
    for (length, readable) in [(third + 40, 2), (third - 1, 2), (5, 0)] {
        scratch.write(GAMES, &stored[..length]);
        assert_eq!(scratch.report("out")["games"], readable);
        assert_eq!(without_times(scratch.play(&engines, arguments)), whole);
        assert_eq!(scratch.games(&["out"]).len(), 3);
    }
}

#[test]
fn different_settings_are_refused_and_nothing_is_overwritten() {
    let scratch = Scratch::new();
    let engines = [octello(""), octello("")];
    scratch.play(&engines, "--games 2 --depth 1");
    let contents = || [GAMES, "out/match.json"].map(|file| scratch.read(file));
    let before = contents();
    for (arguments, difference) in [
        ("--games 2 --depth 2", "engines[0].limits.depth is 1, not 2"),
        ("--games 1 --depth 1", "games is 2, not 1"),
        ("--games 2 --depth 1 --seed 9", "openings.seed is 0, not 9"),
        ("--games 4 --depth 1 --solve-at 8", "adjudication.solve_at is null, not 8"),
        ("--games 2 --depth 1 --shard 1/2", "shard is"),
    ] {
        assert_refused(&scratch.try_match(&engines, arguments), 1, difference);
        assert_eq!(contents(), before);
    }
    scratch.play(&engines, "--games 2 --depth 2 --out other");
    assert_refused(&scratch.command("report out other").output().unwrap(), 1, "different settings");
    std::fs::remove_file(scratch.path("out/match.json")).unwrap();
    assert_refused(&scratch.try_match(&engines, "--games 2"), 1, "has games but no match.json");
}

#[test]
fn damage_is_reported_with_its_line() {
    let scratch = Scratch::new();
    scratch.import("format-1");
    let stored = scratch.read("format-1/games.jsonl");
    for (from, to, message) in [
        (r#""game":2,"#, r#""game":"#, "games.jsonl, line 2"),
        (r#""game":2,"#, r#""game":99,"#, "game 99 is not in this match"),
        (r#""format":1,"game":3"#, r#""format":2"#, "line 3: it is in format 2"),
        (r#""position":null"#, r#""position":"x""#, "different opening"),
    ] {
        scratch.write("format-1/games.jsonl", stored.replacen(from, to, 1));
        assert_refused(&scratch.command("report format-1").output().unwrap(), 1, message);
    }
    assert_refused(&scratch.command("report absent").output().unwrap(), 1, "absent holds no match");
}

/// The folder was written by the first release. It is never regenerated.
#[test]
fn format_1_is_still_read() {
    let scratch = Scratch::new();
    scratch.import("format-1");
    let report = scratch.report("format-1");
    assert_eq!([&report["games"], &report["forfeits"]], [12, 8]);
    assert_eq!(report["pairings"][0]["engines"], json!(["deep", "shallow"]));

    let output = scratch.command("report format-1").output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), include_str!("format-1.txt"));
}

#[test]
fn format_1_is_still_written() {
    let scratch = Scratch::new();
    scratch.import("format-1");
    scratch.play(&[fake("illegal", ""), fake("fair", "")], "--games 1");
    let assert_fields_kept = |old: &serde_json::Value, new: &serde_json::Value, pointer: &str| {
        for field in old.pointer(pointer).unwrap().as_object().unwrap().keys() {
            assert!(new.pointer(&format!("{pointer}/{field}")).is_some(), "{pointer}/{field}");
        }
    };
    let forfeit =
        |dir| scratch.games(&[dir]).into_iter().find(|it| it["fault"].is_object()).unwrap();
    let settings = |dir| scratch.read(&format!("{dir}/match.json")).parse().unwrap();
    let (old, new): (serde_json::Value, serde_json::Value) =
        (settings("format-1"), settings("out"));
    for pointer in ["", "/engines/0", "/engines/0/limits"] {
        assert_fields_kept(&old, &new, pointer);
    }
    let (old, new) = (forfeit("format-1"), forfeit("out"));
    for pointer in ["", "/opening", "/fault"] {
        assert_fields_kept(&old, &new, pointer);
    }
}

#[test]
fn wide_names_keep_the_columns_straight() {
    let scratch = Scratch::new();
    scratch.import("format-1");
    // Each of these characters takes two columns.
    let rename = |text: &str| text.replace("broken", "黒白石");
    for file in ["format-1/match.json", "format-1/games.jsonl"] {
        scratch.write(file, rename(&scratch.read(file)));
    }
    let output = scratch.command("report format-1").output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), rename(include_str!("format-1.txt")));
}
