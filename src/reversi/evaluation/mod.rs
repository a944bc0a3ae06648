//! The evaluation: a network over patterns of squares, learnt from self-play.

mod model;
mod patterns;

pub use model::Model;
pub use patterns::Features;
#[cfg(feature = "train")]
pub use patterns::{PATTERNS, Patterns};

use super::Variant;
use super::bits::Bits;
use super::board::Board;
use super::node::Node;
use super::parameters::CALIBRATIONS;
use super::position::fill_first;
use super::size::Size;
use crate::game::Value;
use crate::isa::Isa;

/// Makes nodes, keeps their features up to date, and evaluates them.
#[derive(Clone, Copy)]
pub struct Evaluator<S: Size, I> {
    pub isa: I,
    fill_first: S::Bits,
    model: &'static Model,
}

impl<S: Size, I: Isa> Evaluator<S, I> {
    pub fn new(variant: Variant, isa: I) -> Self {
        Self { isa, fill_first: fill_first::<S>(variant), model: Model::built_in::<S>() }
    }

    #[inline(always)]
    pub fn moves(self, board: Board<S>) -> S::Bits {
        board.moves_filling(self.isa, self.fill_first)
    }

    #[inline(always)]
    pub fn node(self, board: Board<S>) -> Node<S> {
        self.with_features(board, self.model.patterns.features(board))
    }

    #[inline(always)]
    pub fn after(self, node: &Node<S>, square: u32, flips: S::Bits) -> Node<S> {
        let features = self.model.patterns.after(&node.features, square, flips);
        self.with_features(node.board.after(square, flips), features)
    }

    #[inline(always)]
    pub fn play(self, node: &Node<S>, square: u32) -> Node<S> {
        self.after(node, square, node.board.flips(self.isa, square))
    }

    #[inline(always)]
    pub fn pass(self, node: &Node<S>) -> Node<S> {
        self.with_features(node.board.pass(), node.features.pass())
    }

    #[inline(always)]
    fn with_features(self, board: Board<S>, features: Features) -> Node<S> {
        Node { board, moves: self.moves(board), features }
    }

    /// The likely final score for the mover, in hundredths of a disc.
    #[inline(always)]
    pub fn evaluate(&self, node: &Node<S>) -> Value {
        self.isa.compiled(
            #[inline(always)]
            move || self.estimate(node),
        )
    }

    #[inline(always)]
    fn estimate(&self, node: &Node<S>) -> Value {
        let (moves, replies) = (node.moves.count(), self.moves(node.board.pass()).count());
        if moves == 0 {
            // The network knows only positions in which the mover has a move.
            return if replies == 0 {
                100 * node.board.final_score()
            } else {
                -self.evaluate(&self.pass(node))
            };
        }
        let inputs = self.model.patterns.inputs(
            &node.features,
            moves,
            replies,
            node.board.empties().count(),
        );
        let most = 100 * S::SQUARES as Value - 1;
        let (stretch, tempo) = CALIBRATIONS[S::INDEX];
        let value = self.model.network.evaluate(self.isa, &inputs);
        (((value * stretch) >> 7) + tempo).clamp(-most, most)
    }
}
