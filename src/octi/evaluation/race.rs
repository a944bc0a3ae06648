//! Which pods are nearest to the enemy bases.

use crate::game::Team;
use crate::octi::atlas::View;
use crate::octi::atlas::{FAR, Turns};
use crate::octi::board::node::Node;
use crate::octi::board::pod::Slot;
use crate::octi::board::square::Square;
use crate::octi::movegen::rulebook::Rulebook;

/// The pod of a team that is the fewest turns from a base.
#[derive(Clone, Copy)]
pub struct Leader {
    pub square: Square,
    pub turns: u8,
}

pub struct Race {
    /// By slot, the turns to the nearest base.
    pub turns: [u8; Slot::COUNT],
    /// By team, its first pod and the turns of its second.
    pub leaders: [Leader; 2],
    pub seconds: [u8; 2],
}

impl Race {
    /// `to_each_base` is by slot.
    #[inline(always)]
    pub fn new(
        rules: &Rulebook,
        view: &View,
        node: &Node,
        to_each_base: &[Turns; Slot::COUNT],
    ) -> Self {
        let nobody = Leader { square: Square::NOWHERE, turns: FAR };
        let mut race = Self { turns: [FAR; Slot::COUNT], leaders: [nobody; 2], seconds: [FAR; 2] };
        for team in [Team::First, Team::Second] {
            let delays = delays(rules, node, team);
            let mut first = u32::from_be_bytes([FAR, u8::MAX, 0, nobody.square.byte()]);
            let mut second = first;
            for slot in node.pods_of_team(team) {
                let (pod, turns) = (node.pod(slot), nearest(to_each_base[slot.index()], delays));
                race.turns[slot.index()] = turns;
                // Of two that are as near, the one with more prongs leads. Slots must not matter.
                let (holes, seen) = (8 - pod.prongs.len() as u8, view.square(pod.square) as u8);
                let place = u32::from_be_bytes([turns, holes, seen, pod.square.byte()]);
                (first, second) = (first.min(place), second.min(first.max(place)));
            }
            let [turns, _, _, square] = first.to_be_bytes();
            race.leaders[team.index()] =
                Leader { square: Square::from_index(square.into()), turns };
            race.seconds[team.index()] = second.to_be_bytes()[0];
        }
        race
    }
}

/// What to add to the turns to each base, so that no pod heads for the base of a seat that is out.
#[inline(always)]
fn delays(rules: &Rulebook, node: &Node, team: Team) -> Turns {
    let (bases, wanted) = (rules.enemy_bases(team), rules.goals(node, team));
    let mut delays = [0; 4];
    if wanted != bases {
        for (delay, base) in delays.iter_mut().zip(bases) {
            *delay = FAR * u8::from(!wanted.contains(base));
        }
    }
    delays
}

/// No sum carries, so the four can be added as one number.
#[inline(always)]
fn nearest(turns: Turns, delays: Turns) -> u8 {
    let [a, b, c, d] = (u32::from_ne_bytes(turns) + u32::from_ne_bytes(delays)).to_ne_bytes();
    a.min(b).min(c).min(d)
}

/// The least turns to give a pod of its own to one base, to two, and to all three.
pub struct Relay {
    one: [u32; 3],
    /// By the base that is left out.
    two: [u32; 3],
    pub three: u32,
}

impl Relay {
    /// A base with no pod for it counts as this many turns.
    const MISSING: u32 = 10;
    pub const NONE: Self =
        Self { one: [Self::MISSING; 3], two: [2 * Self::MISSING; 3], three: 3 * Self::MISSING };

    #[inline(always)]
    pub fn add(&mut self, turns: Turns) {
        let (one, two) = (self.one, self.two);
        let turns = |base: usize| u32::from(turns[base]);
        for (base, other, third) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            self.three = self.three.min(two[base] + turns(base));
            self.two[base] =
                two[base].min(one[other] + turns(third)).min(one[third] + turns(other));
            self.one[base] = one[base].min(turns(base));
        }
    }
}
