//! No engine outlives the runner, or takes it down.
#![cfg(unix)]

use std::fs::File;
use std::process::{Child, Command};

use crate::fake::{ALIVE, STUCK, fake};
use crate::support::{Scratch, assert_refused, wait_until};

fn no_fake_lives(scratch: &Scratch) -> bool {
    File::open(scratch.path(ALIVE)).unwrap().try_lock().is_ok()
}

/// A runner that is waiting for a move from an engine in this role.
fn stuck_match(scratch: &Scratch, role: &str) -> Child {
    let runner = scratch.spawn(&[fake(role, ""), fake("fair", "")], "--time 100");
    wait_until(|| scratch.path(STUCK).exists());
    assert!(!no_fake_lives(scratch));
    runner
}

#[test]
fn a_signal_ends_engines_and_their_children_and_forfeits_nothing() {
    for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let scratch = Scratch::new();
        let mut runner = stuck_match(&scratch, "parent");
        let kill = format!("kill -s {signal} {}", runner.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(runner.wait().unwrap().code(), status);
        wait_until(|| no_fake_lives(&scratch));
        assert_eq!(scratch.read("out/games.jsonl"), "");
    }
}

#[test]
fn a_forfeit_ends_the_engine_s_children_too() {
    let scratch = Scratch::new();
    let engines = [fake("parent", ""), fake("fair", "time=60")];
    assert_eq!(scratch.play(&engines, "--games 1 --time 200ms --margin 0")["forfeits"], 1);
    wait_until(|| no_fake_lives(&scratch));
}

#[test]
fn two_runners_cannot_share_a_folder() {
    let scratch = Scratch::new();
    let mut runner = stuck_match(&scratch, "hang");
    let second = scratch.try_match(&[fake("hang", ""), fake("fair", "")], "--time 100");
    runner.kill().unwrap();
    runner.wait().unwrap();
    assert_refused(&second, 1, "still running");
}

#[test]
#[cfg(target_os = "linux")]
fn a_flood_takes_little_memory() {
    let scratch = Scratch::new();
    let mut runner = stuck_match(&scratch, "flood");
    let status = std::fs::read_to_string(format!("/proc/{}/status", runner.id())).unwrap();
    runner.kill().unwrap();
    runner.wait().unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kilobytes: u64 = peak.trim().trim_end_matches(" kB").parse().unwrap();
    assert!(kilobytes < 128 * 1024, "{kilobytes} kB");
}
