//! The evaluation: a network over facts about the pods, learnt from self-play.

mod inputs;
mod ledger;
mod survey;

pub use self::inputs::Rows;
use self::ledger::Ledger;
use self::survey::Survey;
use super::node::Node;
use super::rulebook::Rulebook;
use super::tempo::Tempo;
use super::variant::Variant;
use super::view::View;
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
        for pod in position.pods() {
            let (variant, view) = (self.rules.variant, &self.views[view]);
            ledger::own_facts(variant, view, position.seat(), pod, |row| rows.push(row));
        }
        Inputs { turned: [], plain: rows, head }
    }

    /// Adds the rows that `node` picks, but for those of a [`Ledger`], and returns its head.
    #[inline(always)]
    fn observe(&self, node: &Node, view: usize, rows: &mut Rows) -> usize {
        Survey { rules: &self.rules, tempo: self.tempo, view: &self.views[view], node }.pick(rows);
        self.rules.variant.is_edgeless().into()
    }
}

#[derive(Clone)]
pub struct Evaluator {
    observer: Observer,
    network: &'static Network,
    /// By the seat to move.
    ledgers: [Ledger; 4],
}

impl Evaluator {
    pub fn new(variant: Variant) -> Self {
        let (weights, shape) = weights(variant);
        let ledgers = std::array::from_fn(|_| Ledger::new(variant));
        Self { observer: Observer::new(variant), network: weights.network(shape), ledgers }
    }

    /// For the team to move, in hundredths of about a prong.
    #[inline(always)]
    pub fn evaluate(&mut self, isa: impl Isa, node: &Node) -> Value {
        let (Observer { rules, views, .. }, seat) = (&self.observer, node.position.seat());
        let mut rows = Rows::new();
        let head = self.observer.observe(node, seat, &mut rows);
        let start =
            self.ledgers[seat].update(self.network, rules.variant, &views[seat], &node.position);
        let inputs = Inputs { turned: [], plain: &rows, head };
        self.network.evaluate_from(isa, start, &inputs).clamp(-MOST, MOST)
    }
}

/// The weights of a variant's game, and the shape that they have.
pub fn weights(variant: Variant) -> (&'static BuiltIn, crate::network::Shape) {
    (&WEIGHTS[variant.game as usize], inputs::shape(variant.game))
}
