//! The number that each pattern spells, updated incrementally as moves are played.

use super::layout::{Layout, PATTERNS};
use crate::network::symmetric::group::image_of_square;
use crate::network::symmetric::{Features, GROUPS};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

/// Mobility beyond this counts as this.
const MOST_MOVES: u32 = 31;
/// Most moves flip no more discs than this, and a fixed count has no branch to mispredict.
const USUAL_FLIPS: usize = 5;

/// A number for each pattern and quarter turn. They are added four to a word, since none carries
/// into the next, and the compiler makes better vector code of fewer, wider additions.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Lanes([u64; PATTERNS]);

impl Lanes {
    const ZERO: Self = Self([0; PATTERNS]);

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
}

/// A [`Layout`] in the form that the search wants.
pub struct Patterns {
    /// The place value of each square in each pattern. The index past the last square has none.
    digits: [Lanes; 129],
    /// Before the ending, and in it.
    first_rows: [[[u32; 4]; GROUPS]; 2],
    ending_empties: u32,
}

impl Patterns {
    /// For a network that reads the board by itself.
    pub const NONE: Self =
        Self { digits: [Lanes::ZERO; 129], first_rows: [[[0; 4]; GROUPS]; 2], ending_empties: 0 };

    pub fn new<S: Size>(layout: &Layout) -> Self {
        let first_rows = [layout.first_rows, layout.first_rows.map(|first| first + layout.rows)];
        let (first_rows, ending_empties) = (bytemuck::cast(first_rows), layout.ending_empties);
        let mut patterns = Self { first_rows, ending_empties, ..Self::NONE };
        for (index, squares) in layout.patterns.iter().enumerate() {
            for turns in 0..4 {
                let lane = 16 * (index / 4) + 4 * turns + index % 4;
                for (place, &square) in (0..).zip(squares) {
                    let (column, row) = image_of_square(2 * turns, S::WIDTH, square);
                    let words = &mut patterns.digits[(row * S::STRIDE + column) as usize].0;
                    bytemuck::cast_slice_mut(words)[lane] = 3_u16.pow(place);
                }
            }
        }
        patterns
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

    /// Calls `evaluate` with the features of a position.
    #[inline(always)]
    pub fn with_features<R>(
        &self,
        numbers: &PatternNumbers,
        counts: Counts,
        evaluate: impl FnOnce(&Features) -> R,
    ) -> R {
        let numbers = numbers.own.plus(&numbers.enemy).plus(&numbers.enemy);
        evaluate(&Features {
            first_rows: &self.first_rows[usize::from(counts.empties < self.ending_empties)],
            // Passing through memory beats picking each lane out of a register.
            numbers: bytemuck::cast_ref(std::hint::black_box(&numbers.0)),
            invariant: counts.features(),
            bucket: counts.empties as usize,
        })
    }
}

/// What the network is told beside the patterns.
#[derive(Clone, Copy)]
pub struct Counts {
    /// The mobility of the mover, and of the opponent.
    pub moves: u32,
    pub replies: u32,
    pub empties: u32,
}

impl Counts {
    #[inline(always)]
    pub fn features(self) -> [usize; 3] {
        let block = MOST_MOVES as usize + 1;
        let [moves, replies] = [self.moves.min(MOST_MOVES), self.replies.min(MOST_MOVES)];
        [moves as usize, block + replies as usize, 2 * block + self.empties as usize]
    }
}
