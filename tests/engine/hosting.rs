//! A search in a host with little to give: one thread, a small stack, little address space.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;

use octello::engine::{Control, Goal, Limits, VectorPath};

use crate::support::{depth, ending, engine, search, start};

#[test]
fn a_search_needs_little_of_its_callers_stack() {
    let games = [(ending("othello-6", 1, 20), 20), (start("octi-kids"), 9)];
    let mut engine = engine(1, VectorPath::best());
    let searches =
        move || games.map(|(game, turns)| search(&mut engine, &game, &depth(turns)).best().depth);
    let depths = thread::Builder::new().stack_size(64 << 10).spawn(searches).unwrap().join();
    assert_eq!(depths.unwrap(), [20, 9]);
}

#[test]
fn the_poll_can_stop_a_search_that_has_no_limit() {
    for (game, goal) in [(start("octi"), Goal::Play), (ending("othello", 1, 40), Goal::Solve)] {
        let (control, polls) = (Control::pondering(), AtomicU32::new(0));
        let handle = control.clone();
        let control = control.with_poll(move || {
            if polls.fetch_add(1, Relaxed) == 50 {
                handle.stop();
            }
        });
        let limits = Limits { goal, ..Limits::default() };
        let report = engine(1, VectorPath::best()).search(&game, &limits, &control, |_| {});
        assert!((10_000..300_000).contains(&report.nodes), "{}", report.nodes);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_do_not_fit_in_memory_are_done_without() {
    for (task, expected) in [
        ("analyze --depth 12", "\"depth\":12"),
        ("solve --variant othello-6 --moves c2 b4 c5 d2 e4 e3 d1 c1 b1 d5 d6 f4", "\"exact\":true"),
        ("solve f5d6c3d3c4 --ply all --nodes 20000", "\"ply\":5"),
    ] {
        let script = format!("ulimit -v 1000000 && exec \"$0\" {task} --threads 64 --json");
        let output = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_octello")])
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(expected), "{output:?}");
    }
}
