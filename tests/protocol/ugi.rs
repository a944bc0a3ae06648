//! UGI, and the habits of cutegames.

use crate::client::{Client, after, run};
use crate::{ONE_MOVE_LEFT, SHORTEST_GAME, TO_A_PASS, game, play};

#[test]
fn every_option_takes_its_own_default_in_any_letter_case() {
    let hello = run("", "uci");
    assert_eq!(hello.last().unwrap(), "uciok");
    let options = after("option name ", &hello);
    assert!(options.len() >= 8);
    let set = |option: &&str| {
        let words: Vec<_> = option.split(' ').collect();
        format!("setoption name {} value {}\n", words[0].to_lowercase(), words[4])
    };
    assert_eq!(run("", options.iter().map(set).collect::<String>() + "isready"), ["readyok"]);
}

#[test]
fn a_refused_line_names_its_cause_and_changes_nothing() {
    let mut client = Client::start("");
    let position = client.ask("position startpos moves f5\nquery fen", "response");
    for (line, cause) in [
        (&b"fly away"[..], "\"fly\""),
        (b"query colour", "\"colour\""),
        (b"position", "startpos or fen"),
        (b"position startpos f5", "\"f5\""),
        (b"position fen XXO X", ""),
        (b"position startpos moves f5 d6 a1", "move 3 \"a1\""),
        (b"position startpos moves 0000", "move 1 \"0000\""),
        (b"move h8", "\"h8\""),
        (b"setoption name Threads value 0", "Threads must be from 1 to 512"),
        (b"setoption name Hash value 99999999999999999999", "Hash must be"),
        (b"setoption name Ponder value perhaps", "true or false"),
        (b"setoption name Skill value 3", "unknown option \"Skill\""),
        (b"setoption name Variant value chess", "unknown variant \"chess\""),
        (b"go perft -1", "\"-1\""),
        (b"position startpos moves \xff\xfe", "not valid UTF-8"),
    ] {
        client.send(line);
        let error = client.line();
        assert!(error.starts_with("info string error: ") && error.contains(cause), "{error}");
        client.send("query fen");
        assert_eq!(client.line(), format!("response {position}"));
    }
}

#[test]
fn it_never_answers_for_another_position_or_variant() {
    let mut client = Client::start("");
    client.send("position startpos moves a1");
    let error = client.line();
    client.send("uginewgame\ngo depth 1");
    assert_eq!(client.until("bestmove"), [&error, "bestmove none"]);
    assert_ne!(client.ask("position startpos\ngo depth 1", "bestmove"), "none");

    let misspelt = "setoption name Variant value octy\nposition startpos\ngo depth 1";
    assert_eq!(client.ask(misspelt, "bestmove"), "none");
    let turn = client.ask("setoption name Variant value octi\ngo depth 1", "bestmove");
    play(&mut game("octi", ""), &turn);
}

#[test]
fn a_malformed_go_still_gets_its_bestmove() {
    for limits in ["depth", "depth -1", "movetime -5", "nodes x", "soon", "searchmoves a1"] {
        let replies = run("", format!("go {limits}"));
        assert!(replies[0].starts_with("info string error: "), "{replies:?}");
        assert_eq!(replies[1..], ["bestmove none"]);
    }
}

#[test]
fn depth_0_and_depths_past_the_limit_give_a_move() {
    for variant in ["othello", "octi"] {
        let replies = run(&format!("--variant {variant}"), "go depth 0");
        assert!(replies[0].starts_with("info depth 0 ") && replies.len() == 2, "{replies:?}");
        play(&mut game(variant, ""), after("bestmove ", &replies)[0]);
    }
    let replies = run("", format!("position fen {ONE_MOVE_LEFT}\ngo depth 99999999999"));
    assert_eq!(after("bestmove ", &replies), ["a1"]);
}

#[test]
fn reversis_moves_may_run_together() {
    for (variant, runs, moves) in [
        ("othello", "f5D6c3 d3", "f5 d6 c3 d3"),
        ("othello", "d3c3b3b2f5a3a1c1passe3", "d3 c3 b3 b2 f5 a3 a1 c1 e3"),
        ("othello-10", "f7e7d8e8d9c9b10e9", "f7 e7 d8 e8 d9 c9 b10 e9"),
    ] {
        let lines = format!("position startpos moves {runs}\nquery fen");
        let expected = format!("response {}", game(variant, moves).position());
        assert_eq!(run(&format!("--variant {variant}"), lines), [expected]);
    }
    assert!(run("", "position startpos moves f5d6a1")[0].contains("move 3 \"a1\""));
    assert!(run("", "position startpos moves f5d6c")[0].contains("\"f5d6c\""));
}

#[test]
fn a_line_that_is_cut_short_keeps_its_variation_or_is_a_bound() {
    let searches = (1..60).map(|it| format!("uginewgame\nmove f5\ngo nodes {}\n", 1000 + 301 * it));
    let replies = run("", searches.collect::<String>());
    for info in after("info depth ", &replies).into_iter().filter(|it| !it.starts_with("1 ")) {
        let has_reply = info.split_once(" pv ").unwrap().1.contains(' ');
        assert!(has_reply || info.contains(" lowerbound "), "{info}");
    }
}

#[test]
fn passes_are_printed_as_0000_and_may_be_written_either_way_or_left_out() {
    let mut client = Client::start("");
    assert_eq!(
        client.ask(&format!("position startpos moves {TO_A_PASS}\ngo depth 3"), "bestmove"),
        "0000"
    );
    assert_eq!(client.ask("query moves", "response"), "0000");
    assert_eq!(client.ask("go depth 1 searchmoves e3", "bestmove"), "none");
    let expected = game("othello", &format!("{TO_A_PASS} pass e3")).position().to_string();
    for pass in ["0000", "pass", ""] {
        let lines = format!("position startpos moves {TO_A_PASS} {pass} e3\nquery fen");
        assert_eq!(client.ask(&lines, "response"), expected);
    }
}

#[test]
fn a_finished_game_has_a_result_and_no_move() {
    let queries = "query gameover\nquery result\nquery moves\ngo infinite";
    let replies = run("", format!("position startpos moves {SHORTEST_GAME}\n{queries}"));
    assert_eq!(replies, ["response true", "response p1win", "response", "bestmove none"]);
}

#[test]
fn a_solved_score_is_marked_exact() {
    let replies = run("", format!("position fen {ONE_MOVE_LEFT}\ngo depth 10"));
    let info = after("info ", &replies).pop().unwrap();
    assert!(info.contains(" score cp 6200 exact ") && info.ends_with(" pv a1"), "{info}");
}

#[test]
fn multipv_and_searchmoves_choose_the_lines() {
    let replies = run("", "setoption name MultiPV value 3\ngo searchmoves c4 e6 depth 4");
    let infos = after("info ", &replies);
    let mut firsts = Vec::new();
    for (info, rank) in infos[infos.len() - 2..].iter().zip(["1", "2"]) {
        let words: Vec<_> = info.split(' ').collect();
        let names = [0, 2, 4, 6, 9, 11, 13, 15, 17].map(|index| words[index]).join(" ");
        assert_eq!(names, "depth seldepth multipv score nodes nps time hashfull pv");
        assert_eq!((words[1], words[5]), ("4", rank));
        firsts.push(words[18]);
    }
    assert_eq!(after("bestmove ", &replies), firsts[..1]);
    firsts.sort_unstable();
    assert_eq!(firsts, ["c4", "e6"]);
}

#[test]
fn only_the_movers_clock_counts_and_white_starts_reversi() {
    // With the wrong clock the search would take days.
    let plenty = 900_000_000_000_u64;
    for (variant, moves, clocks) in [
        ("othello", "", format!("p1time 40 p2time {plenty}")),
        ("othello", "f5", format!("btime {plenty} wtime 40 binc {plenty} winc 0")),
        ("reversi", "", format!("btime {plenty} wtime -3")),
        ("octi-four", "c3+n g3+n", format!("p1time 40 p2time {plenty} movestogo 1")),
        ("octi-four", "c3+n g3+n", format!("p1time {plenty} p3time 40 p4time {plenty} p3inc 0")),
        ("octi-four", "c3+n g3+n g7+s", format!("p2time {plenty} p4time 40")),
    ] {
        let replies = run(
            &format!("--variant {variant}"),
            format!("position startpos moves {moves}\ngo {clocks}"),
        );
        play(&mut game(variant, moves), after("bestmove ", &replies)[0]);
    }
}

#[test]
fn isready_overtakes_a_search_only_when_nothing_is_queued() {
    let mut client = Client::start("");
    client.send("go infinite\nisready");
    assert_eq!(after("bestmove", &client.until("readyok")), [""; 0]);
    client.send("query p1turn\nisready\nstop");
    client.until("bestmove");
    assert_eq!(client.finish(), ["response true", "readyok"]);
}

#[test]
fn stop_ends_every_go_before_it_and_none_after() {
    let replies = run("", "go infinite\ngo depth 100\ngo ponder\nstop\ngo depth 5");
    assert_eq!(after("bestmove ", &replies).len(), 4);
    assert!(replies[replies.len() - 2].starts_with("info depth 5 "), "{replies:?}");
}

#[test]
fn infinite_and_ponder_hold_back_even_a_certain_move() {
    for (go, release) in [("go infinite", "stop"), ("go ponder movetime 5", "ponderhit")] {
        let mut client = Client::start("");
        client.send(format!("position fen {ONE_MOVE_LEFT}\n{go}"));
        client.until("info");
        for _ in 0..20 {
            client.send("isready");
            assert_eq!(after("bestmove", &client.until("readyok")), [""; 0]);
        }
        assert_eq!(client.ask(release, "bestmove"), "a1");
    }
}

#[test]
fn bestmove_has_a_ponder_move_only_when_asked() {
    let replies = run("", "go depth 4\nsetoption name Ponder value true\ngo depth 4");
    let lengths = after("bestmove ", &replies).into_iter().map(|it| it.split(' ').count());
    assert_eq!(lengths.collect::<Vec<_>>(), [1, 3]);
}

#[test]
fn the_end_of_input_finishes_bounded_searches_and_stops_the_others() {
    let replies = run("", "go depth 6\ngo\ngo infinite\ngo ponder p1time 99999999\nquery p1turn");
    let first = replies.iter().position(|line| line.starts_with("bestmove")).unwrap();
    assert!(replies[first - 1].starts_with("info depth 6 "));
    assert_eq!(after("bestmove ", &replies).len(), 4);
    assert_eq!(replies.last().unwrap(), "response true");
}

#[test]
fn quit_ends_any_work_without_waiting_for_the_end_of_input() {
    let mut client = Client::start("");
    client.send("go depth 100\ngo perft 40\nquit\nisready");
    let replies = client.await_exit();
    assert_eq!(after("bestmove ", &replies).len(), 1);
    assert_eq!(replies.last().unwrap(), "info string error: perft was stopped");
}

#[test]
fn a_shallow_perft_is_abandoned_only_if_it_is_long() {
    let stacks = "b2:1n.ne.e.s:1e.se.w.n:1s.w.nw.ne:1nw.n.sw.se,\
        h8:2n.ne.e.s:2e.se.w.n:2s.w.nw.ne:2nw.n.sw.se 3/0/9/0,3/0/9/0 1 0";
    let replies = run("--variant octi", format!("position fen {stacks}\ngo perft 4\nquit"));
    assert_eq!(replies, ["info string error: perft was stopped"]);
    assert_eq!(after("nodes ", &run("--variant octi", "go perft 3\nquit")).len(), 1);
}

#[test]
fn perft_gives_a_line_a_move_and_the_total() {
    assert_eq!(run("", "go perft 2"), ["d3: 3", "c4: 3", "f5: 3", "e6: 3", "nodes 12"]);
    assert_eq!(run("", "go perft 0"), ["nodes 1"]);
    assert_eq!(after("nodes ", &run("--variant othello-6", "go perft 10")), ["14976792"]);
}

#[test]
fn house_draws_can_be_switched_off() {
    let shuffle = "b2-b3 b6-b5 b3-b2 b5-b6 ".repeat(2);
    let position = format!("position startpos moves b2+n b6+s b2+s b6+n {shuffle}\nquery result");
    let lines =
        format!("{position}\nsetoption name HouseDraws value false\nuginewgame\n{position}");
    assert_eq!(run("--variant octi-kids", lines), ["response draw", "response none"]);
}

#[test]
fn the_board_gives_the_result_of_a_finished_game_of_octi() {
    let position = "position fen a1:1n,i9:2s 0/6/0/0,0/6/48/0 1 99";
    let board = |moves| run("--variant octi", format!("{position} {moves}\nboard"));
    assert!(!board("").concat().contains("game over"));
    let finished = board("moves a1-a2");
    assert_eq!(finished.last().unwrap(), "game over: draw (100 turns without progress)");
}

#[test]
fn cutegames_can_referee_whole_games_by_asking() {
    for (variant, opening) in [("othello-6", "c2"), ("octi-kids", "b2+n")] {
        let mut client = Client::start("");
        client.ask(&format!("ugi\nsetoption name variant value {variant}\nsetoption name debug value false\nisready"), "readyok");
        client.send("uginewgame");
        let (mut game, mut position) =
            (game(variant, opening), format!("position startpos moves {opening} moves"));
        while client.ask(&format!("{position}\n{position}\nquery gameover"), "response") == "false"
        {
            assert_eq!(client.ask("query p1turn", "response"), (game.seat() == 0).to_string());
            let turn = client.ask("go nodes 300", "bestmove");
            play(&mut game, &turn);
            position = format!("{position} {turn}");
        }
        let winner = game.outcome().unwrap().winner;
        let result = winner.map_or("draw".to_owned(), |team| format!("p{}win", team.index() + 1));
        assert_eq!(client.ask("query result", "response"), result);
    }
}
