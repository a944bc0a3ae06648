//! The habits of Quarry, `GoGui` and gogui-twogtp.

use crate::client::Client;
use crate::gtp::after_moves;
use crate::{SHORTEST_GAME, TO_A_PASS, game, play};

/// Black's moves on this 10x10 board are in the last two columns.
fn east_edge() -> String {
    format!("------XO---------XO-{}----XO--------OX{} X", "-".repeat(20), "-".repeat(44))
}

#[test]
fn quarry_writes_ahead_never_passes_and_just_closes_the_pipe() {
    for (size, variant) in [(6, "othello-6"), (8, "othello"), (10, "othello-10")] {
        // Quarry knows only the crossed start.
        let mut client = Client::start("--level 1 --seed 3 --variant reversi");
        client.send("protocol_version\nname\nversion\nlist_commands");
        let replies = [(); 4].map(|()| client.gtp_reply());
        assert!(replies[0] == "= 2" && replies[3].contains("\nlist_games\nset_game\n"));
        assert_eq!(client.gtp("list_games").lines().next(), Some("Othello"));
        for command in [
            "set_game Othello",
            &format!("boardsize {size}"),
            "clear_board",
            "time_settings 60 30 10",
        ] {
            assert_eq!(client.gtp(command), "");
        }
        let mut game = game(variant, "");
        while game.outcome().is_none() {
            if let Some(pass) = game.forced_pass() {
                game.play(&pass).unwrap();
            } else if game.seat() == 0 {
                client.send("time_left black 60 0\ngenmove black");
                assert_eq!(client.gtp_reply(), "= ");
                play(&mut game, &client.gtp_reply()[2..]);
            } else {
                let turn = game.legal_moves().unwrap().remove(0).to_string();
                client.gtp(&format!("play white {}", turn.to_uppercase()));
                play(&mut game, &turn);
            }
        }
        assert_eq!(client.gtp("octello-position"), game.position().to_string());
        assert_eq!(client.finish(), [""; 0]);
    }
}

#[test]
fn quarry_lets_one_colour_move_again() {
    let mut client = after_moves(TO_A_PASS);
    assert!(["E3", "F6"].contains(&&*client.gtp("genmove white")));
}

#[test]
fn the_clients_habits_or_a_flag_decide_what_j_means() {
    for (flags, opening, ninth, tenth) in [
        ("", "name,list_games,set_game Othello,boardsize 10", "I", "J"),
        ("", "boardsize 10,clear_board", "I", "J"),
        ("", "protocol_version,boardsize 10,clear_board,komi 0", "J", "K"),
        ("--variant othello-10", "list_commands,gogui-rules_game_id", "J", "K"),
        ("--columns with-i", "name,boardsize 10,komi 0", "I", "J"),
        ("--columns without-i", "list_games,boardsize 10", "J", "K"),
    ] {
        let mut client = Client::start(flags);
        opening.split(',').for_each(|command| drop(client.gtp(command)));
        assert!(client.gtp("showboard").contains(&format!("h {ninth} {tenth}").to_lowercase()));
        for (sent, meant) in [(format!("{ninth}1"), "i1"), (format!("{tenth}2"), "j2")] {
            client.gtp(&format!("octello-position {}", east_edge()));
            client.gtp(&format!("play b {sent}"));
            let mut game =
                octello::engine::Game::from_position("othello-10".parse().unwrap(), &east_edge())
                    .unwrap();
            play(&mut game, meant);
            assert_eq!(client.gtp("octello-position"), game.position().to_string(), "{opening}");
        }
    }
}

#[test]
fn goguis_referee_gets_its_size_from_the_flag_and_draws_the_highest_row_first() {
    let mut client = Client::start("--variant othello-10");
    assert_eq!(client.gtp("gogui-rules_game_id"), "Othello");
    assert_eq!(client.gtp("gogui-rules_board_size"), "10");
    let board = client.gtp("gogui-rules_board");
    let rows: Vec<_> = board.lines().collect();
    assert_eq!((rows.len(), rows[4], rows[5]), (10, ". . . . X O . . . .", ". . . . O X . . . ."));
    assert_eq!(client.gtp("gogui-rules_legal_moves"), "E4 D5 G6 F7");
    client.gtp(&format!("octello-position {}", east_edge()));
    assert!(client.gtp("gogui-rules_legal_moves").starts_with("J1 K2 "));
}

#[test]
fn goguis_referee_refuses_each_move_sent_again() {
    let mut client = after_moves("");
    for (text, colour) in
        format!("{TO_A_PASS} PASS e3").split(' ').zip(["B", "W"].into_iter().cycle())
    {
        assert_eq!(client.gtp("gogui-rules_legal_moves") == "pass", text == "PASS");
        client.gtp(&format!("play {colour} {text}"));
        let state = |client: &mut Client| {
            ["board", "side_to_move"].map(|it| client.gtp(&format!("gogui-rules_{it}")))
        };
        let before = state(&mut client);
        client.gtp_error(format!("play {colour} {text}"));
        assert_eq!(state(&mut client), before);
        assert_eq!(before[1], if colour == "B" { "white" } else { "black" });
    }
}

#[test]
fn gogui_sees_the_end_of_a_game() {
    let mut client = after_moves(SHORTEST_GAME);
    assert_eq!(client.gtp("gogui-rules_legal_moves"), "");
    assert_eq!(client.gtp("gogui-rules_final_result"), "Black wins by 64.");
}

#[test]
fn gogui_plays_reversi_from_an_empty_centre_with_white_first() {
    let mut client = Client::start("--variant reversi --level 1");
    client.gtp("boardsize 8");
    assert_eq!(client.gtp("gogui-rules_side_to_move"), "white");
    assert_eq!(client.gtp("gogui-rules_legal_moves"), "D4 E4 D5 E5");
    play(&mut game("reversi", ""), &client.gtp("genmove w"));
}

#[test]
fn goguis_analyze_commands_all_work() {
    let mut client = after_moves("f5");
    client.gtp("octello-option MoveTime 5");
    for line in client.gtp("gogui-analyze_commands").lines() {
        let fields: Vec<_> = line.split('/').collect();
        assert_eq!(fields.len(), 3);
        assert_ne!(client.gtp(fields[2]), "");
    }
    assert!(client.gtp("octello-option").contains("[string] MoveTime 5"));
}

#[test]
fn gogui_interrupts_with_a_comment() {
    let mut client = Client::start("");
    client.gtp("gogui-interrupt");
    client.gtp("octello-option MoveTime 86400000");
    client.send("genmove b\n# interrupt");
    play(&mut game("othello", ""), &client.gtp_reply()[2..]);
    assert_eq!(client.finish(), [""; 0]);
}

#[test]
fn twogtp_asks_for_forced_passes_and_ends_with_two_more() {
    assert_eq!(after_moves(TO_A_PASS).gtp("genmove b"), "pass");
    let mut client = after_moves(SHORTEST_GAME);
    assert_eq!(client.gtp("genmove w"), "pass");
    assert_eq!(client.gtp("play B PASS"), "");
    assert_eq!(client.gtp("final_score"), "B+64");
    client.gtp(&format!("octello-position {}{} X", "X".repeat(32), "O".repeat(32)));
    assert_eq!(client.gtp("final_score"), "0");
    client.gtp(&format!("octello-position {}{} X", "X".repeat(19), "O".repeat(45)));
    assert_eq!(client.gtp("final_score"), "W+26");
}
