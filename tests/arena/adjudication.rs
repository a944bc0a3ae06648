//! Games that end early, and games that play on.

use serde_json::json;

use crate::fake::fake;
use crate::support::{Scratch, assert_refused, octello};

#[test]
fn a_solved_game_has_the_score_of_perfect_play() {
    let scratch = Scratch::new();
    let arguments = "--variant reversi-6 --games 6 --opening-plies 23";
    let engines = [octello(""), octello("")];
    scratch.play(&engines, &format!("{arguments} --depth 30 --out played"));
    for empties in [12, 13] {
        let dir = format!("at-{empties}");
        let report = scratch
            .play(&engines, &format!("{arguments} --depth 30 --solve-at {empties} --out {dir}"));
        assert_eq!([&report["adjudicated"], &report["reasons"]["adjudicated by solving"]], [6, 6]);
        for (solved, played) in scratch.games(&[&dir]).iter().zip(scratch.games(&["played"])) {
            assert_eq!(
                [&solved["margin"], &solved["result"]],
                [&played["margin"], &played["result"]]
            );
            assert_eq!([&solved["adjudicated"], &played["adjudicated"]], [true, false]);
            assert!(solved["moves"].as_array().unwrap().len() < 4);
        }
    }
    assert_refused(
        &scratch.try_match(&engines, "--variant octi --solve-at 9"),
        2,
        "is for Reversi",
    );
}

/// A fake always scores 0.42, or -0.42 if it is gloomy.
#[test]
fn agreed_scores_end_games_of_both_kinds() {
    for variant in ["othello", "octi-kids"] {
        let ending = |other, flags| {
            let scratch = Scratch::new();
            let arguments = format!(
                "--variant {variant} --games 1 --depth 1 --opening-plies 0 --max-turns 7 {flags}"
            );
            scratch.play(&[fake(other, ""), fake("fair", "")], &arguments);
            let game = scratch.games(&["out"]).remove(0);
            json!([game["reason"], game["result"], game["moves"].as_array().unwrap().len()])
        };
        let unfinished = json!(["turn limit", "draw", 7]);
        assert_eq!(ending("gloomy", "--resign-score 0.42"), json!(["adjudicated win", "p2win", 6]));
        assert_eq!(ending("gloomy", "--resign-score 0.43"), unfinished);
        assert_eq!(ending("fair", "--resign-score 0.42"), unfinished);
        let draw = "--draw-score 0.5 --draw-moves 2 --draw-after 5";
        assert_eq!(ending("fair", draw), json!(["adjudicated draw", "draw", 5]));
    }
}

#[test]
fn the_house_draws_can_be_switched_off() {
    let scratch = Scratch::new();
    scratch.write("shuffle.txt", "b2+n b6+s b2+s b6+n\n");
    let engines = [fake("shuffler", ""), fake("shuffler", "")];
    let arguments = "--variant octi-kids --games 1 --depth 1 --openings shuffle.txt --max-turns 30";
    assert!(scratch.play(&engines, arguments)["reasons"]["turn limit"].is_null());
    let report = scratch.play(&engines, &format!("{arguments} --no-house-draws --log --out on"));
    assert_eq!(report["reasons"]["turn limit"], 1);
    assert!(scratch.read("on/engines.log").contains("> setoption name HouseDraws value false\n"));
    assert!(scratch.command("convert on --to pgn").output().unwrap().status.success());
}
