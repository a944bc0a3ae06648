//! What a game tells the search beyond its rules: tuned numbers, threats, a solver, and the few
//! heuristics that must look at a node. None of it is needed for a correct search.

use super::parameters::SearchParameters;
use super::solver::Solver;
use super::threat::Threat;
use super::tree::{Candidates, PositionOf, Stage, Tree, TurnOf};
use super::{Team, Value};

/// A [`Tree`] with advice on searching it. A depth is the number of turns left to search.
pub trait Searchable: Tree {
    /// [`NoThreat`](super::threat::NoThreat) in a game without sudden wins.
    type Threat: Threat<Self>;
    /// [`NoSolver`](super::solver::NoSolver) in a game without an endgame solver.
    type Solver: Solver<Self>;

    const PARAMETERS: SearchParameters;

    /// A solver for one thread.
    fn solver(&self) -> Self::Solver;

    /// Lets the evaluation lean towards play that avoids a draw.
    fn set_contempt(&mut self, _contempt: Contempt) {}

    /// Whether one turn from `node` is likely to reach `goal`, in a game with draws by repetition.
    fn may_lead_to(&self, _node: &Self::Node, _goal: &Self::Node) -> bool {
        false
    }

    /// How many shares the mover's clock is cut into, of which this turn gets one.
    fn clock_shares(&self, node: &Self::Node) -> u32;

    /// A line's images under those symmetries that leave `root` as it is, the identity aside. A game
    /// that has any must have turns of a single part.
    fn mirror_images(_root: &PositionOf<Self>, _line: &[TurnOf<Self>]) -> Vec<Vec<TurnOf<Self>>> {
        Vec::new()
    }

    /// The ProbCut test for a search to `depth`, at a node with this static evaluation.
    fn probcut(&self, _node: &Self::Node, _depth: i32, _volatility: u8) -> Option<ProbCut> {
        None
    }

    /// The same for a child of the node, which need not have been made.
    fn probcut_of_child(
        &self,
        _node: &Self::Node,
        _depth: i32,
        _volatility: u8,
    ) -> Option<ProbCut> {
        None
    }

    /// What to add to a child's evaluation in move ordering, for being cheap to search.
    fn ordering_bonus(&self, _child: &Self::Node, _depth: i32) -> Value {
        0
    }

    /// If late parts may be skipped on the principal variation too: how many are tried first, in
    /// percent of the number elsewhere.
    fn pv_count_percent(&self) -> Option<u32> {
        None
    }

    /// A hash that nodes share if the evaluation is likely to misjudge them alike.
    fn correction_key(&self, _node: &Self::Node) -> u64 {
        0
    }

    /// The node after a null move, unless the mover may be in zugzwang.
    fn null_move(&self, _node: &Self::Node) -> Option<Self::Node> {
        None
    }

    /// The most parts to try in the middle of a turn that has too many forms to search: a beam.
    /// It holds even at the root and on the principal variation.
    fn beam_width(&self, _node: &Self::Node, _depth: i32) -> Option<usize> {
        None
    }

    /// Adds the parts for the quiescence search. In mid-turn they must include a way to finish
    /// any turn worth finishing.
    fn generate_quiescent(&self, node: &Self::Node, candidates: &mut Candidates<Self::Part>) {
        self.generate(node, Stage::Forcing, candidates);
    }
}

/// By how much the team that the engine plays dislikes a draw.
#[derive(Clone, Copy, Debug)]
pub struct Contempt {
    pub team: Team,
    pub hundredths: Value,
}

impl Contempt {
    pub const NONE: Self = Self { team: Team::First, hundredths: 0 };

    /// The same for either team: what one dislikes, the other likes.
    #[inline(always)]
    pub fn of(self, team: Team) -> Value {
        if team == self.team { self.hundredths } else { -self.hundredths }
    }
}

/// A shallow search whose result is very likely within `margin` of a deep one's.
#[derive(Clone, Copy, Debug)]
pub struct ProbCut {
    /// The depth of the shallow search, or zero to trust the static evaluation alone.
    pub depth: i32,
    /// Some multiple of sigma, the standard error of the shallow search.
    pub margin: Value,
    /// The margin for the static evaluation.
    pub static_margin: Value,
    /// Both margins for failing low, in percent of those for failing high.
    pub low_percent: Value,
}
