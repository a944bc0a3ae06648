//! The evaluation: a symmetric network over patterns of squares, learnt from self-play.

mod headerless;
mod layout;
mod model;
mod patterns;
#[cfg(test)]
mod tests;

#[cfg(feature = "train")]
pub use self::layout::Layout;
pub use self::model::{BUILT_IN, Model};
#[cfg(feature = "train")]
pub use self::model::{Calibration, Header, STRETCH_SHIFT, Training};
#[cfg(feature = "train")]
pub use self::patterns::Patterns;
pub use self::patterns::{Mobility, PatternNumbers};
use super::Variant;
use super::bits::Bits;
use super::board::Board;
use super::node::Node;
use super::position::fill_first;
use super::size::Size;
use crate::game::tree::Evaluation;
use crate::isa::{Isa, compiled};

/// Makes nodes, keeps their patterns up to date, and evaluates them.
#[derive(Clone, Copy)]
pub struct Evaluator<'a, S: Size, I> {
    pub isa: I,
    fill_first: S::Bits,
    pub model: &'a Model,
}

impl<'a, S: Size, I: Isa> Evaluator<'a, S, I> {
    pub fn new(variant: Variant, isa: I, model: &'a Model) -> Self {
        Self { isa, fill_first: fill_first::<S>(variant), model }
    }

    #[inline(always)]
    pub fn moves(self, board: Board<S>) -> S::Bits {
        board.moves_filling(self.isa, self.fill_first)
    }

    #[inline(always)]
    pub fn node(self, board: Board<S>) -> Node<S> {
        self.with_numbers(board, self.model.patterns.numbers(board))
    }

    #[inline(always)]
    pub fn after(self, node: &Node<S>, square: u32, flips: S::Bits) -> Node<S> {
        let numbers = self.model.patterns.after(&node.numbers, square, flips);
        self.with_numbers(node.board.after(square, flips), numbers)
    }

    #[inline(always)]
    pub fn play(self, node: &Node<S>, square: u32) -> Node<S> {
        self.after(node, square, node.board.flips(self.isa, square))
    }

    #[inline(always)]
    pub fn pass(self, node: &Node<S>) -> Node<S> {
        self.with_numbers(node.board.pass(), node.numbers.pass())
    }

    #[inline(always)]
    fn with_numbers(self, board: Board<S>, numbers: PatternNumbers) -> Node<S> {
        Node { board, moves: self.moves(board), numbers }
    }

    /// Starts fetching the weights for the position after a move.
    #[inline(always)]
    pub fn prefetch(self, node: &Node<S>, square: u32, flips: S::Bits) {
        let numbers = self.model.patterns.after(&node.numbers, square, flips);
        self.model.prefetch(self.isa, &numbers, node.board.empties().count() - 1);
    }

    /// The likely final score for the mover, in hundredths of a disc.
    #[inline(always)]
    pub fn evaluate(&self, node: &Node<S>) -> Evaluation {
        compiled!(self.isa, move || self.estimate(node))
    }

    #[inline(always)]
    fn estimate(&self, node: &Node<S>) -> Evaluation {
        let (moves, replies) = (node.moves, self.moves(node.board.pass()));
        // The network knows only positions in which the mover has a move.
        if !moves.any() && !replies.any() {
            return Evaluation { value: 100 * node.board.final_score(), volatility: 0 };
        } else if !moves.any() {
            let Evaluation { value, volatility } = self.evaluate(&self.pass(node));
            return Evaluation { value: -value, volatility };
        }
        self.model.evaluate(self.isa, node.board, &node.numbers, Mobility { moves, replies })
    }
}
