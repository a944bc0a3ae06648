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

    /// Quiet parts gain this for each turn that they bring the pod nearer to a base.
    pub const PER_TURN_GAINED: i32 = 400;
    pub const JUMP: i32 = 300;
    pub const FREE_MOVE: i32 = 200;
    pub const ENTER: i32 = 300;
    pub const LIBERATE: i32 = 4_000;
    /// A new prong that opens a jump over an enemy, or over a friend.
    pub const AIMS_AT_ENEMY: i32 = 1_200;
    pub const AIMS_AT_FRIEND: i32 = 400;
    pub const REPOSITION: i32 = -1_500;
    pub const PER_LIFTED_POD: i32 = -700;
    /// Capturing a friend, or leaving an enemy that could be captured.
    pub const PERVERSE: i32 = -20_000;
}

pub const QUIESCENCE_TURNS: i32 = 6;
pub const ASPIRATION: Value = 40;

pub const FUTILITY_DEPTH: i32 = 5;
pub const FUTILITY_BASE: Value = 30;
pub const FUTILITY_PER_TURN: Value = 100;

/// A late part is reduced by `(base + slope * log2(depth) * log2(tried)) / 100` turns.
pub const REDUCTION_BASE: i32 = 40;
pub const REDUCTION_SLOPE: i32 = 45;

/// Off the principal variation, `base + slope * depth * depth` parts are tried.
pub const QUIET_BASE: i32 = 9;
pub const QUIET_SLOPE: i32 = 3;

/// A stack move is searched in full if the product of its pods' prong counts is at most this,
/// doubled for each turn of depth.
pub const BURST_BUDGET: usize = 64;

/// How far back past the last progress to look for a repetition, where a liberation can undo a
/// capture.
pub const LIBERATION_CYCLE: usize = 24;

/// A guess at the turns that a seat has left, however long the game has been.
pub const TURNS_TO_PLAY: u32 = 25;
