//! Positions for the unit tests, from the conformance vectors.

use super::{Position, Variant};
use crate::game::Rules;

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
