//! Extending a match, resuming one of another version, and reporting on several.

use serde_json::{Value, json};

use crate::support::{OCTELLO, Scratch, assert_refused, octello, stderr, without_times};

const SMALL: &str = "--variant othello-6";

fn engines(depths: &[u8]) -> Vec<String> {
    depths.iter().map(|depth| octello(&format!("name=d{depth} depth={depth}"))).collect()
}

fn games(scratch: &Scratch, dir: &str) -> Vec<Value> {
    scratch.games(&[dir]).into_iter().map(without_times).collect()
}

#[test]
fn a_grown_match_equals_one_played_whole() {
    for schedule in ["", "--gauntlet"] {
        let scratch = Scratch::new();
        let play = |depths, arguments| {
            scratch.play(&engines(depths), &format!("{SMALL} {schedule} {arguments}"))
        };
        let whole = play(&[1, 2, 3, 4], "--games 4 --out whole");
        play(&[1, 3], "--games 1");
        let first = scratch.games(&["out"]).remove(0);
        play(&[1, 3], "--games 3");
        play(&[1, 2, 3], "--games 3");
        let grown = play(&[1, 2, 3, 4], "--games 4");
        assert_eq!(grown, scratch.report("out"));
        assert_eq!(without_times(grown), without_times(whole));
        assert_eq!(games(&scratch, "out"), games(&scratch, "whole"));
        for file in ["match.json", "openings.jsonl"] {
            assert_eq!(
                scratch.read(&format!("out/{file}")),
                scratch.read(&format!("whole/{file}"))
            );
        }
        assert_eq!(
            scratch.games(&["out"])[2]["times_ms"],
            first["times_ms"],
            "it was played again"
        );
    }
}

#[test]
fn a_match_does_not_shrink_and_a_mistyped_engine_changes_nothing() {
    let scratch = Scratch::new();
    let arguments = format!("{SMALL} --gauntlet --games 3");
    scratch.play(&engines(&[1, 2, 3]), &arguments);
    let contents = || ["out/games.jsonl", "out/match.json"].map(|file| scratch.read(file));
    let before = contents();
    let mistyped = [engines(&[1, 2, 3]), vec!["./absent".into()]].concat();
    for (engines, message) in [
        (engines(&[1, 2]), "the engines are d1, d2, d3"),
        (engines(&[4, 1, 2, 3]), "the engines are d1, d2, d3"),
        (engines(&[1, 3, 2, 4]), "engines[1]"),
        (mistyped, "did not start"),
    ] {
        assert_refused(&scratch.try_match(&engines, &arguments), 1, message);
        assert_eq!(contents(), before);
    }
}

#[test]
fn a_kill_between_renumbering_and_the_new_settings_loses_nothing() {
    let scratch = Scratch::new();
    let arguments = format!("{SMALL} --games 4");
    let small = scratch.play(&engines(&[1, 2]), &arguments);
    let settings = scratch.read("out/match.json");
    let marked = scratch.read("out/games.jsonl").replace("}\n", ",\"later\":[1]}\n");
    scratch.write("out/games.jsonl", &marked);
    scratch.play(&engines(&[1, 2, 3]), &arguments);
    let renumbered: String =
        scratch.read("out/games.jsonl").split_inclusive('\n').take(4).collect();
    assert_eq!(renumbered.matches("\"later\":[1]").count(), 4);

    scratch.write("out/games.jsonl", &renumbered);
    scratch.write("out/match.json", &settings);
    assert_eq!(scratch.report("out"), small);
    assert_eq!(scratch.play(&engines(&[1, 2, 3]), &arguments)["games"], 12);
    assert_eq!(scratch.games(&["out"]).len(), 12);
}

/// The folder holds three games of eight, by the first release. It is never regenerated.
#[test]
fn a_released_folder_resumes_and_grows_whatever_openings_are_made_today() {
    let scratch = Scratch::new();
    let dir = "format-1-unfinished";
    scratch.import(dir);
    // With another seed, today's openings are sure to differ from those of the stored games.
    let settings = (scratch.read(&format!("{dir}/match.json")))
        .replace("\"./octello\"", &json!(OCTELLO).to_string())
        .replace("\"seed\": 0", "\"seed\": 1");
    scratch.write(&format!("{dir}/match.json"), &settings);
    let before = scratch.games(&[dir]);
    let mut engines = ["name=a", "name=b depth=1"].map(|it| format!("{OCTELLO} {it}")).to_vec();
    let arguments = format!("{SMALL} --depth 2 --games 8 --seed 1 --out {dir}");
    assert_eq!(scratch.play(&engines, &arguments)["games"], 8);
    let resumed = scratch.games(&[dir]);
    assert_eq!(resumed[..3], before);
    assert_eq!(resumed[3]["opening"], before[2]["opening"]);

    engines.push(octello("name=c"));
    assert_eq!(scratch.play(&engines, &arguments)["games"], 24);
    let grown = scratch.games(&[dir]);
    assert!(grown[..6].iter().all(|game| game["opening"] == before[0]["opening"]));
    for (field, value) in before[2].as_object().unwrap().iter().filter(|it| it.0 != "game") {
        assert_eq!(grown[6][field], *value, "{field}");
    }
}

#[test]
fn stored_openings_are_kept_and_not_made_again() {
    let scratch = Scratch::new();
    let (engines, arguments) = (engines(&[1, 2]), format!("{SMALL} --games 4"));
    scratch.play(&engines, &arguments);
    let second = scratch.games(&["out"])[2]["opening"].clone();
    // As if another version had begun with the opening that comes second today.
    let line = json!({"format": 1, "round": 1, "position": null, "moves": second["moves"]});
    scratch.write("out/openings.jsonl", format!("{line}\n{{\"format\":1,\"ro"));
    scratch.write("out/games.jsonl", "");
    let report = scratch.play(&engines, &arguments);
    assert_eq!([&report["games"], &report["repeated_openings"]], [4, 0]);
    assert_eq!(scratch.games(&["out"])[0]["opening"], second);
}

#[test]
fn runs_with_other_seeds_add_up() {
    let scratch = Scratch::new();
    let engines = engines(&[1, 2]);
    let [a, b] = ["--games 4 --out a", "--games 2 --seed 1 --out b"]
        .map(|arguments| scratch.play(&engines, &format!("{SMALL} {arguments}")));
    let both = scratch.report("a b a");
    assert_eq!([&both["games"], &both["scheduled"], &both["runs"]], [6, 6, 2]);
    for pointer in ["/pairings/0/wins", "/pairings/0/pentanomial/0", "/moves"] {
        let count = |report: &Value| report.pointer(pointer).unwrap().as_u64().unwrap();
        assert_eq!(count(&both), count(&a) + count(&b), "{pointer}");
    }
}

#[test]
fn shards_with_different_openings_are_not_merged_in_silence() {
    let scratch = Scratch::new();
    for (dir, shard, seed) in [("a", 1, 0), ("b", 2, 0), ("old", 2, 1)] {
        let arguments = format!("{SMALL} --games 4 --shard {shard}/2 --seed {seed} --out {dir}");
        scratch.play(&engines(&[1, 2]), &arguments);
    }
    // The first release stored openings only with its games, and made others from the same seed.
    std::fs::remove_file(scratch.path("old/openings.jsonl")).unwrap();
    scratch.write("old/match.json", scratch.read("b/match.json"));
    assert_eq!(scratch.report("a b")["mixed_openings"], false);
    assert_eq!(scratch.report("a old")["mixed_openings"], true);
    let output = scratch.command("report old a").output().unwrap();
    assert!(stderr(&output).contains("the shards have different openings"));
}
