//! The tuned numbers of the selective search. Each game has one value of them.

use super::Value;
use crate::tuned::Tuned;

/// A technique that is `None` is not used, and is compiled out.
#[derive(Clone, Copy, Debug)]
pub struct SearchParameters {
    /// Half the width of the first aspiration window.
    pub aspiration_window: Tuned,
    /// If set, a search with no depth limit prunes from its first iteration. After this many nodes
    /// it looks for a win in three turns with nothing pruned.
    pub quick_win_nodes: Option<u64>,
    /// The least depth at which a node uses the transposition table.
    pub least_table_depth: i32,
    /// From this depth, moves are ordered by evaluating each child, not by their ranks.
    /// It is for a game whose every part passes the turn to the other team.
    pub evaluation_ordering_depth: Option<Tuned>,
    /// A game that has this has killers too.
    pub history: Option<HistoryHeuristic>,
    /// In a game with ProbCut, its margins in a careful search, in percent of the usual ones.
    pub careful_probcut_percent: Option<Value>,
    pub policy_pruning: Option<PolicyPruning>,
    pub reverse_futility_pruning: Option<ReverseFutilityPruning>,
    pub null_move_pruning: Option<NullMovePruning>,
    pub late_move_pruning: Option<LateMovePruning>,
    pub late_move_reductions: Option<LateMoveReductions>,
    pub correction_history: Option<CorrectionHistory>,
    pub smoothing: Smoothing,
    pub quiescence: Option<Quiescence>,
    pub time: TimeManagement,
}

/// What a cutoff adds to the history of its part, and takes from those tried before it. Both are
/// times the square of the depth.
#[derive(Clone, Copy, Debug)]
pub struct HistoryHeuristic {
    pub bonus: Tuned,
    pub malus: Tuned,
    /// What percent of either goes to the continuation history, in a game that has one.
    pub continuation_percent: Option<Tuned>,
}

/// Skips the quiet parts that rank too far below the best to reach beta. It is for a game with
/// ProbCut, whose ranks are in the units of its values.
#[derive(Clone, Copy, Debug)]
pub struct PolicyPruning {
    pub base_margin: Tuned,
    /// The share of ProbCut's margin for the evaluation that is added to that.
    pub margin_percent: Tuned,
}

impl PolicyPruning {
    #[inline(always)]
    pub fn margin(self, static_margin: Value) -> Value {
        self.base_margin.get() + static_margin * self.margin_percent.get() / 100
    }
}

/// Gives up a node whose evaluation is above beta by a margin that grows with the depth.
#[derive(Clone, Copy, Debug)]
pub struct ReverseFutilityPruning {
    pub most_depth: Tuned,
    pub base_margin: Tuned,
    pub margin_per_depth: Tuned,
}

impl ReverseFutilityPruning {
    #[inline(always)]
    pub fn margin(self, depth: i32) -> Option<Value> {
        (depth <= self.most_depth.get())
            .then_some(self.base_margin.get() + self.margin_per_depth.get() * depth)
    }
}

/// Gives up a node that still reaches beta after the mover skips its turn.
#[derive(Clone, Copy, Debug)]
pub struct NullMovePruning {
    pub least_depth: Tuned,
    /// How far above beta the evaluation must be.
    pub least_lead: Tuned,
    /// The search after the null move is `base_reduction + depth / depth_divisor` shallower.
    pub base_reduction: Tuned,
    pub depth_divisor: Tuned,
}

/// Skips the quiet parts that come late in the ordering.
#[derive(Clone, Copy, Debug)]
pub struct LateMovePruning {
    pub base_count: Tuned,
    /// In sixteenths of a part, times the square of the depth.
    pub growth: Tuned,
    /// How many times as many forms of a turn with several parts are tried, roughly.
    pub turn_factor: Tuned,
}

impl LateMovePruning {
    /// How many parts are tried first. The later the earlier parts of the turn came, the fewer, so
    /// that the forms of a long turn do not multiply.
    #[inline(always)]
    pub fn count(self, depth: i32, lateness: u16) -> usize {
        let count = self.base_count.get() + self.growth.get() * depth * depth / 16;
        (self.turn_factor.get() * count / i32::from(lateness)).clamp(1, count) as usize
    }
}

/// Searches late quiet parts less deeply at first. The terms add up in fractions of a turn.
#[derive(Clone, Copy, Debug)]
pub struct LateMoveReductions {
    pub least_depth: Tuned,
    /// Whether to reduce in a search with a depth limit alone.
    pub even_if_careful: bool,
    /// How many of the fractions make one turn.
    pub one_turn: Tuned,
    pub base: Tuned,
    /// For each part tried before.
    pub per_part: Tuned,
    /// Times `log2(depth) * log2(parts tried)`.
    pub per_log_product: Tuned,
    /// One is added for each this much by which the part ranks below the best.
    pub shortfall_divisor: Tuned,
    /// For each sixteen by which the evaluation after the part is below alpha, where it is known.
    pub per_deficit: Tuned,
    pub most_turns: Tuned,
}

/// How little a late part promises.
#[derive(Clone, Copy)]
pub struct Lateness {
    /// How many parts were tried before it.
    pub tried: usize,
    /// How far it ranks below the best.
    pub shortfall: i32,
    /// How far the evaluation after it is below alpha, or zero if that is not known.
    pub deficit: Value,
}

impl LateMoveReductions {
    #[inline(always)]
    pub fn turns(self, depth: i32, Lateness { tried, shortfall, deficit }: Lateness) -> i32 {
        let log_product = (depth.max(1).ilog2() * tried.max(1).ilog2()) as i32;
        let fractions = self.base.get()
            + self.per_part.get() * tried as i32
            + self.per_log_product.get() * log_product
            + shortfall / self.shortfall_divisor.get()
            + deficit * self.per_deficit.get() / 16;
        (fractions / self.one_turn.get()).min(self.most_turns.get())
    }
}

/// Shifts the evaluation by what searches have found in positions like this one.
#[derive(Clone, Copy, Debug)]
pub struct CorrectionHistory {
    /// The 256ths of an error that are learnt for each turn of the search that showed it.
    pub rate: Tuned,
    pub most: Tuned,
}

/// Draws a leaf's evaluation towards its parent's.
#[derive(Clone, Copy, Debug)]
pub struct Smoothing {
    /// Out of [`Self::WHOLE`].
    pub parent_share: Tuned,
    /// Beyond this, a gap between the two comes from the turn and not from their errors.
    pub most_gap: Tuned,
}

impl Smoothing {
    pub const WHOLE: i32 = 256;

    #[inline(always)]
    pub fn shift(self, gap: Value) -> Value {
        let most = self.most_gap.get();
        gap.min(most).max(-most) * self.parent_share.get() / Self::WHOLE
    }
}

/// Follows forcing parts and threats past the horizon.
#[derive(Clone, Copy, Debug)]
pub struct Quiescence {
    pub most_turns: Tuned,
    /// Under a threat, the search stops once this many quiet parts have answered it.
    pub quiet_defences: Tuned,
}

/// How a clock is spent. A move's share of it is the soft limit.
#[derive(Clone, Copy, Debug)]
pub struct TimeManagement {
    /// How much of the increment goes to the move.
    pub increment_percent: Tuned,
    /// The hard limit, in percent of the soft one.
    pub hard_percent: Tuned,
    /// Until what percent of the soft limit a new depth is begun, if the best move has just
    /// changed, or has stood for up to two depths, up to five, or more.
    pub deepening_percents: [Tuned; 4],
    /// That time is scaled by this percent, and by `rivals_weight` more if all the nodes went on
    /// the best move's rivals.
    pub unrivalled_percent: Tuned,
    pub rivals_weight: Tuned,
    /// It is scaled by this too before a pass to the end of the game.
    pub pass_percent: Tuned,
}
