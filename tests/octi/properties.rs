//! What must hold in any game, and for any text.

use std::collections::HashSet;

use octello::game::Rules;
use octello::octi::{Position, Variant};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// The position after some random turns.
fn positions() -> impl Strategy<Value = (Variant, Position)> {
    let choices = prop::collection::vec(any::<Index>(), 0..70);
    (select(Variant::all().collect::<Vec<_>>()), choices).prop_map(|(variant, choices)| {
        let mut position = variant.start();
        for choice in choices {
            let turns = variant.turns(&position).unwrap();
            if turns.is_empty() || turns.len() > 1_500 {
                break;
            }
            position = variant.play(&position, choice.get(&turns)).unwrap();
        }
        (variant, position)
    })
}

/// `text` with a few bytes overwritten, mostly by ones that the notation uses.
fn damaged(text: &str, damage: &[(Index, u8)]) -> String {
    let alphabet = b"abcdefghi0123456789nsw:.,^+-x@/! ";
    let mut bytes = text.as_bytes().to_vec();
    for (place, byte) in damage {
        let typical = alphabet[usize::from(*byte) % alphabet.len()];
        *place.get_mut(&mut bytes) = if *byte < 230 { typical } else { *byte };
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_listed_turn_replays_to_its_own_position((variant, position) in positions()) {
        let turns = variant.turns(&position).unwrap();
        let mut results = HashSet::new();
        for turn in &turns {
            let (respelled, next) = variant.parse_turn(&position, &turn.to_string().to_uppercase())?;
            prop_assert_eq!(variant.play(&position, &respelled)?, next);
            prop_assert_eq!(variant.parse_position(&next.to_string())?, next);
            results.insert(next);
        }
        prop_assert_eq!(results.len(), turns.len());
        let some_result = variant.any_turn(&position).map(|turn| variant.play(&position, &turn));
        prop_assert_eq!(some_result.transpose()?.is_some(), !turns.is_empty());
    }

    #[test]
    fn damaged_text_is_refused_or_legal(
        (variant, position) in positions(),
        attempts in prop::collection::vec(prop::collection::vec(any::<(Index, u8)>(), 1..3), 200),
    ) {
        let turns = variant.turns(&position).unwrap();
        let pods_of = |position: Position| position.to_string().rsplit_once(' ').unwrap().0.to_owned();
        let results: HashSet<_> =
            turns.iter().map(|turn| pods_of(variant.play(&position, turn).unwrap())).collect();
        for (damage, turn) in attempts.iter().zip(turns.iter().cycle()) {
            if let Ok((_, next)) = variant.parse_turn(&position, &damaged(&turn.to_string(), damage)) {
                prop_assert!(results.contains(&pods_of(next)));
            }
            if let Ok(other) = variant.parse_position(&damaged(&position.to_string(), damage)) {
                prop_assert_eq!(variant.parse_position(&other.to_string())?, other);
                prop_assert!(variant.any_turn(&other).is_some() || variant.outcome(&other, &[]).is_some());
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn arbitrary_bytes_are_no_position_and_never_panic(bytes: Vec<u8>) {
        let (variant, text) = ("octi".parse::<Variant>()?, String::from_utf8_lossy(&bytes));
        prop_assert!(variant.parse_position(&text).is_err());
        if let Ok((turn, next)) = variant.parse_turn(&variant.start(), &text) {
            prop_assert_eq!(variant.play(&variant.start(), &turn)?, next);
        }
    }
}
