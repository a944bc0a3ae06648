//! GTP as its specification has it.

use crate::client::{Client, run};
use crate::{ONE_MOVE_LEFT, SHORTEST_GAME, TO_A_PASS, game, play};

/// A server after these moves, which alternate from Black's.
pub fn after_moves(moves: &str) -> Client {
    let mut client = Client::start("--protocol gtp --level 2 --seed 1");
    for (text, colour) in moves.split_whitespace().zip(["B", "W"].into_iter().cycle()) {
        client.gtp(&format!("play {colour} {text}"));
    }
    client
}

#[test]
fn ids_comments_tabs_and_control_characters_are_understood() {
    let replies = run("", b"1 protocol_version # caf\xe9\n# nothing\n\n22\tna\x01me\r\n3 fly\n4");
    let replies: Vec<_> = replies.iter().step_by(2).collect();
    assert_eq!(replies, ["=1 2", "=22 Octello", "?3 unknown command", "?4 unknown command"]);
}

#[test]
fn every_listed_command_is_known_and_answered() {
    let mut client = after_moves("");
    client.gtp("octello-option MoveTime 1");
    for name in client.gtp("list_commands").lines().filter(|&name| name != "quit") {
        assert_eq!(client.gtp(&format!("known_command {name}")), "true");
        client.send(name);
        assert!(!client.gtp_reply().contains("unknown command"), "{name}");
    }
    assert_eq!(client.gtp("known_command fly"), "false");
    client.send("genmove b\nquit\nname");
    assert_eq!(client.await_exit()[2..], ["= ", ""]);
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut client = after_moves(TO_A_PASS);
    let position = client.gtp("octello-position");
    for (command, error) in [
        (&b"play w a1"[..], "illegal move"),
        (b"play w pass", "illegal move"),
        (b"play b e3", "illegal move: Black must pass"),
        (b"play w j1", "illegal move"),
        (b"play w z99", "illegal move"),
        (b"play green e3", "syntax error"),
        (b"play w", "syntax error"),
        (b"play w e3 now", "syntax error"),
        (b"play w \xff", "the line is not valid UTF-8"),
        (b"boardsize 19", "unacceptable size"),
        (b"set_game Go", "unsupported game"),
        (b"time_settings 1 nan 1", "syntax error"),
        (b"final_score", "cannot score"),
        (b"loadsgf no-such-file.sgf", "cannot load file"),
        (b"octello-option Level 0", "the level must be"),
    ] {
        let reply = client.gtp_error(command);
        assert!(reply.starts_with(error), "{reply}");
        assert_eq!(client.gtp("octello-position"), position);
    }
    client.gtp("undo");
    assert_eq!(client.gtp("gogui-rules_side_to_move"), "white");
    assert_eq!(client.gtp_error("genmove b"), "it is White's turn");
}

#[test]
fn undo_takes_back_one_command_with_any_pass_that_it_implied() {
    let mut client = after_moves(TO_A_PASS);
    let before = client.gtp("octello-position");
    for commands in [&["play w e3"][..], &["play b pass", "genmove w"], &["genmove b"]] {
        for command in commands {
            client.gtp(command);
        }
        assert_ne!(client.gtp("octello-position"), before);
        for _ in commands {
            client.gtp("undo");
        }
        assert_eq!(client.gtp("octello-position"), before);
    }
    (0..8).for_each(|_| drop(client.gtp("undo")));
    assert_eq!(client.gtp_error("undo"), "cannot undo");
}

#[test]
fn passes_after_the_end_can_be_undone_too() {
    let mut client = after_moves(&format!("{SHORTEST_GAME} pass pass"));
    client.gtp("undo");
    client.gtp("undo");
    assert_eq!(client.gtp("final_score"), "B+64");
    client.gtp("undo");
    client.gtp_error("final_score");
}

#[test]
fn reg_genmove_does_not_play() {
    let mut client = after_moves(TO_A_PASS);
    assert!(["E3", "F6"].contains(&&*client.gtp("reg_genmove w")));
    assert_eq!(client.gtp("octello-position"), game("othello", TO_A_PASS).position().to_string());
}

#[test]
fn every_kind_of_clock_limits_the_search() {
    let mut client = Client::start("");
    // Were a clock ignored, the move would take a day.
    client.gtp("octello-option MoveTime 86400000");
    for commands in [
        "time_left b 0 0",
        "time_settings 1 0 0",
        "time_settings 0 1 20",
        "time_settings 9999999 0 0\ntime_left black 1 0",
        "time_settings 9999999 9999999 5\ntime_left black 0 1",
        "time_settings 1 0.1 0",
        "time_settings 9999999 1 0\ntime_left black 0 0",
        "time_settings 0 0.2 0",
        "time_settings 0 9999999 0\ntime_left black 0.6 0",
        "time_settings 0 1 0\ntime_left black 0.2 0",
        "kgs-time_settings absolute 1",
        "kgs-time_settings byoyomi 0 0.1 3",
        "kgs-time_settings canadian 0 1 20",
        "kgs-time_settings fischer 0.2 0.01",
        "octello-option MoveTime 10\ntime_settings 0 1 0\ntime_left b 9999999 0",
    ] {
        client.gtp("clear_board");
        commands.lines().for_each(|command| drop(client.gtp(command)));
        play(&mut game("othello", ""), &client.gtp("genmove b"));
    }
}

#[test]
fn loadsgf_sets_up_a_game_or_a_part_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    std::fs::write(&path, "(;GM[2]FF[4]SZ[8];B[fe];W[df];B[cc])").unwrap();
    let mut client = after_moves("");
    client.gtp(&format!("loadsgf {}", path.display()));
    assert_eq!(client.gtp("octello-position"), game("othello", "f5 d6 c3").position().to_string());
    client.gtp(&format!("loadsgf {} 3", path.display()));
    client.gtp("undo");
    assert_eq!(client.gtp("octello-position"), game("othello", "f5").position().to_string());
}

#[test]
fn values_are_written_on_the_squares() {
    let mut client = after_moves("");
    client.gtp("octello-option MoveTime 50");
    let values = client.gtp("octello-values");
    for point in ["D3", "C4", "F5", "E6"] {
        assert!(values.contains(&format!("LABEL {point} ")), "{values}");
    }
    client.gtp("octello-option MoveTime 50000");
    client.gtp(&format!("octello-position {ONE_MOVE_LEFT}"));
    assert_eq!(client.gtp("octello-values"), "COLOR #60d060 A1\nLABEL A1 +62\nTEXT +62 exact: A1");
}

#[test]
fn scripts_play_octi_in_its_own_notation() {
    for (name, variant) in [("Octi", "octi"), ("octi-four+edgeless", "octi-four+edgeless")] {
        let mut client = after_moves("");
        client.gtp(&format!("set_game {name}"));
        client.gtp("boardsize 9");
        client.gtp("play black C3+NE");
        let mut game = game(variant, "c3+ne");
        for colour in ["white", "black", "white"] {
            play(&mut game, &client.gtp(&format!("genmove {colour}")));
        }
        assert!(client.gtp_error("play black a1-a2").starts_with("illegal move: "));
        assert_eq!(client.gtp("octello-position"), game.position().to_string());
        assert_eq!(client.gtp("showboard").trim(), game.diagram().trim());
    }
}
