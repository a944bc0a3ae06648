//! The files of Edax, Fairy-Stockfish and servers, and tables from databases.

use std::cmp::Ordering;

use octello::record::{Ending, Format};

use crate::{START, WITH_PASS, read, read_as, transcripts, warnings};

const FAIRY_START: &str = "8/8/8/3pP3/3Pp3/8/8/8[PPPPpppp] w - - 0 1";

#[test]
fn a_board_of_b_w_and_dots_is_never_a_link() {
    for at in 0..=60 {
        let board = format!("{}www.{}", ".".repeat(at), "b".repeat(60 - at));
        let expected = board.replace('.', "-").replace('w', "O").replace('b', "X") + " X";
        let rows: Vec<_> = (0..8).map(|row| &board[8 * row..][..8]).collect();
        for text in [
            format!("{board} b"),
            format!("{board}b"),
            format!("Problem 1: {board},black"),
            format!("{} b", rows.join(" ")),
            format!("{}\nBlack to move", rows.join("\n")),
            format!("www.example.com/?board={board}&turn=b"),
        ] {
            assert_eq!(transcripts(&text), [&*expected], "{text}");
        }
    }
}

#[test]
fn the_leaf_of_an_exported_book_is_not_played() {
    for leaf in ["21,F5,0", "21, f5, -2", "60,--,-127", "21,pa,4"] {
        assert_eq!(transcripts(format!("{START},{leaf}\nf5")), [START, "f5"], "{leaf}");
    }
    assert_eq!(transcripts(format!("{START},f5,d6")), ["f5d6"]);
}

#[test]
fn columns_are_known_by_many_names() {
    for header in [
        "blackPlayerName,whitePlayerName,blackRating,blackScore,whiteScore",
        "black_player_name,white_player_name,black_elo,black_discs,white_discs",
        "Player (Black),Player (White),Rating Black,Black score,Other",
    ] {
        let record = &read(format!("{header},variant,moves\nA,B,1500,10.0,26,othello-6,b3"))[0];
        let tags = ["Black", "White", "BlackElo"].map(|name| record.tag(name));
        assert_eq!(tags, ["A", "B", "1500"].map(Some), "{header}");
        assert_eq!(record.result().unwrap().discs, Some([10, 26]), "{header}");
    }
}

#[test]
fn fairy_stockfish_is_read_in_any_file() {
    let (before, last) = ("P@d6 P@c6 P@b6 P@b7 P@f4 P@a6 P@a8 P@c8", "P@e6");
    for pass in ["", "b6b6", "Pb6", "0000"] {
        let moves = format!("{before} {pass} {last}");
        for text in [
            moves.clone(),
            format!("position fen {FAIRY_START} moves {moves}"),
            format!("[Variant \"flipello\"]\n[FEN \"{FAIRY_START}\"]\n{moves} {{done}} *"),
            format!("{{\"initialFen\": \"{FAIRY_START}\", \"moves\": \"{moves}\"}}"),
            format!("{:?}", moves.split_whitespace().collect::<Vec<_>>()),
        ] {
            assert_eq!(transcripts(&text), [WITH_PASS], "{text}");
            assert_eq!(warnings(&text), [""; 0], "{text}");
        }
    }
    assert!(transcripts("P@d6 d6d6")[0].contains("move 2"));
    assert_eq!(transcripts("[Variant \"flipello10\"]\n1. P@e7 *"), ["e4 # othello-10"]);
    let after_e6 = "[Variant \"flipello\"]\n[FEN \"8/8/8/3pP3/3PP3/4P3/8/8[Pp] b 0 1\"]\n*";
    assert_eq!(read(after_e6)[0].game.position(), read("e6")[0].game.position());
}

#[test]
fn whoever_moves_first_in_fairy_stockfish_keeps_their_name_and_result() {
    for (variant, turn, first, lead) in [
        ("flipello", "P@e3", "Black", Ordering::Greater),
        ("flipersi", "P@e4", "White", Ordering::Less),
    ] {
        let text = format!("[White \"A\"]\n[Black \"B\"]\n[Variant \"{variant}\"]\n1. {turn} 1-0");
        let record = &read(text)[0];
        assert_eq!((record.tag(first), record.result().unwrap().lead), (Some("A"), lead));
    }
}

#[test]
fn a_game_from_play_strategy_has_its_players_and_its_ending() {
    let text = include_str!("inputs/playstrategy-api.json").replace("variantEnd", "outoftime");
    let record = &read(text.replace("\"winner\":\"p1\"", "\"winner\":\"p2\""))[0];
    let pgn = Format::Pgn.write(record).unwrap();
    for tag in
        ["Black \"Player Ash\"", "WhiteElo \"1490\"", "Date \"2026.02.02\"", "Result \"0-1\""]
    {
        assert!(pgn.contains(tag), "{pgn}");
    }
    assert_eq!(record.result().unwrap().ending, Some(Ending::Time));
}

/// Runs `convert` with 200 MB of data, which a tree of the values would overrun several times.
#[cfg(target_os = "linux")]
#[test]
fn a_large_json_game_takes_little_memory() {
    let junk = "{\"a\":0},".repeat(900_000);
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", "ulimit -d 200000; exec \"$0\" convert - --to transcript"]);
    command.arg(env!("CARGO_BIN_EXE_octello"));
    command.write_stdin(format!("{{\"moves\":\"f5\",\"log\":[{junk}0]}}")).assert().stdout("f5\n");
    let games = read_as(format!("{{\"format\":1,\"log\":[{junk}0]}}"), None);
    assert!(games[0].as_ref().is_err_and(|error| error.contains("more values")));
}

#[test]
fn names_in_columns_and_fields_are_kept() {
    for (text, tag) in [
        ("opening,moves\nAsh,f5d6", "Opening"),
        ("winner,moves\nAsh,f5d6", "Winner"),
        ("player1,player2,moves\nAsh,Birch,f5d6", "Player1"),
        (r#"{"black": {"name": "Ash"}, "moves": "f5d6"}"#, "Black"),
        (r#"{"opening": "Ash", "moves": "f5d6"}"#, "Opening"),
    ] {
        assert_eq!(read(text)[0].tag(tag), Some("Ash"), "{text}");
    }
    assert_eq!(read("id,opening\n1,f5d6")[0].tag("Opening"), None);
}

#[test]
fn the_name_of_an_opening_leaves_out_the_marks_of_its_list() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for line in ["1. Ash = f5d6", "f5 d6 - Ash", "Ash - f5d6", "f5d6 # Ash"] {
        std::fs::write(&file, line).unwrap();
        let names = octello::engine::OpeningNames::open(file.path()).unwrap();
        assert_eq!(read("f5d6")[0].game.opening(&names), Some("Ash"), "{line}");
    }
}
