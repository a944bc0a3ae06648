//! `convert`.

use std::fs;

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
