//! `drill --progress`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use assert_cmd::cargo::cargo_bin;

use crate::drill::file;
use crate::run;

/// Version 1, which every later release must read.
const SAVED: &str = include_str!("progress-1.txt");
const DRILL: &str = "drill f5d6c3d3c4f4f6 --repertoire --colour black --depth 1";

/// The plies of the exercises, in the order that they would be asked.
fn due(progress: &str, flags: &str) -> Vec<u64> {
    let list = run(&format!("{DRILL} --list --json --progress {progress} {flags}"), "").json();
    list.iter().map(|exercise| exercise["ply"].as_u64().unwrap()).collect()
}

#[test]
fn what_was_failed_comes_first_and_what_is_known_rests() {
    let folder = tempfile::tempdir().unwrap();
    let from_windows = format!("\u{feff}{}", SAVED.trim_end().replace('\n', " \r\n"));
    for text in [SAVED, &from_windows, &SAVED.repeat(2)] {
        let progress = file(&folder, "progress", text);
        assert_eq!(due(&progress, ""), [2, 4, 6]);
        assert_eq!(due(&progress, "--all"), [2, 4, 6, 0]);

        run(&format!("{DRILL} --progress {progress}"), "c3\nc4\ne3\n").ok();
        assert_eq!(due(&progress, ""), [6]);
        let saved = fs::read_to_string(folder.path().join("progress")).unwrap();
        assert!(saved.starts_with(text.trim_start_matches('\u{feff}')), "{saved}");

        run(&format!("{DRILL} --progress {progress}"), "f6\n").ok();
        assert!(
            run(&format!("{DRILL} --progress {progress}"), "").ok().contains("none is due before")
        );
    }
}

#[test]
fn an_answer_survives_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress");
    let mut command = Command::new(cargo_bin!("octello"));
    command.args(DRILL.split(' ')).arg("--progress").arg(&path);
    let mut drill = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drill.stdin.as_mut().unwrap().write_all(b"f5\nc7\n").unwrap();
    let mut lines = BufReader::new(drill.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("Your repertoire has c3")));
    drill.kill().unwrap();
    drill.wait().unwrap();
    assert_eq!(due(&crate::quoted(&path), ""), [2, 4, 6]);
    assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 3);
}

#[test]
fn a_file_that_cannot_be_read_whole_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    for (text, error) in [
        ("my notes\n".to_owned(), "is not a progress file"),
        (SAVED.replace("progress 1", "progress 2"), "needs a newer Octello"),
        (SAVED.replace("2025-01-04", "04/01/2025"), "progress:4: \"04/01/2025\" is not a date"),
        (SAVED.replacen("right", "maybe", 1), "progress:3: expected a date, right or wrong"),
        (SAVED[..SAVED.len() - 20].to_owned(), "progress:8: "),
    ] {
        let result =
            run(&format!("{DRILL} --progress {}", file(&folder, "progress", &text)), "f5\n");
        assert!(result.status == 1 && result.errors.contains(error), "{}", result.errors);
        assert_eq!(fs::read_to_string(folder.path().join("progress")).unwrap(), text);
    }
}
