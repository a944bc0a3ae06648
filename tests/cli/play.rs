//! `play`.

use std::fs;

use crate::{quoted, run};

/// Games saved by earlier versions must go on loading: never change this file.
const SAVED: &str = include_str!("saved.pgn");

#[test]
fn a_saved_game_resumes_with_its_seats_and_saves_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (old, new) = (folder.path().join("old.pgn"), folder.path().join("new.pgn"));
    fs::write(&old, SAVED).unwrap();
    let out =
        run(&format!("play --resume {}", quoted(&old)), &format!("save {}", new.display())).ok();
    assert!(out.starts_with("Seat 1: you\nSeat 2: Octello, level 2\nSeat 3: you\n"), "{out}");
    assert!(out.contains("Seat 3> Saved"), "{out}");
    assert_eq!(fs::read_to_string(new).unwrap(), SAVED.replace("\r\n", "\n"));
}

#[test]
fn undo_goes_back_past_the_engines_reply() {
    let out = run("play --level 1", "f5\nundo\nhistory\nundo\nmoves\n").ok();
    for said in
        ["White plays ", "Took back f5 ", "No moves yet", "no move to take back", "c4 d3 e6 f5"]
    {
        assert!(out.contains(said), "{said}: {out}");
    }
}

#[test]
fn the_engine_can_play_every_seat_to_the_end() {
    for variant in ["reversi-6", "octi-kids"] {
        let line = format!("play --variant {variant} --human none --level 3 --seed 1 --threads 1");
        assert!(run(&line, "").ok().contains("Game over: "));
    }
}

#[test]
fn a_refused_turn_teaches_the_notation() {
    let out = run("play --variant octi --human all --depth 1", "e3-e4\nforward\nhint\n").ok();
    let (_, said) = out.split_once("error: cannot play e3-e4").unwrap();
    for lesson in ["no n prong", "From e3 you can play:", "e3+ne", "add a prong", "Hint: "] {
        assert!(said.contains(lesson), "{lesson}: {said}");
    }
}

#[test]
fn every_move_is_saved_but_never_over_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let name = quoted(&path);
    run(&format!("play --human all --save {name}"), "f5\nd6\n").ok();
    assert_eq!(run(&format!("play --save {name}"), "").status, 1);
    run(&format!("play --resume {name} --save {name}"), "c3\n").ok();
    assert_eq!(run(&format!("convert {name} --to transcript"), "").ok(), "f5d6c3\n");
}
