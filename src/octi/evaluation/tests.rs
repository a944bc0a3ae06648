use std::collections::HashMap;

use super::*;
use crate::game::Rules;
use crate::game::tree::Tree;
use crate::isa::{Portable, VectorPath, with_isa};
use crate::octi::board::pod::Slot;
use crate::octi::samples::{more_positions, positions};
use crate::octi::{OctiTree, Position, Square, Variant};

/// From a list of every row, as in training.
fn evaluate_afresh(variant: Variant, position: &Position) -> Value {
    let (rows, bucket) = listing::inputs(Portable, &Atlas::new(variant), position, false);
    weights::built_in(variant).evaluate_afresh(&rows, bucket)
}

#[test]
fn remembered_sums_give_the_value_of_all_the_rows_on_every_path() {
    let positions: Vec<_> = more_positions().collect();
    for path in VectorPath::available() {
        with_isa!(path, |isa| {
            let mut trees = HashMap::new();
            for &(variant, position) in &positions {
                let tree = trees.entry(variant).or_insert_with(|| OctiTree::new(variant, isa));
                let value =
                    tree.evaluate(&tree.node(&Position { quiet_turns: 0, ..position })).value;
                let afresh = evaluate_afresh(variant, &position);
                let afresh = afresh.clamp(-MOST, MOST);
                assert_eq!(value, afresh, "{path} {variant} {position}");
            }
        });
    }
}

#[test]
fn the_evaluation_is_much_the_same_in_a_mirror() {
    let (mut differences, mut sizes) = (0, 0);
    for (variant, position) in positions().filter(|(variant, _)| variant.seats() == 2) {
        let mut mirrored = position;
        for slot in position.on_board() {
            let mut pod = position.pod(slot);
            let column = variant.size().0 - 1 - pod.square.column();
            pod.square = Square::at(column, pod.square.row());
            for set in [&mut pod.prongs, &mut pod.superprongs] {
                set.0 = set.0.reverse_bits().rotate_left(1);
            }
            mirrored.set_pod(slot, pod);
        }
        let evaluate = |position| evaluate_afresh(variant, position);
        differences += (evaluate(&position) - evaluate(&mirrored)).abs();
        sizes += evaluate(&position).abs();
    }
    assert!(4 * differences < sizes, "{differences} in {sizes}");
}

#[test]
fn the_evaluation_is_the_same_from_the_opposite_seat() {
    for (variant, position) in positions().filter(|(variant, _)| variant.seats() == 2) {
        let mut opposite = Position { mover: 1 - position.mover, ..Position::empty(variant) };
        opposite.hands[..2].copy_from_slice(&[position.hands[1], position.hands[0]]);
        opposite.quiet_turns = position.quiet_turns;
        for slot in position.on_board() {
            let mut pod = position.pod(slot);
            let row = variant.size().1 - 1 - pod.square.row();
            pod.square = Square::at(pod.square.column(), row);
            for set in [&mut pod.prongs, &mut pod.superprongs] {
                set.0 = set.0.reverse_bits().rotate_left(5);
            }
            opposite.set_pod(Slot::from_index(slot.index() ^ 8), pod);
        }
        let evaluate = |position| evaluate_afresh(variant, position);
        assert_eq!(evaluate(&position), evaluate(&opposite), "{variant} {position}");
    }
}
