use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::layout::{DISC_GROUPS, DISC_PATTERNS};
use super::model::Header;
use super::patterns::Patterns;
use super::{Evaluator, Mobility, Model};
use crate::game::Rules;
use crate::isa::Portable;
use crate::network::symmetric::Stored;
use crate::network::symmetric::group::image_of_square;
use crate::reversi::bits::Bits;
use crate::reversi::size::{Eight, Six, Size, Ten};
use crate::reversi::{Move, Opening, Symmetry, Variant};

/// Weights that no fit would give, with rows that often saturate.
fn scramble(stored: &mut Stored, random: &mut StdRng) {
    for row in stored.rows.iter_mut().step_by(7) {
        random.fill(row);
    }
    for weight in stored.invariant.as_flattened_mut() {
        *weight = random.random_range(-40..40);
    }
    for bucket in &mut stored.buckets {
        bucket.hidden = random.random();
        for output in &mut bucket.outputs {
            output.hidden.fill_with(|| random.random_range(-99..99));
            output.squared.fill_with(|| random.random_range(-99..99));
            output.linear.fill_with(|| random.random_range(-99..99));
        }
    }
}

fn check_symmetry<S: Size>() {
    let (mut random, mut header) = (StdRng::seed_from_u64(1), Header::usual::<S>());
    header.ending_empties = S::SQUARES / 3;
    let (_, mut stored) = header.blank::<S>().unwrap();
    scramble(&mut stored, &mut random);
    let model = Model::read::<S>(&header.file(&stored).unwrap()).unwrap();
    let variant = Variant { size: S::SIZE, opening: Opening::Crossed };
    let evaluator = Evaluator::<S, _>::new(variant, Portable, &model);

    let (mut position, mut values) = (variant.start(), Vec::new());
    let mut node = evaluator.node(position.board());
    while let Some(&turn) = position.legal_moves().choose(&mut random) {
        let incremental = evaluator.evaluate(&node);
        for symmetry in Symmetry::all() {
            let image = evaluator.evaluate(&evaluator.node(position.transformed(symmetry).board()));
            assert_eq!(
                (image.value, image.volatility),
                (incremental.value, incremental.volatility)
            );
        }
        values.push(incremental.value);
        position = position.play(turn).unwrap();
        node = match turn {
            Move::Place(square) => evaluator.play(&node, square.index(S::STRIDE)),
            Move::Pass => evaluator.pass(&node),
        };
    }
    values.dedup();
    assert!(values.len() > 25, "the weights must tell positions apart: {values:?}");
}

#[test]
fn any_weights_give_the_eight_images_one_value() {
    check_symmetry::<Six>();
    check_symmetry::<Eight>();
    check_symmetry::<Ten>();
}

fn check_mobility<S: Size>() {
    let (layout, mut random) =
        (Header::usual::<S>().blank::<S>().unwrap().0, StdRng::seed_from_u64(3));
    let patterns = Patterns::new::<S>(&layout);
    let (mut position, mut seen) =
        (Variant { size: S::SIZE, opening: Opening::Crossed }.start(), 0);
    while let Some(&turn) = position.legal_moves().choose(&mut random) {
        let board = position.board::<S>();
        let (moves, replies) = (board.moves(Portable), board.pass().moves(Portable));
        let digit = |square| match [board.own, board.enemy, moves, replies].map(|it| it.has(square))
        {
            [true, ..] => 4,
            [_, true, ..] => 5,
            [_, _, is_move, is_reply] => u32::from(!is_move) + 2 * u32::from(!is_reply),
        };
        let mobility = Mobility::<S> { moves, replies };
        let features = patterns.features(Portable, &patterns.numbers(board), mobility, 30);
        for (lane, &row) in features.groups[DISC_GROUPS].iter().enumerate() {
            let (pattern, mut number) = (DISC_PATTERNS + lane % 4, 0);
            for &square in layout.patterns[pattern].iter().rev() {
                let (column, row) = image_of_square(lane / 4 * 2, S::WIDTH, square);
                number = 6 * number + digit(row * S::STRIDE + column);
                seen |= 1 << (number % 6);
            }
            assert_eq!(row, layout.first_rows[pattern] + number, "{position}");
        }
        position = position.play(turn).unwrap();
    }
    assert_eq!(seen, 0b11_1111);
}

#[test]
fn patterns_of_mobility_tell_who_can_play_on_each_square() {
    check_mobility::<Six>();
    check_mobility::<Eight>();
    check_mobility::<Ten>();
}

#[test]
fn packing_loses_nothing() {
    let mut header = Header::usual::<Six>();
    header.ending_empties = 12;
    let mut stored = header.blank::<Six>().unwrap().1;
    scramble(&mut stored, &mut StdRng::seed_from_u64(2));
    let file = header.file(&stored).unwrap();
    let packed = crate::network::file::split::<Header>(&file).unwrap().1;
    let unpacked = header.unpack::<Six>(packed).unwrap().1;
    assert!(unpacked.rows == stored.rows && unpacked.pack() == stored.pack());
    assert!(header.unpack::<Six>(&packed[..packed.len() - 1]).is_err());
}

#[test]
fn patterns_that_would_break_the_symmetry_are_refused() {
    for (pattern, cause) in [
        ("a1 b1 c2", "group 1 has no mirror"),
        ("a1 a1", "pattern 1 is no pattern"),
        ("a1 g1", "pattern 1 is no pattern"),
        ("a1 b1 c1 d1 e1 f1 a2 b2 c2 d2 e2 f2", "pattern 1 is no pattern"),
    ] {
        let mut header = Header::usual::<Six>();
        header.patterns[0] = pattern.into();
        let error = header.blank::<Six>().err().unwrap().to_string();
        assert!(error.ends_with(cause), "{error}");
    }
    let mut header = Header::usual::<Six>();
    header.mobility_patterns.as_mut().unwrap()[0] = "a1 b1 c1 d1 e1 f1 a2".into();
    let error = header.blank::<Six>().err().unwrap().to_string();
    assert!(error.ends_with("pattern 13 is no pattern"), "{error}");
}
