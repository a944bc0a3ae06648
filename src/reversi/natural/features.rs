//! What a person sees in a move: its square, its surroundings, its flips, and the moves that follow.

use arrayvec::ArrayVec;

use crate::isa::Portable;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::{Eight, Size};

pub const FEATURE_COUNT: usize = 82_864;

/// The squares up to symmetry: a1 to d1, b2 to d2, c3, d3 and d4.
const CLASSES: usize = 10;
/// Parts of the game, by the number of empty squares.
const STAGES: usize = 4;
/// The ways to fill eight squares.
const PATTERNS: usize = 3_usize.pow(8);
const DIAGONALS: [u64; 2] = [0x8040_2010_0804_0201, 0x0102_0408_1020_4080];
const EDGES: [u64; 4] = [0xff, 0xff << 56, 0x0101_0101_0101_0101, 0x8080_8080_8080_8080];
/// The three squares by three at a1.
const CORNER: u64 = 0x07_0707;

/// The features of one move, as indices into the weights, which hold one table after another.
#[derive(Default)]
pub struct Features {
    pub indices: ArrayVec<u32, 128>,
    /// Where the next table begins.
    end: usize,
}

impl Features {
    pub fn of(board: Board<Eight>, square: u32) -> Self {
        let (before, square) = turned(board, square);
        let (column, row) = (square as usize % 8, square as usize / 8);
        let class = [0, 3, 5, 6][row] + column;
        let empties = before.empties().count() as usize;
        let stage = (empties / 14).min(STAGES - 1);
        let flips = before.flips(Portable, square);
        let after = before.after(square, flips).pass();
        let (moves, threats) = (before.moves(Portable), before.pass().moves(Portable));
        let (next_moves, replies) = (after.moves(Portable), after.pass().moves(Portable));
        let (around, frontier) =
            (Eight::neighbours(1 << square), Eight::neighbours(after.empties()));
        let mut features = Self::default();

        features.one(&[(class, CLASSES), (empties / 2, 33), (threats.has(square).into(), 2)]);
        let in_quadrant = before.empties() & Eight::quadrant(square);
        features.one(&[(class, CLASSES), (stage, STAGES), count(in_quadrant, 17)]);
        let safe = !Eight::neighbours(Eight::corners() & after.empties());
        let exposed = Eight::neighbours(after.own) & after.empties();
        for set in [flips, flips & frontier, exposed, replies, replies & safe, next_moves & safe] {
            features.one(&[(empties / 6, 11), count(set, 32)]);
        }
        features.one(&[(stage, STAGES), count(replies & safe, 8), count(next_moves & safe, 8)]);

        let directions = around.squares().fold(0, |all, it| 2 * all + usize::from(flips.has(it)));
        features.one(&[(class, CLASSES), (directions, 256)]);
        features.each(&[(row.min(2), 3)], PATTERNS, [pattern(before, around)]);
        let seen_in = |squares: u64| pattern(before, squares ^ 1 << square);
        features.each(&[(column, 4)], PATTERNS / 3, (row == 0).then(|| seen_in(EDGES[0])));
        features.each(&[(column + row, 3)], PATTERNS, (column < 2).then(|| seen_in(CORNER)));
        features.each(&[], PATTERNS, EDGES.map(|edge| line(after, edge)));
        features.each(&[], PATTERNS, DIAGONALS.map(|diagonal| line(after, diagonal)));

        let (opened, closed) = (replies & !threats, threats & !replies);
        let (gained, lost) = (next_moves & !moves, moves & !next_moves);
        for set in [flips & frontier, flips & !frontier, opened, closed, gained, lost] {
            let squares = set.squares().take(16).map(|it| it as usize);
            features.each(&[(class, CLASSES), (stage, STAGES)], 64, squares);
        }
        debug_assert_eq!(features.end, FEATURE_COUNT);
        features
    }

    /// Adds a table with one entry set. Each coordinate comes with its range.
    fn one(&mut self, coordinates: &[(usize, usize)]) {
        self.each(coordinates, 1, [0]);
    }

    /// Adds a table with several entries set, in a row of `width` that the coordinates choose.
    fn each(&mut self, row: &[(usize, usize)], width: usize, set: impl IntoIterator<Item = usize>) {
        let (row, rows) =
            row.iter().fold((0, 1), |(row, rows), &(it, range)| (row * range + it, rows * range));
        self.indices.extend(set.into_iter().map(|it| (self.end + row * width + it) as u32));
        self.end += rows * width;
    }
}

/// The image of a move that lies in the triangle a1, d1, d4, so that all eight share their features.
fn turned(board: Board<Eight>, square: u32) -> (Board<Eight>, u32) {
    let (column, row) = (square % 8, square / 8);
    let mirrors = usize::from(column > 3) | usize::from(row > 3) << 1;
    let image = |symmetry| (board.image(symmetry), Eight::reflect(square, symmetry));
    let order = |&(board, square): &(Board<Eight>, u32)| (square, board.own, board.enemy);
    std::cmp::min_by_key(image(mirrors), image(mirrors | 4), order)
}

fn count(set: u64, range: usize) -> (usize, usize) {
    ((set.count() as usize).min(range - 1), range)
}

/// What stands on up to eight squares, in base three.
fn pattern(board: Board<Eight>, squares: u64) -> usize {
    let digit = |it| usize::from(board.own.has(it)) + 2 * usize::from(board.enemy.has(it));
    squares.squares().fold(0, |number, it| 3 * number + digit(it))
}

/// The pattern of a line, the same from either end.
fn line(board: Board<Eight>, squares: u64) -> usize {
    let half_turn = Board { own: board.own.reverse_bits(), enemy: board.enemy.reverse_bits() };
    pattern(board, squares).min(pattern(half_turn, squares.reverse_bits()))
}
