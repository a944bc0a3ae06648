//! Profiles: a few bytes that fix all the features of one pod, landing, seat or team.

mod pod;

pub use self::pod::PodProfile;
use super::inputs as feature;
use super::race::Relay;
use crate::game::Team;
use crate::octi::atlas::{Atlas, FAR, Turns, View};
use crate::octi::board::pod::{Slot, Slots};
use crate::octi::board::position::Hand;
use crate::octi::board::square::Square;
use crate::octi::variant::Game;

pub trait Profile: Copy {
    /// Whether its rows are rectified before they join the rest.
    const IS_BUNDLE: bool = false;

    /// A hash of all that its rows depend on, but for the seat to move. It is not zero.
    fn key(self) -> u64;

    fn rows(self, atlas: &Atlas, view: &View, pick: impl FnMut(u32));
}

/// `kind` tells the types of profile apart, and `seat` is below 4. The top two bits stay clear.
#[inline(always)]
fn key(kind: u8, seat: usize, details: [u8; 7]) -> u64 {
    let mut bytes = [kind << 2 | seat as u8; 8];
    bytes[..7].copy_from_slice(&details);
    u64::from_le_bytes(bytes)
}

/// Hashes 128 bits with one multiplication.
#[inline(always)]
pub fn stir(bits: u128) -> u64 {
    let bits = bits ^ 0x243f_6a88_85a3_08d3_1319_8a2e_0370_7344;
    let product = u128::from(bits as u64) * (bits >> 64);
    product as u64 ^ (product >> 64) as u64
}

#[derive(Clone, Copy)]
pub struct SeatProfile {
    /// Counted from the mover.
    pub seat: usize,
    pub hand: Hand,
    pub on_board: u8,
}

impl Profile for SeatProfile {
    #[inline(always)]
    fn key(self) -> u64 {
        let Hand { reserve, prongs, superprongs, .. } = self.hand;
        key(2, self.seat, [reserve, prongs, superprongs, self.on_board, 0, 0, 0])
    }

    #[inline(always)]
    fn rows(self, Atlas { rules, .. }: &Atlas, _: &View, mut pick: impl FnMut(u32)) {
        let Self { seat, hand, on_board } = self;
        pick(feature::SUPPLY.row([seat, hand.prongs.into()]));
        if hand.superprongs > 0 {
            pick(feature::SUPERPRONG_SUPPLY.row([seat, hand.superprongs.into()]));
        }
        if !rules.is(Game::Kids) {
            pick(feature::RESERVE.row([seat, hand.reserve.into(), on_board.into()]));
        }
    }
}

/// A square that a pod can jump to.
#[derive(Clone, Copy)]
pub struct LandingProfile {
    pub side: usize,
    pub square: Square,
    /// From there to the nearest base.
    pub turns: u8,
    /// The squares next to it that the enemy holds.
    pub enemies: u8,
    /// Whether an enemy's prong points at it.
    pub is_guarded: bool,
}

impl Profile for LandingProfile {
    #[inline(always)]
    fn key(self) -> u64 {
        let Self { side, square, turns, enemies, is_guarded } = self;
        key(5, side, [square.byte(), turns, enemies, is_guarded.into(), 0, 0, 0])
    }

    #[inline(always)]
    fn rows(self, Atlas { rules, .. }: &Atlas, view: &View, mut pick: impl FnMut(u32)) {
        let Self { side, square, turns, enemies, is_guarded } = self;
        pick(feature::LANDING.row([side, rules.variant.is_edgeless().into(), view.square(square)]));
        let row = view.row(square);
        pick(feature::FOOTING.row([side, row, turns.into(), enemies.into(), is_guarded.into()]));
    }
}

/// A team's attack in the games that take more than one base to win.
#[derive(Clone, Copy)]
pub struct SiegeProfile<'a> {
    pub team: Team,
    pub side: usize,
    pub pods: Slots,
    /// By slot, the turns to each enemy base.
    pub turns: &'a [Turns; Slot::COUNT],
    /// A bit for each enemy base that is defended, and from the fifth up for each that is wanted.
    pub bases: u8,
    pub captured: u8,
}

impl Profile for SiegeProfile<'_> {
    /// A sum, so that slots do not matter.
    #[inline(always)]
    fn key(self) -> u64 {
        let hash = |slot: Slot| stir(u32::from_le_bytes(self.turns[slot.index()]).into());
        let pods = self.pods.map(hash).fold(0, u64::wrapping_add);
        key(3, self.side, [self.bases, self.captured, 0, 0, 0, 0, 0]) ^ pods
    }

    #[inline(always)]
    fn rows(self, Atlas { rules, .. }: &Atlas, view: &View, mut pick: impl FnMut(u32)) {
        let (mut relay, mut least) = (Relay::NONE, [FAR; 4]);
        for turns in self.pods.map(|slot| self.turns[slot.index()]) {
            least = std::array::from_fn(|base| least[base].min(turns[base]));
            relay.add(turns);
        }
        let (side, mut held) = (self.side, 0);
        for (index, (base, turns)) in rules.enemy_bases(self.team).zip(least).enumerate() {
            held += usize::from(turns == 0);
            if self.bases >> (4 + index) & 1 != 0 {
                let defended = usize::from(self.bases >> index & 1);
                pick(feature::BASE.row([side, view.square(base), turns.into(), defended]));
            }
        }
        pick(feature::FOOTHOLD.row([side, held, self.captured.into()]));
        if rules.is(Game::Full) {
            pick(feature::RELAY.row([side, relay.three as usize]));
        }
    }
}

/// How the teams compare. Each pair is by side.
#[derive(Clone, Copy)]
pub struct BalanceProfile {
    /// The turns of a team's first pod and of its second.
    pub leaders: [[u8; 2]; 2],
    /// Pods on the board or in reserve.
    pub forces: [u8; 2],
    /// A bit for each seat that is out, counted from the mover.
    pub seats_out: u8,
}

impl Profile for BalanceProfile {
    #[inline(always)]
    fn key(self) -> u64 {
        let Self { leaders: [own, enemy], forces, seats_out } = self;
        key(4, 0, [own[0], own[1], enemy[0], enemy[1], forces[0], forces[1], seats_out])
    }

    #[inline(always)]
    fn rows(self, Atlas { rules, .. }: &Atlas, _: &View, mut pick: impl FnMut(u32)) {
        let (variant, leaders) = (rules.variant, self.leaders);
        let modifiers =
            [variant.is_edgeless(), variant.has_superprongs(), variant.has_reposition()];
        pick(feature::MODIFIERS.row(modifiers.map(usize::from)));
        for (side, [first, second]) in leaders.into_iter().enumerate() {
            pick(feature::LEADERS.row([side, first.into(), second.into()]));
        }
        pick(feature::RACE.row([leaders[0][0].into(), leaders[1][0].into()]));
        pick(feature::FORCES.row(self.forces.map(usize::from)));
        if rules.is(Game::Four) {
            pick(
                feature::SEATS_OUT
                    .row([1, 2, 3].map(|seat| usize::from(self.seats_out >> seat & 1))),
            );
        }
    }
}
