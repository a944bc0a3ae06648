//! Running matches in a scratch folder, and reading what they leave.

use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;

pub use crate::scratch::Scratch;

pub const OCTELLO: &str = env!("CARGO_BIN_EXE_octello");

/// The spec of the real engine, with any further `settings`.
pub fn octello(settings: &str) -> String {
    format!("{} --hash 1 {settings}", shlex::try_quote(OCTELLO).unwrap())
}

impl Scratch {
    /// Empty if the file is not there yet.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// `octello` with arguments that are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.octello();
        command.args(arguments.split_whitespace());
        command
    }

    pub fn match_command(&self, engines: &[String], arguments: &str) -> Command {
        let mut command = self.command(&format!("match --json {arguments}"));
        command.args(engines.iter().flat_map(|engine| ["--engine", engine]));
        if !arguments.contains("--out") {
            command.args(["--out", "out"]);
        }
        // A loaded machine must not make a healthy engine look hung.
        if !arguments.contains("--patience") {
            command.args(["--patience", "60"]);
        }
        command
    }

    pub fn try_match(&self, engines: &[String], arguments: &str) -> Output {
        self.match_command(engines, arguments).output().unwrap()
    }

    /// Plays a match, into `out` unless told otherwise, and returns its report.
    pub fn play(&self, engines: &[String], arguments: &str) -> Value {
        json(&self.try_match(engines, arguments))
    }

    pub fn spawn(&self, engines: &[String], arguments: &str) -> Child {
        let mut command = self.match_command(engines, arguments);
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    pub fn report(&self, dirs: &str) -> Value {
        json(&self.command(&format!("report --json {dirs}")).output().unwrap())
    }

    /// The stored games, in the order of the schedule.
    pub fn games(&self, dirs: &[&str]) -> Vec<Value> {
        let text: String =
            dirs.iter().map(|dir| self.read(&format!("{dir}/games.jsonl"))).collect();
        let mut games: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }

    /// Copies a folder of tests/arena/ here.
    pub fn import(&self, name: &str) {
        fs::create_dir(self.path(name)).unwrap();
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/arena").join(name);
        for entry in fs::read_dir(source).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), self.path(name).join(entry.file_name())).unwrap();
        }
    }
}

#[track_caller]
fn json(output: &Output) -> Value {
    assert!(output.status.success(), "{}", stderr(output));
    serde_json::from_slice(&output.stdout).unwrap()
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[track_caller]
pub fn assert_refused(output: &Output, status: i32, message: &str) {
    let stderr = stderr(output);
    assert_eq!(output.status.code(), Some(status), "{stderr}");
    assert!(stderr.contains(message), "{stderr}");
}

/// Removes whatever depends on the speed of the machine, from a game or a report.
pub fn without_times(mut value: Value) -> Value {
    let fields = value.as_object_mut().unwrap();
    fields.retain(|key, _| !key.ends_with("_ms"));
    for engine in fields.get_mut("engines").and_then(Value::as_array_mut).into_iter().flatten() {
        engine["thinking_seconds"].take();
    }
    value
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "the wait was in vain");
        thread::sleep(Duration::from_millis(5));
    }
}
