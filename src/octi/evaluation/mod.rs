//! The evaluation: a network over facts about the pods, learnt from self-play.

mod inputs;
mod survey;
mod view;

pub use self::inputs::Rows;
use self::survey::Survey;
use self::view::View;
use super::node::Node;
use super::rulebook::Rulebook;
use super::tempo::Tempo;
use super::variant::Variant;
use crate::game::Value;
use crate::isa::Isa;
use crate::network::{BuiltIn, Inputs, Network};

/// No evaluation is greater, which leaves the search's margins room below a forced win.
const MOST: Value = 9_000;

/// In the order of [`Game`](super::variant::Game). Each serves its game with any modifiers.
static WEIGHTS: [BuiltIn; 4] = [
    BuiltIn::new(include_bytes!("full.weights")),
    BuiltIn::new(include_bytes!("fast.weights")),
    BuiltIn::new(include_bytes!("kids.weights")),
    BuiltIn::new(include_bytes!("four.weights")),
];

/// Turns positions of one variant into the network's inputs.
#[derive(Clone, Copy, Debug)]
pub struct Observer {
    rules: Rulebook,
    tempo: &'static Tempo,
    views: &'static [View; 4],
}

impl Observer {
    pub fn new(variant: Variant) -> Self {
        let rules = Rulebook::new(variant);
        Self { rules, tempo: Tempo::of(&rules), views: View::all(variant) }
    }

    /// The inputs for training, in a mirror if it is asked for and the game is the same there.
    #[cfg(feature = "train")]
    #[inline(always)]
    pub fn inputs(&self, position: &super::Position, in_mirror: bool) -> Inputs<0, Rows> {
        let view = position.seat() + 2 * usize::from(in_mirror && position.seats == 2);
        let mut rows = Rows::new();
        let head = self.observe(&Node::new(position), view, &mut rows);
        Inputs { turned: [], plain: rows, head }
    }

    /// Adds the rows that `node` picks, and returns its head.
    #[inline(always)]
    fn observe(&self, node: &Node, view: usize, rows: &mut Rows) -> usize {
        Survey { rules: &self.rules, tempo: self.tempo, view: &self.views[view], node }.pick(rows);
        self.rules.variant.is_edgeless().into()
    }
}

#[derive(Clone, Copy)]
pub struct Evaluator {
    observer: Observer,
    network: &'static Network,
}

impl Evaluator {
    pub fn new(variant: Variant) -> Self {
        let (weights, shape) = weights(variant);
        Self { observer: Observer::new(variant), network: weights.network(shape) }
    }

    /// For the team to move, in hundredths of about a prong.
    #[inline(always)]
    pub fn evaluate(&self, isa: impl Isa, node: &Node) -> Value {
        let mut rows = Rows::new();
        let head = self.observer.observe(node, node.position.seat(), &mut rows);
        self.network.evaluate(isa, &Inputs { turned: [], plain: &rows, head }).clamp(-MOST, MOST)
    }
}

/// The weights of a variant's game, and the shape that they have.
pub fn weights(variant: Variant) -> (&'static BuiltIn, crate::network::Shape) {
    (&WEIGHTS[variant.game as usize], inputs::shape(variant.game))
}
