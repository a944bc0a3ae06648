//! The `NBoard` protocol, as that program uses it.

use crate::client::{Client, after, run};
use crate::{ONE_MOVE_LEFT, SHORTEST_GAME, TO_A_PASS, game, play};

const START: &str = "---------------------------O*------*O--------------------------- *";

fn set_game(clock: &str, board: &str, moves: &str) -> String {
    let moves = moves.split_whitespace().zip(["B", "W"].into_iter().cycle());
    let moves: String = moves.flat_map(|(text, colour)| [colour, "[", text, "]"]).collect();
    format!("set game (;GM[Othello]PC[NBoard]PB[a]PW[b]RE[?]TI[{clock}]TY[8]BO[8 {board}]{moves};)")
}

/// The replies to a session, all of which `NBoard` must be able to read without an error dialog.
fn session(lines: &str) -> Vec<String> {
    let replies = run("", format!("nboard 2\n{lines}"));
    let is_decimal =
        |text: &str| text.parse::<f64>().is_ok() && !text.contains(char::is_alphabetic);
    let is_count = |text: &str| text.parse::<u64>().is_ok();
    for reply in &replies {
        let is_readable = match reply.split([' ', '/']).collect::<Vec<_>>()[..] {
            ["===", turn, value, time] => turn.len() == 2 && is_decimal(value) && is_decimal(time),
            ["search" | "book", line, value, "0", depth] => {
                line.len() % 2 == 0 && is_decimal(value) && depth.starts_with(char::is_numeric)
            }
            ["nodestats" | "analysis", count, value] => is_count(count) && is_decimal(value),
            ["pong", number] => is_count(number),
            ["status", ..] | ["set", "myname", _] | ["learned"] => true,
            _ => false,
        };
        assert!(is_readable, "{reply}");
    }
    replies
}

fn chosen(replies: &[String]) -> Vec<&str> {
    after("=== ", replies).into_iter().map(|reply| &reply[..2]).collect()
}

#[test]
fn go_does_not_play_and_no_suffix_spoils_a_move() {
    let start = set_game("5:00", START, "F5//2.7680000000000002 D6/-1,00/0.1");
    let replies = session(&format!(
        "{start}\nset depth 4\nset contempt 100\nmove C3//4.0E-4\nping 1\ngo\ngo\nmove d3/?/soon\ngo"
    ));
    let [first, second, third] = chosen(&replies)[..] else { panic!("{replies:?}") };
    play(&mut game("othello", "f5 d6 c3"), first);
    play(&mut game("othello", "f5 d6 c3"), second);
    play(&mut game("othello", "f5 d6 c3 d3"), third);
    assert_eq!(replies[..2], ["set myname Octello4", "pong 1"]);
}

#[test]
fn a_ping_ends_the_work_before_it_and_not_the_work_after() {
    let replies = session(
        "set BookFile none\nset depth 60\nhint 4\ngo\nanalyze\nset depth 5\nping 1\nhint 1",
    );
    let pong = replies.iter().position(|reply| reply == "pong 1").unwrap();
    let (before, behind) = replies.split_at(pong);
    assert_eq!((chosen(before).len(), chosen(behind).len()), (1, 0));
    assert!(after("search ", behind).pop().unwrap().ends_with(" 0 5"));
}

#[test]
fn a_hint_streams_as_it_deepens_and_scores_up_to_every_move() {
    let game = set_game("0//0", START, "F5");
    let replies = session(&format!("set BookFile none\n{game}\nset depth 4\nping 1\nhint 64"));
    let hints = after("search ", &replies);
    assert!(hints[0].ends_with(" 0 1"));
    let mut deepest: Vec<_> =
        hints.iter().filter(|it| it.ends_with(" 0 4")).map(|it| &it[..2]).collect();
    deepest.sort_unstable();
    deepest.dedup();
    assert_eq!(deepest, ["D6", "F4", "F6"]);
}

#[test]
fn a_solved_hint_is_for_the_mover_from_any_board() {
    let black = ONE_MOVE_LEFT.replace('X', "*");
    let white = ONE_MOVE_LEFT.replace('O', "*").replace('X', "O");
    for board in [black, white] {
        let replies = session(&format!("{}\nset depth 4\nhint 1", set_game("0//0", &board, "")));
        assert_eq!(after("search ", &replies).pop(), Some("A1 62.00 0 100%"));
    }
}

#[test]
fn passes_are_asked_for_and_may_end_a_game_record() {
    let (forced, passed) =
        (set_game("", START, TO_A_PASS), set_game("", START, &format!("{TO_A_PASS} PA")));
    let replies = session(&format!("set depth 2\n{forced}\nhint 1\ngo\nmove PA\ngo\n{passed}\ngo"));
    assert!(after("search ", &replies)[0].starts_with("PA"));
    let chosen = chosen(&replies);
    assert!(
        chosen[0] == "PA" && chosen[1..].iter().all(|it| ["E3", "F6"].contains(it)),
        "{chosen:?}"
    );
}

#[test]
fn the_clock_in_the_record_cuts_a_deep_search_short() {
    let spent = set_game("9999:00", START, "F5//599939.9 D6//1");
    assert_eq!(chosen(&session(&format!("set depth 60\n{spent}\ngo"))).len(), 1);
    let fresh = set_game("9999:00", START, "");
    let moves = "move F5//1\nmove D6//599939.9\nmove C3";
    assert_eq!(chosen(&session(&format!("set depth 60\n{fresh}\n{moves}\ngo"))).len(), 1);
}

#[test]
fn analysis_runs_backwards_for_black_and_counts_passes() {
    let replies = session(&format!("set depth 2\n{}\nanalyze", set_game("", START, SHORTEST_GAME)));
    assert_eq!(after("analysis ", &replies)[..2], ["9 64.00", "8 64.00"]);

    let moves = format!("{TO_A_PASS} PA E3");
    let replies = session(&format!("set depth 2\n{}\nanalyze\ngo", set_game("", START, &moves)));
    let plies = after("analysis ", &replies)
        .into_iter()
        .map(|it| it.split(' ').next().unwrap().parse().unwrap());
    assert_eq!(plies.collect::<Vec<u32>>(), (0..=10).rev().collect::<Vec<_>>());
    play(&mut game("othello", &moves), chosen(&replies)[0]);
}

#[test]
fn unknown_lines_are_ignored_and_bad_ones_change_nothing() {
    assert_eq!(session("fly away\nset colour blue\nset contempt -100\nlearn"), ["learned"]);
    let bad = ["set Threads 0", "set depth deep", "hint 0", "ping"];
    let replies = session(&format!("set depth 1\nmove F5\n{}\ngo", bad.join("\n")));
    assert_eq!(after("status Error: ", &replies).len(), bad.len(), "{replies:?}");
    play(&mut game("othello", "f5"), chosen(&replies)[0]);
}

#[test]
fn a_players_name_may_be_in_latin_1() {
    let mut client = Client::start("");
    client.send(b"set game (;GM[Othello]PB[Noir \xe9]TY[8]B[F5];)");
    play(&mut game("othello", "f5"), &client.ask("set depth 1\ngo", "===")[..2]);
}

#[test]
fn nothing_is_played_or_searched_after_a_refused_game() {
    let (bad, good) = (set_game("0", START, "F5 A1"), set_game("0", START, "F5"));
    let replies = session(&format!("{bad}\ngo\nhint 1\nanalyze\nmove D3"));
    assert!(replies[0].starts_with("status Error: "));
    assert_eq!(replies, [replies[0].as_str(); 5]);
    let replies = session(&format!("{bad}\n{good}\nset depth 1\ngo"));
    play(&mut game("othello", "f5"), chosen(&replies)[0]);
}

#[test]
fn an_ending_is_solved_well_before_the_depth_reaches_it() {
    let mut game = game("othello", "");
    for (empties, depth) in [(17, "8"), (16, "100%")] {
        while game.empties() > Some(empties) {
            let moves = game.legal_moves().unwrap();
            game.play(&moves[moves.len() / 2]).unwrap();
        }
        let board = game.position().to_string().replace('X', "*");
        let replies = session(&format!("{}\nset depth 8\ngo", set_game("0", &board, "")));
        assert_eq!(after("search ", &replies).pop().unwrap().rsplit(' ').next(), Some(depth));
    }
}
