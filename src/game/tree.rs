//! A game as the search sees it.
//!
//! A turn is a run of small parts by one seat: one part in Reversi, perhaps many in Octi. Each
//! part leads to a node, depth is counted in turns, and a score changes sign only when the team
//! to move changes. Methods called at every node should be `#[inline(always)]`: see [`crate::isa`].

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

    /// The part as the table stores it. Never zero.
    fn pack(self) -> u32;

    /// The inverse of [`Self::pack`]. The result may belong to some other node.
    fn unpack(bits: u32) -> Self;

    /// Where the part's record of cutoffs is kept. Like parts should share a slot.
    fn history_slot(self) -> usize;
}

/// A part with the game's guess at its merit; greater ranks are tried first.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<P> {
    pub part: P,
    /// History adds up to 8,192 either way to the rank of a quiet part.
    pub rank: i32,
}

pub type Candidates<P> = ArrayVec<Candidate<P>, MAX_CANDIDATES>;

/// The batches in which a node's parts are generated. Every part is in exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Parts that can change the evaluation sharply. They come first and are never pruned.
    Forcing,
    /// All the rest.
    Quiet,
}

/// What is certain about a node without searching it, for the team to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The game is over and won.
    Won,
    /// The game is over and lost.
    Lost,
    /// The game is over with this score.
    Scored(Value),
    /// The mover has a turn that wins at once: [`Tree::winning_turn`] finds it.
    WinsThisTurn,
}

/// The game tree of one variant, compiled for one instruction set. Each thread has a clone.
///
/// The methods with defaults are the game's advice on what to search less or more. A depth is
/// the number of turns left to search.
pub trait Tree: Clone + Send + Sync {
    type Rules: Rules;
    type Isa: Isa;
    /// A position, perhaps part of the way through a turn.
    type Node: Copy + Send + Sync;
    type Part: Part;
    /// What the game knows of a win that the other team has ready.
    type Threat: Copy;

    /// How many turns past the horizon forcing parts and threats are followed.
    const QUIESCENCE_TURNS: i32;
    /// Half the width of the first aspiration window.
    const ASPIRATION: Value;

    fn isa(&self) -> Self::Isa;

    fn node(&self, position: &PositionOf<Self>) -> Self::Node;

    /// The turn that `parts` make up. They lead from the start of a turn at `node` to its end.
    fn turn(&self, node: &Self::Node, parts: &[Self::Part]) -> TurnOf<Self>;

    /// A well-mixed hash of everything that the rest of the game depends on.
    fn key(&self, node: &Self::Node) -> u64;

    /// The key under which values are remembered. It also covers anything that bears on a value
    /// but does not keep a position from repeating.
    #[inline(always)]
    fn value_key(&self, node: &Self::Node) -> u64 {
        self.key(node)
    }

    fn team(&self, node: &Self::Node) -> Team;

    /// Whether the turn has begun and needs more parts.
    fn is_mid_turn(&self, node: &Self::Node) -> bool;

    /// Asked between turns only.
    fn verdict(&self, node: &Self::Node) -> Option<Verdict>;

    /// Asked between turns only, where the game is not over.
    fn evaluate(&mut self, node: &Self::Node) -> Value;

    /// Adds one stage's parts. A mid-turn node with none at all is a dead end, and no turn; a
    /// seat with no turn at all has lost.
    fn generate(&self, node: &Self::Node, stage: Stage, candidates: &mut Candidates<Self::Part>);

    /// The stage that yields `part` at `node`, if any. It vets parts remembered from elsewhere.
    fn stage_of(&self, node: &Self::Node, part: Self::Part) -> Option<Stage>;

    fn play(&self, node: &Self::Node, part: Self::Part) -> Self::Node;

    /// A guess at how many more turns the mover will play, for sharing out the clock.
    fn turns_to_play(&self, node: &Self::Node) -> u32;

    /// The parts of both stages, for use away from the hot path.
    fn all_parts(&self, node: &Self::Node) -> Vec<Self::Part> {
        let stage = |stage| {
            let mut candidates = Candidates::new();
            self.generate(node, stage, &mut candidates);
            candidates.into_iter().map(|candidate| candidate.part)
        };
        [Stage::Forcing, Stage::Quiet].into_iter().flat_map(stage).collect()
    }

    /// Whether the mover has a win at once that [`Self::verdict`] is too hasty to see.
    fn hides_win(&self, _node: &Self::Node) -> bool {
        false
    }

    /// The turn behind [`Verdict::WinsThisTurn`] or [`Self::hides_win`].
    fn winning_turn(&self, _node: &Self::Node) -> Option<TurnOf<Self>> {
        None
    }

    /// How many turns back the same position could have stood. Zero where repeating is no draw.
    fn repetition_span(&self, _node: &Self::Node) -> usize {
        0
    }

    /// A win that the other team would have if it were to move. The evaluation then says nothing,
    /// so every defence is searched.
    fn threat(&self, _node: &Self::Node) -> Option<Self::Threat> {
        None
    }

    /// Whether a legal part might begin a defence, a draw by repetition aside.
    fn may_answer(&self, _node: &Self::Node, _threat: Self::Threat, _part: Self::Part) -> bool {
        true
    }

    /// Adds those of one stage's parts that [may answer](Self::may_answer) a threat. If there are
    /// others, one in the quiet stage stands for them all.
    fn generate_defences(
        &self,
        node: &Self::Node,
        _threat: Self::Threat,
        stage: Stage,
        candidates: &mut Candidates<Self::Part>,
    ) {
        self.generate(node, stage, candidates);
    }

    /// Adds the parts worth searching past the horizon. In mid-turn it offers a way to finish
    /// any turn worth finishing; with no pruning at all the search leaves it unasked.
    fn generate_quiescent(&self, node: &Self::Node, candidates: &mut Candidates<Self::Part>) {
        self.generate(node, Stage::Forcing, candidates);
    }

    /// Whether `part` ends a turn that uses up no depth, as a forced pass does.
    fn is_free(&self, _part: Self::Part) -> bool {
        false
    }

    /// Asks for less to be pruned from now on: the search is in no hurry.
    fn take_care(&mut self) {}

    /// The node after the mover skips its turn, where skipping is sure to be no advantage and is
    /// worth a try with an evaluation that is `lead` above beta.
    fn null_turn(&self, _node: &Self::Node, _depth: i32, _lead: Value) -> Option<Self::Node> {
        None
    }

    /// The most by which a search to `depth` is likely to fall below the evaluation.
    fn futility_margin(&self, _depth: i32) -> Option<Value> {
        None
    }

    /// How much shallower to search a quiet part first, after `tried` others failed. Its rank is
    /// `shortfall` below the best.
    fn reduction(&self, _node: &Self::Node, _depth: i32, _tried: usize, _shortfall: i32) -> i32 {
        0
    }

    /// How many parts to try before giving up on the remaining quiet ones.
    fn quiet_limit(&self, _node: &Self::Node, _depth: i32) -> usize {
        usize::MAX
    }

    /// The most parts of any kind to try in the middle of a turn with countless forms. It holds
    /// even at the root and on the principal variation.
    fn width(&self, _node: &Self::Node, _depth: i32) -> Option<usize> {
        None
    }

    /// The least depth at which a node is worth a visit to the table.
    fn least_table_depth(&self) -> i32 {
        1
    }

    /// Whether it pays at this depth to evaluate each child just to order them.
    fn orders_by_evaluation(&self, _depth: i32) -> bool {
        false
    }

    /// What to add to the value of a child in that ordering, for being cheap to search.
    fn ordering_bonus(&self, _child: &Self::Node, _depth: i32) -> Value {
        0
    }

    /// A shallow search that predicts one to `depth`.
    fn forecast(&self, _node: &Self::Node, _depth: i32) -> Option<Forecast> {
        None
    }

    /// How the game's solver would take on this node, if the game has one. A turn of such a game
    /// is one part. A search that may be cut short wants more steps on the way to the proof.
    fn ending(&self, _node: &Self::Node, _may_be_cut_short: bool) -> Option<Ending> {
        None
    }

    /// A true bound that settles whether the score reaches `beta`, where `depth` covers the rest
    /// of the game and one can be had without a pause. Adds to `nodes`.
    fn solve_short(
        &mut self,
        _node: &Self::Node,
        _depth: i32,
        _beta: Value,
        _nodes: &mut u64,
    ) -> Option<Value> {
        None
    }

    /// Settles whether the score of a node with an [`Ending`] reaches `beta`, unless stopped.
    fn prove(
        &mut self,
        _node: &Self::Node,
        _beta: Value,
        _supervisor: &dyn Supervisor,
    ) -> Option<Proof<Self::Part>> {
        None
    }
}

/// A shallow search whose result is very likely within `margin` of a deep one's.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    pub depth: i32,
    pub margin: Value,
    /// The like margin for the evaluation alone.
    pub static_margin: Value,
}

/// The way to a solved score. Depths past `turns` reach the end with ever less pruning.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    /// The most turns that the game can last, free ones aside.
    pub turns: i32,
    /// From this depth on, searching to the end costs little more than the next depth would.
    pub leap_from: i32,
    /// The confidence in percent of each pass to the end that is worth making before the proof.
    pub passes: &'static [u8],
    /// Final scores are multiples of this.
    pub step: Value,
    /// The greatest final score.
    pub most: Value,
}

/// The answer to whether a score reaches a threshold.
#[derive(Clone, Copy, Debug)]
pub struct Proof<P> {
    /// A lower bound if it reaches the threshold, else an upper bound.
    pub bound: Value,
    /// A part that reaches the threshold, unless none does or the game is over.
    pub part: Option<P>,
}

/// What a solver needs from the search that runs it.
pub trait Supervisor: Sync {
    /// How many threads to use.
    fn threads(&self) -> usize;

    /// Counts more nodes, and says whether to go on.
    fn proceed(&self, nodes: u64) -> bool;

    /// The packed part that the search found best at the node with this key.
    fn hint(&self, key: u64) -> Option<u32>;
}
