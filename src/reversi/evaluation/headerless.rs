//! The network of weights files that have no header. It reads each board afresh, and so is slow.
//!
//! It has eight patterns, whose quarter turns share rows but whose mirror images do not.

use super::layout::{self, Pattern};
use super::model::Calibration;
use super::patterns::{Mobility, Patterns};
use crate::game::Value;
use crate::isa::Portable;
use crate::network::file::WeightsError;
use crate::network::symmetric::group::image_of_square;
use crate::network::{self, Network, QUARTER, Row, Shape, WIDTH};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

const PHASE_LENGTH: u32 = 3;

// Each of these tables is for 6x6, 8x8 and 10x10.
const PATTERNS: [[&str; 8]; 3] = [
    [
        "a1 b1 c1 d1 e1 f1 b2 e2",
        "a2 b2 c2 d2 e2 f2",
        "a3 b3 c3 d3 e3 f3",
        "a1 b1 c1 a2 b2 c2 a3 b3",
        "a1 b2 c3 d4 e5 f6 b1 a2",
        "b1 c2 d3 e4 f5 a1 f6",
        "c1 d2 e3 f4 d1 e2 f3",
        "b1 c1 d1 e1 b2 c2 d2 e2",
    ],
    [
        "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
        "a2 b2 c2 d2 e2 f2 g2 h2",
        "a3 b3 c3 d3 e3 f3 g3 h3",
        "a4 b4 c4 d4 e4 f4 g4 h4",
        "a1 b1 c1 a2 b2 c2 a3 b3 c3",
        "a1 b2 c3 d4 e5 f6 g7 b1 a2",
        "b1 c2 d3 e4 f5 g6 h7 a1 h8",
        "c1 d2 e3 f4 g5 h6 d1 e2 g4 h5",
    ],
    [
        "a1 b1 c1 d1 e1 f1 g1 b2",
        "j1 i1 h1 g1 f1 e1 d1 i2",
        "b2 c2 d2 e2 f2 g2 h2 i2",
        "b3 c3 d3 e3 f3 g3 h3 i3",
        "a1 b1 c1 a2 b2 c2 a3 b3",
        "a1 b2 c3 d4 e5 f6 g7",
        "d1 e1 f1 g1 d2 e2 f2 g2",
        "b4 c4 d4 e4 f4 g4 e5",
    ],
];
const STRETCHES: [i16; 3] = [1024, 1096, 1024];
const TEMPOS: [i16; 3] = [0, 110, 0];
const PROBCUT_SIGMAS: [[f32; 7]; 3] = [
    [293.7, 56.7, -342.4, 13.7, 115.7, -63.7, -8.2],
    [404.5, -513.8, 231.8, 95.0, -77.2, -16.1, -15.2],
    [529.0, -1313.4, 906.0, 283.0, -490.3, 224.3, -8.5],
];

pub struct Headerless {
    network: Network,
    /// For each quarter turn, each pattern's first row and its squares.
    turned: [Vec<(usize, Vec<u32>)>; 4],
    first_count_row: usize,
}

impl Headerless {
    pub fn unpack<S: Size>(packed: &[u8]) -> Result<Self, WeightsError> {
        let (mut turned, mut rows) = ([const { Vec::new() }; 4], 0);
        let patterns = PATTERNS[S::INDEX].iter().filter_map(|names| layout::parse(S::SIZE, names));
        for pattern in patterns {
            for (turns, patterns) in turned.iter_mut().enumerate() {
                patterns.push((rows, turn::<S>(&pattern, turns)));
            }
            rows += 3_usize.pow(pattern.len() as u32);
        }
        let buckets = (S::SQUARES / PHASE_LENGTH) as usize + 1;
        let shape =
            Shape { rows: rows + Patterns::invariant_features::<S>(), buckets, fine_bits: 0 };
        Ok(Self { network: Network::unpack(shape, packed)?, turned, first_count_row: rows })
    }

    /// Such a file holds none, and was played with this.
    pub fn calibration<S: Size>() -> Calibration {
        Calibration {
            stretch: vec![STRETCHES[S::INDEX]; S::SQUARES as usize + 1],
            tempo: vec![TEMPOS[S::INDEX]; S::SQUARES as usize + 1],
            probcut_sigma: PROBCUT_SIGMAS[S::INDEX],
        }
    }

    #[cold]
    pub fn evaluate<S: Size>(&self, board: Board<S>, mobility: Mobility<S>) -> Value {
        let empties = board.empties().count();
        let (rows, mut accumulator) = (self.network.rows(), [0; WIDTH]);
        let digit =
            |&square| usize::from(board.own.has(square)) + 2 * usize::from(board.enemy.has(square));
        for (turns, patterns) in self.turned.iter().enumerate() {
            let mut bytes: Row = [0; WIDTH];
            for (first_row, squares) in patterns {
                let number =
                    squares.iter().rev().fold(0, |number, square| 3 * number + digit(square));
                for (total, weight) in bytes.iter_mut().zip(rows[first_row + number]) {
                    *total = total.saturating_add(weight);
                }
            }
            bytes.rotate_left(turns * QUARTER);
            network::add(&mut accumulator, &bytes);
        }
        for feature in mobility.invariant_features(empties) {
            network::add(&mut accumulator, &rows[self.first_count_row + feature]);
        }
        self.network.evaluate(Portable, &accumulator, (empties / PHASE_LENGTH) as usize)
    }
}

fn turn<S: Size>(pattern: &Pattern, turns: usize) -> Vec<u32> {
    let images = pattern.iter().map(|&square| image_of_square(2 * turns, S::WIDTH, square));
    images.map(|(column, row)| row * S::STRIDE + column).collect()
}
