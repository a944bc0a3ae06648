//! The move ordering policy: how good a move looks before its position is evaluated.
//!
//! A move has a few features, each with a weight. Their sum is the logarithm of its odds of being
//! the one that the evaluation prefers. All of a node's moves cost less than two evaluations.

mod features;
#[cfg(test)]
mod tests;

pub use self::features::{FEATURE_COUNT, Features, each_move};
use super::board::Board;
use super::size::Size;
use crate::isa::Isa;

/// The weight that makes a move e times as likely.
pub const UNIT: i32 = 16;

/// For 6x6 and 8x8, a signed byte for each feature. `octello train policy` writes them.
static WEIGHTS: [&[u8; FEATURE_COUNT]; 2] =
    [include_bytes!("6x6.policy"), include_bytes!("8x8.policy")];

/// A policy pays only where a set of squares fits in one word.
pub const fn serves<S: Size>() -> bool {
    S::STRIDE == 8
}

/// Gives each of the `moves` to `take`, with its log-odds. Only their differences matter.
#[inline(always)]
pub fn rank<S: Size>(
    isa: impl Isa,
    board: Board<S>,
    moves: S::Bits,
    mut take: impl FnMut(u32, i32),
) {
    let weights = WEIGHTS[S::INDEX];
    each_move(
        isa,
        board,
        moves,
        #[inline(always)]
        |square, features: Features| {
            let mut sum = 0;
            for feature in features {
                sum += i32::from(weights[feature].cast_signed());
            }
            take(square, sum);
        },
    );
}
