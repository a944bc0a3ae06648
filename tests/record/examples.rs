//! The files in `inputs/`, in shapes that people really have, against `inputs/expected.tsv`.

use std::fs;
use std::path::Path;

use crate::{read, transcripts};

fn example(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/record/inputs").join(name)).unwrap()
}

#[test]
fn every_example_gives_its_games() {
    let table = String::from_utf8(example("expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 38);
    for row in rows {
        let games = transcripts(example(row[0])).join(" ");
        match row[1] {
            "ERROR" => assert!(games.contains("file:"), "{}: {games}", row[0]),
            expected => assert_eq!(games, expected, "{}", row[0]),
        }
    }
}

#[test]
fn names_come_with_the_games() {
    for name in [
        "csv-names.csv",
        "egaroucid-game.json",
        "playok-xot.pgn",
        "quest.json",
        "sensei.sensei.txt",
    ] {
        let record = &read(example(name))[0];
        assert_eq!(
            [record.tag("Black"), record.tag("White")],
            [Some("Player A"), Some("Player B")],
            "{name}"
        );
    }
}
