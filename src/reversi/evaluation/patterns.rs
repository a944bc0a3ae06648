//! The number that each pattern spells, updated incrementally as moves are played.

use std::array::from_fn;

use super::layout::{DISC_GROUPS, Layout, base};
use crate::isa::Isa;
use crate::network::symmetric::group::image_of_square;
use crate::network::symmetric::{Features, GROUPS, Group};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::kernel::lanes;
use crate::reversi::size::Size;

/// Mobility beyond this counts as this.
const MOST_MOVES: u32 = 31;
/// Most moves flip no more discs than this, and a fixed count has no branch to mispredict.
const USUAL_FLIPS: usize = 5;

/// A number for each pattern and quarter turn. They are added four to a word, since none carries
/// into the next, and the compiler makes better vector code of fewer, wider additions.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u64; 4 * GROUPS]);

/// The lanes of one group.
type Words = [u64; 4];

impl Lanes {
    const ZERO: Self = Self([0; _]);

    #[inline(always)]
    fn group(&self, group: usize) -> Words {
        self.0.as_chunks().0[group]
    }

    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        for (lane, other) in self.0.iter_mut().zip(&other.0) {
            *lane = lane.wrapping_add(*other);
        }
        self
    }

    #[inline(always)]
    fn minus(mut self, other: &Self) -> Self {
        for (lane, other) in self.0.iter_mut().zip(&other.0) {
            *lane = lane.wrapping_sub(*other);
        }
        self
    }
}

/// Each side's share of every pattern's number. Keeping them apart makes a change of mover a swap.
#[derive(Clone, Copy)]
pub struct PatternNumbers {
    own: Lanes,
    enemy: Lanes,
}

impl PatternNumbers {
    #[inline(always)]
    pub fn pass(&self) -> Self {
        Self { own: self.enemy, enemy: self.own }
    }

    #[inline(always)]
    fn group(&self, group: usize) -> [Words; 2] {
        [self.own.group(group), self.enemy.group(group)]
    }
}

/// For each value of one byte of a bitboard, the total of the squares that it lacks.
#[repr(align(32))]
struct Missing([Words; 256]);

/// A [`Layout`] in the form that the search wants.
pub struct Patterns {
    /// The place value of each square in each pattern. The index past the last square has none.
    digits: [Lanes; 129],
    /// In the patterns of mobility, for each byte.
    missing: Box<[Missing]>,
    /// Before the ending, and in it.
    first_rows: [[Group; GROUPS]; 2],
    ending_empties: u32,
}

#[expect(clippy::large_stack_arrays, reason = "a box would cost a load at every move")]
impl Patterns {
    /// For a network that reads the board by itself.
    pub fn none() -> Self {
        let (digits, missing) = ([Lanes::ZERO; _], Box::default());
        Self { digits, missing, first_rows: [[[0; _]; _]; 2], ending_empties: 0 }
    }

    pub fn new<S: Size>(layout: &Layout) -> Self {
        let (mut digits, mut first_rows) = ([Lanes::ZERO; _], [[0; _]; GROUPS]);
        for (index, squares) in layout.patterns.iter().enumerate() {
            for turns in 0..4 {
                let lane = 16 * (index / 4) + 4 * turns + index % 4;
                first_rows.as_flattened_mut()[lane] = layout.first_rows[index];
                for (place, &square) in (0..).zip(squares) {
                    let (column, row) = image_of_square(2 * turns, S::WIDTH, square);
                    let words = &mut digits[(row * S::STRIDE + column) as usize].0;
                    bytemuck::cast_slice_mut(words)[lane] = base(index).pow(place) as u16;
                }
            }
        }
        let missing = |squares: &[Lanes; 8]| {
            Missing(from_fn(|byte| {
                let lacked = u64::from(!(byte as u8)).squares().map(|bit| &squares[bit as usize]);
                lacked.fold(Lanes::ZERO, Lanes::plus).group(DISC_GROUPS)
            }))
        };
        let missing = digits.as_chunks().0[..bytes::<S>()].iter().map(missing).collect();
        let first_rows = [first_rows, first_rows.map(|group| group.map(|row| row + layout.rows))];
        Self { digits, missing, first_rows, ending_empties: layout.ending_empties }
    }

    pub fn invariant_features<S: Size>() -> usize {
        (2 * (MOST_MOVES + 1) + S::SQUARES + 1) as usize
    }

    #[inline(always)]
    fn sum(&self, squares: impl Bits) -> Lanes {
        let mut sum = Lanes::ZERO;
        for square in squares.squares() {
            sum = sum.plus(&self.digits[square as usize % 128]);
        }
        sum
    }

    #[inline(always)]
    pub fn numbers<S: Size>(&self, board: Board<S>) -> PatternNumbers {
        PatternNumbers { own: self.sum(board.own), enemy: self.sum(board.enemy) }
    }

    /// The numbers after a move, as the opponent sees them.
    #[inline(always)]
    pub fn after(&self, numbers: &PatternNumbers, square: u32, flips: impl Bits) -> PatternNumbers {
        let (mut flipped, mut flips) = (Lanes::ZERO, flips);
        for _ in 0..USUAL_FLIPS {
            flipped = flipped.plus(&self.digits[flips.trailing_zeros() as usize]);
            flips = flips.without_first();
        }
        for square in flips.squares() {
            flipped = flipped.plus(&self.digits[square as usize % 128]);
        }
        let gained = flipped.plus(&self.digits[square as usize % 128]);
        PatternNumbers { own: numbers.enemy.minus(&flipped), enemy: numbers.own.plus(&gained) }
    }

    /// The rows that the discs alone pick.
    #[inline(always)]
    pub fn disc_groups(
        &self,
        isa: impl Isa,
        numbers: &PatternNumbers,
        empties: u32,
    ) -> [Group; DISC_GROUPS] {
        let mut groups = [[0; _]; _];
        for (group, rows) in groups.iter_mut().enumerate() {
            *rows = self.rows(isa, group, numbers.group(group), empties);
        }
        groups
    }

    #[inline(always)]
    pub fn features<S: Size>(
        &self,
        isa: impl Isa,
        numbers: &PatternNumbers,
        mobility: Mobility<S>,
        empties: u32,
    ) -> Features {
        // Each square where a side cannot play counts as one more disc of that side. So an empty
        // square is a digit from 0 to 3, and a disc is 4 or 5.
        let [mut own, mut enemy] = numbers.group(DISC_GROUPS);
        for (byte, Missing(missing)) in (0..).zip(&self.missing[..bytes::<S>()]) {
            let of = |squares: S::Bits| missing[usize::from((squares >> (8 * byte)).into() as u8)];
            own = add(isa, own, of(mobility.moves));
            enemy = add(isa, enemy, of(mobility.replies));
        }
        let [first, second, third] = self.disc_groups(isa, numbers, empties);
        Features {
            groups: [first, second, third, self.rows(isa, DISC_GROUPS, [own, enemy], empties)],
            invariant: mobility.invariant_features(empties),
            bucket: empties as usize,
        }
    }

    /// The rows that one group picks. The mover's disc is the digit 1, and the opponent's 2.
    #[inline(always)]
    fn rows(&self, isa: impl Isa, group: usize, [own, enemy]: [Words; 2], empties: u32) -> Group {
        let numbers: [u16; 16] = bytemuck::cast(add(isa, own, add(isa, enemy, enemy)));
        let mut rows = self.first_rows[usize::from(empties < self.ending_empties)][group];
        for (row, number) in rows.iter_mut().zip(numbers) {
            *row += u32::from(number);
        }
        rows
    }
}

/// Without explicit vectors, the compiler gathers across the bytes and picks the words apart.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn add(isa: impl Isa, mut total: Words, more: Words) -> Words {
    #[inline(always)]
    fn with(none: impl lanes::Lanes<u64>, total: &mut Words, more: &Words) {
        (none.load(total) + none.load(more)).store(total);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(proof) = isa.avx2() {
        with(lanes::Avx2Lanes::none(proof), &mut total, &more);
        return total;
    }
    with(lanes::baseline(), &mut total, &more);
    total
}

/// How many bytes of a bitboard hold squares.
const fn bytes<S: Size>() -> usize {
    (S::WIDTH * S::STRIDE).div_ceil(8) as usize
}

/// Where the mover can play, and where the opponent could.
#[derive(Clone, Copy)]
pub struct Mobility<S: Size> {
    pub moves: S::Bits,
    pub replies: S::Bits,
}

impl<S: Size> Mobility<S> {
    /// The rows for each side's number of moves, and for the number of empties.
    #[inline(always)]
    pub fn invariant_features(self, empties: u32) -> [usize; 3] {
        let block = MOST_MOVES as usize + 1;
        let [moves, replies] = [self.moves.count(), self.replies.count()];
        let [moves, replies] = [moves.min(MOST_MOVES), replies.min(MOST_MOVES)];
        [moves as usize, block + replies as usize, 2 * block + empties as usize]
    }
}
