//! No engine outlives the runner, or takes it down.
#![cfg(unix)]

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::fake::{ALIVE, STUCK, fake};
use crate::support::{Scratch, assert_refused, wait_until};

fn no_fake_lives(scratch: &Scratch) -> bool {
    File::open(scratch.path(ALIVE)).unwrap().try_lock().is_ok()
}

/// A runner that is waiting for a move from an engine in this role.
fn stuck_match(scratch: &Scratch, role: &str) -> Child {
    stuck_match_with(scratch, role, libc::SIG_DFL)
}

/// The same, started with Ctrl-C and hang-ups ignored or not, whatever this test inherited.
fn stuck_match_with(scratch: &Scratch, role: &str, action: libc::sighandler_t) -> Child {
    let mut command = scratch.match_command(&[fake(role, ""), fake("fair", "")], "--time 100");
    // SAFETY: `signal` may be called between `fork` and `exec`, and installs no code here.
    unsafe {
        command.pre_exec(move || {
            libc::signal(libc::SIGINT, action);
            libc::signal(libc::SIGHUP, action);
            Ok(())
        });
    }
    let runner = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| scratch.path(STUCK).exists());
    assert!(!no_fake_lives(scratch));
    runner
}

fn send(signal: &str, runner: &Child) {
    let kill = format!("kill -s {signal} {}", runner.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let scratch = Scratch::new();
    let mut runner = stuck_match_with(&scratch, "hang", libc::SIG_IGN);
    send("HUP", &runner);
    send("INT", &runner);
    // The runner looks for a stop every 50 ms.
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(runner.try_wait().unwrap(), None);
    send("TERM", &runner);
    assert_eq!(runner.wait().unwrap().code(), Some(130));
}

#[test]
fn a_signal_ends_engines_and_their_children_and_forfeits_nothing() {
    for (signal, status) in
        [("INT", Some(130)), ("TERM", Some(130)), ("HUP", Some(130)), ("KILL", None)]
    {
        let scratch = Scratch::new();
        let mut runner = stuck_match(&scratch, "parent");
        send(signal, &runner);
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
    assert_eq!(scratch.report("out")["games"], 0);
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
