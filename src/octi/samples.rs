//! Positions for the unit tests.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::{Position, Variant};
use crate::game::Rules;

/// Those of the conformance vectors.
pub fn positions() -> impl Iterator<Item = (Variant, Position)> {
    let rows = include_str!("../../tests/octi/data/counts.tsv").lines().skip(1);
    rows.map(|row| {
        let mut fields = row.split('\t');
        let variant: Variant = fields.next().unwrap().parse().unwrap();
        (variant, variant.parse_position(fields.next().unwrap()).unwrap())
    })
}

/// Each position, and some of those one turn later.
pub fn more_positions() -> impl Iterator<Item = (Variant, Position)> {
    positions().flat_map(|(variant, position)| {
        let turns = variant.turns(&position).unwrap();
        let sample = turns.iter().step_by(turns.len() / 12 + 1);
        let later: Vec<_> = sample.map(|turn| variant.play(&position, turn).unwrap()).collect();
        later.into_iter().chain([position]).map(move |position| (variant, position))
    })
}

/// The unfinished positions of seeded random games in every variant. They are rich in threats, and
/// in seats that have run out of pods or prongs.
pub fn random_positions(games: usize) -> Vec<(Variant, Position)> {
    let (mut random, mut positions) = (StdRng::seed_from_u64(1), Vec::new());
    for variant in Variant::all().flat_map(|variant| std::iter::repeat_n(variant, games)) {
        let (rules, mut node) = variant.set_up(&variant.start());
        for _ in 0..300 {
            if !node.is_mid_turn() {
                let position = node.position.sorted();
                if variant.outcome(&position, &[]).is_some() {
                    break;
                }
                positions.push((variant, position));
            }
            let Some(&part) = rules.parts(&node).choose(&mut random) else { break };
            node = rules.play(&node, part);
        }
    }
    positions
}
