//! Reading and writing game files.

mod annotations;
mod any_bytes;
mod boards;
mod examples;
mod faults;
mod formats;
mod octi_sgf;
mod other_programs;
mod plain;
mod results;
mod round_trip;
mod wthor;

use std::io::Cursor;

use octello::engine::{Game, Variant};
use octello::record::{Format, Reader, Record};

const START: &str = "---------------------------OX------XO--------------------------- X";
/// Black has to pass before the last move.
const WITH_PASS: &str = "d3c3b3b2f5a3a1c1e3";

/// Each game of a file, or its error as text.
fn read_as(bytes: impl AsRef<[u8]>, variant: Option<Variant>) -> Vec<Result<Record, String>> {
    match Reader::new(Cursor::new(bytes.as_ref().to_vec()), "file", variant) {
        Ok(games) => games.map(|game| game.map_err(|error| error.to_string())).collect(),
        Err(error) => vec![Err(error.to_string())],
    }
}

/// The games of a sound file.
fn read(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    read_as(bytes, None).into_iter().map(Result::unwrap).collect()
}

/// Each game of a file as a transcript, or its error.
fn transcripts(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let text = |record| Format::Transcript.write(&record).unwrap().trim_end().to_owned();
    read_as(bytes, None).into_iter().map(|game| game.map_or_else(|error| error, text)).collect()
}

/// Every warning that reading `text` gives.
fn warnings(text: &str) -> Vec<String> {
    let mut reader = Reader::from_text(text, None);
    let mut all = Vec::new();
    loop {
        let has_ended = reader.next().is_none();
        all.extend(reader.warnings().iter().map(ToString::to_string));
        if has_ended {
            return all;
        }
    }
}

/// A game in which each of `choices` picks one of the legal moves.
fn game_of(variant: Variant, choices: &[u16]) -> Game {
    let mut game = Game::new(variant);
    for &choice in choices {
        let moves = game.legal_moves().unwrap();
        if !moves.is_empty() {
            game.play(&moves[usize::from(choice) % moves.len()]).unwrap();
        }
    }
    // Most tests write moves without their passes.
    while game.moves().last().is_some_and(octello::engine::Move::is_pass) {
        game.undo();
    }
    game
}

/// The same cases on every run.
fn cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
