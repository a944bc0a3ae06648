//! Each misbehaviour loses the game, is recorded, and leaves the match running.

use serde_json::Value;

use crate::fake::fake;
use crate::support::{Scratch, assert_refused, octello};

/// Plays a fake once with each side, checks that it forfeits both games, and returns one's fault.
#[track_caller]
fn forfeit(role: &str, settings: &str, arguments: &str, reason: &str) -> Value {
    let scratch = Scratch::new();
    let engines = [fake("fair", "time=60"), fake(role, settings)];
    let report = scratch.play(&engines, &format!("--games 2 {arguments}"));
    assert_eq!([&report["forfeits"], &report["pairings"][0]["wins"]], [2, 2]);
    assert_eq!(report["engines"][1]["forfeits"], 2);
    let games = scratch.games(&["out"]);
    for game in &games {
        assert_eq!([&game["reason"], &game["fault"]["player"]], [reason, role]);
    }
    games[0]["fault"].clone()
}

fn has_line(fault: &Value, line: &str) -> bool {
    fault["lines"].as_array().unwrap().contains(&line.into())
}

#[test]
fn an_illegal_move_loses_and_is_quoted_harmlessly() {
    let fault = forfeit("illegal", "", "--depth 3", "illegal move");
    assert!(
        has_line(&fault, "> go depth 3") && has_line(&fault, r"< bestmove a1\u{1b}[2J"),
        "{fault}"
    );
    assert!(!fault["detail"].as_str().unwrap().contains('\u{1b}'));
}

#[test]
fn passing_with_a_move_in_hand_loses() {
    forfeit("passer", "", "", "illegal move");
}

#[test]
fn a_crash_loses_with_its_status_and_last_words() {
    let fault = forfeit("crash", "", "--depth 1", "crash");
    assert!(fault["detail"].as_str().unwrap().contains('7'), "{fault}");
    assert!(has_line(&fault, "! my last words"), "{fault}");
}

#[test]
fn a_hang_loses_under_every_kind_of_limit() {
    forfeit("hang", "", "--depth 1 --timeout 50ms", "hang");
    forfeit("hang", "", "--time 10ms --margin 40ms", "time forfeit");
    forfeit("hang", "tc=0.05", "", "time forfeit");
}

#[test]
fn endless_talk_does_not_buy_time() {
    let fault = forfeit("chatter", "", "--time 10ms --margin 40ms", "time forfeit");
    assert!(fault["lines"].as_array().unwrap().len() <= 40);
}

#[test]
fn the_clock_runs_down_over_several_moves() {
    forfeit("slow", "tc=0.15+0.001", "", "time forfeit");
}

#[test]
fn a_late_move_within_the_margin_stands_and_its_time_is_counted() {
    let engines = [fake("slow", ""), fake("fair", "")];
    let report = Scratch::new().play(&engines, "--games 1 --time 1ms --margin 60s --max-turns 12");
    assert_eq!([&report["forfeits"], &report["reasons"]["turn limit"]], [0, 1]);
    assert!(report["engines"][0]["thinking_seconds"].as_f64().unwrap() >= 0.12);
}

#[test]
fn refusing_a_legal_move_loses() {
    forfeit("stubborn", "proto=gtp", "", "refused command");
}

#[test]
fn resigning_loses_but_is_no_fault() {
    let report =
        Scratch::new().play(&[fake("quitter", ""), fake("fair", "")], "--games 2 --depth 1");
    assert_eq!([&report["forfeits"], &report["pairings"][0]["losses"]], [0, 2]);
}

#[test]
fn an_engine_is_restarted_after_a_fault() {
    let scratch = Scratch::new();
    let report = scratch.play(&[fake("crash-once", ""), fake("fair", "")], "--games 4 --depth 1");
    assert_eq!([&report["games"], &report["forfeits"]], [4, 1]);
}

#[test]
fn an_engine_that_cannot_start_stops_the_match_and_is_named() {
    for (spec, arguments, cause) in [
        ("./absent name=broken".to_owned(), "", "cannot run './absent'"),
        (octello("name=broken dir=absent"), "", "no folder absent"),
        (octello("name=broken option.Threads=many"), "", "refused an option"),
        (fake("stillborn", "name=broken"), "", "my last words"),
        (fake("mute", "name=broken"), "--patience 100ms", "no ugiok within"),
        (fake("rhino", "name=broken proto=gtp"), "--variant othello-6", "refused 'boardsize 6'"),
    ] {
        let scratch = Scratch::new();
        let output = scratch.try_match(&[spec, fake("fair", "")], arguments);
        assert_refused(&output, 1, "engine 'broken' did not start");
        assert_refused(&output, 1, cause);
        assert!(!scratch.path("out/match.json").exists(), "a corrected command would be refused");
    }
}
