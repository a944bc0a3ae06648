//! A whole turn.

use std::fmt;

use super::spelling::Spelling;
use super::syntax::{Clause, Description, Hop, Path, Script, Subject};
use super::tokens::Name;
use crate::octi::board::node::{Node, Phase};
use crate::octi::board::square::{Direction, Square};
use crate::octi::movegen::part::{Hole, Part, Take};
use crate::octi::movegen::rulebook::Rulebook;

/// A whole turn. It displays as a short spelling in the native notation.
///
/// Turns are equal when they are spelled alike. Many spellings can have one result, so to see
/// whether two turns do the same, compare the positions that they lead to.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Turn(pub(super) Box<[TurnPart]>);

/// A [`Part`] that knows pods by square and name, not by slot, and so suits any position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum TurnPart {
    Add {
        pod: PodOn,
        hole: Direction,
        superprong: bool,
    },
    Reposition {
        pod: PodOn,
        hole: Direction,
        from: Direction,
    },
    Enter(Square),
    Liberate(Square),
    /// Begins the path of one pod.
    Depart(PodOn),
    /// A step or a jump. One that takes has everything that it jumps, unless victims follow.
    Hop {
        to: Square,
        takes: bool,
    },
    Victim(Name),
    EndFreeMove,
    Pass,
}

/// A pod's square, and its name if the mover has unlike pods there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PodOn(pub Square, pub Option<Name>);

impl PodOn {
    fn new(node: &Node, hole: Hole) -> Self {
        let pod = node.pod(hole.pod);
        let mut stack = node.standing_on(hole.square) & node.position.slots_of(pod.seat());
        Self(hole.square, stack.any(|other| node.pod(other) != pod).then(|| pod.into()))
    }

    fn subject(self) -> Subject {
        Subject { square: self.0, description: self.1.map_or(Description::Any, Description::Named) }
    }
}

impl Turn {
    /// Whether it is the pass of a seat in `octi-four` that has no other turn.
    pub fn is_pass(&self) -> bool {
        *self.0 == [TurnPart::Pass]
    }

    /// The squares that each moving pod visits, its start first. Free moves come first.
    pub fn paths(&self) -> Vec<Vec<Square>> {
        let mut paths = Vec::<Vec<Square>>::new();
        for &part in &self.0 {
            match (part, paths.last_mut()) {
                (TurnPart::Depart(PodOn(square, _)), _) => paths.push(vec![square]),
                (TurnPart::Hop { to, .. }, Some(path)) => path.push(to),
                _ => {}
            }
        }
        paths
    }

    /// Where an action that moves no pod happens: the square, and the hole if a prong goes in.
    pub fn site(&self) -> Option<(Square, Option<Direction>)> {
        match *self.0.last()? {
            TurnPart::Add { pod, hole, .. } | TurnPart::Reposition { pod, hole, .. } => {
                Some((pod.0, Some(hole)))
            }
            TurnPart::Enter(square) | TurnPart::Liberate(square) => Some((square, None)),
            _ => None,
        }
    }

    pub(in crate::octi) fn pass() -> Self {
        Self([TurnPart::Pass].into())
    }

    /// The turn made of `parts`. A chain that cannot go on may have a [`Part::Stop`] or not.
    pub(in crate::octi) fn new(rules: &Rulebook, start: &Node, parts: &[Part]) -> Self {
        let (mut turn, mut node) = (Vec::new(), *start);
        // Names depend on the stack as it was before any of it was lifted.
        let mut grounded = node;
        for &part in parts {
            let phase = node.progress.phase;
            if part == Part::Stop && phase != Phase::Chain {
                continue;
            }
            if phase == Phase::AfterFreeMove {
                grounded = node;
                turn.push(TurnPart::EndFreeMove);
            }
            let pod = |hole| PodOn::new(&grounded, hole);
            match part {
                Part::Add { hole, superprong } => {
                    turn.push(TurnPart::Add { pod: pod(hole), hole: hole.way, superprong });
                }
                Part::Reposition { hole, from } => {
                    turn.push(TurnPart::Reposition { pod: pod(hole), hole: hole.way, from });
                }
                Part::Enter(square) => turn.push(TurnPart::Enter(square)),
                Part::Liberate(square) => turn.push(TurnPart::Liberate(square)),
                Part::Step { along, .. } => {
                    let to = rules.next(along.square, along.way);
                    turn.extend([TurnPart::Depart(pod(along)), TurnPart::Hop { to, takes: false }]);
                }
                Part::Jump { along, take, .. } => {
                    let to = rules.next(rules.next(along.square, along.way), along.way);
                    turn.extend((phase != Phase::Chain).then(|| TurnPart::Depart(pod(along))));
                    turn.push(TurnPart::Hop { to, takes: take != Take::Nothing });
                }
                Part::Mark(victims) => {
                    turn.extend(victims.map(|victim| TurnPart::Victim(node.pod(victim).into())));
                }
                Part::Lift(_) | Part::Stop => {}
                Part::Pass => turn.push(TurnPart::Pass),
            }
            node = rules.play(&node, part);
        }
        Self(turn.into())
    }

    /// The turn in the form that is checked against a position.
    pub(in crate::octi) fn script(&self) -> Script {
        let (mut free_moves, mut paths, mut action) = (Vec::new(), Vec::<Path>::new(), None);
        for &part in &self.0 {
            let hops = paths.last_mut().map(|path| &mut path.hops);
            match part {
                TurnPart::Add { pod, hole, superprong } => {
                    action = Some(Clause::Add { subject: pod.subject(), hole, superprong });
                }
                TurnPart::Reposition { pod, hole, from } => {
                    action = Some(Clause::Reposition { subject: pod.subject(), hole, from });
                }
                TurnPart::Enter(square) => action = Some(Clause::Enter(square)),
                TurnPart::Liberate(square) => action = Some(Clause::Liberate(square)),
                TurnPart::Pass => action = Some(Clause::Pass),
                TurnPart::Depart(pod) => {
                    paths.push(Path { subject: pod.subject(), hops: Vec::new() });
                }
                TurnPart::Hop { to, takes } => {
                    if let Some(hops) = hops {
                        hops.push(Hop { to, victims: takes.then(Vec::new) });
                    }
                }
                TurnPart::Victim(name) => {
                    if let Some(victims) = hops.and_then(|hops| hops.last_mut()?.victims.as_mut()) {
                        victims.push(Description::Named(name));
                    }
                }
                TurnPart::EndFreeMove => free_moves.push(std::mem::take(&mut paths)),
            }
        }
        Script { free_moves, action: action.unwrap_or(Clause::Move(paths)) }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spelled(Spelling::Native))
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Turn").field(&self.to_string()).finish()
    }
}
