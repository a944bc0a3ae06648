//! The evaluation: a network (NNUE) over features of the pods, learnt from self-play.

mod chains;
pub(super) mod feature;
mod inputs;
#[cfg(any(test, feature = "train"))]
pub mod listing;
mod profile;
mod race;
mod survey;
mod tally;
#[cfg(test)]
mod tests;

use self::survey::survey;
use self::tally::{AccumulatorCache, Total};
use crate::game::Value;
use crate::isa::Isa;
use crate::network::{self, BuiltIn, Inputs, Network, WIDTH};
use crate::octi::atlas::Atlas;
use crate::octi::board::node::Node;
use crate::octi::variant::Variant;

/// No evaluation is greater, which leaves the search's margins room below a forced win.
const MOST: Value = 9_000;

/// In the order of [`Game`](crate::octi::variant::Game). Each serves its game with any modifiers.
static WEIGHTS: [BuiltIn; 4] = [
    BuiltIn::new(include_bytes!("full.weights")),
    BuiltIn::new(include_bytes!("fast.weights")),
    BuiltIn::new(include_bytes!("kids.weights")),
    BuiltIn::new(include_bytes!("four.weights")),
];

#[derive(Clone)]
pub struct Evaluator {
    network: &'static Network,
    /// Made at the first evaluation, since many a tree is asked only about the rules.
    memo: Option<Box<AccumulatorCache>>,
}

impl Evaluator {
    pub fn new(variant: Variant) -> Self {
        let (weights, shape) = weights(variant);
        Self { network: weights.network(shape), memo: None }
    }

    /// For the team to move, in hundredths of about a prong.
    #[inline(always)]
    pub fn evaluate(&mut self, isa: impl Isa, atlas: &Atlas, node: &Node) -> Value {
        let (weights, mover) = (self.network.rows(), node.position.seat());
        let memo = self.memo.get_or_insert_with(bytemuck::zeroed_box);
        let mut total = Total { atlas, weights, memo, mover, sum: [0; WIDTH] };
        let head = survey(isa, atlas, &atlas.views[mover], node, &mut total);
        let rest = Inputs { turned: [], plain: [], head };
        let sum = self.network.coarsen(total.sum);
        self.network.evaluate_from(isa, &sum, &rest).clamp(-MOST, MOST)
    }
}

/// The weights of a variant's game, and the shape that they have.
pub fn weights(variant: Variant) -> (&'static BuiltIn, network::Shape) {
    (&WEIGHTS[variant.game as usize], inputs::shape(variant.game))
}
