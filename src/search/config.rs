//! The limits and goal of one search, resolved once into what its threads need to know.

use super::{Goal, Limits, MAX_DEPTH, Window};
use crate::game::parameters::SearchParameters;
use crate::game::searchable::Contempt;
use crate::game::solver::EndgamePlan;
use crate::game::{Team, Value, value};

/// No line is followed for more turns than this.
pub const MAX_PLY: i32 = 250;
/// A search this deep with nothing pruned shows every win in three turns.
pub const QUICK_WIN_DEPTH: i32 = 2;
const SALT: u64 = 0x9e37_79b9_7f4a_7c15;

/// How much of the tree a search may skip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Prune, reduce and extend as the game advises.
    Selective,
    /// Give the minimax value at exactly the depth asked for.
    FullWidth,
    /// The same with every evaluation zero, so that only forced results count.
    MateSearch,
}

#[derive(Clone, Copy, Debug)]
pub struct Config {
    pub mode: Mode,
    /// Zero if only the static evaluation is wanted.
    pub last_depth: i32,
    /// Iterations up to this depth prune nothing, so that the shortest wins are never missed.
    pub unpruned_depth: i32,
    /// Set if none is unpruned: the nodes after which a search of its own looks for those wins.
    pub quick_win_nodes: Option<u64>,
    /// Whether to prune less. With a depth limit alone, the time saved would buy nothing.
    pub is_careful: bool,
    /// Set if the search is to go on to an exact score.
    pub endgame: Option<EndgamePlan>,
    /// Whether a proof of win, draw or loss is enough.
    pub outcome_only: bool,
    /// The scores that a proof must tell apart.
    pub window: Window,
    pub node_limit: u64,
    pub counts_all_nodes: bool,
    pub contempt: Contempt,
    /// Mixed into the transposition table's keys, to keep apart the results of other modes and
    /// other contempts.
    pub key_salt: u64,
}

impl Config {
    /// `contempt` is that of the team to move at the root.
    pub fn new<M>(
        limits: &Limits<M>,
        endgame: Option<EndgamePlan>,
        mut contempt: Contempt,
        parameters: &SearchParameters,
    ) -> Self {
        let is_play = limits.goal == Goal::Play;
        let is_solve =
            matches!(limits.goal, Goal::Solve | Goal::SolveOutcome | Goal::SolveWindow { .. });
        // A proof, or the score of a given move, takes at least one turn of search.
        let floor = u32::from(is_solve || !limits.only.is_empty());
        let last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(floor, MAX_DEPTH) as i32;
        let endgame = endgame.filter(|plan| is_solve || is_play && plan.turns <= last_depth);
        let mode = match limits.goal {
            Goal::FullWidth => Mode::FullWidth,
            _ if is_solve && endgame.is_none() => Mode::MateSearch,
            _ => Mode::Selective,
        };
        contempt.hundredths = match limits.goal {
            Goal::Play if !limits.is_unbounded() => contempt.hundredths,
            #[cfg(feature = "train")]
            Goal::Practice => contempt.hundredths,
            _ => 0,
        };
        let wants_one_move = is_play && limits.lines <= 1 && limits.only.is_empty();
        let is_hurried = wants_one_move && limits.depth.is_none() && limits.may_be_cut_short();
        let quick_win_nodes = parameters.quick_win_nodes.filter(|_| is_hurried);
        // With contempt, values depend on which team the engine plays.
        let plays_second = contempt.hundredths != 0 && contempt.team == Team::Second;
        let bias = 2 * i64::from(contempt.hundredths) + i64::from(plays_second);
        Self {
            mode,
            last_depth,
            unpruned_depth: match limits.goal {
                // Self-play wants many games more than good ones.
                #[cfg(feature = "train")]
                Goal::Practice => i32::from(parameters.quick_win_nodes.is_none()),
                _ if quick_win_nodes.is_some() => 0,
                _ => QUICK_WIN_DEPTH,
            },
            quick_win_nodes,
            // A search that ends in a proof is exact whatever it prunes before.
            is_careful: is_play
                && limits.depth.is_some()
                && !limits.may_be_cut_short()
                && endgame.is_none(),
            endgame,
            outcome_only: limits.goal == Goal::SolveOutcome,
            window: Window::of(limits.goal),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            counts_all_nodes: limits.counts_all_nodes,
            contempt,
            key_salt: (mode as i64 + 4 * bias).cast_unsigned().wrapping_mul(SALT),
        }
    }

    /// For the search for a quick win, which must not trust the results of pruned ones.
    pub fn unpruned(self) -> Self {
        Self { unpruned_depth: QUICK_WIN_DEPTH, key_salt: !self.key_salt, ..self }
    }

    #[inline(always)]
    pub fn draw_value(&self, team: Team) -> Value {
        value::DRAW - self.contempt.of(team)
    }
}
