//! Answers that must not mislead: scores, bounds, and moves after a refusal.

use crate::client::after;
use crate::session::Local;

/// Both seats have a fortress, and each is the other's mirror image.
const FORTRESSES: &str = "c3:1n.ne.e.se.s.sw.w.nw,e3:1n.ne.e.se.s.sw.w.nw\
    ,g3:1n.ne.e.se.s.sw.w.nw,a1:1n,b1:1,c1:1,d1:1,c7:2n.ne.e.se.s.sw.w.nw\
    ,e7:2n.ne.e.se.s.sw.w.nw,g7:2n.ne.e.se.s.sw.w.nw,a9:2s,b9:2,c9:2,d9:2 0/0/0/0,0/0/0/0";

/// The score of each `info` line, with its marks.
fn scores(replies: &[String]) -> Vec<&str> {
    replies.iter().filter_map(|it| it.split_once(" score ")?.1.split(" nodes").next()).collect()
}

fn last_score(local: &mut Local, lines: &str) -> String {
    (*scores(&local.send(lines)).last().unwrap()).to_owned()
}

#[test]
fn the_score_shown_owes_nothing_to_contempt() {
    for (seat, limit) in [(1, "depth 3"), (2, "depth 3"), (1, "nodes 5000")] {
        let go = format!(
            "setoption name Variant value octi\nposition fen {FORTRESSES} {seat} 80\ngo {limit}"
        );
        let neutral =
            last_score(&mut Local::new(), &format!("setoption name Contempt value 0\n{go}"));
        let replies = Local::new().send(&go);
        let shown = scores(&replies);
        assert!(!shown.is_empty() && shown.iter().all(|&it| it == neutral), "{replies:?}");
    }
}

#[test]
fn analyse_mode_sets_aside_level_book_variety_and_contempt() {
    let set = "setoption name UCI_AnalyseMode value true\nsetoption name Level value 1\n\
               setoption name Variety value 6400\nsetoption name Contempt value -1000";
    let near_a_draw = "setoption name Variant value octi\n\
                       position fen c3:1n,c7:2s 4/2/24/0,4/2/24/0 1 99\ngo depth 3";
    for go in ["position startpos moves f5 d6\ngo depth 7", near_a_draw] {
        let analysed = Local::new().send(&format!("{set}\n{go}"));
        let plain = Local::new().send(&format!("setoption name Contempt value 0\n{go}"));
        assert_eq!((scores(&analysed), analysed.last()), (scores(&plain), plain.last()));
    }
    let (mut local, go) = (Local::new(), "position startpos moves f5\ngo movetime 5");
    assert!(local.send(go)[0].contains(" nodes 0 "));
    local.send("setoption name UCI_AnalyseMode value true");
    assert!(!local.send(go)[0].contains(" nodes 0 "));
}

#[test]
fn only_a_proof_is_marked_as_a_bound() {
    let position =
        "position fen OOOO-O--O---OO-OOOXOOOO--XOOOOOOO--OOOOXOO-O-O-OOOOO-O-OOOOOOOOO X";
    assert_eq!(
        last_score(&mut Local::new(), &format!("{position}\ngo depth 60")),
        "cp -1400 exact"
    );
    for nodes in (2000..=60_000).step_by(2000) {
        for score in scores(&Local::new().send(&format!("{position}\ngo nodes {nodes}"))) {
            let value: i32 = score.split(' ').nth(1).unwrap().parse().unwrap();
            assert!(!score.ends_with("lowerbound") || value <= -1400, "{nodes}: {score}");
            assert!(!score.ends_with("upperbound") || value >= -1400, "{nodes}: {score}");
        }
    }
}

#[test]
fn flipersi_ends_at_the_first_pass() {
    let mut local = Local::new();
    let replies = local.send(
        "setoption name UCI_Variant value flipersi\n\
         position fen PPPppppp/PPpPpppp/PpPPPppp/PPppPppp/PPPpPppp/PPPPpppp/P1PPPPPP/3pPPPP b 0 1\n\
         go depth 20",
    );
    assert_eq!(
        (after("bestmove ", &replies), scores(&replies).pop()),
        (vec!["P@c1"], Some("cp 0"))
    );
    let stuck = "position fen 8/8/8/3pp3/3pp3/2p5/1p6/P7 b\nquery result\ngo perft 3";
    assert_eq!(local.send(stuck), ["response p2win", "nodes 1"]);
}

#[test]
fn ugi_does_not_search_after_a_refused_move_until_the_game_is_set_again() {
    for refused in ["move a1", "move", "move d6 c3"] {
        for remedy in ["move d6", "undo", "position startpos", "uginewgame"] {
            let mut local = Local::new();
            let replies = local.send(&format!("move f5\n{refused}\ngo depth 1"));
            assert_eq!(replies, [&replies[0], &replies[0], "bestmove none"]);
            let replies = local.send(&format!("{remedy}\ngo depth 1"));
            assert_eq!(scores(&replies).len(), 1, "{replies:?}");
        }
    }
}

#[test]
fn nboard_does_not_search_after_a_refused_move_until_one_is_accepted() {
    for refused in ["move A1", "move"] {
        let mut local = Local::new();
        local.send("nboard 2\nset depth 1\nmove F5");
        let replies = local.send(&format!("{refused}\ngo\nhint 1\nanalyze"));
        assert!(replies[0].starts_with("status Error: "));
        assert_eq!(replies, [replies[0].as_str(); 4]);
        assert_eq!(after("=== ", &local.send("move D6\ngo")).len(), 1);
    }
}

#[test]
fn gtp_does_not_reply_to_a_refused_move() {
    let replies = Local::new().send("boardsize 8\nplay black a1\ngenmove white");
    assert_eq!(
        after("? ", &replies),
        ["illegal move: a1 flips nothing for Black", "it is Black's turn"]
    );
}
