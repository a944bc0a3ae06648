//! Fairy-Stockfish's dialect of UCI. `scripts/check-fairy.py` plays whole games against its rules.

use crate::client::after;
use crate::session::Local;

fn playing(variant: &str) -> Local {
    let mut local = Local::new();
    let hello = local.send(&format!("uci\nsetoption name UCI_Variant value {variant}"));
    let choices = after("option name UCI_Variant type combo default othello", &hello).concat();
    assert!(choices.split(" var ").any(|name| name == variant), "{hello:?}");
    local
}

fn best(local: &mut Local, lines: &str) -> String {
    after("bestmove ", &local.send(lines)).concat()
}

#[test]
fn ranks_count_from_the_bottom_and_white_starts() {
    let mut local = playing("flipello");
    assert_eq!(local.send("query moves"), ["response P@d6 P@c5 P@f4 P@e3"]);
    let fen = local.send("position startpos moves P@f4 P@f5 P@g6\nquery fen").concat();
    assert!(fen.starts_with("response 8/8/6P1/3ppP2/3PPP2/8/8/8[") && fen.ends_with("] b - - 0 2"));
    for start in ["8/8/8/3pP3/3Pp3/8/8/8[PPpp] w 0 1", "8/8/8/3pP3/3Pp3/8/8/8 w - - 0 1"] {
        let replies = local.send(&format!("position fen {start}\ngo depth 2 searchmoves P@e3"));
        assert!(replies[replies.len() - 2].contains(" pv P@e3 P@"), "{replies:?}");
    }
    // With the wrong clock the search would take days.
    assert!(best(&mut local, "go wtime 40 btime 900000000000").starts_with("P@"));
    assert_eq!(playing("flipello10").send("query moves"), ["response P@e7 P@d6 P@g5 P@f4"]);
}

#[test]
fn a_pass_is_the_movers_first_disc_and_two_end_a_blocked_game() {
    let mut local = playing("flipello6");
    assert_eq!(best(&mut local, "position fen Pp4/6/6/6/4p1/6 b\ngo depth 1"), "e2e2");
    assert_eq!(best(&mut local, "move e2e2\ngo depth 1"), "P@c6");
    let blocked = "position fen P5/6/6/6/4p1/6 w moves";
    for (passes, next) in [("", "a6a6"), ("a6a6", "e2e2"), ("a6a6 e2e2", "(none)")] {
        assert_eq!(best(&mut local, &format!("{blocked} {passes}\ngo depth 1")), next);
    }
    let stuck = "position fen 8/8/8/3pp3/3pp3/2p5/1p6/P7 b\ngo depth 1";
    assert_eq!(best(&mut playing("flipello"), stuck), "b2b2");
    assert_eq!(best(&mut playing("flipersi"), stuck), "(none)");
}

#[test]
fn what_is_not_in_its_notation_is_refused() {
    let mut local = playing("flipello");
    for (position, cause) in [
        ("startpos moves f5", "write a drop"),
        ("startpos moves P@d3", "not legal"),
        ("startpos moves P@a9", "write a drop"),
        ("startpos moves d4d4", "not legal"),
        ("fen 8/8/8/3ox3/3xo3/8/8/8 b", "'o' is not a disc"),
        ("fen 6/6/2pP2/2Pp2/6/6 w", "6x6"),
        ("fen 8/8/8/3pP3/3Pp3/8/8/8[P w", "a pocket"),
    ] {
        let replies = local.send(&format!("position {position}\ngo depth 1"));
        assert!(replies[0].contains(cause) && replies[2] == "bestmove (none)", "{replies:?}");
    }
}

#[test]
fn our_own_names_bring_back_our_own_notation() {
    for option in ["Variant", "UCI_Variant"] {
        let lines = format!("setoption name {option} value othello\nquery moves");
        assert_eq!(playing("flipello").send(&lines), ["response d3 c4 f5 e6"]);
    }
}
