//! A whole turn, and its short spelling.

use std::fmt::{self, Write};

use super::syntax::{Clause, Path, Script, script};
use crate::octi::node::{Node, Phase};
use crate::octi::part::{Hole, Part, Take};
use crate::octi::pod::Slots;
use crate::octi::rulebook::Rulebook;
use crate::octi::square::{Direction, Square};

const PASS: &str = "pass";

/// A whole turn. It displays as a short spelling in the native notation.
///
/// Turns are equal when they are spelled alike. Many spellings can have one result, so to see
/// whether two turns do the same, compare the positions that they lead to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turn(Box<str>);

impl Turn {
    /// Whether it is the pass of a seat in `octi-four` that has no other turn.
    pub fn is_pass(&self) -> bool {
        self.as_str() == PASS
    }

    /// The squares that each moving pod visits, its start first. Free moves come first.
    pub fn paths(&self) -> Vec<Vec<Square>> {
        let Ok(Script { mut free_moves, action }) = script(&self.0) else { return Vec::new() };
        if let Clause::Move(paths) = action {
            free_moves.push(paths);
        }
        let squares = |path: Path| {
            std::iter::once(path.subject.square).chain(path.hops.iter().map(|hop| hop.to)).collect()
        };
        free_moves.into_iter().flatten().map(squares).collect()
    }

    /// Where an action that moves no pod happens: the square, and the hole if a prong goes in.
    pub fn site(&self) -> Option<(Square, Option<Direction>)> {
        match script(&self.0).ok()?.action {
            Clause::Add { subject, hole, .. } | Clause::Reposition { subject, hole, .. } => {
                Some((subject.square, Some(hole)))
            }
            Clause::Enter(square) | Clause::Liberate(square) | Clause::LiberateOrEnter(square) => {
                Some((square, None))
            }
            Clause::Move(_) | Clause::Pass => None,
        }
    }

    pub(in crate::octi) fn pass() -> Self {
        Self(PASS.into())
    }

    pub(in crate::octi) fn as_str(&self) -> &str {
        &self.0
    }

    /// The turn made of `parts`. A chain that cannot go on may have a [`Part::Stop`] or not.
    pub(in crate::octi) fn spell(rules: &Rulebook, start: &Node, parts: &[Part]) -> Self {
        Self(Spelling { rules, start, parts }.to_string().into())
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

struct Spelling<'a> {
    rules: &'a Rulebook,
    start: &'a Node,
    parts: &'a [Part],
}

impl fmt::Display for Spelling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut node = *self.start;
        // Names depend on the stack as it was before any of it was lifted.
        let mut grounded = node;
        for &part in self.parts {
            match node.progress.phase {
                Phase::Chain | Phase::Marking | Phase::Detour => {}
                _ if part == Part::Stop => continue,
                Phase::Start => {}
                Phase::AfterFreeMove => {
                    grounded = node;
                    f.write_char('/')?;
                }
                Phase::Lifted if node.progress.waiting == node.progress.lifted => {}
                Phase::Lifted => f.write_char(',')?,
            }
            self.write_part(f, &node, &grounded, part)?;
            node = self.rules.play(&node, part);
        }
        Ok(())
    }
}

impl Spelling<'_> {
    fn write_part(
        &self,
        f: &mut fmt::Formatter<'_>,
        node: &Node,
        grounded: &Node,
        part: Part,
    ) -> fmt::Result {
        match part {
            Part::Add { hole, superprong } => {
                write_subject(f, grounded, hole)?;
                write!(f, "+{}{}", hole.way, if superprong { "^" } else { "" })
            }
            Part::Reposition { hole, from } => {
                write_subject(f, grounded, hole)?;
                write!(f, "+{}-{from}", hole.way)
            }
            Part::Enter(square) => write!(f, "@{square}"),
            Part::Liberate(square) => write!(f, "@@{square}"),
            Part::Step { along, .. } => {
                write_subject(f, grounded, along)?;
                write!(f, "-{}", self.rules.next(along.square, along.way))
            }
            Part::Jump { along, take, .. } => {
                if node.progress.phase != Phase::Chain {
                    write_subject(f, grounded, along)?;
                }
                let to = self.rules.next(self.rules.next(along.square, along.way), along.way);
                write!(f, "-{to}{}", if take == Take::Nothing { "" } else { "x" })
            }
            Part::Mark(mut victims) => victims.try_for_each(|pod| write!(f, "{}", node.pod(pod))),
            Part::Lift(_) | Part::Stop => Ok(()),
            Part::Pass => f.write_str(PASS),
        }
    }
}

/// The pod's square, and its name if the mover has unlike pods there.
fn write_subject(f: &mut fmt::Formatter<'_>, node: &Node, hole: Hole) -> fmt::Result {
    let pod = node.pod(hole.pod);
    let mut stack: Slots = node.standing_on(hole.square) & node.position.slots_of(pod.seat());
    write!(f, "{}", hole.square)?;
    if stack.any(|other| node.pod(other) != pod) { write!(f, "{pod}") } else { Ok(()) }
}
