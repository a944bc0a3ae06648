//! A hand-written evaluation: mobility, corners and their neighbours, edges, frontier, parity.

use super::Variant;
use super::bits::Bits;
use super::board::Board;
use super::node::Node;
use super::position::fill_first;
use super::size::Size;
use crate::game::Value;
use crate::isa::Isa;

#[derive(Clone, Copy)]
pub struct Evaluator<S: Size, I> {
    pub isa: I,
    fill_first: S::Bits,
}

impl<S: Size, I: Isa> Evaluator<S, I> {
    pub fn new(variant: Variant, isa: I) -> Self {
        Self { isa, fill_first: fill_first::<S>(variant) }
    }

    #[inline(always)]
    pub fn moves(self, board: Board<S>) -> S::Bits {
        board.moves_filling(self.isa, self.fill_first)
    }

    #[inline(always)]
    pub fn node(self, board: Board<S>) -> Node<S> {
        Node { board, moves: self.moves(board) }
    }

    #[inline(always)]
    pub fn after(self, node: &Node<S>, square: u32, flips: S::Bits) -> Node<S> {
        self.node(node.board.after(square, flips))
    }

    #[inline(always)]
    pub fn play(self, node: &Node<S>, square: u32) -> Node<S> {
        self.after(node, square, node.board.flips(self.isa, square))
    }

    #[inline(always)]
    pub fn pass(self, node: &Node<S>) -> Node<S> {
        self.node(node.board.pass())
    }

    #[inline(always)]
    pub fn evaluate(self, node: &Node<S>) -> Value {
        let (board, replies) = (node.board, self.moves(node.board.pass()));
        if !(node.moves | replies).any() {
            return 100 * board.final_score();
        }
        let empties = board.empties();
        let lead = |squares: S::Bits| {
            (board.own & squares).count() as i32 - (board.enemy & squares).count() as i32
        };
        let inner = S::block(1, 1, S::WIDTH - 2, S::WIDTH - 2);
        let by_open_corner = around::<S>(S::corners() & empties);
        let (mine, theirs) = (node.moves.count() as i32, replies.count() as i32);
        let value = 2000 * (mine - theirs) / (mine + theirs + 4) + 800 * lead(S::corners())
            - 450 * lead(by_open_corner & inner)
            - 150 * lead(by_open_corner & !inner)
            + 40 * lead(!inner)
            + 100 * lead(around::<S>(S::corners() & !empties) & !inner)
            - 60 * lead(around::<S>(empties))
            + 6 * lead(S::all()) * (14 - empties.count() as i32).max(0)
            + if empties.count() % 2 == 1 { 150 } else { 0 };
        let most = 100 * S::SQUARES as i32 - 1;
        value.clamp(-most, most)
    }
}

#[inline(always)]
fn around<S: Size>(squares: S::Bits) -> S::Bits {
    let row = squares
        | (squares & S::block(0, 0, S::WIDTH - 1, S::WIDTH)) << 1
        | (squares & S::block(1, 0, S::WIDTH - 1, S::WIDTH)) >> 1;
    (row | row << S::STRIDE | row >> S::STRIDE) & S::all()
}
