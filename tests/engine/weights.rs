//! Weights as a value: files of the first release, two networks at once, and damaged files.

use octello::engine::{Engine, Game, VectorPath, Weights};

use crate::support::{REVERSI, centi, depth, engine, random_game, search, start};

/// A file as the first release wrote them, with weights made by formula.
fn headerless(rows: usize, buckets: usize) -> Vec<u8> {
    let byte = |value: u64, range: u64| (value % range).wrapping_sub(range / 2) as u8;
    let mut bytes: Vec<_> = (0..rows as u64 * 64).map(|i| byte(i * i / 7 + i / 64, 23)).collect();
    for bucket in 0..buckets as u64 {
        bytes.extend((0..1024).map(|i| byte(5 * i + bucket, 15)));
        bytes.extend([0; 64]);
        bytes.extend((0..16_i32).flat_map(|i| ((i % 5 - 2) * 400).to_le_bytes()));
        bytes.extend((0..64_i16).flat_map(|i| ((i % 7 - 3) * 50).to_le_bytes()));
        bytes.extend([0; 64]);
    }
    miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 0)
}

fn best(engine: &mut Engine, game: &Game) -> (String, i32) {
    let report = search(engine, game, &depth(2));
    (report.best_move().unwrap().to_string(), centi(report.best().score))
}

#[test]
fn a_headerless_file_plays_as_the_first_release_did_and_only_in_its_own_engine() {
    for (variant, rows, buckets, moves, released) in [
        ("othello-6", 32_177, 13, "c2 b4 d5", ("d2", -114)),
        ("othello", 196_959, 22, "f5 d6 c3 d3 c4", ("g6", -53)),
        ("othello-10", 43_905, 34, "g6 e7 d4", ("g4", 23)),
    ] {
        let mut game = start(variant);
        moves.split(' ').for_each(|turn| game.play_text(turn).unwrap());
        let (mut given, mut other) = (engine(1, VectorPath::best()), engine(1, VectorPath::best()));
        let built_in = best(&mut given, &game);
        given.set_weights(Weights::from_bytes(&headerless(rows, buckets)).unwrap());
        assert_eq!(best(&mut given, &game), (released.0.into(), released.1), "{variant}");
        assert_eq!(best(&mut other, &game), built_in, "{variant}");
        assert_ne!(built_in.1, released.1);
    }
}

#[test]
fn a_file_of_version_1_plays_as_it_did_in_its_release() {
    let file = include_bytes!("data/version-1.weights");
    assert!(file.starts_with(b"OCTW1"));
    let (mut game, mut engine) = (start("othello-6"), engine(1, VectorPath::best()));
    for turn in ["c2", "b4", "d5"] {
        game.play_text(turn).unwrap();
    }
    engine.set_weights(Weights::from_bytes(file).unwrap());
    assert_eq!(best(&mut engine, &game), ("c1".into(), 481));
}

#[test]
fn a_file_says_which_game_it_is_for() {
    let weights = Weights::from_bytes(include_bytes!("../../src/octi/evaluation/kids.weights"));
    let serves = |name: &str| weights.as_ref().unwrap().serves(name.parse().unwrap());
    assert!(serves("octi-kids") && serves("octi-kids+edgeless"));
    assert!(!serves("octi-fast") && !serves("othello"));
}

/// A file with no header is the packed network alone.
#[test]
fn headerless_weights_of_octi_are_known_by_their_length() {
    for (variant, file) in
        [("octi-kids", "kids"), ("octi-four", "four"), ("octi-fast", "fast"), ("octi", "full")]
    {
        let file = std::fs::read(format!("src/octi/evaluation/{file}.weights")).unwrap();
        let end = file.iter().position(|&byte| byte == b'\n').unwrap();
        assert!(file.starts_with(b"OCTW1"), "{variant}");
        let weights = Weights::from_bytes(&file[end + 1..]).unwrap();
        assert!(weights.serves(variant.parse().unwrap()), "{variant}");
        let (game, mut engine) = (start(variant), engine(1, VectorPath::best()));
        let built_in = best(&mut engine, &game);
        engine.set_weights(weights);
        assert_eq!(best(&mut engine, &game), built_in, "{variant}");
    }
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    let file = include_bytes!("../../src/reversi/evaluation/6x6.weights");
    let end = file.iter().position(|&byte| byte == b'\n').unwrap();
    let edit = |from, to| {
        let header = str::from_utf8(&file[..end]).unwrap();
        [header.replacen(from, to, 1).as_bytes(), &file[end..]].concat()
    };
    let mut flipped = file.to_vec();
    flipped[file.len() / 2] ^= 1;
    for (file, cause) in [
        (Vec::new(), "no weights file"),
        (file[..end].to_vec(), "cut short"),
        (file[..file.len() - 9].to_vec(), "cut short"),
        (flipped, "damaged"),
        (edit("OCTW2", "OCTW3"), "needs a later Octello"),
        (edit("othello-6", "chess"), "\"chess\" is no game"),
        (edit("othello-6", "othello"), "need 65 numbers"),
        (edit("\"width\":64", "\"width\":128"), "must be 64 wide"),
        (edit("mobility_patterns", "other"), "damaged"),
        (edit("tempo", "tampo"), "missing field `tempo`"),
    ] {
        let error = Weights::from_bytes(&file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error} for {cause}");
    }
}

#[test]
fn the_built_in_evaluation_is_the_same_for_all_eight_images() {
    use octello::reversi::Symmetry;

    let mut engine = engine(1, VectorPath::best());
    for (seed, variant) in (0..).zip(REVERSI) {
        let game = random_game(variant, seed, |game| game.ply() == 17);
        let Game::Reversi(history) = &game else { panic!("{variant} is Reversi") };
        for symmetry in Symmetry::all() {
            let image =
                Game::from(octello::Position::from(history.position().transformed(symmetry)));
            assert_eq!(engine.evaluate(&image), engine.evaluate(&game), "{variant}");
        }
    }
}
