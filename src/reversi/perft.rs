//! Counting the game tree. A pass is a ply, and a finished game is one leaf at every later depth.

use super::Position;
use super::bits::Bits;
use super::board::Board;
use super::position::fill_first;
use super::size::{Size, with_size};
use crate::isa::{Isa, VectorPath, compiled, with_isa};

impl Position {
    pub(crate) fn perft(&self, depth: u32, path: VectorPath) -> u64 {
        let variant = self.variant();
        with_size!(variant.size, |S| with_isa!(path, |isa| {
            count(isa, self.board::<S>(), fill_first::<S>(variant), variant.allows_passes(), depth)
        }))
    }
}

fn count<S: Size>(
    isa: impl Isa,
    board: Board<S>,
    fill_first: S::Bits,
    may_pass: bool,
    depth: u32,
) -> u64 {
    compiled!(isa, || {
        let moves = board.moves_filling(isa, fill_first);
        if depth == 0 || !(moves.any() || may_pass && board.pass().moves(isa).any()) {
            return 1;
        }
        if !moves.any() {
            return count(isa, board.pass(), fill_first, may_pass, depth - 1);
        }
        let mut leaves = 0;
        if depth == 2 && !(fill_first & board.empties()).any() {
            // Whether it is a pass or the end, having no move is one leaf.
            for square in moves.squares() {
                leaves += u64::from(board.play(isa, square).moves(isa).count().max(1));
            }
        } else {
            for square in moves.squares() {
                leaves += count(isa, board.play(isa, square), fill_first, may_pass, depth - 1);
            }
        }
        leaves
    })
}
