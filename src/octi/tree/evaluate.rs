//! The hand-written evaluation: material, the race to the bases, and what the pods can jump.

use super::parameters::{self, FADE_TURNS, SCARCE_PRONGS, SEAT_OUT, Weights};
use super::tempo::{FAR, Tempo, Turns};
use crate::game::{Team, Value};
use crate::octi::node::Node;
use crate::octi::pod::{Pod, Slots};
use crate::octi::position::Hand;
use crate::octi::rulebook::{QUIET_TURN_LIMIT, Rulebook, Terrain};
use crate::octi::square::{Directions, Square, Squares};
use crate::octi::variant::Game;

#[derive(Clone, Debug)]
pub struct Evaluator {
    weights: Weights,
    tempo: &'static Tempo,
    /// Each team's enemy bases, in the order of [`Turns`].
    bases: [[Square; 4]; 2],
}

impl Evaluator {
    pub fn new(rules: &Rulebook) -> Self {
        let bases = [Team::First, Team::Second].map(|team| {
            let mut bases = rules.enemy_bases(team);
            std::array::from_fn(|_| bases.next().unwrap_or(Square::NOWHERE))
        });
        Self { weights: parameters::weights(rules.variant.game), tempo: Tempo::of(rules), bases }
    }

    /// For the team to move.
    #[inline(always)]
    pub fn evaluate(&self, rules: &Rulebook, node: &Node) -> Value {
        let team = node.position.team();
        let lead = self.team(rules, node, team) - self.team(rules, node, !team);
        let value = lead + self.weights.initiative;
        if !rules.variant.has_house_draws() {
            return value;
        }
        let quiet_turns = node.position.quiet_turns.min(QUIET_TURN_LIMIT) as Value;
        value * (FADE_TURNS - quiet_turns) / FADE_TURNS
    }

    /// The turns that a pod with these prongs needs from `square` to the nearest enemy base.
    #[inline(always)]
    pub fn turns_to_base(&self, team: Team, square: Square, prongs: Directions) -> i32 {
        nearest(self.tempo.turns(team, square, prongs, true), [0; 4]) as i32
    }

    #[inline(always)]
    fn team(&self, rules: &Rulebook, node: &Node, team: Team) -> Value {
        let (weights, position) = (&self.weights, &node.position);
        let mut value = self.hand(position.hands[team.index()]);
        if rules.is(Game::Four) {
            value += self.hand(position.hands[team.index() + 2]);
        }
        let (delays, detours) = self.delays(rules, node, team);
        let blockers = rules.step_blockers(node, team);
        let pods = position.on_board() & Slots::of_team(team);
        let mut race = Race::new(weights);
        let mut jumped = Squares::EMPTY;
        for slot in pods {
            let pod = node.pod(slot);
            let hand = position.hands[pod.seat() % 4];
            let can_build = hand.prongs > 0 || rules.variant.has_reposition();
            let mut turns = self.tempo.turns(team, pod.square, pod.prongs, can_build);
            for way in pod.prongs {
                value +=
                    weights.step * Value::from(!blockers.contains(rules.next(pod.square, way)));
            }
            let terrain = Terrain::new(node.all_squares(), Squares::EMPTY);
            let reach = rules.reach(terrain, pod.square, pod.prongs);
            jumped |= reach.jumped;
            for landing in reach.landings {
                let onward = self.tempo.turns(team, landing, pod.prongs, can_build);
                turns = std::array::from_fn(|base| turns[base].min(onward[base] + 1));
                value += weights.landing;
            }
            value += self.material(pod) + weights.advance[nearest(turns, detours)];
            race.add(weights, turns, delays, rules.is(Game::Full));
        }
        let attacked = (jumped & node.squares_of(!team)).len() as Value;
        value += attacked * weights.attack[usize::from(team != position.team())];
        value += (pods.len() - node.squares_of(team).len()) as Value * weights.stacked;
        value + race.value(rules.is(Game::Full))
    }

    /// What to add to the turns to each base: in the race, and for a pod that seeks a new one.
    #[inline(always)]
    fn delays(&self, rules: &Rulebook, node: &Node, team: Team) -> (Turns, Turns) {
        let wanted = rules.goals(node, team);
        let (mut delays, mut detours) = ([FAR; 4], [FAR; 4]);
        for (index, &base) in self.bases[team.index()].iter().enumerate() {
            if wanted.contains(base) {
                let is_guarded = node.squares_of(!team).contains(base);
                delays[index] = self.weights.guard_delay * u8::from(is_guarded);
                detours[index] = delays[index] + u8::from(node.squares_of(team).contains(base));
            }
        }
        (delays, detours)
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

#[inline(always)]
fn nearest(turns: Turns, delays: Turns) -> usize {
    let total = |base: usize| turns[base] + delays[base];
    usize::from(total(0).min(total(1)).min(total(2)).min(total(3)).min(FAR))
}

/// The best way to give a team's pods one base each.
struct Race {
    /// The leading pod alone.
    leader: Value,
    /// For each subset of three bases, the best gain from giving each of them its own pod.
    gains: [Value; 8],
}

impl Race {
    #[inline(always)]
    fn new(weights: &Weights) -> Self {
        Self { leader: weights.race[usize::from(FAR)], gains: [0; 8] }
    }

    #[inline(always)]
    fn add(&mut self, weights: &Weights, turns: Turns, delays: Turns, needs_all: bool) {
        if !needs_all {
            self.leader = self.leader.max(weights.race[nearest(turns, delays)]);
            return;
        }
        let gain = |base: usize| {
            weights.race[usize::from((turns[base] + delays[base]).min(FAR))] - self.leader
        };
        let (gain, before) = ([gain(0), gain(1), gain(2)], self.gains);
        for (subset, best) in self.gains.iter_mut().enumerate() {
            for base in (0..3).filter(|base| subset >> base & 1 != 0) {
                *best = (before[subset ^ 1 << base] + gain[base]).max(*best);
            }
        }
    }

    #[inline(always)]
    fn value(&self, needs_all: bool) -> Value {
        if needs_all { self.gains[7] } else { self.leader }
    }
}
