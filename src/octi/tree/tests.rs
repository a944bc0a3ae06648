//! The tree against the plain listing of turns, on the positions of the conformance vectors.

use std::collections::HashSet;

use super::*;
use crate::game::Rules;
use crate::game::tree::{Candidate, Part as _};
use crate::isa::Portable;
use crate::octi::Draft;
use crate::octi::samples::{more_positions, positions};

fn results(variant: Variant, position: &Position) -> HashSet<Position> {
    let mut results = HashSet::new();
    let (rules, node) = variant.set_up(position);
    let listed = rules.for_each_turn(&node, |_, node| {
        results.insert(Position { quiet_turns: 0, ..node.position.sorted() });
        Ok(())
    });
    assert_eq!(listed, Ok(results.len()));
    results
}

fn walk(tree: &OctiTree<Portable>, node: &Node, seen: &mut HashSet<u64>, ends: &mut Vec<Node>) {
    for stage in [Stage::Forcing, Stage::Quiet] {
        let mut candidates = Candidates::new();
        tree.generate(node, stage, &mut candidates);
        for Candidate { part, .. } in candidates {
            assert_eq!(tree.stage_of(node, part), Some(stage), "{part:?}");
            assert_eq!(Packed::from(Part::from(part)), part);
            assert!(part.pack() != 0 && part.history_slot() < Packed::HISTORY_SLOTS);
            let child = tree.play(node, part);
            if !child.is_mid_turn() {
                ends.push(child);
            } else if seen.insert(child.key()) {
                walk(tree, &child, seen, ends);
            }
        }
    }
}

#[test]
fn the_stages_hold_every_turn_and_keys_and_bitboards_stay_in_step() {
    for (variant, position) in positions() {
        let tree = OctiTree::new(variant, Portable);
        let mut ends = Vec::new();
        if variant.outcome(&position, &[]).is_none() {
            walk(&tree, &tree.node(&position), &mut HashSet::new(), &mut ends);
        }
        for end in &ends {
            let fresh = tree.node(&end.position.sorted());
            assert_eq!((end.key(), end.boards), (fresh.key(), fresh.boards));
        }
        let found = ends.iter().map(|end| Position { quiet_turns: 0, ..end.position.sorted() });
        assert_eq!(found.collect::<HashSet<_>>(), results(variant, &position), "{position}");
    }
}

#[test]
fn a_part_from_another_position_is_refused_or_legal() {
    let mut foreign = Vec::new();
    for (variant, position) in positions().filter(|(v, p)| v.outcome(p, &[]).is_none()) {
        let (tree, results) = (OctiTree::new(variant, Portable), results(variant, &position));
        let node = tree.node(&position);
        for &part in foreign.iter().filter(|&&part| tree.stage_of(&node, part).is_some()) {
            let child = tree.play(&node, part);
            let result = Position { quiet_turns: 0, ..child.position.sorted() };
            assert!(child.is_mid_turn() || results.contains(&result), "{position}: {part:?}");
        }
        foreign.extend(tree.atlas.rules.parts(&node).into_iter().map(Packed::from));
    }
}

#[test]
fn a_win_this_turn_is_claimed_exactly_where_listing_finds_one() {
    let mut wins = 0;
    for (variant, position) in more_positions().filter(|(v, p)| v.outcome(p, &[]).is_none()) {
        let tree = OctiTree::new(variant, Portable);
        let node = tree.node(&position);
        let is_won =
            |next: &Position| tree.atlas.rules.winner(&tree.node(next)) == Some(position.team());
        let is_claimed = tree.verdict(&node) == Some(Verdict::WinsThisTurn);
        assert_eq!(
            is_claimed,
            results(variant, &position).iter().any(is_won),
            "{variant} {position}"
        );
        if is_claimed {
            let turn = tree.winning_turn(&node).unwrap();
            assert!(is_won(&variant.play(&position, &turn).unwrap()), "{position}: {turn}");
            wins += 1;
        }
    }
    assert!(wins > 100, "only {wins} positions had a win");
}

#[test]
fn a_stack_bursts_onto_all_three_bases() {
    let variant: Variant = "octi".parse().unwrap();
    let tree = OctiTree::new(variant, Portable);
    let verdict = |text| tree.verdict(&tree.node(&variant.parse_position(text).unwrap()));
    let burst = "e5:1n:1ne:1nw,d6:2,e6:2,f6:2 4/0/22/0,4/0/25/0 1";
    assert_eq!(verdict(burst), Some(Verdict::WinsThisTurn));
    assert_eq!(verdict("e5:1:1n.nw:1ne,d6:2,e6:2,f6:2 4/0/22/0,4/0/25/0 1"), None);
}

fn build_all(draft: &Draft, finish: &mut impl FnMut(Turn)) {
    let choices = draft.choices();
    match draft.turn() {
        Some(turn) => finish(turn),
        None => assert!(!choices.is_empty() || !draft.has_begun(), "a dead end"),
    }
    for choice in choices {
        let mut next = draft.clone();
        next.choose(&choice);
        build_all(&next, finish);
    }
}

#[test]
fn a_draft_builds_every_turn_and_no_other() {
    for (variant, position) in positions().filter(|(v, p)| v.perft(p, 1).unwrap() < 300) {
        let mut built = HashSet::new();
        build_all(&Draft::new(variant, &position), &mut |turn| {
            built.insert(Position { quiet_turns: 0, ..variant.play(&position, &turn).unwrap() });
        });
        assert_eq!(built, results(variant, &position), "{variant} {position}");
    }
}

#[test]
fn the_actions_of_a_turn_build_it_again() {
    for row in include_str!("../../../tests/octi/data/turns.tsv").lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let variant: Variant = fields[0].parse().unwrap();
        let position = variant.parse_position(fields[1]).unwrap();
        let (turn, next) = variant.parse_turn(&position, fields[2]).unwrap();
        let mut draft = Draft::new(variant, &position);
        for action in Draft::actions_of(variant, &position, &turn).expect(row) {
            draft.choose(draft.choices().iter().find(|choice| choice.action == action).unwrap());
        }
        assert_eq!(variant.play(&position, &draft.turn().unwrap()), Ok(next), "{row}");
    }
}
