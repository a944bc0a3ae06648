//! `review`.

use std::fs;

use crate::{careless_game, quoted, run, scores, transcript};

#[test]
fn the_ending_is_judged_as_minimax_judges_it() {
    let mut game = careless_game(100);
    let json = &run(&format!("review {} --from 53 --json", transcript(&game)), "").json()[0];
    let moves = json["moves"].as_array().unwrap();
    assert_eq!(moves[0]["number"], 53);
    for verdict in moves.iter().rev() {
        let played = std::iter::from_fn(|| game.undo()).find(|turn| !turn.is_pass()).unwrap();
        let scores = scores(&mut game);
        let score_of = |turn: &str| scores.iter().find(|(name, _)| name == turn).unwrap().1;
        let best = scores.iter().map(|&(_, score)| score).max().unwrap();
        assert_eq!(verdict["played"], played.to_string());
        assert_eq!(verdict["score"], best);
        assert_eq!(score_of(verdict["best"].as_str().unwrap()), best);
        assert_eq!(verdict["loss"], best - score_of(&played.to_string()));
        assert_eq!(verdict["exact"], true);
    }
    let sum = |list: &[serde_json::Value]| {
        list.iter().map(|it| it["loss"].as_i64().unwrap()).sum::<i64>()
    };
    assert!(sum(moves) > 0);
    assert_eq!(sum(json["players"].as_array().unwrap()), sum(moves));
}

#[test]
fn a_blunder_in_octi_is_found() {
    let game =
        "b2+n b6+w b2-b3 b6-a6 e2+e e6+s e2-f2 e6-e5 b3-b4 e5-e4 c2+n e4-e3 b4-b5 d6+n b5-b6";
    let out = run("review - --depth 3 --threads 1", game).ok();
    assert!(out.contains("14. d6+n?? loses by force (best e3-e2)"), "{out}");
}

#[test]
fn names_stay_text_on_the_terminal_and_in_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.svg");
    let game = "[Black \"<b>&\u{202e}\x1b[31m\"]\n[White \"B\"]\nf5 d6";
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("octello");
    command.args(["review", "-", "--depth", "1", "--svg"]).arg(&path).env("CLICOLOR_FORCE", "1");
    let out = String::from_utf8(command.write_stdin(game).output().unwrap().stdout).unwrap();
    assert!(out.contains("<b>&\\u{202e} [31m vs B"), "{out}");
    let picture = fs::read_to_string(&path).unwrap();
    assert!(picture.contains("&lt;b&gt;&amp;") && !picture.contains("<b>"));
}

#[test]
fn a_bad_game_fails_the_run_but_not_the_others() {
    let result = run("review - --depth 1 --json", "f5d6\nf5f5\nc4\n");
    assert_eq!((result.status, result.out.lines().count()), (1, 2));
    assert_eq!(run("review - --depth 1 --json --game 3", "f5d6\nf5f5\nc4\n").json()[0]["game"], 3);
}

#[test]
fn the_picture_never_replaces_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    fs::write(&path, "f5d6").unwrap();
    assert_eq!(run(&format!("review {0} --svg {0}", quoted(&path)), "").status, 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "f5d6");
}
