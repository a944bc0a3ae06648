//! Solves with a window, or kept in a folder and done in shards. `.ci/cluster` runs the schedulers.

mod folder;
#[path = "../common/scratch.rs"]
mod scratch;
mod window;
mod work;

use std::process::{Command, Output};

use octello::{Game, Variant};
use serde_json::Value;

use self::scratch::Scratch;

const JOBS_ARE_OPEN: i32 = 4;

impl Scratch {
    /// `octello solve` with the words of `line`.
    fn command(&self, line: &str) -> Command {
        let mut command = self.octello();
        command.args(["solve", "--threads", "1", "--hash", "4"]);
        command.args(shlex::split(line).unwrap());
        command
    }

    /// The exit status and the JSON of a command that prints some.
    fn run(&self, line: &str) -> (i32, Value) {
        let Output { status, stdout, stderr } = self.command(line).arg("--json").output().unwrap();
        let json = serde_json::from_slice(&stdout);
        let json = json.unwrap_or_else(|_| panic!("{line}: {}", String::from_utf8_lossy(&stderr)));
        (status.code().unwrap(), json)
    }

    fn json(&self, line: &str) -> Value {
        let (status, json) = self.run(line);
        assert_eq!(status, 0, "{line}");
        json
    }

    #[track_caller]
    fn refuses(&self, line: &str, status: i32, cause: &str) {
        let output = self.command(line).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && errors.contains(cause), "{line}: {errors}");
    }
}

/// The arguments for a position with so many empty squares, from a game whose moves `seed` chooses.
fn ending(variant: &str, seed: usize, empties: u32) -> String {
    let mut game = Game::new(variant.parse::<Variant>().unwrap());
    while game.empties().unwrap() > empties && game.outcome().is_none() {
        let moves = game.legal_moves().unwrap();
        game.play(&moves[(seed + game.ply() * (seed + 2)) % 11 % moves.len()]).unwrap();
    }
    format!("'{}' --variant {variant}", game.position())
}

fn bounds(json: &Value) -> [i64; 2] {
    [0, 1].map(|side| json["bounds"][side].as_i64().unwrap())
}
