//! A user's book outlives kills, full disks and other writers.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::{QUICK, Scratch, game, walk};

#[test]
fn growth_goes_on_after_a_kill() {
    let folder = Scratch::new();
    let mut growing = folder.command(&format!("grow book --time 1h {QUICK}")).spawn().unwrap();
    while !folder.path("book").exists() && growing.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(20));
    }
    growing.kill().unwrap();
    growing.wait().unwrap();
    let saved = folder.positions("book");
    assert!(saved > 0);
    // What a kill in the middle of a save would leave.
    folder.write(".book.draft", "OCTBOOK");
    assert_eq!(folder.json(&format!("grow book --positions {} {QUICK}", saved + 5))["added"], 5);
    assert!(!folder.path(".book.draft").exists());
}

#[test]
fn processes_that_learn_at_once_lose_nothing() {
    let folder = Scratch::new();
    let games = ["f5d6c3d3", "f5d6c5f4", "f5f6e6f4", "f5f4e3f6", "f5f6d3f4", "f5d6c7f3"];
    let learn = |moves| {
        folder
            .command(&format!("learn book {moves} {QUICK}"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut learning in games.map(learn) {
        assert!(learning.wait().unwrap().success());
    }
    assert_eq!(folder.json("info book")["plies"], serde_json::json!([1, 1, 3, 6, 6]));
    walk(&folder.book("book"), &mut game(""), &mut |_| {});
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_book_as_it_was() {
    let folder = Scratch::new();
    folder.run(&format!("grow book --positions 5 {QUICK}"));
    let before = folder.bytes("book");
    // A limit on the size of files fails a write as a full disk does.
    let script =
        format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" book grow book --positions 9 {QUICK}");
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(folder.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_octello")]);
    let errors = String::from_utf8(shell.output().unwrap().stderr).unwrap();
    assert!(errors.contains("book: cannot save the book, and its file is unchanged"), "{errors}");
    assert_eq!(folder.bytes("book"), before);
    assert!(!folder.path(".book.draft").exists());
}

#[cfg(unix)]
#[test]
fn a_link_to_a_book_stays_a_link() {
    let folder = Scratch::new();
    folder.run(&format!("grow book --positions 2 {QUICK}"));
    std::os::unix::fs::symlink("book", folder.path("link")).unwrap();
    folder.run(&format!("grow link --positions 4 {QUICK}"));
    assert_eq!(folder.positions("book"), 4);
}

#[test]
fn no_file_but_a_sound_book_of_ours_is_added_to() {
    let folder = Scratch::new();
    folder.run(&format!("grow book --positions 5 {QUICK}"));
    folder.run("convert book --to edax -o edax");
    folder.write("cut", &folder.bytes("book")[..40]);
    folder.write("games", "f5d6c3\n");
    for (name, cause) in [("edax", "book convert"), ("cut", "truncated"), ("games", "not a book")] {
        let before = folder.bytes(name);
        for command in [format!("grow {name}"), format!("learn {name} f5")] {
            assert!(folder.refusal(&command).contains(cause));
        }
        assert_eq!(folder.bytes(name), before);
    }
    assert!(folder.refusal("convert book --plies 1 --to octello -o book").contains("is the input"));
}

#[test]
fn force_replaces_such_a_file_but_keeps_what_can_be_read() {
    let folder = Scratch::new();
    folder.run(&format!("grow book --positions 5 {QUICK}"));
    folder.run("convert book --to edax -o edax");
    folder.run(&format!("grow edax --force --positions 6 {QUICK}"));
    assert_eq!(folder.json("info edax")["format"], "octello");
    for (command, positions) in [("learn notes f5", 2), ("merge notes edax", 6)] {
        folder.write("notes", "my notes\n");
        assert!(folder.refusal(command).contains("--force"));
        folder.run(&format!("{command} --force"));
        assert_eq!(folder.positions("notes"), positions);
    }
    folder.write("games", "f5d6c3\n");
    assert!(folder.refusal("learn games games --force").contains("is the input"));
    assert_eq!(folder.bytes("games"), b"f5d6c3\n");
}
