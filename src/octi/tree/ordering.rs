//! Which parts are forcing, and their move ordering: the most valuable victims first.

use super::OctiTree;
use super::parameters::{
    RANK_APPROACH, RANK_ONTO_BASE, RANK_PER_VICTIM, RANK_PER_VICTIM_PRONG, RANK_STOP,
};
use crate::isa::Isa;
use crate::octi::board::node::{Node, Phase};
use crate::octi::board::pod::Slots;
use crate::octi::board::square::{Directions, Squares};
use crate::octi::movegen::part::{Hole, Part, Take};
use crate::octi::movegen::rulebook::Terrain;

impl<I: Isa> OctiTree<I> {
    /// The bases that the mover wants and its team does not stand on.
    #[inline(always)]
    pub(super) fn prizes(&self, node: &Node) -> Squares {
        let team = node.position.team();
        self.atlas.rules.goals(node, team) - node.squares_of(team)
    }

    /// The rank of a legal part if it is forcing: if it captures an enemy or takes a prize, leads
    /// to a jump that does, or ends a chain.
    #[inline(always)]
    pub(super) fn forcing_rank(&self, node: &Node, prizes: Squares, part: Part) -> Option<i32> {
        let (rules, team) = (&self.atlas.rules, node.position.team());
        match part {
            Part::Stop => Some(RANK_STOP.get()),
            Part::Step { along, .. } => {
                prizes.contains(rules.next(along.square, along.way)).then_some(RANK_ONTO_BASE.get())
            }
            Part::Jump { along, free, take } => {
                let over = rules.next(along.square, along.way);
                let to = rules.next(over, along.way);
                let enemies = node.victims_on(over) & Slots::of_team(!team);
                match (take, enemies.is_empty()) {
                    (Take::All, false) => Some(capture_rank(node, enemies)),
                    (Take::Nothing, true) if prizes.contains(to) => Some(RANK_ONTO_BASE.get()),
                    (Take::Nothing, true) => {
                        self.leads_on(node, along, free, prizes).then_some(RANK_APPROACH.get())
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Whether the chain that this jump is part of can go on over an enemy or to a prize.
    #[inline(always)]
    fn leads_on(&self, node: &Node, along: Hole, free: bool, prizes: Squares) -> bool {
        let rules = &self.atlas.rules;
        let (mut terrain, ways) = match node.progress.phase {
            Phase::Chain => (Terrain::of_chain(node), node.progress.ways),
            _ if free => (rules.terrain_for(node, along.pod), Directions::of(along.way)),
            _ => (rules.terrain_for(node, along.pod), node.pod(along.pod).prongs),
        };
        let over = rules.next(along.square, along.way);
        terrain.hurdles = terrain.hurdles.without(over);
        let reach = rules.reach(terrain, rules.next(over, along.way), ways);
        let mut enemies = reach.jumped & node.squares_of(!along.pod.team());
        reach.landings.intersects(prizes)
            || enemies.any(|square| !node.victims_on(square).is_empty())
    }
}

#[inline(always)]
fn capture_rank(node: &Node, victims: Slots) -> i32 {
    let mut capture_rank = 0;
    for pod in victims {
        capture_rank +=
            RANK_PER_VICTIM.get() + RANK_PER_VICTIM_PRONG.get() * node.pod(pod).prongs.len() as i32;
    }
    capture_rank
}
