//! The queries by which a GUI needs no rules.

use std::collections::BTreeSet;

use octello::engine::{Game, Variant};
use serde_json::{Value, json};

use crate::session::Local;
use crate::{SHORTEST_GAME, TO_A_PASS};

fn at(variant: &str, position: &str) -> Local {
    let mut local = Local::new();
    let lines = format!("setoption name Variant value {variant}\nposition {position}");
    assert_eq!(local.send(&lines), [""; 0]);
    local
}

fn words(answer: &Value) -> Vec<&str> {
    answer["steps"].as_array().unwrap().iter().map(|it| it["step"].as_str().unwrap()).collect()
}

#[test]
fn every_variant_that_is_listed_can_be_set() {
    let listed = Local::new().send("query variants").concat();
    let names: BTreeSet<_> = listed.split(' ').skip(1).collect();
    assert_eq!(names.len(), 6 + 4 * 8);
    for name in names {
        let state = at(name, "startpos").json("query state");
        assert_eq!([&state["variant"], &state["last"]], [&json!(name), &Value::Null]);
        assert_eq!(state["rows"], state["board"].as_array().unwrap().len());
        assert_eq!(state["columns"], state["board"][0].as_array().unwrap().len());
    }
}

#[test]
fn reversis_state_has_the_discs_the_flips_and_the_result() {
    let state = at("othello", "startpos moves f5").json("query state");
    let flip = json!({ "turn": "f5", "seat": 1, "square": "f5", "flipped": ["e5"] });
    assert_eq!([&state["last"], &state["discs"]], [&flip, &json!([4, 1])]);
    assert_eq!(state["pieces"][0], json!({ "square": "d4", "seat": 2, "colour": "white" }));
    assert_eq!([&state["seat"], &state["board"][0][1]], [&json!(2), &json!("b1")]);
    assert_eq!([&state["result"], &state["reason"]], [&json!("none"), &Value::Null]);

    let state = at("reversi", "startpos moves d4").json("query state");
    assert_eq!([&state["seats"], &state["discs"]], [&json!(["White", "Black"]), &json!([0, 1])]);

    let state = at("othello", &format!("startpos moves {TO_A_PASS} 0000")).json("query state");
    assert_eq!(state["last"], json!({ "turn": "0000", "seat": 1, "square": null, "flipped": [] }));

    let mut local = at("othello", &format!("startpos moves {SHORTEST_GAME}"));
    let state = local.json("query state");
    assert_eq!([&state["result"], &state["reason"]], ["p1win", "neither side can move"]);
    assert_eq!(local.json("query steps")["steps"], json!([]));
}

#[test]
fn octis_state_has_pods_hands_bases_and_what_was_captured() {
    let position = "fen c3:1n.e,c4:2s:2w,g7:2 4/2/23/0,4/0/23/0 1 0 moves c3-c5x:2w";
    let state = at("octi", position).json("query state");
    let victim = json!({ "square": "c4", "seat": 2, "prongs": ["w"], "superprongs": [] });
    assert_eq!(state["last"]["captured"], json!([victim]));
    assert_eq!(state["last"]["paths"], json!([["c3", "c5"]]));
    assert_eq!(state["pieces"][1]["prongs"], json!(["n", "e"]));
    assert_eq!([&state["hands"][0]["prongs"], &state["hands"][1]["captured"]], [24, 1]);
    assert_eq!(state["bases"][5], json!({ "square": "g7", "seat": 2 }));
    assert_eq!(state["board"][0][0], "a9");

    let state = at("octi-four", "startpos moves c3+n g3+w").json("query state");
    assert_eq!([&state["seat"], &state["last"]["seat"]], [3, 2]);
    assert_eq!([&state["last"]["square"], &state["last"]["hole"]], ["g3", "w"]);
    assert_eq!(state["neutral"], json!(["e3", "e7"]));
}

#[test]
fn a_move_of_reversi_is_one_step() {
    let mut local = at("othello", "startpos");
    let first = json!({ "step": "d3", "kind": "place", "to": "d3", "flips": ["d4"] });
    assert_eq!(local.json("query steps")["steps"][0], first);
    let done = local.json("query steps D3");
    assert_eq!([&done["turn"], &done["steps"]], [&json!("d3"), &json!([])]);
    assert_eq!(
        local.send("query steps d3 c3"),
        ["info string error: step 2 \"c3\" is not open there"]
    );
    assert_eq!(local.json("query state")["ply"], 0);
    let mut local = at("othello", &format!("startpos moves {TO_A_PASS}"));
    assert_eq!(local.json("query steps pass")["turn"], "0000");
}

#[test]
fn a_game_drawn_by_repetition_has_no_steps() {
    let shuffle = "e3-e4 e7-e6 e4-e3 e6-e7";
    let mut local = at("octi", &format!("startpos moves e3+n e7+s e3+s e7+n {shuffle} {shuffle}"));
    assert_eq!(local.json("query state")["result"], "draw");
    assert_eq!(local.json("query steps")["steps"], json!([]));
}

#[test]
fn like_pods_are_told_apart_once_one_has_moved_free() {
    let mut local = at("octi+superprong", "fen e3:1n^,e4:1n^,g7:2 4/1/24/0,4/2/24/0 1 0");
    let answer = local.json("query steps e3-e4/");
    let pods = answer["pieces"].as_array().unwrap();
    let id = |spent| pods.iter().find(|it| it["spent"] == spent).unwrap()["id"].as_str().unwrap();
    let (fresh, spent) = (id(json!([])), id(json!(["n"])));
    let open = |word: String| words(&answer).contains(&word.as_str());
    assert!(open(format!("{fresh}-e5")) && open(format!("{spent}-e5")));
    assert!(open(format!("{fresh}-e5/")) && !open(format!("{spent}-e5/")));
}

/// Plays every turn that can follow `steps`, by every route, and collects the results.
fn walk(local: &mut Local, game: &mut Game, steps: &str, reached: &mut BTreeSet<String>) {
    let answer = local.json(&format!("query steps {steps}"));
    let words = words(&answer);
    assert_eq!(words.iter().collect::<BTreeSet<_>>().len(), words.len(), "{answer}");
    if let Some(turn) = answer["turn"].as_str() {
        assert!(words.is_empty());
        crate::play(game, turn);
        reached.insert(game.position().to_string());
        game.undo();
    } else {
        assert!(!words.is_empty() || steps.is_empty(), "a dead end after {steps}");
    }
    for word in words {
        walk(local, game, &format!("{steps} {word}"), reached);
    }
}

/// Set `OCTELLO_STEPS` to the most turns that a position may have, for a longer run.
#[test]
fn steps_reach_every_result_of_the_vectors_and_no_other() {
    let most = std::env::var("OCTELLO_STEPS").map_or(60, |most| most.parse().unwrap());
    let tables = [include_str!("../octi/data/counts.tsv"), include_str!("../octi/data/turns.tsv")];
    let rows = tables.iter().flat_map(|table| table.lines().filter(|line| !line.starts_with('#')));
    let positions: BTreeSet<Vec<_>> = rows.map(|row| row.split('\t').take(2).collect()).collect();
    let (mut walked, mut results) = (0, 0);
    for fields in &positions {
        let variant: Variant = fields[0].parse().unwrap();
        let mut game = Game::from_position(variant, fields[1]).unwrap();
        let turns = game.legal_moves().unwrap();
        if turns.len() > most {
            continue;
        }
        let mut expected = BTreeSet::new();
        for turn in turns {
            game.play(&turn).unwrap();
            expected.insert(game.position().to_string());
            game.undo();
        }
        let mut reached = BTreeSet::new();
        walk(&mut at(fields[0], &format!("fen {}", fields[1])), &mut game, "", &mut reached);
        assert_eq!(reached, expected, "{fields:?}");
        (walked, results) = (walked + 1, results + reached.len());
    }
    println!("{walked} of {} positions, {results} results", positions.len());
    assert!(walked > 50);
}

#[test]
fn a_huge_stack_has_its_steps_and_its_listing_can_be_abandoned() {
    let tower = "fen e5:1n^.ne.e.se.s.sw.w.nw:1ne^.e.se.s.sw.w.nw:1n.e.se.s.sw.w.nw:1n.ne.se.s.sw.w.nw\
        :1n.ne.e.s.sw.w.nw:1n.ne.e.se.sw.w.nw:1n.ne.e.se.s.w.nw,e6:2,d7:2,f8:2 0/0/0/0,4/0/0/0 1";
    let mut local = at("octi+edgeless+superprong", tower);
    assert_eq!(
        local.send("query moves\nstop\ngo perft 1\nstop"),
        ["info string error: the listing was stopped", "info string error: perft was stopped"]
    );
    let mut steps = (1..=7).map(|place| format!("e5[{place}]")).collect::<Vec<_>>().join(",");
    let turn = loop {
        let answer = local.json(&format!("query steps {steps}"));
        let Some(last) = words(&answer).pop() else { break answer["turn"].clone() };
        steps = format!("{steps} {last}");
    };
    let state = local.json(&format!("move {}\nquery state", turn.as_str().unwrap()));
    assert_eq!(state["last"]["paths"].as_array().unwrap().len(), 7);
    assert!(local.send("query moves\nquit")[0].starts_with("response "));
}
