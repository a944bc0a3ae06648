//! Patterns: short lists of squares whose contents, read as a number in base 3, pick a row of the
//! network. Each appears four times, once for each quarter turn of the board.

use std::array;

use crate::network::{Inputs, Shape};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

pub const PATTERNS: usize = 8;
/// Mobility beyond this counts as this.
const MOST_MOVES: u32 = 31;
/// How many numbers of empties share a head.
const PHASE_LENGTH: u32 = 3;

const SIX: [&str; PATTERNS] = [
    "a1 b1 c1 d1 e1 f1 b2 e2",
    "a2 b2 c2 d2 e2 f2",
    "a3 b3 c3 d3 e3 f3",
    "a1 b1 c1 a2 b2 c2 a3 b3",
    "a1 b2 c3 d4 e5 f6 b1 a2",
    "b1 c2 d3 e4 f5 a1 f6",
    "c1 d2 e3 f4 d1 e2 f3",
    "b1 c1 d1 e1 b2 c2 d2 e2",
];

const EIGHT: [&str; PATTERNS] = [
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b2 c3 d4 e5 f6 g7 b1 a2",
    "b1 c2 d3 e4 f5 g6 h7 a1 h8",
    "c1 d2 e3 f4 g5 h6 d1 e2 g4 h5",
];

const TEN: [&str; PATTERNS] = [
    "a1 b1 c1 d1 e1 f1 g1 b2",
    "j1 i1 h1 g1 f1 e1 d1 i2",
    "b2 c2 d2 e2 f2 g2 h2 i2",
    "b3 c3 d3 e3 f3 g3 h3 i3",
    "a1 b1 c1 a2 b2 c2 a3 b3",
    "a1 b2 c3 d4 e5 f6 g7",
    "d1 e1 f1 g1 d2 e2 f2 g2",
    "b4 c4 d4 e4 f4 g4 e5",
];

/// A number for each pattern and quarter turn. Adding two is a few vector instructions.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Lanes([u16; 4 * PATTERNS]);

impl Lanes {
    const ZERO: Self = Self([0; 4 * PATTERNS]);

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
pub struct Features {
    own: Lanes,
    enemy: Lanes,
}

impl Features {
    #[inline(always)]
    pub fn pass(&self) -> Self {
        Self { own: self.enemy, enemy: self.own }
    }
}

/// Where one board size's inputs lie among the network's rows.
pub struct Patterns {
    /// The place value of each square in each pattern.
    digits: [Lanes; 128],
    first_rows: [u32; 4 * PATTERNS],
    /// The rows for the mover's mobility, the opponent's, and the number of empties start here.
    first_plain_row: u32,
    squares: u32,
}

impl Patterns {
    pub fn new<S: Size>() -> Self {
        let layout = [SIX, EIGHT, TEN][S::INDEX];
        let (mut digits, mut first_rows, mut rows) = ([Lanes::ZERO; 128], [0; 4 * PATTERNS], 0);
        for (pattern, names) in layout.into_iter().enumerate() {
            let mut place_value = 1;
            for name in names.split(' ').map(str::as_bytes) {
                let (mut column, mut row) = (u32::from(name[0] - b'a'), u32::from(name[1] - b'1'));
                for turns in 0..4 {
                    digits[(row * S::STRIDE + column) as usize].0[4 * pattern + turns] =
                        place_value;
                    (column, row) = (S::WIDTH - 1 - row, column);
                }
                place_value *= 3;
            }
            first_rows[4 * pattern..][..4].fill(rows);
            rows += u32::from(place_value);
        }
        Self { digits, first_rows, first_plain_row: rows, squares: S::SQUARES }
    }

    /// The patterns that see a board after the reflections that the bits of `symmetry` choose.
    #[cfg(feature = "train")]
    pub fn reflected<S: Size>(mut self, symmetry: usize) -> Self {
        let digits = self.digits;
        for square in S::all().squares() {
            self.digits[square as usize] = digits[S::reflect(square, symmetry) as usize];
        }
        self
    }

    pub fn shape(&self) -> Shape {
        let rows = self.first_plain_row + 2 * (MOST_MOVES + 1) + self.squares + 1;
        Shape {
            rows: rows as usize,
            heads: (self.squares / PHASE_LENGTH) as usize + 1,
            fine_bits: 0,
        }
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
    pub fn features<S: Size>(&self, board: Board<S>) -> Features {
        Features { own: self.sum(board.own), enemy: self.sum(board.enemy) }
    }

    /// The features after a move, as the opponent sees them.
    #[inline(always)]
    pub fn after(&self, features: &Features, square: u32, flips: impl Bits) -> Features {
        let flipped = self.sum(flips);
        let gained = flipped.plus(&self.digits[square as usize % 128]);
        Features { own: features.enemy.minus(&flipped), enemy: features.own.plus(&gained) }
    }

    /// `moves` and `replies` count the legal moves of the mover and of the opponent.
    #[inline(always)]
    pub fn inputs(
        &self,
        features: &Features,
        moves: u32,
        replies: u32,
        empties: u32,
    ) -> Inputs<PATTERNS, [u32; 3]> {
        let numbers = features.own.plus(&features.enemy).plus(&features.enemy).0;
        let mut rows = self.first_rows;
        for (row, number) in rows.iter_mut().zip(numbers) {
            *row += u32::from(number);
        }
        // Passing through memory beats picking each lane out of a register.
        let turned = std::hint::black_box(bytemuck::cast(rows));
        let counts = [moves.min(MOST_MOVES), replies.min(MOST_MOVES), empties];
        let plain = array::from_fn(|kind| {
            self.first_plain_row + kind as u32 * (MOST_MOVES + 1) + counts[kind]
        });
        Inputs { turned, plain, head: (empties / PHASE_LENGTH) as usize }
    }
}
