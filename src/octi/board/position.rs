//! A position between turns.

use super::pod::{Pod, Slot, Slots};
use super::square::{Directions, Square, Squares};
use crate::game::Team;
use crate::octi::variant::Variant;

/// What a seat has off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hand {
    /// Pods that have yet to enter.
    pub reserve: u8,
    /// The seat's own pods that have been captured.
    pub captured: u8,
    /// Ordinary prongs.
    pub prongs: u8,
    /// Superprongs.
    pub superprongs: u8,
    /// Whether the seat is out of a four-player game.
    pub is_out: bool,
}

/// A legal position of some [`Variant`]. It displays in the four-field notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// [`Square::NOWHERE`] in an unused slot.
    pub(in crate::octi) squares: [Square; Slot::COUNT],
    pub(in crate::octi) prongs: [Directions; Slot::COUNT],
    pub(in crate::octi) superprongs: [Directions; Slot::COUNT],
    pub(in crate::octi) hands: [Hand; 4],
    pub(in crate::octi) seats: u8,
    pub(in crate::octi) mover: u8,
    pub(in crate::octi) quiet_turns: u32,
}

impl Position {
    /// The pods on the board.
    pub fn pods(&self) -> impl Iterator<Item = Pod> {
        self.on_board().map(|slot| self.pod(slot))
    }

    /// The pods on one square, in the order that the notation lists them.
    pub fn stack(&self, square: Square) -> Vec<Pod> {
        let mut stack: Vec<Pod> = self.slots_on(square).map(|slot| self.pod(slot)).collect();
        stack.sort_by_cached_key(Pod::to_string);
        stack
    }

    /// The hand of each seat.
    #[inline]
    pub fn hands(&self) -> &[Hand] {
        &self.hands[..usize::from(self.seats)]
    }

    /// The seat to move, counted from 0.
    #[inline(always)]
    pub const fn seat(&self) -> usize {
        self.mover as usize % 4
    }

    /// The turns since a prong was last added, or a pod entered, liberated or captured.
    pub const fn quiet_turns(&self) -> u32 {
        self.quiet_turns
    }

    /// No pods and empty hands.
    pub(in crate::octi) fn empty(variant: Variant) -> Self {
        Self {
            squares: [Square::NOWHERE; Slot::COUNT],
            prongs: [Directions::EMPTY; Slot::COUNT],
            superprongs: [Directions::EMPTY; Slot::COUNT],
            hands: [Hand::default(); 4],
            seats: variant.seat_count() as u8,
            mover: 0,
            quiet_turns: 0,
        }
    }

    pub(in crate::octi) fn start(variant: Variant) -> Self {
        let mut position = Self::empty(variant);
        let (_, reserve) = variant.pods_and_reserve();
        let (prongs, superprongs) = variant.prongs_and_superprongs();
        for seat in 0..variant.seat_count() {
            position.hands[seat] = Hand { reserve, prongs, superprongs, ..Hand::default() };
            for (slot, base) in position.slots_of(seat).zip(variant.bases()[seat]) {
                position.squares[slot.index()] = base;
            }
        }
        position.sorted()
    }

    /// The same position with each seat's pods in a fixed order, so that `==` ignores slots.
    pub(in crate::octi) fn sorted(mut self) -> Self {
        for seat in 0..usize::from(self.seats) {
            let slots = self.slots_of(seat);
            let mut pods: arrayvec::ArrayVec<Pod, 8> = slots.map(|slot| self.pod(slot)).collect();
            pods.sort_unstable_by_key(|pod| pod.code());
            slots.zip(pods).for_each(|(slot, pod)| self.set_pod(slot, pod));
        }
        self
    }

    pub(in crate::octi) fn occupied(&self) -> Squares {
        self.pods().map(Pod::square).collect()
    }

    /// Whether the two count as one position in a draw by repetition.
    pub(in crate::octi) fn repeats(&self, other: &Self) -> bool {
        self.squares == other.squares && *self == Self { quiet_turns: self.quiet_turns, ..*other }
    }

    #[inline(always)]
    pub(crate) const fn team(&self) -> Team {
        Team::of_seat(self.seat())
    }

    #[inline(always)]
    pub(in crate::octi) const fn hand(&self) -> Hand {
        self.hands[self.seat()]
    }

    #[inline(always)]
    pub(in crate::octi) const fn pod(&self, slot: Slot) -> Pod {
        let index = slot.index();
        Pod {
            square: self.squares[index],
            seat: self.seat_of(slot) as u8,
            prongs: self.prongs[index],
            superprongs: self.superprongs[index],
        }
    }

    #[inline(always)]
    pub(in crate::octi) const fn set_pod(&mut self, slot: Slot, pod: Pod) {
        self.squares[slot.index()] = pod.square;
        self.prongs[slot.index()] = pod.prongs;
        self.superprongs[slot.index()] = pod.superprongs;
    }

    #[inline(always)]
    pub(in crate::octi) const fn seat_of(&self, slot: Slot) -> usize {
        let is_partner = self.seats == 4 && slot.index() & 4 != 0;
        slot.team().index() + 2 * is_partner as usize
    }

    /// The slots that belong to a seat, used or not.
    #[inline(always)]
    pub(in crate::octi) const fn slots_of(&self, seat: usize) -> Slots {
        if self.seats == 4 {
            Slots([0x000f, 0x0f00, 0x00f0, 0xf000][seat % 4])
        } else {
            Slots::of_team(Team::of_seat(seat))
        }
    }

    #[inline(always)]
    pub(in crate::octi) fn on_board(&self) -> Slots {
        Slots(!self.slots_on(Square::NOWHERE).0)
    }

    /// The pods on a square, found eight at a time.
    #[inline(always)]
    pub(in crate::octi) fn slots_on(&self, square: Square) -> Slots {
        const ONES: u64 = 0x0101_0101_0101_0101;
        /// Multiplying by it gathers the top bit of each byte into the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let all = u128::from_le_bytes(std::array::from_fn(|slot| self.squares[slot].byte()));
        let matches = |eight: u64| {
            // Squares are below 128, so adding 127 carries into a byte's top bit unless it is 0.
            let differs = (eight ^ (ONES * u64::from(square.byte()))) + ONES * 0x7f;
            ((!differs & (ONES * 0x80)).wrapping_mul(GATHER) >> 56) as u16
        };
        Slots(matches(all as u64) | matches((all >> 64) as u64) << 8)
    }
}
