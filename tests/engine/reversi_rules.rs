//! Known counts, notation and refusals.

use octello::engine::{Game, VectorPath};
use octello::game::Team;
use proptest::prelude::*;

use crate::support::{REVERSI, random_game, start};

const COUNTS: [(&str, &[u64]); 4] = [
    ("othello", &[4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_284, 212_258_800]),
    (
        "othello-6",
        &[4, 12, 56, 244, 1364, 7604, 47_740, 308_716, 2_114_912, 14_976_792, 108_820_292],
    ),
    ("othello-10", &[4, 12, 56, 244, 1396, 8200, 55_180, 392_268, 3_045_812, 25_168_320]),
    ("reversi", &[4, 12, 24, 24, 96, 320, 1536]),
];

#[test]
fn perft_gives_the_known_counts() {
    for (variant, counts) in COUNTS {
        for (depth, &count) in (1..).zip(counts) {
            for path in
                VectorPath::available().filter(|&path| depth < 10 || path == VectorPath::best())
            {
                assert_eq!(
                    start(variant).perft(depth, path),
                    Ok(count),
                    "{variant} {depth} {path}"
                );
            }
        }
    }
}

fn parse(variant: &str, text: &str) -> Result<Game, String> {
    Game::from_position(variant.parse().unwrap(), text).map_err(|error| error.to_string())
}

#[test]
fn every_notation_reads_the_same_position() {
    let mut game = start("othello");
    game.play_text("F5").unwrap();
    for text in [
        "---------------------------OX------XXX-------------------------- O",
        "........ ........ ........ ...w*... ...bBx.. ........ ........ ........o",
        "8/8/8/3ox3/3xxx2/8/8/8 o",
        "8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1",
    ] {
        assert_eq!(parse("othello", text).unwrap().position(), game.position(), "{text}");
    }
    assert!(parse("othello-10", "10/10/10/10/4ox4/4xo4/10/10/10/10 x").unwrap().has_usual_start());
}

#[test]
fn a_refused_position_names_its_cause() {
    for (variant, text, cause) in [
        ("othello", "XO X", "not 3 characters"),
        ("othello", "XO? X", "'?' is not a square"),
        ("othello", &"X".repeat(64), "side to move"),
        ("othello", "8/8/8/3ox3/3xo3/8/8 x", "not 7"),
        ("othello", "8/8/8/3ox4/3xo3/8/8/8 x", "row 4"),
        ("othello", "8/8/8/3oq3/3xo3/8/8/8 x", "q3"),
        ("othello", "6/6/2ox2/2xo2/6/6 x", "the board is 6x6"),
        ("othello", "8/8/8/8/8/8/8/8 x", "no discs"),
        ("reversi", "x7/8/8/3o4/8/8/8/8 x", "centre is not full"),
    ] {
        let error = parse(variant, text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_refused_move_names_its_cause_and_changes_nothing() {
    for (variant, text, cause) in [
        ("othello", "a1", "flips nothing"),
        ("othello", "d4", "occupied"),
        ("othello", "j10", "off the 8x8 board"),
        ("othello", "pass", "may not pass"),
        ("othello", "f0", "not a move"),
        ("reversi", "f5", "outside the centre"),
    ] {
        let mut game = start(variant);
        let error = game.play_text(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
        assert_eq!(game.ply(), 0);
    }
}

#[test]
fn a_forced_pass_may_be_left_out() {
    let mut game = parse("othello-6", "ox4/6/6/6/6/6 x").unwrap();
    assert!(game.play_text("d1").is_err());
    assert_eq!(game.ply(), 0);
    game.play_text("c1").unwrap();
    assert!(game.moves()[0].is_pass());
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.margin), (Some(Team::Second), Some(-36)));
}

#[test]
fn white_is_the_first_team_in_reversi() {
    assert!(start("reversi").position().to_string().ends_with(" O"));
    assert_eq!(start("reversi").team(), Team::First);
    let outcome = parse("reversi-6", "6/6/2oo2/2oo2/6/6 x").unwrap().outcome().unwrap();
    assert_eq!((outcome.winner, outcome.margin), (Some(Team::First), Some(36)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn positions_and_moves_round_trip(variant in prop::sample::select(&REVERSI[..]), seed: u64, ply in 0..30_usize) {
        let game = random_game(variant, seed, |game| game.ply() == ply);
        let copy = parse(variant, &game.position().to_string()).unwrap();
        prop_assert_eq!(copy.position(), game.position());
        for turn in game.legal_moves().unwrap() {
            let mut replay = copy.clone();
            replay.play_text(&turn.to_string()).unwrap();
            prop_assert_eq!(replay.moves(), [turn]);
        }
    }

    #[test]
    fn any_text_is_read_or_refused(text in "[xoXOpP0-9/ .-]{0,80}|\\PC{0,70}") {
        if let Ok(game) = parse("othello", &text) {
            prop_assert!(parse("othello", &game.position().to_string()).is_ok());
        }
        let mut game = start("othello");
        prop_assert_eq!(game.play_text(&text).is_ok(), game.ply() == 1);
    }
}
