//! Games are not pooled across a change to an engine.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::fake::fake;
use crate::support::{Scratch, assert_refused};

const QUICK: &str = "--depth 1 --max-turns 9";

/// Writes the program `engine`, a script that runs `first` and then a fake.
fn write_program(scratch: &Scratch, role: &str, first: &str) {
    scratch.write("engine", format!("#!/bin/sh\n{first}\nexec {}\n", fake(role, "")));
    fs::set_permissions(scratch.path("engine"), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_changed_program_or_named_file_is_refused_unless_forced() {
    let scratch = Scratch::new();
    let spec = "./engine --weights net --moves=list --log notes option.Openings=lines dir=.";
    let engines = [spec.to_owned(), fake("fair", "")];
    write_program(&scratch, "fair", "");
    fs::create_dir(scratch.path("data")).unwrap();
    for file in ["net", "list", "lines", "notes", "data/eval.dat"] {
        scratch.write(file, "old");
    }
    scratch.play(&engines, &format!("{QUICK} --games 1"));
    for (games, file) in (2..).zip(["./engine", "net", "list", "lines", "data/eval.dat"]) {
        let (arguments, before) = (format!("{QUICK} --games {games}"), scratch.games(&["out"]));
        scratch.write(file, &(scratch.read(file) + "\n"));
        let message = format!("engine 'engine' has changed: {file} is");
        assert_refused(&scratch.try_match(&engines, &arguments), 1, &message);
        assert_eq!(scratch.games(&["out"]), before);
        assert_eq!(scratch.play(&engines, &format!("{arguments} --force"))["games"], games);
    }
    scratch.write("notes", "a log grows");
    assert_eq!(scratch.play(&engines, &format!("{QUICK} --games 7"))["games"], 7);
}

#[test]
fn shards_of_different_programs_are_merged_only_by_force() {
    let scratch = Scratch::new();
    for shard in [1, 2] {
        write_program(&scratch, "fair", &format!("# build {shard}"));
        let arguments = format!("{QUICK} --games 4 --shard {shard}/2 --out s{shard}");
        scratch.play(&["./engine".to_owned(), fake("fair", "")], &arguments);
    }
    assert_refused(&scratch.command("report s1 s2").output().unwrap(), 1, "has changed");
    assert_eq!(scratch.report("--force s1 s2")["games"], 4);
}

#[test]
fn a_program_rebuilt_during_the_match_is_not_restarted() {
    let scratch = Scratch::new();
    write_program(&scratch, "crash", "echo >>engine");
    let engines = ["./engine".to_owned(), fake("fair", "")];
    assert_refused(&scratch.try_match(&engines, "--depth 1 --games 2"), 1, "has changed");
    assert_eq!(scratch.games(&["out"]).len(), 1);
}
