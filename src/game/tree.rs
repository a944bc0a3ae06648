//! A game's rules as the search walks them. [`Searchable`](super::searchable::Searchable) adds
//! the game's advice on where to look.
//!
//! A turn is a run of small parts by one seat: one part in Reversi, perhaps many in Octi. A part
//! is what a chess engine calls a move. Each part leads to a node, depth is counted in turns, and
//! a score changes sign only when the team to move changes. Methods called at every node should be
//! `#[inline(always)]`: see [`crate::isa`].

use std::fmt::Debug;

use arrayvec::ArrayVec;

use super::{Rules, Team, Value};
use crate::isa::Isa;

pub type PositionOf<T> = <<T as Tree>::Rules as Rules>::Position;
pub type TurnOf<T> = <<T as Tree>::Rules as Rules>::Turn;

/// The most parts that one stage may yield at one node. A game keeps its parts small enough.
pub const MAX_CANDIDATES: usize = 512;

/// The smallest choice in a turn.
pub trait Part: Copy + Debug + Eq + Send + Sync {
    /// One more than the greatest [`Self::history_slot`].
    const HISTORY_SLOTS: usize;

    /// The part as the transposition table stores it. Never zero.
    fn pack(self) -> u32;

    /// The inverse of [`Self::pack`]. The result may belong to some other node.
    fn unpack(bits: u32) -> Self;

    /// The part's index in the history table. Similar parts should share one.
    fn history_slot(self) -> usize;

    /// Whether the part uses up no depth, as a pass in Reversi does.
    fn is_free(self) -> bool;
}

/// A part with its score for move ordering. Greater ranks are tried first.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<P> {
    pub part: P,
    /// The history heuristic adds up to 8,192 either way to the rank of a quiet part.
    pub rank: i32,
}

pub type Candidates<P> = ArrayVec<Candidate<P>, MAX_CANDIDATES>;

/// The stages of move generation. Every part is in exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Captures and the like. They come first and are never pruned.
    Forcing,
    /// All the rest.
    Quiet,
}

/// What is certain about a node without searching it, for the team to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terminal {
    /// The game is over and won.
    Won,
    /// The game is over and lost.
    Lost,
    /// The game is over and drawn by a rule. Contempt applies.
    Drawn,
    /// The game is over with this score.
    Scored(Value),
    /// The mover has a turn that wins at once.
    WinsThisTurn,
}

/// A static evaluation, for the team to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub value: Value,
    /// How large an error to expect of the value, in the game's own units. ProbCut scales by it.
    /// Zero says that the mover has no forcing part, so quiescence need not look for one.
    pub volatility: u8,
}

/// The game tree of one variant, compiled for one instruction set. Each thread has a clone.
pub trait Tree: Clone + Send + Sync {
    type Rules: Rules;
    type Isa: Isa;
    /// A position, perhaps part of the way through a turn.
    type Node: Copy + Send + Sync;
    type Part: Part;

    fn isa(&self) -> Self::Isa;

    fn node(&self, position: &PositionOf<Self>) -> Self::Node;

    /// The turn that `parts` make up. They lead from the start of a turn at `node` to its end.
    fn turn(&self, node: &Self::Node, parts: &[Self::Part]) -> TurnOf<Self>;

    /// A well-mixed hash of the node, such as a Zobrist key. A repetition has the same key.
    fn key(&self, node: &Self::Node) -> u64;

    /// The key for the transposition table and the evaluation cache. It also covers anything that
    /// changes the value of a repeated position, such as a count of quiet turns.
    fn value_key(&self, node: &Self::Node) -> u64;

    /// How many turns back to look for a repetition. Zero where repeating is no draw.
    fn repetition_span(&self, node: &Self::Node) -> usize;

    fn team(&self, node: &Self::Node) -> Team;

    /// Whether the turn has begun and needs more parts.
    fn is_mid_turn(&self, node: &Self::Node) -> bool;

    /// Asked between turns only.
    fn terminal(&self, node: &Self::Node) -> Option<Terminal>;

    /// The static evaluation. Asked between turns only, where the game is not over.
    fn evaluate(&mut self, node: &Self::Node) -> Evaluation;

    /// Adds one stage's parts. A mid-turn node with none at all is a dead end, and no turn; a
    /// seat with no turn at all has lost.
    fn generate(&self, node: &Self::Node, stage: Stage, candidates: &mut Candidates<Self::Part>);

    /// The stage that yields `part` at `node`, or `None` if it is illegal there. Hash moves and
    /// killers are checked with this.
    fn stage_of(&self, node: &Self::Node, part: Self::Part) -> Option<Stage>;

    fn play(&self, node: &Self::Node, part: Self::Part) -> Self::Node;

    /// The parts of both stages, for use away from the hot path.
    fn all_parts(&self, node: &Self::Node) -> Vec<Self::Part> {
        let (mut parts, mut candidates) = (Vec::new(), Candidates::new());
        for stage in [Stage::Forcing, Stage::Quiet] {
            self.generate(node, stage, &mut candidates);
            for candidate in candidates.drain(..) {
                parts.push(candidate.part);
            }
        }
        parts
    }
}
