//! `drill --repertoire`, and its check.

use serde_json::{Value, json};

use crate::drill::{answers, file};
use crate::run;

/// Black's, with a second choice, a warning, and a chapter that is a reflection and a transposition.
const REPERTOIRE: &str = "\
[Event \"Main\"]

1. f5 d6 (1... f6 2. e6 f4 3. g7) 2. c3 {the Tiger} (2. c4) (2. c7?) d3 3. c4 f4 4. f6 *

[Event \"Other\"]

1. d3 c5 2. e6 f5 3. f6 e3 4. d6 *
";

fn drill(flags: &str, typed: &str) -> crate::Run {
    let folder = tempfile::tempdir().unwrap();
    run(&format!("drill {} --repertoire {flags}", file(&folder, "a.pgn", REPERTOIRE)), typed)
}

fn listed(flags: &str) -> Vec<String> {
    drill(&format!("{flags} --list --json"), "")
        .json()
        .iter()
        .map(|it| answers(it).join(" "))
        .collect()
}

fn found(findings: &[Value], kind: &str, fields: &[&str]) -> Value {
    let row = |it: &Value| fields.iter().map(|&field| it[field].clone()).collect::<Value>();
    findings.iter().filter(|it| it["kind"] == kind).map(row).collect()
}

#[test]
fn each_position_of_the_players_side_is_asked_once() {
    assert_eq!(listed("--colour black"), ["c4 d3 e6 f5", "c3 c4", "c4", "c5 f6", "e6", "g7", "f6"]);
    assert_eq!(listed("--colour black --moves f5 f6"), ["e6", "g7"]);
    assert_eq!(listed("--colour white --event main"), ["d6 f6", "d3", "f4", "d6 f4"]);
    assert_eq!(drill("", "").status, 2);
}

#[test]
fn the_other_side_is_played_and_comments_are_shown() {
    let out = drill("--colour black --depth 2", "f5\nc3\nc5\n\nquit\n").ok();
    assert!(out.contains("f5: White plays d6.") && out.contains("the Tiger"), "{out}");
    assert!(out.contains("No: c5 is") && out.contains("Your repertoire has c4."), "{out}");
    assert!(out.contains("Score: 2 of 3 right (66%), and 4 not tried."), "{out}");
}

#[test]
fn a_check_finds_a_losing_move_and_a_missing_reply() {
    let findings = drill("--colour black --check --depth 4 --min-loss 8 --json", "").json();
    assert_eq!(
        found(&findings, "loss", &["line", "move"]),
        json!([[["f5", "f6", "e6", "f4"], "g7"]])
    );
    let findings =
        run("drill f5d6c3 --repertoire --colour black --check --depth 1 --json", "").json();
    assert_eq!(found(&findings, "gap", &["line", "move"]), json!([[["f5"], "f6"]]));
}

#[test]
fn games_show_the_common_replies_and_where_each_left() {
    let games = "f5f4e3\nd3e3f4\nf5d6c5f4\nc4e3f6e6f5c5c3b4\n";
    let findings = drill("--colour black --check --depth 1 --json --against -", games).json();
    assert_eq!(found(&findings, "gap", &["move", "games", "of"]), json!([["f4", 2, 4]]));
    assert_eq!(
        found(&findings, "departure", &["game", "move", "by"]),
        json!([[1, "f4", "opponent"], [2, "e3", "opponent"], [3, "c5", "player"], [4, "c3", null]])
    );
    let out = drill("--colour black --check --depth 1 --game 3 --against -", games).ok();
    assert!(out.contains("game 3: f5 d6 3. c5 by the player, where it has c3 or c4"), "{out}");
}
