//! Which quiet parts to try first, learnt from the search's choices in self-play.
//!
//! A part has a few cues, each with a weight. Their sum is the logarithm of its odds of being best.

mod cues;
mod outlook;

pub use self::cues::CUE_COUNT;
#[cfg(feature = "train")]
pub use self::cues::Cues;
pub use self::outlook::Outlook;
use super::atlas::Atlas;
use super::node::Node;
use super::variant::Variant;

/// A signed byte for each cue, in sixteenths of a natural logarithm.
type Weights = [u8; CUE_COUNT];

/// In the order of [`Game`](super::variant::Game). Each serves its game with any modifiers.
static WEIGHTS: [&Weights; 4] = [
    include_bytes!("full.policy"),
    include_bytes!("fast.policy"),
    include_bytes!("kids.policy"),
    include_bytes!("four.policy"),
];

#[derive(Clone, Copy)]
pub struct Policy {
    weights: &'static Weights,
}

impl Policy {
    pub fn new(variant: Variant) -> Self {
        Self { weights: WEIGHTS[variant.game as usize] }
    }

    #[inline(always)]
    pub fn outlook<'a>(&'a self, atlas: &'a Atlas, node: &'a Node) -> Outlook<'a> {
        Outlook::new(self, atlas, node)
    }
}
