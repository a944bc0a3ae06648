//! The move ordering policy for quiet parts, learnt from the search's choices in self-play.
//!
//! A part has a few features, each with a weight. Their sum is the logarithm of its odds of being best.

mod context;
mod features;

pub use self::context::PolicyContext;
pub use self::features::FEATURE_COUNT;
#[cfg(feature = "train")]
pub use self::features::{NOTHING, PolicyFeatures};
use crate::octi::atlas::Atlas;
use crate::octi::board::node::Node;
use crate::octi::variant::Variant;

/// A signed byte for each feature, in sixteenths of a natural logarithm.
type Weights = [u8; FEATURE_COUNT];

/// In the order of [`Game`](crate::octi::variant::Game). Each serves its game with any modifiers.
static WEIGHTS: [&Weights; 4] = [
    include_bytes!("full.policy"),
    include_bytes!("fast.policy"),
    include_bytes!("kids.policy"),
    include_bytes!("four.policy"),
];

#[derive(Clone, Copy)]
pub struct Policy {
    pub weights: &'static Weights,
}

impl Policy {
    pub fn new(variant: Variant) -> Self {
        Self { weights: WEIGHTS[variant.game as usize] }
    }

    #[inline(always)]
    pub fn context<'a>(&'a self, atlas: &'a Atlas, node: &'a Node) -> PolicyContext<'a> {
        PolicyContext::new(self, atlas, node)
    }
}
