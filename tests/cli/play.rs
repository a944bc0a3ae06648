//! `play`.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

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
    assert!(out.starts_with("Seat 1, Seat 3: you. Seat 2, Seat 4: Octello, level 2.\n"), "{out}");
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

#[test]
fn the_opening_and_the_help_each_fit_a_terminal_and_give_the_goal() {
    let four = "octi-four+superprong+reposition";
    for variant in ["othello-10", "octi", "octi-fast", "octi-kids", four] {
        let out = run(&format!("play --variant {variant} --tc 5:00"), "help\n").ok();
        let (opening, help) = out.split_once(")> ").unwrap();
        for screen in [opening, help] {
            let widest = screen.lines().map(|line| line.chars().count()).max().unwrap();
            assert!(screen.lines().count() <= 24 && widest <= 80, "{screen}");
            assert!(screen.contains("Win ") || screen.contains("more discs win"), "{screen}");
        }
    }
    let second = run("play --variant octi --human 2 --depth 1", "").ok();
    assert!(
        second.contains("c3, e3 and g3") && second.contains("e7+s adds one, e7-e6"),
        "{second}"
    );
}

#[test]
fn play_varies_unless_a_seed_or_no_variety_fixes_it() {
    for variant in ["othello-6", "octi-kids"] {
        let games = |flags: &str| {
            let line =
                format!("play --variant {variant} --human none --depth 2 --threads 1 {flags}");
            (0..4).map(|_| run(&line, "").ok()).collect::<HashSet<_>>().len()
        };
        assert!(games("") > 1, "{variant}");
        assert_eq!((games("--seed 5"), games("--variety 0")), (1, 1), "{variant}");
    }
}

#[test]
fn a_seat_whose_time_runs_out_loses_and_may_play_on() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_octello"))
        .args(["play", "--human", "all", "--tc", "0.01"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    out.read_until(b'>', &mut Vec::new()).unwrap();
    thread::sleep(Duration::from_millis(20));
    child.stdin.take().unwrap().write_all(b"f5\nundo\nd3\nhistory\n").unwrap();
    let out = io::read_to_string(out).unwrap();
    child.wait().unwrap();
    assert!(
        out.contains("White wins (Black ran out of time)") && out.contains("White> d3\n"),
        "{out}"
    );
}

#[test]
fn threats_hints_and_the_coach_speak_in_words() {
    let play = |variant, position, typed| {
        run(&format!("play '{position}' --variant {variant} --human all --coach --depth 4"), typed)
            .ok()
    };
    let race = "c3:1,e5:1n,e6:2s,g7:2 4/1/24/0,4/1/24/0 1";
    let out = play("octi-fast", race, "threats\nhint\n");
    for said in [
        "Seat 1 can play:\n  e5-e7x: jump from e5 to e7, capturing 1 pod on e6, taking the base e7 and winning",
        "Seat 2 threatens:\n  e6-e4x: jump from e6 to e4, capturing 1 pod on e5\n",
        "(win in 1): jump from e5 to e7, ",
    ] {
        assert!(out.contains(said), "{said}: {out}");
    }
    let out = play("octi-fast", "c3:1,e5:1n,e6:2,g7:2 4/1/24/0,4/1/25/0 2", "g7+s\n");
    assert!(out.contains("It leaves e7 open to e5-e7"), "{out}");
    assert!(out.contains("Better is to enter a reserve pod on e7."), "{out}");

    let stack = "a5:1ne.e.se:1ne.e.se,c3:1,e3:1,a6:2s,c7:2,e7:2,g7:2 3/0/19/0,3/0/24/0 1";
    let out = play("octi", stack, "c3+s\n");
    assert!(out.contains("It allows a6-a4x, which captures 2 pods on a5."), "{out}");
}

#[test]
fn replies_come_from_a_players_games_as_often_as_there() {
    let folder = tempfile::tempdir().unwrap();
    let game = |white, moves| format!("[White \"{white}\"]\n\n{moves} *\n\n");
    let games =
        game("Ann", "f5 d6 c3 d3").repeat(2) + &game("Ann", "d3 c5") + &game("Ann", "f5 f6");
    let file = crate::drill::file(&folder, "a.pgn", &(games + &game("Bo", "f5 f4").repeat(9)));
    let play = |flags: String| run(&format!("play --replies {file} --depth 1 {flags}"), "f5\nc5\n");
    let outs: Vec<_> =
        (1..=24).map(|seed| play(format!("--player ann --seed {seed}")).ok()).collect();
    let count = |said| outs.iter().filter(|out| out.contains(said)).count();
    let (usual, rare) = (count("plays d6, as in 3 of 4 games"), count("plays f6, as in 1 of 4"));
    assert!(usual + rare == 24 && usual > rare && rare > 0, "{usual} and {rare}");
    // The engine goes on by itself where the games do not.
    assert!(outs.iter().any(|out| out.matches("White plays").count() == 2));
    assert!(play("--player ann --human white".into()).errors.contains("no move for the engine"));
}
