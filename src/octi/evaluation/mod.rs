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
pub mod weights;

use std::sync::Arc;

pub use self::profile::stir;
use self::survey::{Outlook, survey};
use self::tally::{AccumulatorCache, Total};
use crate::game::Value;
use crate::game::tree::Evaluation;
use crate::isa::Isa;
use crate::network::Network;
use crate::octi::atlas::Atlas;
use crate::octi::board::node::Node;

/// No evaluation is greater, which leaves the search's margins room below a forced win.
const MOST: Value = 9_000;

#[derive(Clone)]
pub struct Evaluator {
    network: Arc<Network>,
    /// Made at the first evaluation, since many a tree is asked only about the rules.
    memo: Option<Box<AccumulatorCache>>,
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Self {
        Self { network, memo: None }
    }

    /// For the team to move, in hundredths of about a prong.
    #[inline(always)]
    pub fn evaluate(&mut self, isa: impl Isa, atlas: &Atlas, node: &Node) -> Evaluation {
        let (weights, mover) = (self.network.rows(), node.position.seat());
        let memo = self.memo.get_or_insert_with(bytemuck::zeroed_box);
        let mut total = Total::new(atlas, weights, memo, mover);
        let Outlook { bucket, is_tense } =
            survey(isa, atlas, &atlas.views[mover], node, &mut total);
        let sum = self.network.coarsen(total.sum);
        let value = self.network.evaluate(isa, &sum, bucket).clamp(-MOST, MOST);
        Evaluation { value, volatility: is_tense.into() }
    }
}
