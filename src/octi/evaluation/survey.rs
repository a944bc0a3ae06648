//! Working out the facts of a position: where the pods are, and what they can reach and take.

use super::inputs::{self as fact, Rows};
use crate::game::Team;
use crate::octi::node::Node;
use crate::octi::pod::{Pod, Slot};
use crate::octi::position::Hand;
use crate::octi::rulebook::{Rulebook, Terrain};
use crate::octi::square::{Directions, Squares};
use crate::octi::tempo::{FAR, Tempo, Turns};
use crate::octi::variant::Game;
use crate::octi::view::View;

/// What one team's pods can do between them.
struct Prospects {
    /// Squares that they can jump, and those that one more prong would let them jump.
    jumped: Squares,
    within_reach: Squares,
    landings: Squares,
    steps: usize,
    /// For each slot of the team, the turns to each enemy base.
    turns: [Turns; 8],
}

/// One look at a position, from the seat to move.
pub struct Survey<'a> {
    pub rules: &'a Rulebook,
    pub tempo: &'a Tempo,
    pub view: &'a View,
    pub node: &'a Node,
}

impl Survey<'_> {
    #[inline(always)]
    pub fn pick(&self, rows: &mut Rows) {
        let (variant, team) = (self.rules.variant, self.node.position.team());
        let modifiers =
            [variant.is_edgeless(), variant.has_superprongs(), variant.has_reposition()];
        rows.push(fact::MODIFIERS.row(modifiers.map(usize::from)));

        let mut prospects = [Prospects::NONE, Prospects::NONE];
        for (side, team) in [team, !team].into_iter().enumerate() {
            for slot in self.node.pods_of_team(team) {
                self.moves_of(slot, side, &mut prospects[side], rows);
            }
        }
        let mut leaders = [0; 2];
        for (side, team) in [team, !team].into_iter().enumerate() {
            leaders[side] = self.standing(team, side, &prospects[side], &prospects[1 - side], rows);
            if self.rules.is(Game::Full) || self.rules.is(Game::Four) {
                self.siege(team, side, &prospects[side], rows);
            }
        }
        rows.push(fact::RACE.row(leaders));
        self.hands(rows);
    }

    /// The facts of one pod that its own moves decide.
    #[inline(always)]
    fn moves_of(&self, slot: Slot, side: usize, prospects: &mut Prospects, rows: &mut Rows) {
        let (&Self { rules, tempo, view, node }, team) = (self, slot.team());
        let pod @ Pod { square, prongs, .. } = node.pod(slot);
        let (terrain, enemies) =
            (Terrain::new(node.all_squares(), Squares::EMPTY), node.squares_of(!team));
        let can_build =
            node.position.hands[pod.seat() % 4].prongs > 0 || rules.variant.has_reposition();
        let fan = rules.grid.fan(square, prongs);
        prospects.steps += (fan - rules.step_blockers(node, team)).len();

        let mut can_jump = false;
        for over in rules.grid.fan(square, Directions::ALL) & terrain.hurdles {
            let is_open = !terrain.filled.contains(rules.grid.behind(square, over));
            let [is_enemy, is_aimed_at] = [enemies.contains(over), fan.contains(over)];
            let way = view.way(rules.grid.way(square, over));
            let contact = [side, way, is_enemy.into(), is_aimed_at.into(), is_open.into()];
            rows.push(fact::CONTACT.row(contact));
            can_jump |= is_open & is_aimed_at;
            if is_open && can_build && !is_aimed_at {
                prospects.within_reach = prospects.within_reach.with(over);
            }
        }

        let mut turns = tempo.turns(team, square, prongs, can_build);
        let (mut landings, mut victims) = (0, 0);
        if can_jump {
            let reach = rules.reach(terrain, square, prongs);
            prospects.jumped |= reach.jumped;
            prospects.landings |= reach.landings;
            (landings, victims) = (reach.landings.len(), (reach.jumped & enemies).len());
            for landing in reach.landings {
                let onward = tempo.turns(team, landing, prongs, can_build);
                turns = std::array::from_fn(|base| turns[base].min(onward[base] + 1));
            }
        }
        prospects.turns[slot.index() % 8] = turns;
        rows.push(fact::RANGE.row([side, prongs.len(), landings, victims]));
    }

    /// The facts of a team that need all pods' moves. Returns the turns of its first pod.
    #[inline(always)]
    fn standing(
        &self,
        team: Team,
        side: usize,
        own: &Prospects,
        enemy: &Prospects,
        rows: &mut Rows,
    ) -> usize {
        let &Self { rules, view, node, .. } = self;
        let (delays, has_stacks) =
            (self.delays(team), self.node.pods_of_team(team).len() > node.squares_of(team).len());
        let (mut first, mut second) = (usize::from(FAR), usize::from(FAR));
        for slot in self.node.pods_of_team(team) {
            let pod @ Pod { square, prongs, .. } = node.pod(slot);
            let turns = nearest(own.turns[slot.index() % 8], delays);
            (first, second) = (first.min(turns), second.min(first.max(turns)));
            let is_stacked = has_stacks && node.standing_on(square).has_several();
            let is_attacked = usize::from(enemy.jumped.contains(square));
            let is_exposed = usize::from(enemy.within_reach.contains(square));
            rows.push(fact::ADVANCE.row([side, turns, prongs.len()]));
            rows.push(fact::SAFETY.row([
                side,
                prongs.len(),
                is_stacked.into(),
                is_attacked,
                is_exposed,
            ]));
            for way in pod.superprongs {
                rows.push(fact::SUPERPRONG.row([side, view.way(way), turns]));
            }
            if rules.is(Game::Four) {
                let seat = (pod.seat() + 4 - node.position.seat()) % 4;
                let is_neutral = usize::from(rules.variant.is_neutral(square));
                rows.push(fact::SEAT_ADVANCE.row([seat, turns, is_attacked, is_neutral]));
            }
        }
        for landing in own.landings {
            rows.push(fact::LANDING.row([side, self.edgeless(), view.square(landing)]));
        }
        rows.push(fact::STEPS.row([side, own.steps]));
        rows.push(fact::LEADERS.row([side, first, second]));
        first
    }

    /// The facts of each base, in the games that take more than one to win.
    #[inline(always)]
    fn siege(&self, team: Team, side: usize, own: &Prospects, rows: &mut Rows) {
        let &Self { rules, view, node, .. } = self;
        let (mut least, mut relay) = ([FAR; 4], Relay::NONE);
        for slot in self.node.pods_of_team(team) {
            let turns = own.turns[slot.index() % 8];
            least = std::array::from_fn(|base| least[base].min(turns[base]));
            relay.add(turns);
        }
        let (bases, goals) = (rules.enemy_bases(team), rules.goals(node, team));
        for (base, turns) in bases.zip(least).filter(|&(base, _)| goals.contains(base)) {
            let is_defended = usize::from(node.squares_of(!team).contains(base));
            rows.push(fact::BASE.row([side, view.square(base), turns.into(), is_defended]));
        }
        let captured = self.of_team(team, |hand| hand.captured);
        rows.push(fact::FOOTHOLD.row([side, (bases & node.squares_of(team)).len(), captured]));
        if rules.is(Game::Full) {
            rows.push(fact::RELAY.row([side, relay.turns()]));
        }
    }

    #[inline(always)]
    fn hands(&self, rows: &mut Rows) {
        let position = &self.node.position;
        let hand = |later: usize| {
            let seat = (position.seat() + later) & usize::from(position.seats - 1);
            (position.hands[seat % 4], self.node.pods_of(seat).len())
        };
        for seat in 0..position.seats.into() {
            let (hand, on_board) = hand(seat);
            rows.push(fact::SUPPLY.row([seat, hand.prongs.into()]));
            if hand.superprongs > 0 {
                rows.push(fact::SUPERPRONG_SUPPLY.row([seat, hand.superprongs.into()]));
            }
            if !self.rules.is(Game::Kids) {
                rows.push(fact::RESERVE.row([seat, hand.reserve.into(), on_board]));
            }
        }
        let force =
            |team| self.node.pods_of_team(team).len() + self.of_team(team, |hand| hand.reserve);
        rows.push(fact::FORCES.row([force(position.team()), force(!position.team())]));
        if self.rules.is(Game::Four) {
            rows.push(fact::SEATS_OUT.row([1, 2, 3].map(|seat| hand(seat).0.is_out.into())));
        }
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

    /// A count over a team's hands. Those of seats that the game lacks are empty.
    #[inline(always)]
    fn of_team(&self, team: Team, count: impl Fn(Hand) -> u8) -> usize {
        let hands = &self.node.position.hands;
        usize::from(count(hands[team.index()]) + count(hands[team.index() + 2]))
    }

    #[inline(always)]
    fn edgeless(&self) -> usize {
        self.rules.variant.is_edgeless().into()
    }
}

impl Prospects {
    const NONE: Self = Self {
        jumped: Squares::EMPTY,
        within_reach: Squares::EMPTY,
        landings: Squares::EMPTY,
        steps: 0,
        turns: [[FAR; 4]; 8],
    };
}

/// No sum carries, so the four can be added as one number.
#[inline(always)]
fn nearest(turns: Turns, delays: Turns) -> usize {
    let [a, b, c, d] = (u32::from_ne_bytes(turns) + u32::from_ne_bytes(delays)).to_ne_bytes();
    a.min(b).min(c).min(d).into()
}

/// For each subset of the three bases, the least turns to give each of them a pod of its own.
struct Relay([u8; 8]);

impl Relay {
    /// A base with no pod for it counts as this many turns.
    const MISSING: u8 = 10;
    const NONE: Self = {
        let m = Self::MISSING;
        Self([0, m, m, 2 * m, m, 2 * m, 2 * m, 3 * m])
    };

    #[inline(always)]
    fn add(&mut self, turns: Turns) {
        let before = self.0;
        for (base, turns) in turns.into_iter().enumerate().take(3) {
            for subset in (0..8).filter(|subset| subset >> base & 1 == 0) {
                let least = &mut self.0[subset | 1 << base];
                *least = (before[subset] + turns).min(*least);
            }
        }
    }

    #[inline(always)]
    fn turns(&self) -> usize {
        self.0[7].into()
    }
}
