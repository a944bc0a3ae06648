//! Which quiet parts to try first, learnt from the search's choices in self-play.
//!
//! A part has a few cues, each with a weight. Their sum is the logarithm of its odds of being best.

mod cues;
mod outlook;

pub use self::cues::CUE_COUNT;
#[cfg(feature = "train")]
pub use self::cues::Cues;
pub use self::outlook::Outlook;
use super::node::Node;
use super::rulebook::Rulebook;
use super::tempo::Tempo;
use super::variant::Variant;
use super::view::View;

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
    rules: Rulebook,
    tempo: &'static Tempo,
    views: &'static [View; 4],
    weights: &'static Weights,
}

impl Policy {
    pub fn new(variant: Variant) -> Self {
        let (rules, weights) = (Rulebook::new(variant), WEIGHTS[variant.game as usize]);
        Self { rules, tempo: Tempo::of(&rules), views: View::all(variant), weights }
    }

    #[inline(always)]
    pub fn outlook<'a>(&'a self, node: &'a Node) -> Outlook<'a> {
        Outlook::new(self, node)
    }
}
