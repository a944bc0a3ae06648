use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::model::Header;
use super::{Evaluator, Model};
use crate::game::Rules;
use crate::isa::Portable;
use crate::network::symmetric::Stored;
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
    let model = Model::read::<S>(&header.file(&stored.pack()).unwrap()).unwrap();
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

#[test]
fn packing_loses_nothing() {
    let blank = || Header::usual::<Six>().blank::<Six>().unwrap().1;
    let mut stored = blank();
    scramble(&mut stored, &mut StdRng::seed_from_u64(2));
    let packed = stored.pack();
    let unpacked = blank().unpack(&packed).unwrap();
    assert!(unpacked.rows == stored.rows && unpacked.pack() == packed);
    assert!(blank().unpack(&packed[..packed.len() - 1]).is_err());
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
}
