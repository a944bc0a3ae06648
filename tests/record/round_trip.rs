//! What is written reads back the same.

use octello::engine::{Game, Variant};
use octello::game::Rules;
use octello::record::{Format, Record};
use octello::{octi, reversi};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{cases, game_of, read, read_as};

/// The rest of `game` as a game that starts after `ply` moves.
fn tail(game: &Game, ply: usize) -> Game {
    let mut head = game.clone();
    head.truncate(ply);
    let mut tail = Game::from_position(game.variant(), &head.position()).unwrap();
    for turn in &game.moves()[head.ply()..] {
        tail.play(turn).unwrap();
    }
    tail
}

/// Three copies in one file must give the game three times.
fn check(game: &Game, format: Format) {
    let text = format.write(&Record::new(game.clone())).unwrap();
    let hint = (format != Format::Pgn).then_some(game.variant());
    let copies = if game.ply() == 0 { 1 } else { 3 };
    let records = read_as(text.repeat(copies), hint);
    assert_eq!(records.len(), copies, "{text}");
    for record in records {
        let read = record.unwrap().game;
        assert_eq!(read.variant(), game.variant(), "{text}");
        assert_eq!(read.start_position(), game.start_position(), "{text}");
        assert_eq!(read.moves(), game.moves(), "{text}");
    }
}

#[test]
fn a_result_in_discs_only_names_the_winner_of_an_octi_game() {
    let text = Format::Pgn.write(&read("[Result \"1-4\"]\n1. e3+n")[0]).unwrap();
    assert!(text.ends_with("1. e3+n 0-1\n\n"), "{text}");
    assert_eq!(read(text)[0].game.ply(), 1);
}

#[test]
fn a_curly_quote_ends_a_tag_only_if_no_plain_one_does() {
    let text = Format::Pgn.write(&read("(;GM[2]PB[a”\\] b];B[fe])")[0]).unwrap();
    assert_eq!(read(text)[0].tag("Black"), Some("a”] b"));
    assert_eq!(read("[Black “a”]\nf5")[0].tag("Black"), Some("a"));
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn reversi_games(
        variant in select(reversi::Variant::all().collect::<Vec<_>>()),
        choices in vec(any::<u16>(), 0..120),
        start in prop_oneof![Just(0), 0..60_usize],
    ) {
        let game = tail(&game_of(Variant::Reversi(variant), &choices), start);
        for format in [Format::Transcript, Format::Ggf, Format::Sgf, Format::Pgn] {
            check(&game, format);
        }
    }

    #[test]
    fn names_stay_text(name in "[A-Z][\\[\\]()\\\\\";:{}%<&é名a-z]{0,12}") {
        let quoted = name.replace('\\', "\\\\").replace('"', "\\\"");
        let record = &read(format!("[Black \"{quoted}\"]\n[White \"B\"]\nf5"))[0];
        for format in [Format::Sgf, Format::Pgn, Format::Ggf] {
            let expected = match format {
                Format::Ggf => name.replace('[', "(").replace(']', ")").replace('\\', "/"),
                _ => name.clone(),
            };
            let records = read(format.write(record).unwrap());
            prop_assert_eq!(records.len(), 1);
            prop_assert_eq!(records[0].tag("Black"), Some(&*expected));
            prop_assert_eq!(records[0].tag("White"), Some("B"));
            prop_assert_eq!(records[0].game.ply(), 1);
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn octi_games(
        variant in select(octi::Variant::all().collect::<Vec<_>>()),
        choices in vec(any::<u16>(), 0..30),
        start in prop_oneof![Just(0), 0..20_usize],
    ) {
        let game = tail(&game_of(Variant::Octi(variant), &choices), start);
        check(&game, Format::Transcript);
        check(&game, Format::Pgn);
        prop_assert!(Format::Ggf.write(&Record::new(game.clone())).is_err());
        if game.has_usual_start() && variant.seats() == 2 {
            let copy = &read(Format::Sgf.write(&Record::new(game.clone())).unwrap())[0].game;
            prop_assert_eq!((copy.variant(), copy.position()), (game.variant(), game.position()));
        } else {
            prop_assert!(Format::Sgf.write(&Record::new(game)).is_err());
        }
    }
}
