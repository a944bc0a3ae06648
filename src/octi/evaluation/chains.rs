//! What every pod's jumps would bring it, read off the bitboards in one loop for all pods.
//!
//! A chain here may cross a square twice, though never straight back. That is seldom wrong, and
//! no win rests on it.

use super::profile::LandingProfile;
use super::tally::Tally;
use crate::game::Team;
use crate::isa::Isa;
use crate::octi::atlas::Atlas;
use crate::octi::atlas::{FAR, Turns};
use crate::octi::board::compass::Compass;
use crate::octi::board::node::Node;
use crate::octi::board::pod::{Slot, Slots};
use crate::octi::board::square::{Directions, Square, Squares};

/// Further squares to jump from are left out.
const MOST_TAKEOFFS: usize = 63;

pub struct Chains {
    /// By slot, the turns to each enemy base, a first move by jumping included.
    pub turns: [Turns; Slot::COUNT],
    /// The pods that share a square, and those that an enemy can jump.
    pub stacked: Slots,
    pub attacked: Slots,
    /// By team, the squares that its prongs point at.
    pub aimed_at: [Squares; 2],
}

/// A square that a pod can get to, with the jumps from there that have yet to be followed.
#[derive(Clone, Copy)]
struct Takeoff {
    slot: Slot,
    square: Square,
    ways: Directions,
}

impl Chains {
    /// Also gives `tally` the profile of each landing.
    #[inline(always)]
    pub fn follow(
        isa: impl Isa,
        Atlas { rules, distances, .. }: &Atlas,
        node: &Node,
        open_jumps: &Compass,
        can_build: [bool; 2],
        tally: &mut impl Tally,
    ) -> Self {
        let (mut turns, mut aimed_at) = ([[FAR; 4]; Slot::COUNT], [Squares::EMPTY; 2]);
        // Tables by square are quicker to ask than bitboards of 128 bits.
        let (mut standing, mut stacked) = ([Slots::EMPTY; Square::TABLE], Slots::EMPTY);
        let idle = Takeoff {
            slot: Slot::from_index(0),
            square: Square::from_index(0),
            ways: Directions::EMPTY,
        };
        // Each takeoff is written, and counted only if it has a jump: no branch to mispredict.
        let (mut queue, mut head, mut tail) = ([idle; MOST_TAKEOFFS + 1], 0, 0);
        for team in [Team::First, Team::Second] {
            let mut aims = Squares::EMPTY;
            for slot in node.pods_of_team(team) {
                let pod = node.pod(slot);
                turns[slot.index()] =
                    distances.turns(team, pod.square, pod.prongs, can_build[team.index()]);
                aims |= rules.grid.fan(pod.square, pod.prongs);
                let stack = standing[pod.square.index()].with(slot);
                standing[pod.square.index()] = stack;
                stacked |= Slots(stack.0 * u16::from(stack.has_several()));
                let ways = open_jumps.ways(isa, pod.square) & pod.prongs;
                queue[tail] = Takeoff { slot, square: pod.square, ways };
                tail += usize::from(!ways.is_empty());
            }
            aimed_at[team.index()] = aims;
        }

        let (mut landers, mut attacked) = ([Slots::EMPTY; Square::TABLE], Slots::EMPTY);
        while head < tail {
            let Takeoff { slot, square, mut ways } = queue[head];
            let Some(way) = ways.next() else { break };
            queue[head].ways = ways;
            head += usize::from(ways.is_empty());

            let (team, prongs) = (slot.team(), node.pod(slot).prongs);
            let over = rules.next(square, way);
            let square = rules.next(over, way);
            attacked |= standing[over.index()] - Slots::of_team(team);
            if landers[square.index()].contains(slot) {
                continue;
            }
            landers[square.index()] |= Slots::of(slot);
            tally.add(LandingProfile {
                side: usize::from(team != node.position.team()),
                square,
                turns: distances.nearest(team, square, prongs) as u8,
                enemies: node.boards.facing[(!team).index()].ways(isa, square).len() as u8,
                is_guarded: aimed_at[(!team).index()].contains(square),
            });
            let onward = distances.turns(team, square, prongs, can_build[team.index()]);
            for (turns, onward) in turns[slot.index()].iter_mut().zip(onward) {
                *turns = (onward + 1).min(*turns);
            }
            let ways = (open_jumps.ways(isa, square) & prongs) - Directions::of(way).reversed();
            queue[tail] = Takeoff { slot, square, ways };
            tail = (tail + usize::from(!ways.is_empty())).min(MOST_TAKEOFFS);
        }
        Self { turns, stacked, attacked, aimed_at }
    }
}
