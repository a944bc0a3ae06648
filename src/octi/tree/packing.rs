//! A part in 32 bits, as the search lists, compares and remembers it.

use crate::game::tree;
use crate::octi::board::pod::{Slot, Slots};
use crate::octi::board::square::{Direction, Square};
use crate::octi::movegen::part::{Hole, Part, Take};

/// From the low end: the kind, a square and a direction, which together are the history slot;
/// then the pod's slot and any detail. A set of pods takes the place of all but the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed(u32);

const SQUARE_SHIFT: u32 = 4;
const WAY_SHIFT: u32 = 11;
const SLOT_SHIFT: u32 = 14;
const DETAIL_SHIFT: u32 = 18;

const ADD: u32 = 1;
const ADD_SUPERPRONG: u32 = 2;
const REPOSITION: u32 = 3;
const ENTER: u32 = 4;
const LIBERATE: u32 = 5;
const LIFT: u32 = 6;
const STEP: u32 = 7;
const FREE_STEP: u32 = 8;
const JUMP: u32 = 9;
const FREE_JUMP: u32 = 10;
const CAPTURE: u32 = 11;
const MARK: u32 = 12;
const STOP: u32 = 13;
const PASS: u32 = 14;

impl From<Part> for Packed {
    #[inline(always)]
    fn from(part: Part) -> Self {
        let at = |kind: u32, square: Square| kind | (square.index() as u32) << SQUARE_SHIFT;
        let through = |kind: u32, hole: Hole, detail: u32| {
            at(kind, hole.square)
                | (hole.way as u32) << WAY_SHIFT
                | (hole.pod.index() as u32) << SLOT_SHIFT
                | detail << DETAIL_SHIFT
        };
        // The pods are all of one team, so that team's byte of slots and its number suffice.
        let of = |kind: u32, pods: Slots| {
            let [first, second] = pods.0.to_le_bytes();
            kind | u32::from(first | second) << SQUARE_SHIFT | u32::from(second != 0) << SLOT_SHIFT
        };
        Self(match part {
            Part::Add { hole, superprong } => through(ADD + u32::from(superprong), hole, 0),
            Part::Reposition { hole, from } => through(REPOSITION, hole, from as u32),
            Part::Enter(square) => at(ENTER, square),
            Part::Liberate(square) => at(LIBERATE, square),
            Part::Lift(pods) => of(LIFT, pods),
            Part::Step { along, free } => through(STEP + u32::from(free), along, 0),
            Part::Jump { along, free, take: Take::Nothing } => {
                through(JUMP + u32::from(free), along, 0)
            }
            Part::Jump { along, free, take } => {
                through(CAPTURE, along, u32::from(free) | u32::from(take == Take::Some) << 1)
            }
            Part::Mark(pods) => of(MARK, pods),
            Part::Stop => STOP,
            Part::Pass => PASS,
        })
    }
}

impl From<Packed> for Part {
    #[inline(always)]
    fn from(Packed(bits): Packed) -> Self {
        let hole = Hole {
            pod: Slot::from_index((bits >> SLOT_SHIFT) as usize),
            square: Square::from_index((bits >> SQUARE_SHIFT) as usize),
            way: Direction::from_index((bits >> WAY_SHIFT) as usize),
        };
        let pods =
            || Slots(u16::from((bits >> SQUARE_SHIFT) as u8) << (8 * (bits >> SLOT_SHIFT & 1)));
        let (kind, detail) = (bits % (1 << SQUARE_SHIFT), (bits >> DETAIL_SHIFT) as usize);
        match kind {
            ADD | ADD_SUPERPRONG => Self::Add { hole, superprong: kind == ADD_SUPERPRONG },
            REPOSITION => Self::Reposition { hole, from: Direction::from_index(detail) },
            ENTER => Self::Enter(hole.square),
            LIBERATE => Self::Liberate(hole.square),
            LIFT => Self::Lift(pods()),
            STEP | FREE_STEP => Self::Step { along: hole, free: kind == FREE_STEP },
            JUMP | FREE_JUMP => {
                Self::Jump { along: hole, free: kind == FREE_JUMP, take: Take::Nothing }
            }
            CAPTURE => {
                let take = if detail & 2 == 0 { Take::All } else { Take::Some };
                Self::Jump { along: hole, free: detail & 1 != 0, take }
            }
            MARK => Self::Mark(pods()),
            STOP => Self::Stop,
            _ => Self::Pass,
        }
    }
}

impl tree::Part for Packed {
    const HISTORY_SLOTS: usize = 1 << SLOT_SHIFT;

    #[inline(always)]
    fn pack(self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn unpack(bits: u32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    fn history_slot(self) -> usize {
        self.0 as usize % Self::HISTORY_SLOTS
    }

    #[inline(always)]
    fn is_free(self) -> bool {
        false
    }
}
