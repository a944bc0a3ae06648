//! WTHOR files, built here byte by byte.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use octello::engine::{Game, Move, Variant};
use octello::record::{Format, Reader};
use octello::reversi;

use crate::{WITH_PASS, game_of, read, transcripts};

fn header(games: u8, names: u8, solve_depth: u8) -> Vec<u8> {
    vec![20, 24, 1, 1, games, 0, 0, 0, names, 0, 0xe8, 0x07, 0, 0, solve_depth, 0]
}

fn entry(game: &Game, perfect_discs: u8) -> Vec<u8> {
    let mut bytes = vec![1, 0, 1, 0, 0, 0, 40, perfect_discs];
    bytes.extend(game.moves().iter().filter_map(|turn| match turn {
        Move::Reversi(reversi::Move::Place(at)) => Some(10 * (at.row() + 1) + at.column() + 1),
        _ => None,
    }));
    bytes.resize(68, 0);
    bytes
}

fn names(width: usize, names: [&[u8]; 2]) -> Vec<u8> {
    let mut bytes = header(0, 2, 0);
    for name in names {
        bytes.extend(name.iter().chain(&[0; 26]).take(width));
    }
    bytes
}

#[test]
fn games_take_their_names_from_the_files_beside_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.wtb");
    fs::write(&path, [header(1, 0, 24), entry(&read(WITH_PASS)[0].game, 0)].concat()).unwrap();
    fs::write(folder.path().join("WTH.JOU"), names(20, [b"Player A", b"Player \xc9"])).unwrap();
    fs::write(folder.path().join("wth.trn"), names(26, [b"Other", b"Open"])).unwrap();

    let record = Reader::open(&path, None).unwrap().next().unwrap().unwrap();
    assert_eq!(Format::Transcript.write(&record).unwrap().trim_end(), WITH_PASS);
    let tags = ["Black", "White", "Event", "Date"].map(|name| record.tag(name).unwrap());
    assert_eq!(tags, ["Player É", "Player A", "Open", "2024"]);
    assert!(Format::Pgn.write(&record).unwrap().contains("[Result \"40-24\"]"));
}

#[test]
fn a_short_file_gives_its_games_and_says_that_it_is_short() {
    let games =
        transcripts([header(3, 0, 24), entry(&read("f5")[0].game, 0), vec![1; 30]].concat());
    assert_eq!(games, ["f5", "file: game 2: the file is cut off: its header promises 3 games"]);
}

#[test]
fn solve_checks_the_recorded_perfect_score() {
    let game = game_of(Variant::default(), &[3; 70]);
    let octello::engine::Game::Reversi(history) = &game else { unreachable!() };
    assert_eq!(history.position().empties(), 0);
    // With one square left, what was played is perfect.
    let discs = history.position().discs(reversi::Colour::Black) as u8;
    for (recorded, status) in [(discs, 0), (discs + 1, 1)] {
        let file = [header(1, 0, 1), entry(&game, recorded)].concat();
        cargo_bin_cmd!("octello").args(["solve", "-"]).write_stdin(file).assert().code(status);
    }
}
