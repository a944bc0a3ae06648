//! `play`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::{careless_game, quoted, run, scores};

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

#[test]
fn a_comment_added_to_a_saved_game_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let name = quoted(&path);
    run(&format!("play --human all --save {name}"), "f5\nd6\n").ok();
    let noted = fs::read_to_string(&path).unwrap().replace("d6", "d6 {my note} (1... f6)");
    fs::write(&path, noted).unwrap();
    let out = run(&format!("play --resume {name} --save {name}"), "c3\nd3\nundo\n").ok();
    let saved = fs::read_to_string(&path).unwrap();
    assert!(saved.contains("d6 {my note} (1... f6) 2. c3 *"), "{saved}{out}");

    let out = run(&format!("play --resume {name} --save {name}"), "undo\nundo\nf4\n").ok();
    assert!(out.contains("moves that were taken back"), "{out}");
    assert!(fs::read_to_string(&path).unwrap().contains("d6 {my note} (1... f6)"));
}

#[test]
fn a_file_that_has_changed_meanwhile_is_never_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let mut child = Command::new(env!("CARGO_BIN_EXE_octello"))
        .args(["play", "--human", "all", "--save"])
        .arg(&path)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.contains("Black to move")).unwrap();
    fs::write(&path, "c4").unwrap();
    child.stdin.take().unwrap().write_all(b"f5\n").unwrap();
    assert_eq!(lines.filter(|line| line.contains("changed by something else")).count(), 1);
    child.wait().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "c4");
}

#[test]
fn a_drill_starts_from_a_position_or_from_any_move_of_any_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    fs::write(&path, "f5d6c3\nc4c3d3c5\n").unwrap();
    let name = quoted(&path);
    for input in [name.clone(), format!("--resume {name}")] {
        let out = run(&format!("play {input} --game 2 --ply 3"), "history\n").ok();
        assert!(out.contains("White: you") && out.contains("White> c4 c3 d3\n"), "{out}");
        assert!(run(&format!("play {input}"), "").errors.contains("choose one with --game"));
    }
    let game = careless_game(20);
    assert!(run(&format!("play '{}'", game.position()), "").ok().contains(&game.diagram()));
}

#[test]
fn a_seed_fixes_the_random_opening() {
    let opening = |seed: u32| {
        let out = run(&format!("play --random-opening --seed {seed}"), "history\n").ok();
        out.split_once("Black> ").unwrap().1.lines().next().unwrap().to_owned()
    };
    assert_eq!(opening(1).split(' ').count(), 8);
    assert_eq!(opening(1), opening(1));
    assert_ne!(opening(1), opening(2));
}

#[test]
fn the_coach_and_the_values_agree_with_minimax() {
    let mut game = careless_game(52);
    let mut scores = scores(&mut game);
    scores.sort_by_key(|&(_, score)| score);
    let ((worst, low), (_, high)) = (&scores[0], &scores[scores.len() - 1]);
    let line = format!("play '{}' --human all --coach --depth 20", game.position());
    let out = run(&line, &format!("values\n{worst}\n")).ok();
    for (turn, score) in &scores {
        assert!(out.contains(&format!("{score:+}  {turn}")), "{turn}: {out}");
    }
    assert!(high > low && out.contains(&format!(" loses {} (best ", high - low)), "{out}");
}

#[test]
fn redo_plays_again_what_undo_took_back() {
    let typed = "f5\nd6\nundo\nundo\nredo\nhistory\nf6\nredo\n";
    let out = run("play --human all", typed).ok();
    assert!(out.contains("White> f5\n") && out.contains("no move to play again"), "{out}");
}

#[test]
fn a_resignation_ends_the_game_and_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let out = run(&format!("play --human all --save {}", quoted(&path)), "f5\nresign\nd6\n").ok();
    assert!(out.contains("Game over: Black wins (White resigned)."), "{out}");
    let saved = fs::read_to_string(path).unwrap();
    assert!(saved.contains("resignation") && saved.contains("1. f5 1-0"), "{saved}");
    assert!(run("play --human all", "resign\nundo\nf5\nhistory\n").ok().contains("White> f5\n"));
}

#[test]
fn captures_and_eliminations_are_announced() {
    let typed = "b2+n\nb6+s\nb2 b3\nb6b5\nb3-b4\nb5-b3x\n";
    let out = run("play --variant octi-kids --human all", typed).ok();
    assert!(out.contains("Seat 2 captures 1 pod of Seat 1."), "{out}");
    let march =
        "c3+e g3+n g7+n c7+n c3-d3 g3-g4 g7+e c7+e d3-e3 g4+e g7+s c7+s e3-f3 g4+w g7+w c7+w";
    let out = run(&format!("play --variant octi-four --human all --moves {march}"), "f3-g3").ok();
    assert!(out.contains("Seat 2 is out."), "{out}");
}

#[test]
fn a_command_with_words_that_it_does_not_take_is_refused() {
    let out = run("play --human all", "f5\nundo 2\ncoach maybe\nCOACH  On\nhistory\n").ok();
    for said in ["cannot do undo 2", "cannot do coach maybe", "The coach is on", "White> f5\n"] {
        assert!(out.contains(said), "{said}: {out}");
    }
}
