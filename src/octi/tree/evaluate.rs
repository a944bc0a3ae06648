//! The hand-written evaluation: material, the race to the bases, and what the pods can jump.

use super::OctiTree;
use super::parameters::{FADE_TURNS, SCARCE_PRONGS, SEAT_OUT, Weights};
use super::tempo::{FAR, Turns};
use crate::game::{Team, Value};
use crate::isa::Isa;
use crate::octi::node::Node;
use crate::octi::pod::{Pod, Slots};
use crate::octi::position::Hand;
use crate::octi::rulebook::Terrain;
use crate::octi::square::{Directions, Squares};
use crate::octi::variant::Game;

impl<I: Isa> OctiTree<I> {
    /// For the team to move.
    #[inline(always)]
    pub(super) fn estimate(&self, node: &Node) -> Value {
        let team = node.position.team();
        let lead = self.standing(node, team) - self.standing(node, !team) + self.weights.initiative;
        lead * (FADE_TURNS - self.staleness(node) as Value) / FADE_TURNS
    }

    #[inline(always)]
    fn standing(&self, node: &Node, team: Team) -> Value {
        let (rules, weights, position) = (&self.rules, &self.weights, &node.position);
        let mut value = self.hand(position.hands[team.index()]);
        if rules.is(Game::Four) {
            value += self.hand(position.hands[team.index() + 2]);
        }
        let delays = self.delays(node, team);
        let blockers = rules.step_blockers(node, team);
        let terrain = Terrain::new(node.all_squares(), Squares::EMPTY);
        let pods = node.on_board & Slots::of_team(team);
        let (mut leader, mut relay) = (usize::from(FAR), Relay::default());
        let mut jumped = Squares::EMPTY;
        for slot in pods {
            let pod = node.pod(slot);
            let can_build =
                position.hands[pod.seat() % 4].prongs > 0 || rules.variant.has_reposition();
            let mut turns = self.tempo.turns(team, pod.square, pod.prongs, can_build);
            let fan = rules.grid.fan(pod.square, pod.prongs);
            value += self.material(pod) + weights.step * (fan - blockers).len() as Value;
            let around = rules.grid.fan(pod.square, Directions::ALL);
            value += weights.neighbour * (around & node.squares_of(team)).len() as Value;
            if fan.intersects(terrain.hurdles) {
                let reach = rules.reach(terrain, pod.square, pod.prongs);
                jumped |= reach.jumped;
                for landing in reach.landings {
                    let onward = self.tempo.turns(team, landing, pod.prongs, can_build);
                    turns = std::array::from_fn(|base| turns[base].min(onward[base] + 1));
                    value += weights.landing;
                }
            }
            let turns = delayed(turns, delays);
            let nearest = usize::from(turns[0].min(turns[1]).min(turns[2]).min(turns[3]).min(FAR));
            value += weights.advance[nearest];
            leader = leader.min(nearest);
            if rules.is(Game::Full) {
                relay.add(weights, turns);
            }
        }
        for square in jumped & node.squares_of(!team) {
            value += weights.attack;
            for victim in node.standing_on(square) {
                value += weights.attacked_prong * node.pod(victim).prongs.len() as Value;
            }
        }
        value +=
            (node.squares_of(team) & rules.enemy_bases(!team)).len() as Value * weights.at_home;
        value += (pods.len() - node.squares_of(team).len()) as Value * weights.stacked;
        value + if rules.is(Game::Full) { relay.value() } else { weights.race[leader] }
    }

    /// What to add to the turns to each base, so that that of a seat that is out draws no pod.
    #[inline(always)]
    fn delays(&self, node: &Node, team: Team) -> Turns {
        let (bases, wanted) = (self.rules.enemy_bases(team), self.goals(node, team));
        let mut delays = [0; 4];
        if wanted != bases {
            for (delay, base) in delays.iter_mut().zip(bases) {
                *delay = FAR * u8::from(!wanted.contains(base));
            }
        }
        delays
    }

    #[inline(always)]
    fn material(&self, pod: Pod) -> Value {
        let weights = &self.weights;
        let superprongs = pod.superprongs.len() as Value * weights.mounted_superprong;
        weights.pod + weights.mounted[pod.prongs.len()] + superprongs
    }

    #[inline(always)]
    fn hand(&self, hand: Hand) -> Value {
        let weights = &self.weights;
        Value::from(hand.reserve) * weights.reserve
            + Value::from(hand.captured) * weights.captured
            + Value::from(hand.prongs) * weights.prong_in_hand
            + Value::from(hand.prongs.min(SCARCE_PRONGS)) * weights.scarce_prong
            + Value::from(hand.superprongs) * weights.superprong_in_hand
            + Value::from(hand.is_out) * SEAT_OUT
    }
}

/// No sum carries, so the four can be added as one number.
#[inline(always)]
fn delayed(turns: Turns, delays: Turns) -> Turns {
    (u32::from_ne_bytes(turns) + u32::from_ne_bytes(delays)).to_ne_bytes()
}

/// For each subset of the three bases, the best gain from giving each of them a pod of its own.
#[derive(Default)]
struct Relay([Value; 8]);

impl Relay {
    #[inline(always)]
    fn add(&mut self, weights: &Weights, turns: Turns) {
        let race = |turns: u8| weights.race[usize::from(turns.min(FAR))];
        let before = self.0;
        for (base, turns) in turns.into_iter().enumerate().take(3) {
            let gain = race(turns) - race(FAR);
            for subset in (0..8).filter(|subset| subset >> base & 1 == 0) {
                let best = &mut self.0[subset | 1 << base];
                *best = (before[subset] + gain).max(*best);
            }
        }
    }

    #[inline(always)]
    fn value(&self) -> Value {
        self.0[7]
    }
}
