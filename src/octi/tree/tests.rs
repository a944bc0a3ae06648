//! The tree against the plain listing of turns.

use std::collections::HashSet;

use super::*;
use crate::game::Rules;
use crate::game::threat::Threat;
use crate::game::tree::{Candidate, Part as _};
use crate::isa::Portable;
use crate::octi::Draft;
use crate::octi::samples::{more_positions, positions, random_positions};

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

/// The end of each turn that the search would make, as often as it would.
fn ends(tree: &OctiTree<Portable>, node: &Node, defends: bool) -> Vec<Node> {
    let mut candidates = Candidates::new();
    for stage in [Stage::Forcing, Stage::Quiet] {
        match WinThreat::find(tree, node).filter(|_| defends) {
            Some(threat) => threat.generate_defences(tree, node, stage, &mut candidates),
            None => tree.generate(node, stage, &mut candidates),
        }
    }
    let children = candidates.iter().map(|candidate| tree.play(node, candidate.part));
    let finish =
        |child: Node| if child.is_mid_turn() { ends(tree, &child, defends) } else { vec![child] };
    children.flat_map(finish).collect()
}

#[test]
fn crowded_positions_yield_each_result_once() {
    for row in include_str!("../../../tests/octi/data/crowded.tsv").lines().skip(1) {
        let (variant, position) = row.split_once('\t').unwrap();
        let variant: Variant = variant.parse().unwrap();
        let (tree, position) = (OctiTree::new(variant, Portable), variant.parse_position(position));
        let position = position.unwrap();
        let made = ends(&tree, &tree.node(&position), false);
        let distinct: HashSet<_> = made.iter().map(Node::key).collect();
        let listed = results(variant, &position).len();
        assert_eq!((made.len(), distinct.len()), (listed, listed), "{row}");
    }
}

#[test]
fn a_pass_is_written_as_a_chain_that_comes_home() {
    let variant: Variant = "octi".parse().unwrap();
    let tree = OctiTree::new(variant, Portable);
    for (pods, hand, expected) in [
        ("c3:1n.e.sw,c4:1,d4:1,d5:1", "0/3/22/0", Some("c3-c5-e5-c3")),
        ("c3:1n.e.sw:1n.e.sw,c4:1,d4:1,d5:1", "0/2/19/0", Some("c3-c5-e5-c3,c3-c5-e5-c3")),
        ("c3:1n.e.sw:1n.e,c4:1,d4:1,d5:1", "0/2/20/0", None),
    ] {
        let position = variant.parse_position(&format!("{pods},i9:2 {hand},0/6/25/0 1")).unwrap();
        let (node, pass) = (tree.node(&position), Packed::from(Part::Pass));
        let turn = (!tree.play(&node, pass).is_mid_turn()).then(|| tree.turn(&node, &[pass]));
        assert_eq!(turn.map(|turn| turn.to_string()).as_deref(), expected, "{position}");
    }
}

#[test]
fn a_turn_that_is_no_defence_loses_at_once() {
    let (mut threats, mut skipped, mut searched) = (0, 0, 0);
    for (variant, position) in random_positions(3) {
        let tree = OctiTree::new(variant, Portable);
        let (rules, node) = variant.set_up(&position);
        if WinThreat::find(&tree, &node).is_none() {
            continue;
        }
        let defences: HashSet<_> = ends(&tree, &node, true).iter().map(Node::key).collect();
        let (mut has_skipped, mut keeps_a_loss) = (false, false);
        for end in ends(&tree, &node, false) {
            let is_lost = rules.winner(&end).is_none()
                && end.position.team() != position.team()
                && tree.terminal(&end) == Some(Terminal::WinsThisTurn);
            let is_searched = defences.contains(&end.key());
            assert!(is_searched || is_lost, "{variant} {position} to {}", end.position.sorted());
            has_skipped |= !is_searched;
            keeps_a_loss |= is_searched && is_lost;
            skipped += usize::from(!is_searched);
        }
        assert!(keeps_a_loss || !has_skipped, "{variant} {position}");
        (threats, searched) = (threats + 1, searched + defences.len());
    }
    assert!(threats > 200 && skipped > searched, "{threats}: {searched} against {skipped}");
}

#[test]
fn a_win_by_leaving_no_turn_is_found_exactly_where_listing_finds_one() {
    let mut wins = 0;
    for (variant, position) in random_positions(10) {
        let tree = OctiTree::new(variant, Portable);
        let (rules, node) = variant.set_up(&position);
        if position.hands[(!position.team()).index()].reserve > 0 || rules.is(Game::Four) {
            continue;
        }
        let mut is_listed = false;
        let listing = rules.for_each_turn(&node, |_, end| {
            is_listed |= !rules.can_act(end);
            Ok(())
        });
        assert!(listing.is_ok());
        assert_eq!(WinThreat::has_rare_win(&tree, &node, 0), is_listed, "{variant} {position}");
        if is_listed {
            let next =
                variant.play(&position, &WinThreat::winning_turn(&tree, &node).unwrap()).unwrap();
            assert_eq!(variant.outcome(&next, &[]).unwrap().winner, Some(position.team()));
            wins += 1;
        }
    }
    assert!(wins > 50, "only {wins} positions had such a win");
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
        let is_claimed = tree.terminal(&node) == Some(Terminal::WinsThisTurn);
        assert_eq!(
            is_claimed,
            results(variant, &position).iter().any(is_won),
            "{variant} {position}"
        );
        if is_claimed {
            let turn = WinThreat::winning_turn(&tree, &node).unwrap();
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
    let terminal = |text| tree.terminal(&tree.node(&variant.parse_position(text).unwrap()));
    let burst = "e5:1n:1ne:1nw,d6:2,e6:2,f6:2 4/0/22/0,4/0/25/0 1";
    assert_eq!(terminal(burst), Some(Terminal::WinsThisTurn));
    assert_eq!(terminal("e5:1:1n.nw:1ne,d6:2,e6:2,f6:2 4/0/22/0,4/0/25/0 1"), None);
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
        for choice in Draft::choices_of(variant, &position, &turn).expect(row) {
            assert!(draft.choices().contains(&choice), "{row}");
            draft.choose(&choice);
        }
        assert_eq!(variant.play(&position, &draft.turn().unwrap()), Ok(next), "{row}");
    }
}

#[test]
fn every_turn_reads_back_from_both_notations() {
    let (mut turns, mut exact) = (0, 0);
    for (variant, position) in positions().filter(|(v, p)| v.perft(p, 1).unwrap() < 300) {
        for turn in variant.turns(&position).unwrap() {
            let (next, sgf) = (variant.play(&position, &turn), variant.sgf_turn(&position, &turn));
            for text in [&turn.to_string(), &sgf] {
                assert_eq!(variant.parse_turn(&position, text).map(|it| it.1), next, "{text}");
            }
            (turns, exact) = (turns + 1, exact + usize::from(sgf.contains([':', '@'])));
        }
    }
    assert!(exact > 0 && 20 * exact < turns, "{exact} of {turns} were beyond SGF");
}
