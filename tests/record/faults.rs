//! A bad game is named, and the others are still read.

use std::io::{self, Read};

use octello::record::Reader;

use crate::{START, read, read_as, transcripts};

#[test]
fn a_bad_game_names_its_place_and_spares_the_others() {
    for (text, line) in [
        ("c4\nf5d6f5\nd3\n", 2),
        ("1. c4\n\n1. f5 d6\n2. f5 c3\n3. d3 c4\n\n1. d3\n", 3),
        ("(;GM[2];B[cd])\n(;GM[2];B[fe];W[df];B[fe])(;GM[2];B[dc])", 2),
        ("[Round \"1\"]\nc4\n[Round \"2\"]\nf5 d6 f5\n[Round \"3\"]\nd3\n", 3),
    ] {
        let error = format!("file:{line}: game 2: move 3 (f5): f5 is occupied");
        assert_eq!(transcripts(text), ["c4", &error, "d3"], "{text}");
    }
}

#[test]
fn a_game_that_is_cut_off_ends_where_the_next_starts() {
    let games = transcripts("1 (;GM[Othello]B[f5]W[d\n1 (;GM[Othello]B[c4];)\n");
    assert!(games[0].contains("game 1: the game is cut off"), "{games:?}");
    assert_eq!(games[1..], ["c4"]);
}

#[test]
fn a_game_that_lost_its_bracket_is_named() {
    for damaged in [
        ";GM[Othello]B[f5];)",
        "(GM[Othello]B[f5];)",
        "1 ;GM[Othello]B[f5];)",
        "GM[2]\n;B[fe];W[df]\n;B[cc];W[dc])",
    ] {
        for gap in ["\n", ""] {
            let games =
                transcripts(format!("(;GM[Othello]B[c4];)\n{damaged}{gap}(;GM[Othello]B[d3];)"));
            assert!(
                matches!(&games[..], [a, b, c] if a == "c4" && b.contains("game 2") && c == "d3"),
                "{games:?}"
            );
        }
    }
}

#[test]
fn only_the_last_line_of_a_match_may_be_torn() {
    let file = include_str!("../arena/format-1/games.jsonl");
    let line = file.lines().next().unwrap();
    for length in 1..line.len() {
        assert_eq!(read(format!("{line}\n{}", &line[..length])).len(), 1);
    }
    let games = read_as(format!("{line}\n{}\n{line}\n", &line[..90]), None);
    assert!(matches!(games[..], [Ok(_), Err(_), Ok(_)]), "{games:?}");
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    for (text, cause) in [
        ("(;GM[Othello]TY[8a]B[f5];)", "anti-reversi"),
        ("(;GM[Othello]TY[88];)", "octagonal"),
        ("(;GM[Othello]TY[s12];)", "board size 12"),
        ("(;GM[Amazons];)", "Amazons"),
        ("(;GM[1]SZ[19];B[aa])", "Go"),
        ("(;FF[4]SZ[19];B[aa])", "board size 19"),
        ("(;GM[2];B[fe];B[df])", "it is White's turn"),
        ("(;B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];B[e3])", "move 9 (e3): it is White's"),
        ("(;GM[2];B[fe];AB[aa])", "middle of a game"),
        ("[Variant \"anti-reversi\"]\nf5", "anti-reversi"),
        ("[Black \"A\"]\nf5 {d6", "comment"),
        ("[Black \"A]\nf5", "a tag"),
        ("[Black \"A\"]\n1. f5 # d6\n2. f6", "hides moves"),
        ("(;GM[Othello]B[f5//1W[d6];)", "no closing"),
        ("{\"moves\": [\"f5\",\n\"d6\"\n}", "JSON"),
        ("f5 pass", "may not pass"),
        ("e3+n e7-e6", "move 2 (e7-e6)"),
        (&format!("{START}; A1:+2;"), "A1:+2 is an illegal move"),
        (&START.replacen('O', "Q", 1), "'Q' is not a square"),
        (&START[1..], "has 63 squares"),
        ("{\"format\":99}", "format 99"),
        ("PK\x03\x04\x14\0", "compressed"),
        ("\0\0\0\0", "neither text nor"),
        ("just words", "just words"),
        ("", "no game or position"),
    ] {
        let games = read_as(text, None);
        assert!(matches!(&games[..], [Err(error)] if error.contains(cause)), "{text}: {games:?}");
    }
}

#[test]
fn a_given_variant_is_not_second_guessed() {
    let games = read_as(START, Some("othello-6".parse().unwrap()));
    assert!(games[0].as_ref().is_err_and(|error| error.contains("8x8")));
}

#[test]
fn an_endless_game_is_refused_at_the_limit() {
    for start in ["f5", "(;GM[2]C[", "[Black \"A\"]\n"] {
        let endless = start.as_bytes().chain(io::repeat(b'z'));
        let games: Vec<_> = Reader::new(endless, "file", None).unwrap().collect();
        assert!(matches!(&games[..], [Err(error)] if error.to_string().contains("16 MB")));
    }
}

#[test]
fn variations_may_nest_to_any_depth() {
    let text = format!("(;GM[2];B[fe]{}{}", "(;".repeat(200_000), ")".repeat(200_001));
    assert_eq!(transcripts(text), ["f5"]);
}

#[test]
fn lists_in_json_may_nest_to_any_depth() {
    let text = format!("{}\"f5d6\"{}", "[\"f5\",".repeat(20_000), "]".repeat(20_000));
    assert_eq!(read(text).len(), 20_001);
}

#[test]
fn a_stream_is_read_only_as_far_as_it_is_asked_for() {
    let endless = &b"(;GM[Othello]B[f5];)"[..];
    let mut games = Reader::new(endless.chain(io::repeat(b'\n')), "file", None).unwrap();
    assert_eq!(games.next().unwrap().unwrap().game.ply(), 1);
}
