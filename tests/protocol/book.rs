//! The opening book, in each protocol.

use std::path::PathBuf;

use tempfile::TempDir;

use crate::client::{Client, after, command, run};
use crate::session::Local;

/// After f5, d6 draws, f6 loses a disc and f4 is not known.
const BOOK: &str = "octello-book 1 8x8\nf5 0\nf5d6 0\nf5f6 +1\nend\n";

fn book_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my own.book");
    std::fs::write(&path, BOOK).unwrap();
    (folder, path)
}

/// A session after f5, given a dialect's words for setting an option and for that move.
fn with_book(set: &str, f5: &str) -> Local {
    let (_folder, path) = book_file();
    let mut local = Local::new();
    let replies = local.send(&format!("{set} {}\n{f5}", path.display()));
    assert!(replies.iter().all(|it| it.trim_matches(['=', ' ']).is_empty()), "{replies:?}");
    local
}

#[test]
fn ugi_plays_from_the_book_only_under_a_time_limit() {
    let mut local = with_book("setoption name BookFile value", "move f5");
    for go in ["go movetime 86400000", "go p2time 900000000000"] {
        let replies = local.send(go);
        assert!(replies[0].contains(" score cp 0 nodes 0 "), "{replies:?}");
        assert_eq!(replies[1..], ["bestmove d6"]);
    }
    let wary = local.send("setoption name Contempt value 150\ngo movetime 86400000");
    assert_eq!(wary[1], "bestmove f6");
    for lines in [
        "go movetime 86400000 depth 2",
        "go movetime 86400000 nodes 50",
        "go movetime 5 searchmoves d6",
        "setoption name MultiPV value 2\ngo movetime 5\nsetoption name MultiPV value 1",
        "setoption name Level value 2\ngo movetime 5\nsetoption name Level value 10",
        "setoption name OwnBook value false\ngo movetime 5\nsetoption name OwnBook value true",
        "setoption name BookFile value none\ngo movetime 5",
    ] {
        let replies = local.send(lines);
        assert!(!after("info depth ", &replies).pop().unwrap().contains(" nodes 0 "), "{lines}");
    }
    let built_in = local.send("setoption name BookFile value <empty>\ngo movetime 50");
    assert!(built_in[0].contains(" nodes 0 "));
}

#[test]
fn a_book_that_cannot_be_read_is_refused_and_the_old_one_stays() {
    let (folder, path) = book_file();
    std::fs::write(&path, BOOK.replace("end", "")).unwrap();
    let mut local = with_book("setoption name BookFile value", "move f5");
    let missing = folder.path().join("missing.book");
    for bad in [&path, &missing, folder.path()] {
        let lines = format!("setoption name BookFile value {}\ngo movetime 9999999", bad.display());
        let replies = local.send(&lines);
        assert!(replies[0].starts_with("info string error: ") && replies[2] == "bestmove d6");
        let mut server = command("--protocol ugi --book");
        let output = server.arg(bad).stderr(std::process::Stdio::piped()).output().unwrap();
        assert!(!output.status.success() && output.stderr.starts_with(b"error: "), "{output:?}");
    }
    let replies = run("--book none", "ugi");
    assert_eq!(after("option name BookFile ", &replies), ["type string default none"]);
}

#[test]
fn nboard_gets_book_lines_and_searches_only_the_other_moves() {
    let mut local = with_book("set BookFile", "move F5");
    local.send("set depth 2");
    assert_eq!(local.send("hint 2"), ["book D6 0.00 0 1", "book F6 -1.00 0 1"]);
    let replies = local.send("hint 3");
    let searched = after("search ", &replies);
    assert!(!searched.is_empty() && searched.iter().all(|line| line.starts_with("F4")));
    // White is to move, and dislikes what is good for Black.
    for (contempt, turn) in [(0, "D6/0.00"), (100, "F6/-1.00"), (-100, "D6/0.00")] {
        let replies = local.send(&format!("set contempt {contempt}\ngo"));
        assert!(replies[0].starts_with("book ") && replies[1].starts_with(&format!("=== {turn}")));
    }
}

#[test]
fn nboard_learns_into_a_new_file_even_if_it_quits_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.book");
    let flags = format!("--book {}", path.display());
    let replies = run(&flags, "nboard 2\nmove F5\nmove F4\nlearn\nping 1\nquit");
    assert_eq!(replies, ["status Learning", "learned", "pong 1"]);
    let replies = run(&flags, "nboard 2\nset depth 1\nmove F5\nhint 3");
    assert!(after("book ", &replies).iter().any(|line| line.starts_with("F4")), "{replies:?}");

    let mut client = Client::start(&flags);
    client.ask("ping 1", "pong");
    std::fs::write(&path, "a shopping list").unwrap();
    client.ask("learn", "learned");
    assert!(client.line().starts_with("status Error: "));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "a shopping list");
}

#[test]
fn gogui_is_shown_which_values_are_from_the_book() {
    let mut local = with_book("octello-option BookFile", "play b f5");
    let graphics = local.send("octello-option MoveTime 5\noctello-values");
    let marks = |prefix| graphics.iter().filter(|line| line.contains(prefix)).count();
    let counts = ["CIRCLE D6", "CIRCLE F6", "CIRCLE F4", "LABEL F6 -1.0", "LABEL "].map(marks);
    assert_eq!(counts, [1, 1, 0, 1, 3], "{graphics:?}");
    assert_eq!(local.send("octello-option MoveTime 86400000\ngenmove w")[2], "= D6");
}
