//! A part as the search remembers it.

use crate::game::tree;
use crate::octi::part::{Hole, Part, Take};
use crate::octi::pod::{Slot, Slots};
use crate::octi::square::{Direction, Square};

const ADD: u32 = 1;
const REPOSITION: u32 = 2;
const ENTER: u32 = 3;
const LIBERATE: u32 = 4;
const LIFT: u32 = 5;
const STEP: u32 = 6;
const JUMP: u32 = 7;
const MARK: u32 = 8;
const STOP: u32 = 9;
const PASS: u32 = 10;

// From the low end: the kind in four bits, then either a set of pods, or the square, direction
// and slot of a hole followed by whatever else the part has.
const SQUARE_SHIFT: u32 = 4;
const WAY_SHIFT: u32 = 11;
const SLOT_SHIFT: u32 = 14;
const DETAIL_SHIFT: u32 = 18;

#[inline(always)]
fn pack_hole(kind: u32, hole: Hole, detail: u32) -> u32 {
    kind | (hole.square.index() as u32) << SQUARE_SHIFT
        | (hole.way as u32) << WAY_SHIFT
        | (hole.pod.index() as u32) << SLOT_SHIFT
        | detail << DETAIL_SHIFT
}

impl tree::Part for Part {
    /// Eight families, by team, direction and square.
    const HISTORY_SLOTS: usize = 8 * 2 * 8 * Square::TABLE;

    #[inline(always)]
    fn pack(self) -> u32 {
        match self {
            Self::Add { hole, superprong } => pack_hole(ADD, hole, superprong.into()),
            Self::Reposition { hole, from } => pack_hole(REPOSITION, hole, from as u32),
            Self::Enter(square) => ENTER | (square.index() as u32) << SQUARE_SHIFT,
            Self::Liberate(square) => LIBERATE | (square.index() as u32) << SQUARE_SHIFT,
            Self::Lift(pods) => LIFT | u32::from(pods.0) << SQUARE_SHIFT,
            Self::Step { along, free } => pack_hole(STEP, along, free.into()),
            Self::Jump { along, free, take } => {
                pack_hole(JUMP, along, u32::from(free) | (take as u32) << 1)
            }
            Self::Mark(pods) => MARK | u32::from(pods.0) << SQUARE_SHIFT,
            Self::Stop => STOP,
            Self::Pass => PASS,
        }
    }

    #[inline(always)]
    fn unpack(bits: u32) -> Self {
        let hole = Hole {
            pod: Slot::from_index((bits >> SLOT_SHIFT) as usize),
            square: Square::from_index((bits >> SQUARE_SHIFT) as usize),
            way: Direction::from_index((bits >> WAY_SHIFT) as usize),
        };
        let pods = Slots((bits >> SQUARE_SHIFT) as u16);
        let detail = (bits >> DETAIL_SHIFT) as usize;
        let flag = detail & 1 != 0;
        match bits % (1 << SQUARE_SHIFT) {
            ADD => Self::Add { hole, superprong: flag },
            REPOSITION => Self::Reposition { hole, from: Direction::from_index(detail) },
            ENTER => Self::Enter(hole.square),
            LIBERATE => Self::Liberate(hole.square),
            LIFT => Self::Lift(pods),
            STEP => Self::Step { along: hole, free: flag },
            JUMP => {
                let take = [Take::Nothing, Take::All, Take::Some][(detail >> 1).min(2)];
                Self::Jump { along: hole, free: flag, take }
            }
            MARK => Self::Mark(pods),
            STOP => Self::Stop,
            _ => Self::Pass,
        }
    }

    #[inline(always)]
    fn history_slot(self) -> usize {
        let by_hole = |hole: Hole| {
            (hole.pod.team().index() * 8 + hole.way.index()) * Square::TABLE + hole.square.index()
        };
        let by_pods = |pods: Slots| usize::from(pods.0.to_le_bytes()[0] | pods.0.to_le_bytes()[1]);
        let (family, member) = match self {
            Self::Add { hole, superprong } => (usize::from(superprong), by_hole(hole)),
            Self::Reposition { hole, .. } => (2, by_hole(hole)),
            Self::Step { along, free: false } => (3, by_hole(along)),
            Self::Jump { along, free: false, take: Take::Nothing } => (4, by_hole(along)),
            Self::Step { along, .. } | Self::Jump { along, take: Take::Nothing, .. } => {
                (5, by_hole(along))
            }
            Self::Jump { along, .. } => (6, by_hole(along)),
            Self::Enter(square) => (7, square.index()),
            Self::Liberate(square) => (7, 128 + square.index()),
            Self::Lift(pods) => (7, 256 + by_pods(pods)),
            Self::Mark(pods) => (7, 512 + by_pods(pods)),
            Self::Stop | Self::Pass => (7, 768),
        };
        family * (Self::HISTORY_SLOTS / 8) + member
    }
}
