//! Deep searches: what they outrank, where they go, and how they are kept.

use std::time::Duration;

use octello::{Engine, Limits};

use crate::{QUICK, Scratch, game, listing, written};

/// After f5, a search of a million nodes finds d6 the best, and a draw.
const DEEP: &str = "f5 0 9 f4 -5 1024 ; 1048576 20 d6 0 1048576";
/// A game with 30 empties.
const LATE: &str = "f5d6c3d3c4f4f6f3e6e7d7g6f8f7h6c5b4c8d8e8b8g5g8b3h5a4f2g4h3g7";

/// What `show` says of the moves after `line`, once a book of these rows has founded it on `nodes`.
fn founded(rows: &str, line: &str, nodes: u64) -> serde_json::Value {
    let folder = Scratch::new();
    folder.write("text", format!("octello-book 2 8x8\n{rows}\nend"));
    folder.run("convert text --to octello -o book");
    let grow = format!("grow book --moves {line} --deep 1 --deep-nodes {nodes} {QUICK}");
    folder.run(&grow);
    assert_eq!(folder.json(&grow)["searches"], 0);
    folder.json(&format!("show {line} --book book"))["moves"].take()
}

#[test]
fn a_positions_own_search_outranks_shallower_ones_below_it() {
    let shallow = format!("{DEEP}\nf5d6 +1 9 c3 +1 1024\nf5f6 -2 9 e6 -2 1024");
    assert_eq!(listing(&written(&shallow), &game("f5")), "d6 0, f6 0, f4 -500");
    // Half the nodes, from one move further on, are as good.
    let deep = format!("{DEEP}\nf5d6 +1 9 c3 +1 524288\nf5f6 -2 9 e6 -2 524288");
    assert_eq!(listing(&written(&deep), &game("f5")), "f6 200, d6 -100, f4 -500");
}

#[test]
fn a_position_whose_rival_moves_are_ruled_out_is_as_well_founded_as_its_best_move() {
    let listed = |after_d6: &str| {
        let rows = format!("{DEEP}\nf5d6 {after_d6}\nf5d6c3 -1 9 d3 -1 1048576");
        let folder = Scratch::new();
        folder.write("text", format!("octello-book 2 8x8\n{rows}\nend"));
        folder.run("merge book text");
        listing(&folder.book("book"), &game("f5"))
    };
    // An eighth of the nodes rule out a move that is about as good, and so does a search of all.
    assert_eq!(listed("+1 9 c5 +0.9 65536"), "d6 -100, f4 -500");
    assert_eq!(listed("+1 9 c5 +0.9 32768"), "d6 0, f4 -500");
    assert_eq!(listed("+1 9 c5 +0.9 1024 ; 65536 9 c3 +1 65536"), "d6 -100, f4 -500");
    // That search says nothing of the rivals once the value has fallen below its own.
    assert_eq!(listed("+1 9 c5 +0.9 1024 ; 65536 9 c3 +3 65536"), "d6 0, f4 -500");
}

#[test]
fn show_says_what_each_value_rests_on() {
    let folder = Scratch::new();
    let rows = format!("{DEEP}\nf5d6 +1 9 c3 +1 4194304\nf5f6 -2 9 e6 -2 1024");
    folder.write("book", format!("octello-book 2 8x8\n{rows}\nend"));
    let text = folder.run("show f5 --book book");
    let rows: Vec<_> = text.lines().rev().take(3).map(str::trim).collect();
    assert_eq!(rows[2], "<=+0.00  1,048,576 nodes             f6 e6");
    assert_eq!(rows[1], "-1.00  4,194,304 nodes, 1 move on  d6 c3");
    assert_eq!(rows[0], "-5.00  1,024 nodes                 f4");
    let best = &folder.json("show f5 --book book")["moves"][0];
    assert_eq!((&best["at_most"], &best["nodes"]), (&true.into(), &1_048_576.into()));
}

#[test]
fn a_shallow_game_does_not_undo_a_deep_leaf_of_an_old_book() {
    let folder = Scratch::new();
    folder.write("text", "octello-book 1 8x8\nf5 +7 30 f4 +7 1073741824\nend");
    folder.run("convert text --to octello -o book");
    folder.run(&format!("learn book f5f4e3f6 f5d6c3 {QUICK}"));
    assert!(listing(&folder.book("book"), &game("f5")).starts_with("f4 700, "));
}

#[test]
fn deep_searches_go_to_what_people_play_and_are_not_repeated() {
    let folder = Scratch::new();
    folder.write("games", format!("{}f5d6c7\n", "f5f4c3c4\n".repeat(3)));
    let grow = "grow book --games games --least-games 2 --deep 6 --deep-nodes 65536";
    folder.run(&format!("{grow} {QUICK}"));
    let nodes = |moves: &str| folder.json(&format!("show {moves} --book book"))["moves"][0].clone();
    assert_eq!(nodes("f5f4c3c4")["nodes"], 65536);
    assert!(nodes("f5d6c7").is_null());

    let saved = folder.bytes("book");
    assert_eq!(folder.json(&format!("{grow} {QUICK}"))["searches"], 0);
    folder.run("convert book --to text -o text");
    folder.run("convert text --to octello -o copy");
    assert_eq!((folder.bytes("book"), folder.bytes("copy")), (saved.clone(), saved));
}

#[test]
fn a_likely_line_is_searched_at_its_end_and_its_rivals_only_enough_to_rule_them_out() {
    let folder = Scratch::new();
    folder.write("games", "f5d6c3d3\nf5f6\nf5f4\n");
    folder.run(&format!("learn book games {QUICK}"));
    folder.run(&format!("grow book --deep 4 --deep-nodes 65536 {QUICK}"));
    let shown = folder.json("show f5 --book book");
    let field = |rank: usize, name: &str| shown["moves"][rank][name].as_f64().unwrap();
    assert!(shown["moves"][0]["pv"].as_array().unwrap().len() > 1, "{shown}");
    assert!(field(0, "nodes") >= 65536.0, "{shown}");
    for rank in 1..3 {
        let halvings = (2.0 * (field(0, "score") - field(rank, "score"))).floor();
        assert!(field(rank, "nodes") * halvings.exp2() >= 65536.0 / 8.0, "{shown}");
    }
    assert!(field(2, "nodes") < 1024.0, "{shown}");
    // So few nodes would reach the end only from move 38, and no line is followed that far.
    assert!(folder.positions("book") < 100);
}

#[test]
fn a_line_ends_where_a_deep_search_reaches_the_end_of_the_game() {
    let best = &founded("", LATE, 1 << 18)[0];
    // These nodes reach the end from 26 empties.
    assert_eq!(best["pv"].as_array().unwrap().len(), 5, "{best}");
    assert_eq!(best["depth"], 30);
}

#[test]
fn a_line_goes_on_to_the_empties_asked_for_even_past_its_old_end() {
    let folder = Scratch::new();
    let grow = format!("grow book --moves {LATE} --deep 1 --deep-nodes 262144 {QUICK}");
    let moves_to_the_source = || {
        let text = folder.run(&format!("show {LATE} --book book"));
        let (before, _) = text.split_once(" moves on").unwrap();
        before.rsplit(' ').next().unwrap().parse::<u32>().unwrap()
    };
    folder.run(&grow);
    assert_eq!(moves_to_the_source(), 4);
    folder.run(&format!("{grow} --deep-empties 23"));
    assert_eq!(moves_to_the_source(), 7);
}

#[test]
fn a_search_that_fell_short_of_the_end_does_not_end_a_line() {
    let here = format!("{LATE} -4.59 8 g3 -4.59 1048576");
    let further_on = format!(
        "{LATE} -4 30 e3 -20 1048576 ; 1048576 30 g3 -4 1048576\n{LATE}g3 +2.72 8 b6 +2.72 1048576"
    );
    for (rows, nodes) in [(&here, 1 << 20), (&here, 1 << 21), (&further_on, 1 << 21)] {
        let best = &founded(rows, LATE, nodes)[0];
        assert_eq!(best["depth"], 30, "{best}");
        assert!(best["score"].as_f64().unwrap().fract().abs() < 0.005, "{best}");
    }
}

#[test]
fn a_deep_search_whose_move_is_refuted_does_not_end_a_line() {
    let rows = format!(
        "{LATE} +20 9 e3 -10 1024 ; 1048576 30 g3 +20 1048576\n{LATE}g3 +20 29 b6 +20 1048576"
    );
    let best = &founded(&rows, LATE, 1 << 20)[0];
    assert_eq!((&best["move"], &best["nodes"]), (&"e3".into(), &1_048_576.into()), "{best}");
}

#[test]
fn a_deep_search_that_a_well_founded_link_disputes_does_not_end_a_line() {
    let rows =
        format!("{LATE} 0 9 e3 -20 1024 ; 1048576 30 g3 0 1048576\n{LATE}g3 +4 29 b6 +4 131072");
    let best = &founded(&rows, LATE, 1 << 20)[0];
    assert!(best["score"].as_f64().unwrap() <= -4.0, "{best}");
}

#[test]
fn a_move_as_good_as_the_best_has_a_line_of_its_own() {
    // Every value is far too low, so the first deep search would rule out all the other moves.
    let line = format!("{LATE}g3");
    let rows = [" -60 9 h7 -64", "b6 +60 9 e3 +60", "h4 +60 9 e3 +60", "f1 +62 9 e2 +62"]
        .map(|row| format!("{line}{row} 65536"));
    let moves = founded(&rows.join("\n"), &line, 1 << 19);
    for (turn, nodes) in [("b6", 1 << 19), ("h4", 1 << 19), ("f1", 65536)] {
        let shown = moves.as_array().unwrap().iter().find(|it| it["move"] == turn).unwrap();
        assert_eq!(shown["nodes"], nodes, "{moves}");
    }
}

#[test]
fn deep_growth_ends_where_a_rival_move_ends_the_game() {
    let (folder, line) = (Scratch::new(), "d3c3b3d2e1d6d7e3");
    let rows = format!("{line} +4 20 f5 -20 1073741824\n{line}f4 -3.9\n{line}f2 -4!");
    folder.write("text", format!("octello-book 1 8x8\n{rows}\nend"));
    folder.run("convert text --to octello -o book");
    let grow = format!("grow book --moves {line} --deep 2 --deep-nodes 65536 {QUICK}");
    folder.run(&grow);
    assert_eq!(folder.json(&grow)["searches"], 0);
}

#[test]
fn growth_stops_in_the_middle_of_a_search_when_its_time_is_up() {
    let folder = Scratch::new();
    assert_eq!(folder.json("grow book --solve --time 200ms --hash 4")["searches"], 0);
}

#[test]
fn the_built_in_book_answers_only_where_it_knows_more_than_the_time_would_buy() {
    let is_answered = |engine: &mut Engine, moves, time| {
        let control = octello::Control::new();
        control.stop();
        let mut has_searched = false;
        let limits = Limits::time(time);
        let report = engine.play_with(&game(moves), &limits, &control, |_| has_searched = true);
        report.nodes == 0 && report.best().depth > 0 && !has_searched
    };
    let (mut engine, day) = (Engine::default(), Duration::from_secs(86_400));
    assert!(is_answered(&mut engine, "f5 d6", Duration::from_millis(100)));
    assert!(!is_answered(&mut engine, "f5 d6", day));
    // The four first moves are one.
    assert!(is_answered(&mut engine, "", day));
    engine.set_book(written("f5 0 1 d6 0 1024"));
    assert!(is_answered(&mut engine, "f5", day));
}
