//! One small generation, from self-play to a search with the new weights.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;

fn octello(folder: &Path, line: &str) -> Assert {
    cargo_bin_cmd!("octello").current_dir(folder).args(line.split(' ')).assert()
}

#[test]
fn a_reversi_generation_resumes_repeats_and_learns() {
    check_generation("othello-6", " --exact 4");
}

#[test]
fn an_octi_generation_resumes_repeats_and_learns() {
    check_generation("octi-kids", "");
}

#[test]
fn a_policy_learns_the_choices_of_the_search() {
    let scratch = tempfile::tempdir().unwrap();
    let octello = |line: &str| octello(scratch.path(), line);
    octello("train play games --variant octi-kids --depth 1 --games 500").success();
    let fit = octello("train policy games --variant octi-kids --out new").success();
    let log = String::from_utf8_lossy(&fit.get_output().stderr);
    let share = log.split("held out, ").nth(1).and_then(|rest| rest.split('%').next());
    // A blind guess among some thirty turns would come first in 3%.
    assert!(share.unwrap().parse::<u32>().unwrap() > 12, "{log}");
    let built_in = include_bytes!("../../src/octi/policy/kids.policy");
    assert_eq!(fs::read(scratch.path().join("new")).unwrap().len(), built_in.len());

    let refusal = octello("train policy games --variant octi-fast --out new").code(1);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("not of octi-fast"));
}

#[test]
fn a_model_of_natural_moves_learns_the_players_habit() {
    let (scratch, mut games) = (tempfile::tempdir().unwrap(), String::new());
    for number in 0..100 {
        let mut game = crate::careless_game(number % 7);
        while let Some(turn) = game.legal_moves().unwrap().first() {
            game.play(turn).unwrap();
        }
        games += &(crate::transcript(&game) + "\n");
    }
    fs::write(scratch.path().join("games"), games).unwrap();
    let fit = octello(scratch.path(), "train natural games --out new").success();
    let log = String::from_utf8_lossy(&fit.get_output().stderr);
    let share = log.split("played in ").nth(1).and_then(|rest| rest.split('%').next());
    // A blind guess would be right in about 12%.
    assert!(share.unwrap().parse::<f64>().unwrap() > 60.0, "{log}");
    let built_in = include_bytes!("../../src/reversi/natural/natural.model");
    assert_eq!(fs::read(scratch.path().join("new")).unwrap().len(), built_in.len());
}

fn check_generation(variant: &str, flags: &str) {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let octello = |line: &str| octello(folder, &format!("{line} --variant {variant}"));
    let play = &format!("train play games --depth 1 --threads 2 --games 1000{flags}");
    octello(play).success();
    let batch = folder.join("games/1-00001.games");
    let games = fs::read(&batch).unwrap();
    fs::remove_file(&batch).unwrap();
    octello(play).success();
    assert_eq!(fs::read(&batch).unwrap(), games);

    let fit = octello("train fit games --epochs 2 --out new").success();
    let log = String::from_utf8_lossy(&fit.get_output().stderr);
    let error = |text: &str| text.split(' ').next().unwrap().parse::<f64>().unwrap();
    let errors: Vec<_> = log.split("mean error ").skip(1).map(error).collect();
    let [first, second, held_out] = errors[..] else { panic!("{log}") };
    assert!(second < first && held_out < 1.2 * first, "{log}");

    let score = |weights: &str| {
        let line = format!("analyze --depth 1 --json{weights}");
        let output = octello(&line).success().get_output().stdout.clone();
        serde_json::from_slice::<serde_json::Value>(&output).unwrap()["score"].as_f64().unwrap()
    };
    assert!((score(" --weights new") - score("")).abs() > 0.005);

    fs::write(&batch, &games[..games.len() - 1]).unwrap();
    let refusal = octello("train fit games --out new").code(1);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("1-00001.games"));
}
