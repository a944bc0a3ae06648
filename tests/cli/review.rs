//! `review`.

use std::fs;

use serde_json::Value;

use crate::{careless_game, quoted, run, scores, transcript};

/// Seat 2 has a win in one, and misses it.
const OCTI: &str =
    "b2+n b6+w b2-b3 b6-a6 e2+e e6+s e2-f2 e6-e5 b3-b4 e5-e4 c2+n e4-e3 b4-b5 d6+n b5-b6";

fn hundredths(number: &Value) -> i64 {
    (number.as_f64().unwrap() * 100.0).round() as i64
}

/// Checks that each move of a Reversi review scores what the next position does.
fn assert_agrees_with_itself(review: &Value) {
    let moves = review["moves"].as_array().unwrap();
    for (row, next) in moves.iter().zip(&moves[1..]) {
        let sign = if row["player"] == next["player"] { 1 } else { -1 };
        assert_eq!(hundredths(&row["played_score"]), sign * hundredths(&next["score"]), "{row}");
    }
    for row in moves {
        let loss = hundredths(&row["score"]) - hundredths(&row["played_score"]);
        assert_eq!(hundredths(&row["loss"]), loss, "{row}");
        assert_eq!(row["best"] == row["played"], loss == 0, "{row}");
        assert_eq!(row["line"][0], row["best"], "{row}");
    }
}

#[test]
fn a_played_move_scores_what_the_next_position_does() {
    let game = transcript(&careless_game(100));
    for limit in ["--depth 2", "--nodes 300", "--game-time 200ms"] {
        let review = &run(&format!("review {game} {limit} --book none --json"), "").json()[0];
        assert_agrees_with_itself(review);
    }
}

#[test]
fn a_mistake_is_searched_again_and_has_a_legal_line() {
    let game = careless_game(24);
    let line = format!("review {} --depth 2 --book none --json", transcript(&game));
    let review = &run(&line, "").json()[0];
    let marked = review["moves"].as_array().unwrap().iter().filter(|it| !it["mark"].is_null());
    assert!(marked.clone().count() > 0);
    for row in marked {
        assert_eq!(row["depth"], 4, "{row}");
        let mut better = game.clone();
        better.truncate(row["number"].as_u64().unwrap() as usize - 1);
        for turn in row["line"].as_array().unwrap() {
            better.play_text(turn.as_str().unwrap()).unwrap();
        }
    }
}

#[test]
fn a_move_is_never_blamed_beside_its_own_reflection() {
    for first in ["f5", "d3", "c4", "e6"] {
        let review = &run(&format!("review {first} --depth 5 --book none --json"), "").json()[0];
        assert_eq!(
            (&review["moves"][0]["loss"], &review["turning_point"]),
            (&0.into(), &Value::Null)
        );
    }
}

#[test]
fn the_turning_point_is_the_last_move_that_changes_the_result() {
    /// The lead last changes hands at move 54.
    const GAME: &str = "d3c3e6f6c4e7f7e3d2c2g6b5e8c6f2f3b4c5d6c1a6d7f5f8c8d8g8f4b6a3\
                        a4b7g4a5b3a7c7a2a8b8d1f1g3e1b2b1a1e2g2h1g1h5g5h7h6h8h4h3h2g7";
    let mut found = 0;
    for from in [45, 50, 55, 60] {
        let line = format!("review {GAME} --from {from} --depth 1 --json");
        let review = &run(&line, "").json()[0];
        let sign = |score| hundredths(score).signum();
        let mut moves = review["moves"].as_array().unwrap().iter();
        let last = moves.rfind(|row| sign(&row["score"]) != sign(&row["played_score"]));
        assert_eq!(review["turning_point"], last.map_or(Value::Null, |row| row["number"].clone()));
        found += usize::from(last.is_some());
    }
    assert!((1..4).contains(&found), "{found}");
}

#[test]
fn book_moves_are_judged_by_the_book() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book");
    let rows = "8/8/8/3ox3/3xo3/8/8/8 x 0\nf5 0\nf5d6 0\nf5f6 +9\nf5f6e6 -9";
    fs::write(&book, format!("octello-book 1 8x8\n{rows}\nend\n")).unwrap();
    let line = format!("review d3c3c4e3f4 --depth 2 --book {}", quoted(&book));
    let review = &run(&format!("{line} --json"), "").json()[0];
    let moves = review["moves"].as_array().unwrap();
    assert_eq!((&moves[0]["score"], &moves[2]["played_score"]), (&0.into(), &9.into()));
    let judged = moves.iter().take_while(|row| row["book"] == true).map(|row| &row["loss"]);
    assert_eq!(judged.collect::<Vec<_>>(), [0, 9, 0]);
    assert_eq!((&moves[1]["best"], &review["left_book"]), (&"c5".into(), &4.into()));
    let opening = review["opening"].as_str().unwrap();
    let out = run(&line, "").ok();
    assert!(out.contains(&format!("Opening: {opening}. White left the book with 4. e3")), "{out}");
}

#[test]
fn a_book_marks_a_move_only_if_the_loss_is_beyond_its_error() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book");
    for (nodes, mark) in [(1 << 16, Value::Null), (1 << 28, "?!".into())] {
        let rows = format!("f5 0\nf5d6 0 9 c3 0 {nodes}\nf5f6 +2.5 9 e6 +2.5 {nodes}");
        fs::write(&book, format!("octello-book 1 8x8\n{rows}\nend\n")).unwrap();
        let line = format!("review f5f6 --from 2 --depth 1 --json --book {}", quoted(&book));
        let review = &run(&line, "").json()[0];
        assert_eq!(
            (&review["moves"][0]["loss"], &review["moves"][0]["mark"]),
            (&2.5.into(), &mark)
        );
        assert_eq!(review["turning_point"].is_null(), mark.is_null());
    }
}

#[test]
fn annotated_games_have_the_better_line_and_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let game = transcript(&careless_game(100));
    for format in ["pgn", "ggf", "sgf"] {
        let path = folder.path().join(format!("notes.{format}"));
        let line = format!("review - --from 48 --depth 1 --json --annotate {}", quoted(&path));
        let review = &run(&line, &format!("{game}\n{game}\n")).json()[0];
        let read = run(&format!("convert {} --to transcript", quoted(&path)), "").ok();
        assert_eq!(read, format!("{game}\n{game}\n"));
        let mut moves = review["moves"].as_array().unwrap().iter();
        let mistake = moves.find(|row| !row["mark"].is_null()).unwrap();
        let remark =
            format!("It loses {}; {} scores", mistake["loss"], mistake["best"].as_str().unwrap());
        assert!(fs::read_to_string(path).unwrap().contains(&remark), "{format}: {remark}");
    }
    assert_eq!(run("review f5 --annotate notes.txt", "").status, 2);
}

#[test]
fn several_files_are_summed_up_by_player() {
    let folder = tempfile::tempdir().unwrap();
    let game = transcript(&careless_game(100));
    let files = [("A", "B"), ("B", "A"), ("A", "C")].map(|(black, white)| {
        let path = folder.path().join(format!("{black}{white}.pgn"));
        fs::write(&path, format!("[Black \"{black}\"]\n[White \"{white}\"]\n{game}")).unwrap();
        quoted(&path)
    });
    let line = format!("review {} --from 51 --depth 1 --threads 2", files.join(" "));
    let games = run(&format!("{line} --game 1,3- --json"), "").json();
    assert_eq!(games.iter().map(|it| &it["game"]).collect::<Vec<_>>(), [1, 3]);

    let [black, white] = [0, 1].map(|it| games[0]["players"][it]["loss"].as_f64().unwrap());
    let summary = &run(&format!("{line} --summary --json"), "").json()[0];
    let first = &summary["players"][0];
    assert_eq!((&first["name"], &first["games"]), (&"A".into(), &3.into()));
    let total = first["exact_mean_loss"].as_f64().unwrap() * first["moves"].as_f64().unwrap();
    assert!((total - (2.0 * black + white)).abs() < 1e-6, "{summary}");
    assert!(run(&line, "").ok().contains("Summary of 3 games"));
}

#[test]
fn octi_is_judged_in_chances_and_its_critical_position_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.png");
    let result = run(&format!("review - --depth 2 --threads 1 --svg {}", quoted(&path)), OCTI);
    assert!(result.errors.contains("game.png will hold SVG, not PNG"), "{}", result.errors);
    let (out, picture) = (result.ok(), fs::read_to_string(path).unwrap());
    assert!(out.contains("points of winning chance") && !out.contains("prongs"), "{out}");
    for text in ["Seat 2 to play move 14", "Played: d6+n", "Best: e3-e2", "Chance that Seat 1 wins"]
    {
        assert!(picture.contains(text), "{text}");
    }
}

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
    let sum = |list: &[Value]| list.iter().map(|it| it["loss"].as_i64().unwrap()).sum::<i64>();
    assert!(sum(moves) > 0);
    assert_eq!(sum(json["players"].as_array().unwrap()), sum(moves));
}

#[test]
fn a_blunder_in_octi_is_found() {
    let out = run("review - --depth 3 --threads 1", OCTI).ok();
    assert!(out.contains("14. d6+n?? loses by force (best e3-e2)"), "{out}");
}

/// Seat 2 wins by force from move 30 on, which takes millions of nodes to prove.
const FORCED_WIN: &str = "\
    d2+nw d6+sw b2+ne d6-c5 b2+nw c5+se b2-c3 e6+w c3+n b6+se c3+s c5+s c3+e c5+n c3-d3 b6+s d2+n \
    c5+ne d2+w c5-c7-a5 d3-e4 b6+e e4-e3 a5-a4 e3-e1-c3-c1 b6+sw c2+w b6-a5 c2-b2 a5-a3 d2-c2 \
    a4-a2 c1+sw a2-a1 c1-c3 a3-a2 c3-c1 a1-c3x c2-c4x a2-b2";

#[test]
fn a_result_that_was_not_proved_in_time_is_held_against_nobody() {
    for limit in ["--depth 1", "--depth 3", "--nodes 2000", "--nodes 20000"] {
        let line = format!("review - --from 28 --threads 1 {limit}");
        let out = run(&line, FORCED_WIN).ok();
        for claim in ["misses", "by force", "?", "from 99%", "from 1%"] {
            assert!(!out.contains(claim), "{limit}: {out}");
        }
        let summary = &run(&format!("{line} --summary --json"), FORCED_WIN).json()[0];
        assert_eq!(summary["players"][0]["worst"], serde_json::json!([]), "{limit}");
    }
}

#[test]
fn a_win_that_is_proved_to_be_missed_is_named_with_its_length() {
    // Seat 2 could step onto e2, and goes back instead.
    let game = "b2+n b6+w b2-b3 b6-a6 e2+e e6+s e2-f2 e6-e5 c2+n e5-e4 c2+e e4-e3 c2+w e3+n";
    let out = run("review - --from 14 --depth 2 --threads 1", &format!("{game} f2+w e3-e4 f2-e2"));
    let out = out.ok();
    assert!(out.contains("misses a forced win in 1 (best e3-e2)"), "{out}");
}

#[test]
fn names_stay_text_on_the_terminal_in_the_picture_and_on_the_page() {
    let folder = tempfile::tempdir().unwrap();
    let (path, page) = (folder.path().join("game.svg"), folder.path().join("game.html"));
    let game = "[Black \"<b>&\u{202e}\x1b[31m\"]\n[White \"B\"]\nf5 d6";
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("octello");
    command.args(["review", "-", "--depth", "1", "--svg"]).arg(&path).env("CLICOLOR_FORCE", "1");
    command.arg("--html").arg(&page);
    let out = String::from_utf8(command.write_stdin(game).output().unwrap().stdout).unwrap();
    assert!(out.contains("<b>&\\u{202e} [31m vs B"), "{out}");
    for text in [path, page].map(|path| fs::read_to_string(path).unwrap()) {
        assert!(text.contains("&lt;b&gt;&amp;") && !text.contains("<b>"));
    }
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

#[test]
fn a_captured_pod_is_struck_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.html");
    // Only a cross has lines in white.
    let strokes = |game: &str| {
        let from = game.split(' ').count();
        let line = format!("review '{game}' --variant octi-kids --depth 1 --from {from} --html");
        run(&format!("{line} {}", quoted(&path)), "").ok();
        fs::read_to_string(&path).unwrap().matches("fill='none' stroke='#fff'").count()
    };
    assert_eq!(strokes("b2+n b6+s b2-b3 b6-b5"), 0);
    assert!(strokes("b2+n b6+s b2-b3 b6-b5 b3-b4 b5-b3x") >= 2);
}
