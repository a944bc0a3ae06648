//! The tuned numbers of Octi's search. Scores are hundredths of about a mounted prong.

use crate::game::Value;

/// After so many quiet turns, the evaluation fades by one part in [`FADE_TURNS`] with each more,
/// to make the leader act. From then on the count is part of the table's key.
pub const FRESH_TURNS: u32 = 24;
pub const FADE_TURNS: Value = 150;

/// The order in which parts are tried, greatest first.
pub mod rank {
    /// A capture adds what its victims are worth.
    pub const PER_VICTIM: i32 = 400;
    pub const PER_VICTIM_PRONG: i32 = 100;
    pub const ONTO_BASE: i32 = 300;
    /// A jump that captures nothing itself but leads to a capture or to a base.
    pub const APPROACH: i32 = 200;
    pub const STOP: i32 = 100;
    /// Below any rank that the policy and history give.
    pub const LAST: i32 = -1 << 20;

    /// What one unit of the policy's weights adds to a quiet part.
    pub const PER_POLICY_UNIT: i32 = 90;
}

pub const QUIESCENCE_TURNS: i32 = 4;
pub const ASPIRATION: Value = 110;

pub const FUTILITY_DEPTH: i32 = 7;
pub const FUTILITY_BASE: Value = 20;
pub const FUTILITY_PER_TURN: Value = 130;

/// A turn is skipped from this depth, by a seat that is this far above beta.
pub const NULL_TURN_DEPTH: i32 = 5;
pub const NULL_TURN_LEAD: Value = 300;

/// A late part is reduced by `base + slope * log2(depth) * log2(tried)` hundredths of a turn, and
/// one more for each so much that its rank falls short.
pub const REDUCTION_BASE: i32 = -60;
pub const REDUCTION_SLOPE: i32 = 42;
pub const REDUCTION_SHORTFALL: i32 = 29;

/// Off the principal variation, this many parts are tried, and half the square of the depth more.
pub const QUIET_BASE: i32 = 5;

/// A stack move is searched in full if the product of its pods' prong counts is at most this,
/// doubled for each turn of depth.
pub const BURST_BUDGET: usize = 64;

/// The most parts to play in looking for a turn that leaves the other seat none.
pub const STIFLING_BUDGET: u32 = 400;

/// How far back past the last progress to look for a repetition, where a liberation can undo a
/// capture.
pub const LIBERATION_CYCLE: usize = 24;

/// A guess at the turns that a seat has left, however long the game has been.
pub const TURNS_TO_PLAY: u32 = 25;
