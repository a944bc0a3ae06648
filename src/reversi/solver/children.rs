//! A middle-tier node's children, with a learnt guess at which is the quickest way to a cutoff.

use std::ops::BitAnd;

use super::parameters::MIDDLE_EMPTIES;
use crate::isa::Isa;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

/// Room for every move, and the range of the index in a key's low bits.
const ROOM: usize = 16;
const _: () = assert!(MIDDLE_EMPTIES as usize <= ROOM);
/// Keeps a cost above zero.
pub const BASE_COST: i32 = 1024;
pub const TERMS: usize = 10;

/// What each of the [`terms`] adds to the cost of a move. One that adds nothing is compiled away.
pub type Costs = [i16; TERMS];

/// The empties in which moving first tends to mean moving last.
#[derive(Clone, Copy)]
pub struct Regions<S: Size> {
    pub odd: S::Bits,
    pub isolated: S::Bits,
}

/// The squares of the quadrants that hold an odd number of empties. Whoever moves first in such
/// a region tends to move last in it too.
#[inline(always)]
pub fn odd_quadrants<S: Size>(empties: S::Bits) -> S::Bits {
    let half = S::WIDTH / 2;
    let mut odd = S::Bits::NONE;
    for (column, row) in [(0, 0), (half, 0), (0, half), (half, half)] {
        let quadrant = S::block(column, row, half, half);
        odd |= if (quadrant & empties).count() % 2 == 1 { quadrant } else { S::Bits::NONE };
    }
    odd
}

/// The empties with no empty neighbour: the surest of odd regions.
#[inline(always)]
pub fn isolated<S: Size>(empties: S::Bits) -> S::Bits {
    empties & !S::neighbours(empties)
}

/// The sets whose sizes make up the cost of a move, for one board or for several at once. The move
/// `placed` a disc, and leaves its mover with `discs` and the opponent with `replies`.
#[inline(always)]
pub fn terms<S: Size, T: Copy + BitAnd<Output = T>>(
    set: impl Fn(S::Bits) -> T,
    regions: Regions<S>,
    placed: T,
    discs: T,
    replies: T,
) -> [T; TERMS] {
    let (corners, edges) = (set(S::corners()), set(S::edges()));
    let (odd, isolated, rim) = (set(regions.odd), set(regions.isolated), set(S::rim()));
    [
        placed & corners,
        placed & isolated,
        placed & odd,
        placed & rim,
        discs & edges,
        replies,
        replies & corners,
        replies & isolated,
        replies & odd,
        replies & rim,
    ]
}

/// The sizes of the [`terms`] of one move.
#[cfg(feature = "train")]
pub fn term_sizes<S: Size>(board: Board<S>, square: u32) -> [u32; TERMS] {
    let (isa, empties) = (crate::isa::Portable, board.empties());
    let odd = odd_quadrants::<S>(empties);
    let regions = Regions::<S> { odd, isolated: isolated::<S>(empties) };
    let child = board.play(isa, square);
    terms(|set| set, regions, Bits::bit(square), child.enemy, child.moves(isa)).map(Bits::count)
}

/// The boards after each move, as the opponent sees them, and the opponent's moves there.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Children<S: Size> {
    pub(super) own: [S::Bits; ROOM],
    pub(super) enemy: [S::Bits; ROOM],
    pub(super) replies: [S::Bits; ROOM],
    /// A child's cost, above its index.
    pub(super) keys: [u16; ROOM],
}

impl<S: Size> Children<S> {
    pub const NONE: Self = Self {
        own: [Bits::NONE; ROOM],
        enemy: [Bits::NONE; ROOM],
        replies: [Bits::NONE; ROOM],
        keys: [u16::MAX; ROOM],
    };

    /// Makes every move, side by side if `in_lanes` and the path allow. Returns the key of the one
    /// to try first.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn fill(
        &mut self,
        isa: impl Isa,
        (board, moves): (Board<S>, S::Bits),
        odd: S::Bits,
        costs: Costs,
        in_lanes: bool,
    ) -> u16 {
        let regions = Regions::<S> { odd, isolated: isolated::<S>(board.empties()) };
        self.keys = [u16::MAX; ROOM];
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = super::wide::proof::<S>(isa)
            && in_lanes
            && moves.count() <= 8
        {
            return super::wide::children(proof, board, moves, regions, costs, self);
        }
        let mut least = u16::MAX;
        for (index, square) in moves.squares().enumerate() {
            let child = board.play(isa, square);
            let replies = child.moves(isa);
            let terms = terms(|set| set, regions, Bits::bit(square), child.enemy, replies);
            let mut cost = BASE_COST;
            for (term, weight) in terms.into_iter().zip(costs) {
                cost += term.count() as i32 * i32::from(weight);
            }
            let (index, key) = (index % ROOM, (cost as usize * ROOM + index) as u16);
            (self.own[index], self.enemy[index]) = (child.own, child.enemy);
            (self.replies[index], self.keys[index]) = (replies, key);
            least = least.min(key);
        }
        least
    }

    /// A child, with its moves.
    #[inline(always)]
    pub fn get(&self, key: u16) -> (Board<S>, S::Bits) {
        let index = usize::from(key) % ROOM;
        (Board { own: self.own[index], enemy: self.enemy[index] }, self.replies[index])
    }

    /// The next key up. Those up to `key` wrap round to be greater than any other.
    #[inline(always)]
    pub fn after(&self, key: u16) -> u16 {
        let gaps = self.keys.map(|other| other.wrapping_sub(key + 1));
        gaps.into_iter().fold(u16::MAX, u16::min).wrapping_add(key + 1)
    }
}
