//! What a seat could do to its enemies in one turn: the threats that a player must see.
//!
//! Lifted pods ignore each other, so several achieve more than one only by spreading over the bases,
//! or by all leaving so that one can land where they stood. The walk here tries no more than that,
//! and stays small where the turns are millions.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::board::node::{Node, Phase, Progress};
use super::movegen::part::{Part, Take};
use super::movegen::rulebook::Rulebook;
use super::variant::Game;
use super::{Position, Square, Turn, Variant};
use crate::game::TooManyTurns;

/// Something that a seat can do at once, and a turn that does it.
pub struct Attack {
    pub target: Target,
    pub turn: Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// The game, by taking bases.
    Win,
    /// An enemy base that the team still needs.
    Base(Square),
    /// The enemy pods on a square.
    Pods(Square),
}

/// What one turn achieves against the other team.
pub struct Effect {
    /// The square of each enemy pod that is captured, but for those of a seat that goes out.
    pub captures: Vec<Square>,
    pub bases: Vec<Square>,
    pub wins: bool,
}

impl Position {
    /// The same position with another seat to move.
    pub(crate) fn with_mover(&self, seat: usize) -> Self {
        Self { mover: seat as u8, ..*self }
    }
}

impl Variant {
    /// The mover's attacks, gravest first. Each has the turn that captures most, in the fewest parts.
    pub(crate) fn attacks(self, position: &Position) -> Result<Vec<Attack>, TooManyTurns> {
        let (rules, start) = self.set_up(position);
        let mut best = BTreeMap::<Target, (_, Vec<Part>)>::new();
        let admits = |node: &Node, part| may_attack(&rules, node, part);
        rules.for_each_turn_of(&start, &admits, &|| false, |parts, end| {
            let Effect { captures, bases, wins } = effect(&rules, &start, end);
            let merit = (captures.len(), Reverse(parts.len()));
            let targets = captures.into_iter().map(Target::Pods).chain(wins.then_some(Target::Win));
            for target in targets.chain(bases.into_iter().map(Target::Base)) {
                if best.get(&target).is_none_or(|(known, _)| *known < merit) {
                    best.insert(target, (merit, parts.to_vec()));
                }
            }
            Ok(())
        })?;
        let attack = |(target, (_, parts)): (_, (_, Vec<_>))| Attack {
            target,
            turn: Turn::new(&rules, &start, &parts),
        };
        Ok(best.into_iter().map(attack).collect())
    }

    /// The effect of the turn that leads from one position to the other.
    pub(crate) fn effect(self, before: &Position, after: &Position) -> Effect {
        let (rules, start) = self.set_up(before);
        effect(&rules, &start, &rules.node(after))
    }
}

fn effect(rules: &Rulebook, start: &Node, end: &Node) -> Effect {
    let team = start.position.team();
    let enemies = |node: &Node| -> Vec<_> {
        let pods = node.pods_of_team(!team).map(|slot| node.pod(slot));
        pods.filter(|pod| !end.position.hands[pod.seat()].is_out).map(|pod| pod.square).collect()
    };
    let mut captures = enemies(start);
    for survivor in enemies(end) {
        captures.iter().position(|&it| it == survivor).map(|index| captures.remove(index));
    }
    let bases = (rules.goals(start, team) & end.squares_of(team)) - start.squares_of(team);
    Effect { captures, bases: bases.collect(), wins: rules.winner(end) == Some(team) }
}

/// False for a part that does no more harm than some other.
fn may_attack(rules: &Rulebook, node: &Node, part: Part) -> bool {
    let team = node.position.team();
    if node.progress.phase == Phase::Lifted && has_strayed(rules, node) {
        return false;
    }
    match part {
        Part::Lift(pods) => {
            let needs_several = rules.is(Game::Full) || rules.is(Game::Four);
            needs_several && pods.len() <= rules.goals(node, team).len()
                || pods.into_iter().any(|pod| node.position.slots_on(node.pod(pod).square) == pods)
        }
        Part::Jump { along, take, .. } => {
            let over = rules.next(along.square, along.way);
            let has_victims =
                node.squares_of(!team).contains(over) && !node.victims_on(over).is_empty();
            take == if has_victims { Take::All } else { Take::Nothing }
        }
        _ => true,
    }
}

/// Whether the lifted pods that have moved did more than take a base each. If the whole stack
/// moves, they may also step aside, and one may go anywhere.
fn has_strayed(rules: &Rulebook, node: &Node) -> bool {
    let Progress { lifted, waiting, origin, .. } = node.progress;
    let (team, is_whole) = (node.position.team(), !node.all_squares().contains(origin));
    let is_open =
        |&square: &Square| square != Square::NOWHERE && !node.squares_of(!team).contains(square);
    let (mut goals, mut strays) = (rules.goals(node, team), 0);
    for pod in (lifted - waiting).map(|slot| node.pod(slot)) {
        let aside = pod.prongs.map(|way| rules.next(origin, way)).find(is_open);
        if goals.contains(pod.square) {
            goals = goals.without(pod.square);
        } else if !is_whole || aside.is_some_and(|square| square != pod.square) {
            strays += 1;
        }
    }
    strays > usize::from(is_whole)
}
