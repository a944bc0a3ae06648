//! One pod: where it stands, what is around it, and where the race is.

use super::{Profile, key, stir};
use crate::game::Team;
use crate::octi::atlas::Atlas;
use crate::octi::atlas::View;
use crate::octi::board::pod::Pod;
use crate::octi::board::square::{Direction, Directions, Square, Squares};
use crate::octi::evaluation::inputs as feature;
use crate::octi::evaluation::race::Leader;
use crate::octi::variant::Game;

#[derive(Clone, Copy)]
pub struct PodProfile {
    pub pod: Pod,
    /// Counted from the mover.
    pub seat: usize,
    /// To the nearest base.
    pub turns: u8,
    /// The directions in which it has a neighbour, and of those the ones with room behind.
    pub friends: Directions,
    pub enemies: Directions,
    pub open: Directions,
    /// Of the squares that its prongs point at, those next to an enemy, and those that an enemy's
    /// prong points at too.
    pub watched: Squares,
    pub guarded: Squares,
    /// The pod of its own team that is nearest to a base, and then the enemy's.
    pub leaders: [Leader; 2],
    pub is_stacked: bool,
    pub is_attacked: bool,
    /// Whether the other team could mount a prong.
    pub enemy_can_build: bool,
}

impl Profile for PodProfile {
    const IS_BUNDLE: bool = true;

    #[inline(always)]
    fn key(self) -> u64 {
        let Self { pod, friends, enemies, open, leaders: [own, enemy], .. } = self;
        let state = self.turns << 3
            | u8::from(self.is_stacked) << 2
            | u8::from(self.is_attacked) << 1
            | u8::from(self.enemy_can_build);
        let (square, prongs, superprongs) = (pod.square.byte(), pod.prongs.0, pod.superprongs.0);
        let near = [square, prongs, superprongs, friends.0, enemies.0, open.0, state];
        let race =
            u32::from_le_bytes([own.square.byte(), lag(own), enemy.square.byte(), lag(enemy)]);
        // No board reaches the top 32 bits.
        let watched = self.watched.0 | u128::from(race) << 96;
        key(1, self.seat, near) ^ stir(watched).wrapping_add(stir(!self.guarded.0))
    }

    #[inline(always)]
    fn rows(self, atlas: &Atlas, view: &View, mut pick: impl FnMut(u32)) {
        let (Self { pod, seat, .. }, rules) = (self, &atlas.rules);
        let (side, edgeless) = (seat % 2, rules.variant.is_edgeless().into());
        let (square, prongs) = (view.square(pod.square), view.prongs(pod.prongs));
        let (turns, count) = (self.turns.into(), pod.prongs.len());
        // The three holes that face the pod's goal.
        let forward = usize::from((prongs as u8).rotate_left(1 + 4 * side as u32) % 8);
        pick(feature::PLACE.row([side, edgeless, square]));
        pick(feature::STANCE.row([side, edgeless, square, forward]));
        pick(feature::PRONGS.row([side, prongs]));
        pick(feature::ADVANCE.row([side, turns, count]));
        let [stacked, attacked, exposed] =
            [self.is_stacked.into(), self.is_attacked.into(), self.is_exposed(atlas).into()];
        pick(feature::SAFETY.row([side, count, stacked, attacked, exposed]));

        let mut offsets = [0; 2];
        for (whose, leader) in self.leaders.into_iter().enumerate() {
            offsets[whose] = view.offset(pod.square, leader.square);
            pick(feature::ESCORT.row([side, whose, lag(leader).into(), offsets[whose]]));
        }
        for way in pod.prongs {
            pick(feature::PRONG_PLACE.row([side, edgeless, square, view.way(way)]));
            pick(feature::PRONG_BEARING.row([side, offsets[1], view.way(way)]));
            pick(self.step(atlas, view, way));
        }
        self.contacts(atlas, view, &mut pick);
        for way in pod.superprongs {
            pick(feature::SUPERPRONG.row([side, view.way(way), turns]));
        }
        if rules.is(Game::Four) {
            let neutral = rules.variant.is_neutral(pod.square).into();
            pick(feature::SEAT_PLACE.row([seat, square]));
            pick(feature::SEAT_ADVANCE.row([seat, turns, attacked, neutral]));
        }
    }
}

impl PodProfile {
    /// Whether a neighbour could jump it, if need be after mounting a prong.
    #[inline(always)]
    fn is_exposed(self, atlas: &Atlas) -> bool {
        let room = atlas.rules.grid.exits(self.pod.square) - (self.friends | self.enemies);
        self.enemy_can_build && room.intersects(self.enemies.reversed())
    }

    #[inline(always)]
    fn step(self, Atlas { rules, distances, .. }: &Atlas, view: &View, way: Direction) -> u32 {
        let (Pod { square, prongs, .. }, team) = (self.pod, Team::of_seat(self.pod.seat()));
        let next = rules.next(square, way);
        let is_barred = next == Square::NOWHERE || self.enemies.contains(way);
        let risk =
            usize::from(self.watched.contains(next)) + usize::from(self.guarded.contains(next));
        let to = if next == Square::NOWHERE { square } else { next };
        let gain = distances.nearest(team, square, prongs) - distances.nearest(team, to, prongs);
        let (risk, gain) = (if is_barred { 3 } else { risk }, (gain + 1).max(0) as usize);
        feature::STEP.row([self.seat % 2, view.way(way), risk, gain, self.turns.into()])
    }

    #[inline(always)]
    fn contacts(
        self,
        Atlas { rules, distances, .. }: &Atlas,
        view: &View,
        pick: &mut impl FnMut(u32),
    ) {
        let (Self { pod, friends, enemies, open, .. }, side) = (self, self.seat % 2);
        for way in friends | enemies {
            let has = |ways: Directions| usize::from(ways.contains(way));
            pick(feature::CONTACT.row([
                side,
                view.way(way),
                has(enemies),
                has(pod.prongs),
                has(open),
            ]));
        }
        for way in open - pod.prongs {
            let landing = rules.next(rules.next(pod.square, way), way);
            let turns = distances.nearest(Team::of_seat(pod.seat()), landing, pod.prongs.with(way));
            let is_enemy = enemies.contains(way).into();
            pick(feature::PROSPECT.row([side, view.way(way), is_enemy, turns as usize]));
        }
    }
}

/// A leader's turns, less two, as far as a profile tells them apart.
#[inline(always)]
fn lag(leader: Leader) -> u8 {
    leader.turns.clamp(2, 5) - 2
}
