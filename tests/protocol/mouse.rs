//! Octi in `GoGui`, a click at a time.

use std::collections::BTreeSet;

use octello::engine::Game;

use crate::client::Client;

/// The positions that whole runs of clicks lead to. No click may be taken twice running.
fn click_everything(client: &mut Client, start: &str, reached: &mut BTreeSet<String>) {
    const RESET: &str = "N3";
    let colour = client.gtp("gogui-rules_side_to_move");
    let points = client.gtp("gogui-rules_legal_moves");
    assert!(points != RESET && !points.is_empty(), "a dead end");
    for point in points.split(' ').filter(|&point| point != RESET) {
        let click = format!("play {colour} {point}");
        client.gtp(&click);
        client.gtp_error(&click);
        match client.gtp("octello-position") {
            position if position == start => click_everything(client, start, reached),
            position => drop(reached.insert(position)),
        }
        client.gtp("undo");
    }
}

#[test]
fn clicks_reach_every_legal_turn_and_no_other() {
    for (variant, position) in [
        // A stack with like pods that can split, and take any part of another stack.
        ("octi", "e4:1n:1n:1e.n,e5:2:2s,g7:2 4/0/21/0,4/0/24/0 1 0"),
        // Entering and liberating, and a chain that can take its own pod.
        ("octi", "c3:1n.e,c4:2,d5:1,c7:1,g7:2 2/2/23/0,4/1/25/0 1 0"),
        (
            "octi-fast+superprong+reposition+edgeless",
            "a1:1n^.w,a2:2,i3:2,e3:1 4/1/23/0,4/1/24/1 1 0",
        ),
        // A free move onto a like pod, which still has its own.
        ("octi+superprong", "e3:1n^,e4:1n^,g7:2 0/5/0/0,4/2/48/0 1 0"),
        ("octi-four", "c3:1n:3,c4:2,g7:3,c7:4 3/0/11/0,3/0/12/0,2/0/12/0,3/0/12/0 1 0"),
    ] {
        let mut game = Game::from_position(variant.parse().unwrap(), position).unwrap();
        let mut expected = BTreeSet::new();
        for turn in game.legal_moves().unwrap() {
            game.play(&turn).unwrap();
            expected.insert(game.position().to_string());
            game.undo();
        }
        let mut client = Client::start(&format!("--variant {variant}"));
        client.gtp(&format!("octello-position {position}"));
        let mut reached = BTreeSet::new();
        click_everything(&mut client, &game.position().to_string(), &mut reached);
        assert_eq!(reached, expected, "{variant} {position}");
    }
}

#[test]
fn the_engine_clicks_whole_games_that_its_referee_accepts() {
    for variant in ["octi-kids", "octi-fast+superprong+reposition", "octi", "octi-four"] {
        let flags = format!("--variant {variant} --level 2 --seed 1");
        let (mut player, mut referee) = (Client::start(&flags), Client::start(&flags));
        assert_eq!(referee.gtp("gogui-rules_game_id"), "Octi");
        player.gtp(&format!("boardsize {}", referee.gtp("gogui-rules_board_size")));
        for _ in 0..300 {
            let open = referee.gtp("gogui-rules_legal_moves");
            if open.is_empty() {
                assert!(referee.gtp("gogui-rules_final_result").contains(": "));
                break;
            }
            let colour = referee.gtp("gogui-rules_side_to_move");
            let point = player.gtp(&format!("genmove {colour}"));
            assert!(open.split(' ').any(|it| it == point), "{point} is not among {open}");
            referee.gtp(&format!("play {colour} {point}"));
            // Where skip is all that is open, a click out of turn implies that pass.
            if referee.gtp("gogui-rules_legal_moves") != "L3" {
                referee.gtp_error(format!("play {colour} {point}"));
            }
        }
        assert_eq!(player.gtp("octello-position"), referee.gtp("octello-position"));
        assert_ne!(player.gtp("octello-position"), crate::game(variant, "").position().to_string());
    }
}

#[test]
fn the_engine_can_take_over_a_turn_that_a_person_began() {
    let mut client = Client::start("--variant octi-fast --level 9");
    client.gtp("boardsize 13");
    client.gtp("octello-position c3:1,e6:1n,g7:2 4/1/24/0,4/2/25/0 1 0");
    client.gtp("play b C3");
    assert_eq!([(); 3].map(|()| client.gtp("genmove b")), ["N3", "E6", "E7"]);
    assert_eq!(client.gtp("final_score"), "B+1");
}

#[test]
fn the_picture_shows_prongs_stacks_and_hands() {
    let mut client = Client::start("--variant octi");
    client.gtp("octello-position c3:1n.ne,e3:1:1e,g7:2n.ne.e.se.s.sw.w.nw 4/0/22/0,4/2/17/0 1 0");
    client.gtp("play b E3");
    let graphics = client.gtp("gogui-rules_board_gfx");
    for label in ["C3 ↑↗", "E3 2→", "G7 ↔⤡↕⤢", "B11 →", "A13 22↑", "N13 2cap"] {
        assert!(graphics.lines().any(|line| line == format!("LABEL {label}")), "{label}");
    }
    let board = client.gtp("gogui-rules_board");
    assert_eq!(board.lines().nth(10), Some(". . X . X . . . . . . . ."));
    assert_eq!(client.gtp("gogui-rules_legal_moves"), "A11 B11 N3");
}
