//! The limits and goal of one search, resolved once into what its threads need to know.

use super::{Goal, Limits, MAX_DEPTH};
use crate::game::solver::EndgamePlan;
use crate::game::{Team, Value, value};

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
    /// Whether to prune less. With a depth limit alone, the time saved would buy nothing.
    pub is_careful: bool,
    /// Set if the search is to go on to an exact score.
    pub endgame: Option<EndgamePlan>,
    /// Whether a proof of win, draw or loss is enough.
    pub outcome_only: bool,
    pub node_limit: u64,
    /// What a draw by rule is worth to each team, after contempt.
    draw_values: [Value; 2],
    /// Mixed into the transposition table's keys, to keep apart the results of other modes and
    /// other values of a draw.
    pub key_salt: u64,
}

impl Config {
    /// `team` is the team to move at the root, which dislikes a draw by `contempt`.
    pub fn new<M>(
        limits: &Limits<M>,
        endgame: Option<EndgamePlan>,
        team: Team,
        contempt: Value,
    ) -> Self {
        let is_play = limits.goal == Goal::Play;
        let is_solve = matches!(limits.goal, Goal::Solve | Goal::SolveOutcome);
        // A proof, or the score of a given move, takes at least one turn of search.
        let floor = u32::from(is_solve || !limits.only.is_empty());
        let last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(floor, MAX_DEPTH) as i32;
        let endgame = endgame.filter(|plan| is_solve || is_play && plan.turns <= last_depth);
        let mode = match limits.goal {
            Goal::FullWidth => Mode::FullWidth,
            _ if is_solve && endgame.is_none() => Mode::MateSearch,
            _ => Mode::Selective,
        };
        let contempt = if is_play && !limits.is_unbounded() { contempt } else { 0 };
        let shift = if team == Team::First { -contempt } else { contempt };
        Self {
            mode,
            last_depth,
            unpruned_depth: match limits.goal {
                // Self-play wants many games more than good ones.
                #[cfg(feature = "train")]
                Goal::Practice => 1,
                _ => 2,
            },
            // A search that ends in a proof is exact whatever it prunes before.
            is_careful: is_play
                && limits.depth.is_some()
                && !limits.may_be_cut_short()
                && endgame.is_none(),
            endgame,
            outcome_only: limits.goal == Goal::SolveOutcome,
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            draw_values: [value::DRAW + shift, value::DRAW - shift],
            key_salt: (mode as i64 + 4 * i64::from(shift))
                .cast_unsigned()
                .wrapping_mul(0x9e37_79b9_7f4a_7c15),
        }
    }

    #[inline(always)]
    pub fn draw_value(&self, team: Team) -> Value {
        self.draw_values[team.index()]
    }
}
