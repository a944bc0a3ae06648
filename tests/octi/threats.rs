//! `Game::threats`, against what listing every turn finds.

use std::collections::BTreeSet;

use octello::game::Rules;
use octello::octi::{Position, Variant};
use octello::{Game, Team};

use crate::setup;
use crate::vectors::rows;

/// Such as `capture e6`, `base e7` and `win`, for the turn that leads from one position to the other.
fn achieved(variant: Variant, before: &Position, after: &Position) -> BTreeSet<String> {
    let team = Team::of_seat(before.seat());
    let is_own = |seat| Team::of_seat(seat) == team;
    let count = |position: &Position, square, seat| {
        position.pods().filter(|pod| (pod.square(), pod.seat()) == (square, seat)).count()
    };
    let mut found = BTreeSet::new();
    for pod in before.pods().filter(|pod| !is_own(pod.seat()) && !after.hands()[pod.seat()].is_out)
    {
        if count(after, pod.square(), pod.seat()) < count(before, pod.square(), pod.seat()) {
            found.insert(format!("capture {}", pod.square()));
        }
    }
    for square in after.pods().filter(|pod| is_own(pod.seat())).map(octello::octi::Pod::square) {
        let is_wanted = |seat| !is_own(seat) && !before.hands()[seat].is_out;
        if variant.base_owner(square).is_some_and(is_wanted) && before.stack(square).is_empty() {
            found.insert(format!("base {square}"));
        }
    }
    let outcome = variant.outcome(after, &[]).filter(|it| it.reason != "no legal turn");
    found.extend(outcome.filter(|it| it.winner == Some(team)).map(|_| "win".to_owned()));
    found
}

fn game(variant: Variant, text: &str) -> Game {
    Game::from_position(octello::Variant::Octi(variant), text).unwrap()
}

#[test]
fn every_seats_threats_are_those_of_all_its_turns() {
    let counted = rows(include_str!("data/counts.tsv")).map(|[variant, text, ..]| (variant, text));
    let played =
        rows(include_str!("data/turns.tsv")).flat_map(|it| [(it[0], it[1]), (it[0], it[3])]);
    let mut totals = [("capture", 0), ("base", 0), ("win", 0)];
    for (name, text) in counted.chain(played).collect::<BTreeSet<_>>() {
        let (variant, now) = setup(name, text);
        let threats = game(variant, text).threats().unwrap();
        let threats = threats["threats"].as_array().unwrap();
        if variant.outcome(&now, &[]).is_some() {
            assert!(threats.is_empty(), "{name} {text}");
            continue;
        }
        let fields: Vec<_> = text.split(' ').collect();
        for seat in (1..=variant.seats()).filter(|seat| !now.hands()[seat - 1].is_out) {
            let (_, position) = setup(name, &format!("{} {} {seat}", fields[0], fields[1]));
            let mut claimed = BTreeSet::new();
            for threat in threats.iter().filter(|threat| threat["seat"] == seat) {
                let [kind, target, turn] =
                    ["kind", "target", "turn"].map(|field| threat[field].as_str().unwrap_or(""));
                let claim = format!("{kind} {target}").trim().to_owned();
                let (_, after) = variant.parse_turn(&position, turn).unwrap();
                assert!(achieved(variant, &position, &after).contains(&claim), "{text}: {turn}");
                totals.iter_mut().filter(|it| it.0 == kind).for_each(|it| it.1 += 1);
                claimed.insert(claim);
            }
            let turns = variant.turns(&position).unwrap();
            let results = turns.iter().map(|turn| variant.play(&position, turn).unwrap());
            let listed = results.flat_map(|after| achieved(variant, &position, &after)).collect();
            assert_eq!(claimed, listed, "{name} {text}, seat {seat}");
        }
    }
    assert!(totals.iter().all(|&(_, count)| count > 20), "{totals:?}");
}

#[test]
fn a_stack_with_too_many_turns_to_list_has_its_threats() {
    let stack = ":1n.ne.e.se.s.sw.w:1n.ne.e.se.s.sw.nw:1n.ne.e.se.s.w.nw:1n.ne.e.se.sw.w.nw\
                 :1n.ne.e.s.sw.w.nw:1n.ne.se.s.sw.w.nw:1n.e.se.s.sw.w.nw";
    let text = format!("e5{stack},d6:2,e6:2,f6:2 0/0/1/0,4/0/0/0 1");
    let threats = game("octi".parse().unwrap(), &text).threats().unwrap();
    let kinds = threats["threats"].as_array().unwrap().iter().map(|threat| &threat["kind"]);
    let expected = ["win", "base", "base", "base", "capture", "capture", "capture"];
    assert_eq!(kinds.collect::<Vec<_>>(), expected);
}
