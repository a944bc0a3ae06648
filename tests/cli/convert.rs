//! `convert`.

use std::fs;
use std::process::Command;

use crate::{careless_game, quoted, run, transcript};

#[test]
fn a_game_goes_through_every_format_unchanged() {
    let start = transcript(&careless_game(100)) + "\n";
    let mut text = start.clone();
    for format in ["ggf", "sgf", "PGN", "transcript"] {
        text = run(&format!("convert - --to {format}"), &text).ok();
    }
    assert_eq!(text, start);
}

#[test]
fn bad_games_are_left_out_and_fail_the_run() {
    let result = run("convert - --to transcript", "F5 D6\nf5f5\nC4 E3\n");
    assert_eq!((result.status, &*result.out), (1, "f5d6\nc4e3\n"));
    assert_eq!(result.errors, "error: stdin:2: game 2: move 2 (f5): f5 is occupied\n");
}

#[test]
fn no_file_is_lost_or_left_half_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.txt");
    let name = quoted(&path);
    run(&format!("convert F5 --to transcript --output {name}"), "").ok();

    let same = quoted(&folder.path().join(".").join("games.txt"));
    assert_eq!(run(&format!("convert {name} --to pgn --output {same}"), "").status, 1);
    assert_eq!(run(&format!("convert - --to pgn --output {name}"), "c4\nf5f5\n").status, 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "f5\n");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn no_part_of_the_input_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("games.jsonl", include_str!("../arena/format-1/games.jsonl")),
        ("match.json", include_str!("../arena/format-1/match.json")),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (name, text) in files {
        let path = folder.path().join(name);
        for command in ["convert --to pgn --output", "review --depth 1 --svg"] {
            let result = run(&format!("{command} {} {}", quoted(&path), quoted(folder.path())), "");
            assert!(
                result.status == 1 && result.errors.contains("is the input"),
                "{}",
                result.errors
            );
        }
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }

    let path = folder.path().join("games.jsonl");
    let mut from_stdin = Command::new(env!("CARGO_BIN_EXE_octello"));
    from_stdin.args(["convert", "-", "--to", "pgn", "--output"]).arg(&path);
    let output = from_stdin.stdin(fs::File::open(&path).unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(fs::read_to_string(path).unwrap(), files[0].1);
}

#[test]
fn a_warning_does_not_fail_the_run() {
    let result = run("convert - --to transcript", "f5f6\ne6f4\n");
    assert_eq!((result.status, &*result.out), (0, "f5f6\ne6f4\n"));
    assert!(result.errors.starts_with("warning: stdin:2: read as the start of a new game"));
}

#[test]
fn games_that_are_cut_short_lose_their_results() {
    let pgn =
        run("convert - --to pgn --ply 2", "[Result \"1-0\"]\nf5 d6 c3\n[Result \"0-1\"]\nc4").ok();
    assert!(pgn.contains("\n1. f5 d6 *\n") && pgn.contains("\n1. c4 0-1\n"), "{pgn}");
}

#[test]
fn comments_and_variations_are_kept_or_reported_or_stripped() {
    let game = include_str!("commented.pgn");
    let convert = |flags: &str| run(&format!("convert - --to {flags}"), &game.repeat(2));
    for (format, variation) in [("pgn", "(1... f6 2. e6)"), ("sgf", "(;W[ff];B[ef])")] {
        let kept = convert(format);
        assert!(
            kept.out.contains("my precious note") && kept.out.contains(variation),
            "{}",
            kept.out
        );
        assert_eq!(kept.errors, "");
    }
    for (format, lost) in [("ggf", "hold variations"), ("transcript", "comments and variations")] {
        assert_eq!(convert(format).errors.matches(lost).count(), 1);
    }
    for format in ["pgn", "ggf"] {
        let stripped = convert(&format!("{format} --strip"));
        assert!(!stripped.out.contains("note") && !stripped.out.contains("f6"), "{}", stripped.out);
        assert_eq!((stripped.status, &*stripped.errors), (0, ""));
    }
}
