//! Every tuned number of the Octi engine. Scores are hundredths of about a mounted prong.

use crate::game::Value;
use crate::octi::variant::Game;

/// What the evaluation counts, for one game.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// A bare pod on the board, in reserve, and captured.
    pub pod: Value,
    pub reserve: Value,
    pub captured: Value,
    /// All the prongs of one pod, by their number.
    pub mounted: [Value; 9],
    /// Added for a superprong in a pod, and the worth of one in hand.
    pub mounted_superprong: Value,
    pub superprong_in_hand: Value,
    /// Each prong in hand, and more for each of the first [`SCARCE_PRONGS`].
    pub prong_in_hand: Value,
    pub scarce_prong: Value,
    /// Each pod, by its turns to the nearest base that is worth taking.
    pub advance: [Value; 16],
    /// The leading pod, or where several bases are needed each base's own pod, by its turns.
    pub race: [Value; 16],
    /// Each square that a pod can step to, and each that it can land on.
    pub step: Value,
    pub landing: Value,
    /// Each enemy square that the team could jump, and each prong there.
    pub attack: Value,
    pub attacked_prong: Value,
    /// Each of its own bases that the team stands on.
    pub at_home: Value,
    /// Each pod that shares its square with an earlier one.
    pub stacked: Value,
    /// Each friendly square next to a pod: a springboard in waiting, and a block to a jump.
    pub neighbour: Value,
    /// Being to move.
    pub initiative: Value,
}

pub const SCARCE_PRONGS: u8 = 5;

/// A seat of `octi-four` that is out, on top of the pods that it lost.
pub const SEAT_OUT: Value = -900;

/// After so many quiet turns, the evaluation fades by one part in [`FADE_TURNS`] with each more,
/// to make the leader act. From then on the count is part of the table's key.
pub const FRESH_TURNS: u32 = 24;
pub const FADE_TURNS: Value = 150;

const FAST: Weights = Weights {
    pod: 400,
    reserve: 370,
    captured: 0,
    mounted: [0, 85, 165, 235, 295, 345, 385, 415, 435],
    mounted_superprong: 250,
    superprong_in_hand: 230,
    prong_in_hand: 15,
    scarce_prong: 55,
    advance: [0, 120, 92, 68, 50, 34, 21, 10, 3, 0, -5, -10, -15, -20, -25, -50],
    race: [0, 150, 90, 50, 25, 10, 0, -8, -16, -24, -32, -40, -48, -56, -64, -150],
    step: 2,
    landing: 17,
    attack: 105,
    attacked_prong: 20,
    at_home: -20,
    stacked: -70,
    neighbour: 17,
    initiative: 100,
};

const KIDS: Weights = Weights { pod: 480, prong_in_hand: 25, landing: 8, ..FAST };

const FULL: Weights = Weights {
    captured: 60,
    prong_in_hand: 5,
    reserve: 385,
    landing: 24,
    advance: [70, 60, 50, 40, 31, 23, 16, 10, 5, 0, -4, -8, -12, -16, -20, -40],
    race: [220, 130, 95, 68, 47, 30, 17, 7, 0, -6, -12, -18, -24, -30, -36, -60],
    ..FAST
};

const FOUR: Weights = Weights { at_home: 0, captured: 80, prong_in_hand: 20, ..FAST };

pub const fn weights(game: Game) -> Weights {
    match game {
        Game::Full => FULL,
        Game::Fast => FAST,
        Game::Kids => KIDS,
        Game::Four => FOUR,
    }
}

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
pub const FUTILITY_BASE: Value = 60;
pub const FUTILITY_PER_TURN: Value = 160;

/// A late part is reduced by `(base + slope * log2(depth) * log2(tried)) / 100` turns.
pub const REDUCTION_BASE: i32 = 40;
pub const REDUCTION_SLOPE: i32 = 30;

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
