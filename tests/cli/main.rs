//! The commands for people, run as they run them.

mod analyze;
mod convert;
mod drill;
mod flags;
mod games;
mod outputs;
mod play;
mod progress;
mod repertoire;
mod review;
#[path = "../common/scratch.rs"]
mod scratch;
mod solve;
#[cfg(feature = "train")]
mod train;

use assert_cmd::cargo::cargo_bin_cmd;
use octello::engine::{Game, Variant};
use octello::record::{Format, Record};
use serde_json::Value;

struct Run {
    status: i32,
    out: String,
    errors: String,
}

impl Run {
    /// The output of a run that went well.
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.errors);
        self.out
    }

    fn json(self) -> Vec<Value> {
        self.ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs a command line that is split as a shell would.
fn run(line: &str, input: &str) -> Run {
    let mut command = cargo_bin_cmd!("octello");
    command.args(shlex::split(line).unwrap()).env_remove("CLICOLOR_FORCE").write_stdin(input);
    let output = command.output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A path for a command line.
fn quoted(path: &std::path::Path) -> String {
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

/// A game of `othello` that always takes the middle one of its moves, up to `plies`.
fn careless_game(plies: usize) -> Game {
    let mut game = Game::new(Variant::default());
    while game.ply() < plies && game.outcome().is_none() {
        let moves = game.legal_moves().unwrap();
        game.play(&moves[moves.len() / 2]).unwrap();
    }
    game
}

fn transcript(game: &Game) -> String {
    Format::Transcript.write(&Record::new(game.clone())).unwrap().trim_end().to_owned()
}

/// The mover's margin with perfect play, by plain minimax.
fn minimax(game: &mut Game) -> i64 {
    if let Some(outcome) = game.outcome() {
        return i64::from(outcome.margin.unwrap()) * if game.seat() == 0 { 1 } else { -1 };
    }
    scores(game).into_iter().map(|(_, score)| score).max().unwrap()
}

/// Each legal move with its score.
fn scores(game: &mut Game) -> Vec<(String, i64)> {
    let mut scores = Vec::new();
    for turn in game.legal_moves().unwrap() {
        game.play(&turn).unwrap();
        scores.push((turn.to_string(), -minimax(game)));
        game.undo();
    }
    scores
}

/// The position as a line of OBF, with `error` added to every score.
fn problem(game: &mut Game, error: i64) -> String {
    let answers =
        scores(game).into_iter().map(|(turn, score)| format!("{turn}:{:+};", score + error));
    format!("{}; {}\n", game.position(), answers.collect::<Vec<_>>().join(" "))
}
