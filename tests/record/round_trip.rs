//! What is written reads back the same.

use octello::engine::{Game, Variant};
use octello::game::Rules;
use octello::record::{Format, Record};
use octello::{octi, reversi};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{WITH_PASS, cases, game_of, read, read_as, transcripts, warnings};

/// The rest of `game` as a game that starts after `ply` moves.
fn tail(game: &Game, ply: usize) -> Game {
    let mut head = game.clone();
    head.truncate(ply);
    let mut tail = Game::from(head.position());
    for turn in &game.moves()[head.ply()..] {
        tail.play(turn).unwrap();
    }
    tail
}

/// Every position of `game`, the last first.
fn positions(game: &Game) -> Vec<String> {
    let earlier = |game: &Game| {
        let mut game = game.clone();
        game.undo().map(|_| game)
    };
    std::iter::successors(Some(game.clone()), earlier).map(|it| it.position().to_string()).collect()
}

/// Three copies in one file must give the game three times, with no word of its variant from us.
fn check(game: &Game, format: Format) {
    let text = format.write(&Record::new(game.clone())).unwrap();
    let copies = if game.ply() == 0 { 1 } else { 3 };
    let records = read_as(text.repeat(copies), None);
    assert_eq!(records.len(), copies, "{text}");
    assert_eq!(warnings(&text), [""; 0], "{text}");
    for record in records {
        let read = record.unwrap().game;
        assert_eq!(read.variant(), game.variant(), "{text}");
        assert_eq!(positions(&read), positions(game), "{text}");
        assert_eq!(read.outcome(), game.outcome(), "{text}");
        // SGF has another spelling for some of Octi's turns.
        assert!(format == Format::Sgf || read.moves() == game.moves(), "{text}");
    }
}

#[test]
fn a_list_that_wins_octi_fast_is_that_game_and_the_other_reading_is_named() {
    let text = include_str!("inputs/octi-fast.txt");
    let fast = &read(text)[0].game;
    assert_eq!(fast.variant().to_string(), "octi-fast");
    assert!(fast.outcome().is_some());
    let warnings = warnings(text);
    assert!(
        warnings[0].contains("game of octi-fast, though it could be an unfinished one of octi:")
    );

    let full = read_as(text, "octi".parse().ok()).remove(0).unwrap().game;
    assert!(full.outcome().is_none());
    for format in [Format::Transcript, Format::Sgf, Format::Pgn] {
        check(fast, format);
        check(&full, format);
    }
}

#[test]
fn a_transcript_names_its_variant_only_if_it_must() {
    for text in ["e3+n e7+s", "b2+n b6+s", "e3+n # octi-fast", "e4d4c4c3c2b2a2a1", "d4 # reversi"] {
        assert_eq!(transcripts(text), [text]);
    }
}

#[test]
fn a_last_pass_is_kept() {
    let mut game = read(WITH_PASS).remove(0).game;
    game.undo();
    assert!(game.moves().last().unwrap().is_pass());
    for format in [Format::Transcript, Format::Ggf, Format::Sgf, Format::Pgn] {
        check(&game, format);
        check(&tail(&game, game.ply() - 1), format);
    }
}

#[test]
fn house_draws_that_are_off_stay_off() {
    let mut game = read("e3+n e7+s").remove(0).game;
    game.set_house_draws(false);
    for format in [Format::Transcript, Format::Sgf, Format::Pgn] {
        check(&game, format);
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
    #![proptest_config(cases(80))]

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
            check(&game, Format::Sgf);
        } else {
            prop_assert!(Format::Sgf.write(&Record::new(game)).is_err());
        }
    }
}

proptest! {
    #![proptest_config(cases(600))]

    /// Games this short could often go on with one another.
    #[test]
    fn a_transcript_of_several_games(
        games in vec(
            (
                select(&["othello", "reversi", "othello-6", "octi", "octi-kids", "octi-four"][..]),
                vec(any::<u16>(), 0..4),
                prop_oneof![Just(0), 0..4_usize],
            ),
            2..5,
        ),
    ) {
        let records: Vec<_> = games
            .iter()
            .map(|(name, choices, start)| tail(&game_of(name.parse().unwrap(), choices), *start))
            .map(Record::new)
            .collect();
        // Moves under the usual start are played from it, with a warning.
        let start = Game::default().position();
        prop_assume!(records.iter().all(|it| it.game.ply() > 0 || it.game.position() != start));
        let mut text = Format::Transcript.write(&records[0]).unwrap();
        for pair in records.windows(2) {
            text += &Format::Transcript.write_after(&pair[1], &pair[0]).unwrap();
        }
        let course = |it: &Record| (it.game.start_position(), it.game.moves());
        let copies = read_as(&text, None);
        let copies: Vec<_> = copies.iter().map(|it| it.as_ref().map(course)).collect();
        let courses: Vec<_> = records.iter().map(course).map(Ok).collect();
        prop_assert!(copies == courses, "{}", text);
    }
}
