//! Working out the profiles of a position: its pods, its seats, its teams and their race.

use super::chains::Chains;
use super::inputs::HEAD;
use super::profile::{BalanceProfile, Leader, PodProfile, SeatProfile, SiegeProfile};
use super::tally::Tally;
use crate::game::Team;
use crate::isa::Isa;
use crate::octi::atlas::Atlas;
use crate::octi::compass::Compass;
use crate::octi::node::Node;
use crate::octi::pod::Slot;
use crate::octi::position::Hand;
use crate::octi::rulebook::Rulebook;
use crate::octi::square::Square;
use crate::octi::tempo::{FAR, Turns};
use crate::octi::variant::Game;
use crate::octi::view::View;

/// Gives `tally` all that the network is told of `node`, as the seat to move sees it in `view`.
/// Returns the head for it.
#[inline(always)]
pub fn survey(
    isa: impl Isa,
    atlas: &Atlas,
    view: &View,
    node: &Node,
    tally: &mut impl Tally,
) -> usize {
    let (rules, position) = (&atlas.rules, &node.position);
    let springboards = &node.boards.springboards(isa);
    let builds = |team| rules.variant.has_reposition() || of_team(node, team, |h| h.prongs) > 0;
    let can_build = [builds(Team::First), builds(Team::Second)];
    let chains = &Chains::follow(isa, atlas, view, node, springboards, can_build, tally);
    let survey = Survey { isa, rules, node, springboards, can_build, chains };
    let race = survey.race(view);

    let mut balance = BalanceProfile { leaders: [[FAR; 2]; 2], forces: [0; 2], seats_out: 0 };
    for side in 0..2 {
        let team = Team::of_seat(position.seat() + side);
        survey.pods(team, &race, tally);
        balance.leaders[side] = [race.leaders[team.index()].turns, race.seconds[team.index()]];
        balance.forces[side] =
            node.pods_of_team(team).len() as u8 + of_team(node, team, |hand| hand.reserve);
        if rules.is(Game::Full) || rules.is(Game::Four) {
            tally.add(survey.siege(team, side));
        }
    }
    for seat in 0..position.seats.into() {
        let owner = (position.seat() + seat) & usize::from(position.seats - 1);
        let hand = position.hands[owner % 4];
        tally.add(SeatProfile { seat, hand, on_board: node.pods_of(owner).len() as u8 });
        balance.seats_out |= u8::from(hand.is_out) << seat;
    }
    tally.add(balance);
    let soonest = race.leaders[0].turns.min(race.leaders[1].turns);
    HEAD.row([rules.variant.is_edgeless().into(), soonest.saturating_sub(2).into()]) as usize
}

struct Survey<'a, I> {
    isa: I,
    rules: &'a Rulebook,
    node: &'a Node,
    springboards: &'a Compass,
    /// By team.
    can_build: [bool; 2],
    chains: &'a Chains,
}

/// Who is nearest to a base.
struct Race {
    /// By slot.
    turns: [u8; Slot::COUNT],
    /// By team, its first pod and the turns of its second.
    leaders: [Leader; 2],
    seconds: [u8; 2],
}

impl<I: Isa> Survey<'_, I> {
    #[inline(always)]
    fn race(&self, view: &View) -> Race {
        let nobody = Leader { square: Square::NOWHERE, turns: FAR };
        let mut race = Race { turns: [FAR; Slot::COUNT], leaders: [nobody; 2], seconds: [FAR; 2] };
        for team in [Team::First, Team::Second] {
            let delays = self.delays(team);
            let mut first = u32::from_be_bytes([FAR, u8::MAX, 0, nobody.square.byte()]);
            let mut second = first;
            for slot in self.node.pods_of_team(team) {
                let pod = self.node.pod(slot);
                let turns = nearest(self.chains.turns[slot.index()], delays);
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

    #[inline(always)]
    fn pods(&self, team: Team, race: &Race, tally: &mut impl Tally) {
        let &Self { isa, rules, node, chains, .. } = self;
        let (position, facing) = (&node.position, &node.boards.facing);
        let (own, enemy) = (team.index(), (!team).index());
        let next_to_enemies = facing[enemy].union(isa);
        for slot in node.pods_of_team(team) {
            let pod = node.pod(slot);
            let fan = rules.grid.fan(pod.square, pod.prongs);
            tally.add(PodProfile {
                pod,
                seat: (pod.seat() + 4 - position.seat()) & usize::from(position.seats - 1),
                turns: race.turns[slot.index()],
                friends: facing[own].ways(isa, pod.square),
                enemies: facing[enemy].ways(isa, pod.square),
                open: self.springboards.ways(isa, pod.square),
                watched: fan & next_to_enemies,
                guarded: fan & chains.aimed_at[enemy],
                leaders: [race.leaders[own], race.leaders[enemy]],
                is_stacked: position.slots_on(pod.square).has_several(),
                is_attacked: chains.attacked.contains(pod.square),
                enemy_can_build: self.can_build[enemy],
            });
        }
    }

    #[inline(always)]
    fn siege(&self, team: Team, side: usize) -> SiegeProfile {
        let &Self { rules, node, chains, .. } = self;
        let mut relay = Relay::NONE;
        let mut least = [FAR; 4];
        for slot in node.pods_of_team(team) {
            let turns = chains.turns[slot.index()];
            for (least, turns) in least.iter_mut().zip(turns) {
                *least = turns.min(*least);
            }
            relay.add(turns);
        }
        let (defenders, goals, mut bases) = (node.squares_of(!team), rules.goals(node, team), 0);
        for (index, base) in rules.enemy_bases(team).enumerate() {
            bases |=
                (u8::from(defenders.contains(base)) | u8::from(goals.contains(base)) << 4) << index;
        }
        let captured = of_team(node, team, |hand| hand.captured);
        SiegeProfile { team, side, turns: least, bases, relay: relay.three as u8, captured }
    }

    /// What to add to the turns to each base, so that that of a seat that is out draws no pod.
    #[inline(always)]
    fn delays(&self, team: Team) -> Turns {
        let (bases, wanted) = (self.rules.enemy_bases(team), self.rules.goals(self.node, team));
        let mut delays = [0; 4];
        if wanted != bases {
            for (delay, base) in delays.iter_mut().zip(bases) {
                *delay = FAR * u8::from(!wanted.contains(base));
            }
        }
        delays
    }
}

/// A count over a team's hands. Those of seats that the game lacks are empty.
#[inline(always)]
fn of_team(node: &Node, team: Team, count: impl Fn(Hand) -> u8) -> u8 {
    let hands = &node.position.hands;
    count(hands[team.index()]) + count(hands[team.index() + 2])
}

/// No sum carries, so the four can be added as one number.
#[inline(always)]
fn nearest(turns: Turns, delays: Turns) -> u8 {
    let [a, b, c, d] = (u32::from_ne_bytes(turns) + u32::from_ne_bytes(delays)).to_ne_bytes();
    a.min(b).min(c).min(d)
}

/// The least turns to give a pod of its own to one base, to two, and to all three.
struct Relay {
    one: [u32; 3],
    /// By the base that is left out.
    two: [u32; 3],
    three: u32,
}

impl Relay {
    /// A base with no pod for it counts as this many turns.
    const MISSING: u32 = 10;
    const NONE: Self =
        Self { one: [Self::MISSING; 3], two: [2 * Self::MISSING; 3], three: 3 * Self::MISSING };

    #[inline(always)]
    fn add(&mut self, turns: Turns) {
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
