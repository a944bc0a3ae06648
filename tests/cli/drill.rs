//! `drill`: mistakes, endings and forced wins.

use std::fs;

use octello::{Game, Move};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{careless_game, minimax, problem, quoted, run, scores, transcript};

/// Seat 1 wins in three turns after the first six, and then lets the win go.
const OCTI: &str = "b2+n b6+w b2-b3 b6-a6 b3-b4 e6+n c2+s";

/// A file with this text, named for a command line.
pub fn file(folder: &TempDir, name: &str, text: &str) -> String {
    fs::write(folder.path().join(name), text).unwrap();
    quoted(&folder.path().join(name))
}

pub fn answers(exercise: &Value) -> Vec<String> {
    let mut answers: Vec<String> = serde_json::from_value(exercise["answers"].clone()).unwrap();
    answers.sort();
    answers
}

fn game_at(exercise: &Value) -> Game {
    let text = |field: &str| exercise[field].as_str().unwrap();
    Game::from_position(text("variant").parse().unwrap(), text("position")).unwrap()
}

/// The moves that keep the exact score, by plain minimax.
fn best_moves(game: &mut Game) -> Vec<String> {
    let best = minimax(game);
    let mut moves: Vec<_> =
        scores(game).into_iter().filter(|it| it.1 == best).map(|it| it.0).collect();
    moves.sort();
    moves
}

/// An ending with a wrong move in it: the position, that move and its loss.
pub fn ending_with_a_trap() -> (Game, String, i64) {
    let trap = |plies| {
        let mut game = careless_game(plies);
        let (turn, score) = scores(&mut game).into_iter().min_by_key(|it| it.1)?;
        let loss = minimax(&mut game) - score;
        (loss > 0).then_some((game, turn, loss))
    };
    (52..58).find_map(trap).unwrap()
}

#[test]
fn an_endings_answers_are_the_moves_that_keep_its_score() {
    let game = transcript(&careless_game(100));
    for empties in 1..=9 {
        let list = run(&format!("drill {game} --empties {empties} --list --json"), "").json();
        let mut position = game_at(&list[0]);
        assert_eq!(position.empties(), Some(empties));
        assert_eq!(answers(&list[0]), best_moves(&mut position), "{empties}");
    }
    for (colour, seat) in [("black", 0), ("white", 1)] {
        let list =
            run(&format!("drill {game} --empties 8 --colour {colour} --list --json"), "").json();
        assert_eq!(game_at(&list[0]).position().to_string().ends_with('O'), seat == 1);
    }
}

#[test]
fn a_problem_is_played_out_against_perfect_defence() {
    let (mut game, ..) = ending_with_a_trap();
    let (folder, start, seat) = (tempfile::tempdir().unwrap(), minimax(&mut game), game.seat());
    let (file, mut typed) = (file(&folder, "a.obf", &problem(&mut game, 0)), String::new());
    let drill = |typed: &str| run(&format!("drill {file} --threads 1"), typed).ok();
    while game.outcome().is_none() {
        let turn = best_moves(&mut game).remove(0);
        game.play_text(&turn).unwrap();
        typed = typed + &turn + "\n";
        let out = drill(&typed);
        for line in out.rsplit("Right:").next().unwrap().lines() {
            let pass = line.ends_with("passes.").then_some("pass");
            if let Some(reply) = line.split_once(" plays ").map(|it| it.1).or(pass) {
                game.play_text(reply).unwrap();
            }
        }
        assert_eq!(minimax(&mut game), if game.seat() == seat { start } else { -start }, "{out}");
    }
    assert!(drill(&typed).ends_with("Score: 1 of 1 right (100%).\n"));
}

#[test]
fn a_wrong_move_is_priced_and_can_be_tried_again_or_played_on() {
    let (mut game, wrong, loss) = ending_with_a_trap();
    let right = best_moves(&mut game).remove(0);
    let drill = |typed: String| run(&format!("drill '{}'", game.position()), &typed).ok();
    let out = drill(format!("z9\n{wrong}\nretry\n{right}\nquit\n"));
    assert!(out.contains("cannot play z9") && out.contains("Legal moves:"), "{out}");
    assert!(out.contains(&format!("No: {wrong} loses {loss}:")) && out.contains("Best ("), "{out}");
    assert!(out.contains(&format!("Right: {right} is best")), "{out}");
    assert!(out.contains("Score: 0 of 1 right"), "{out}");

    let out = drill(format!("{wrong}\nplay\n{}", "go\n".repeat(8)));
    assert!(out.contains("Game over") && out.contains("Score: 0 of 1"), "{out}");
    assert!(drill("next\n".to_owned()).contains("Score: 0 of 0 right, and 1 not tried."));
}

#[test]
fn a_players_mistakes_are_those_that_a_review_marks() {
    let game = format!("[Black \"Ann\"]\n[White \"Bo\"]\n\n{}\n", transcript(&careless_game(30)));
    let review = run("review - --depth 4 --threads 1 --json", &game).json().remove(0);
    let list = run("drill - --player bo --depth 4 --list --json", &(game.clone() + &game)).json();
    let is_wanted = |it: &&Value| it["player"] == "White" && it["loss"].as_f64() >= Some(4.0);
    let marked: Vec<_> = review["moves"].as_array().unwrap().iter().filter(is_wanted).collect();
    assert!(list.len() >= 3 && list.len() + 2 >= marked.len(), "{list:?}");
    for exercise in &list {
        let mistake = marked.iter().find(|it| it["position"] == exercise["position"]).unwrap();
        let has = |field: &str| answers(exercise).iter().any(|it| mistake[field] == **it);
        assert!(has("best") && !has("played") && exercise["game"] == 1, "{exercise}");
    }

    let folder = tempfile::tempdir().unwrap();
    let typed = list.iter().map(|it| answers(it).remove(0)).collect::<Vec<_>>().join("\n");
    let line = format!("drill {} --player bo --depth 4", file(&folder, "a.pgn", &game));
    assert!(run(&line, &typed).ok().contains(&format!("Score: {0} of {0} right", list.len())));
}

#[test]
fn a_forced_win_in_octi_is_found_in_a_game_or_a_problem() {
    let list =
        run(&format!("drill '{OCTI}' --variant octi-kids --win-in 3 --list --json"), "").json();
    assert_eq!((list.len(), &list[0]["ply"]), (1, &json!(6)));
    let game = game_at(&list[0]);
    let then = |game: &Game| -> Vec<Game> {
        let play = |turn: &Move| {
            let mut game = game.clone();
            game.play(turn).map(|()| game).unwrap()
        };
        game.legal_moves().unwrap().iter().map(play).collect()
    };
    let can_win = |game: &Game| then(game).iter().any(|it| it.outcome().is_some());
    let wins = then(&game).into_iter().filter(|game| then(game).iter().all(can_win));
    let wins: Vec<_> = wins.map(|game| game.moves()[0].to_string()).collect();
    assert_eq!(answers(&list[0]), wins);

    let line = format!("drill '{}' --variant octi-kids", game.position());
    assert!(run(&line, "c2+s\n").ok().contains("misses the win in 3"));
    let out = run(&line, "b4-b5\nb5-b6\n").ok();
    assert!(out.contains("Seat 2 plays") && out.contains("Score: 1 of 1"), "{out}");
}

#[test]
fn a_mistake_in_octi_is_drilled_too() {
    let line = format!("drill '{OCTI}' --variant octi-kids --colour 2 --min-loss 5 --nodes 3000");
    let list = run(&format!("{line} --list --json"), "").json();
    let out = run(&line, &answers(&list[0])[0]).ok();
    assert!(game_at(&list[0]).seat() == 1 && out.contains("Score: 1 of 1"), "{out}");
}

#[test]
fn what_cannot_be_drilled_is_refused_by_name() {
    let start = Game::default().position();
    for (line, error) in [
        ("drill e3+n --empties 10".to_owned(), "--empties is for Reversi"),
        ("drill f5d6 --win-in 3".to_owned(), "--win-in is for Octi"),
        (format!("drill '{start}'"), "at most 30 empty squares"),
        ("drill -".to_owned(), "stdin is for your moves"),
    ] {
        let result = run(&line, "");
        assert!(result.status == 1 && result.errors.contains(error), "{line}: {}", result.errors);
    }
}
