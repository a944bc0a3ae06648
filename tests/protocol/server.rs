//! What the three dialects share: detection, framing, limits and the log.

use std::io::Write;

use crate::client::{Client, after, command, run};

#[test]
fn it_says_nothing_until_spoken_to() {
    assert_eq!(run("", ""), [""; 0]);
    assert_eq!(run("", "nboard 2"), [""; 0]);
}

#[test]
fn the_first_line_picks_the_dialect_unless_a_flag_does() {
    for first in
        ["protocol_version", "7 name", "list_commands", "boardsize 8", "# hello", "kgs-chat"]
    {
        assert!(run("", format!("{first}\nname")).contains(&"= Octello".to_owned()), "{first}");
    }
    for first in ["ugi", "uci", "isready", "position startpos", "go depth 1", "what?"] {
        assert_eq!(after("response ", &run("", format!("{first}\nquery p1turn"))), ["true"]);
    }
    assert_eq!(run("", "\u{feff}\r\n\nnboard 2\r\nping 3\r"), ["pong 3"]);
    assert_eq!(run("--protocol gtp", "ugi"), ["? unknown command", ""]);
    assert_eq!(run("--protocol nboard", "name\nlearn"), ["learned"]);
}

#[test]
fn a_line_that_is_too_long_is_refused_in_each_dialects_form() {
    let cause = "the line is too long (the limit is 4194304 bytes)";
    let long = "f5 ".repeat(2_000_000);
    let error = format!("info string error: {cause}");
    let replies = run("", format!("position startpos moves {long}\ngo depth 1\nisready"));
    assert_eq!(replies, [&error, &error, "bestmove none", "readyok"]);
    assert_eq!(
        run("", format!("3 play b {long}\nname")),
        [&format!("?3 {cause}"), "", "= Octello", ""]
    );
    assert_eq!(
        run("", format!("set game {long}\nping 1")),
        [&format!("status Error: {cause}"), "pong 1"]
    );
}

#[test]
fn a_flood_behind_an_endless_search_ends_the_search_and_loses_nothing() {
    let mut client = Client::start("");
    client.send("go infinite");
    let padded = format!("query{}p1turn", " ".repeat(3 << 20));
    (0..7).for_each(|_| client.send(&padded));
    client.until("bestmove");
    assert_eq!(client.finish(), ["response true"; 7]);
}

#[test]
fn a_closed_output_ends_it_quietly_while_its_input_is_open() {
    for lines in ["go infinite\n", "name\n", "set depth 60\nhint 1\n"] {
        let mut child = command("").stderr(std::process::Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let mut input = child.stdin.take().unwrap();
        input.write_all(lines.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{lines}: {output:?}");
    }
}

#[test]
fn the_log_holds_both_directions_of_every_copy() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("octello.log");
    for line in ["isready\n", "query \x1b[2J\n"] {
        let mut child = command("--log").arg(&path).spawn().unwrap();
        child.stdin.take().unwrap().write_all(line.as_bytes()).unwrap();
        assert!(child.wait_with_output().unwrap().status.success());
    }
    let log = std::fs::read_to_string(path).unwrap();
    let entries: Vec<Vec<_>> = log.lines().map(|line| line.splitn(3, ' ').collect()).collect();
    assert!(entries.iter().all(|entry| humantime::parse_rfc3339(entry[0]).is_ok()), "{log}");
    assert_ne!(entries[0][1], entries[2][1]);
    let texts: Vec<_> = entries.iter().map(|entry| entry[2]).collect();
    assert_eq!(texts[..3], ["> isready", "< readyok", "> query \\u{1b}[2J"]);
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    for (flags, status, cause) in [
        ("--level 11", 2, "from 1 to 10"),
        ("--variant chess", 2, "unknown variant"),
        ("--threads 0", 1, "threads"),
        ("--log no/such/folder/log", 1, "cannot open the log"),
    ] {
        let output = command(flags).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{flags}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
