//! The files in `inputs/`, in shapes that people really have, against `inputs/expected.tsv`.

use std::fs;
use std::io::{self, Cursor, Read};
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use octello::record::{Format, Reader};

use crate::{read, transcripts};

fn example(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/record/inputs").join(name)).unwrap()
}

#[test]
fn every_example_gives_its_games() {
    let table = String::from_utf8(example("expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 50);
    for row in rows {
        let games = transcripts(example(row[0])).join(" ");
        match row[1] {
            "ERROR" => assert!(games.contains("file:"), "{}: {games}", row[0]),
            expected => assert_eq!(games, expected, "{}", row[0]),
        }
    }
}

#[test]
fn every_check_holds_with_no_warning() {
    let table = String::from_utf8(example("checks.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 9);
    for row in rows {
        let mut command = cargo_bin_cmd!("octello");
        command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/record/inputs"));
        let run = command.args(row[1].replace("FILE", row[0]).split(' ')).assert();
        let output =
            String::from_utf8(run.success().stderr("").get_output().stdout.clone()).unwrap();
        assert!(output.contains(row[2]), "{row:?}: {output}");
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

#[test]
fn a_file_gives_the_same_games_wherever_its_blocks_end() {
    let table = String::from_utf8(example("expected.tsv")).unwrap();
    let names = table.lines().skip(1).filter_map(|row| row.split('\t').next());
    let numbers = br#"{"moves":"f5d6","times":[1.5,-2e+3,4E-1]}"#.repeat(200);
    for bytes in names.map(example).chain([numbers]) {
        let games = Reader::new(Trickle(Cursor::new(bytes.clone())), "file", None).unwrap();
        let text = |record| Format::Transcript.write(&record).unwrap().trim_end().to_owned();
        let games = games.map(|game| game.map_or_else(|error| error.to_string(), text));
        assert_eq!(games.collect::<Vec<_>>(), transcripts(&bytes));
    }
}

/// Gives one byte at a time.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}
