//! Training for Octi: the network learns the chance of winning.

mod games;
mod policy;
mod samples;
mod self_play;

use std::path::PathBuf;

pub use policy::fit_policy;
pub use self_play::SelfPlay;

use super::Fit;
use crate::octi::Variant;

/// Returns the weights file for the games in `folders`, which may have any modifiers.
pub fn fit(
    plan: &Fit,
    game: Variant,
    folders: &[PathBuf],
    tell: &mut dyn FnMut(&str),
) -> anyhow::Result<Vec<u8>> {
    let course = samples::Chances::new(game);
    plan.run(&course, course.read(folders, plan.lambda)?, tell)
}

#[cfg(fuzzing)]
pub(super) fn read_games(folders: &[PathBuf]) -> anyhow::Result<()> {
    samples::Chances::new("octi-kids".parse()?).read(folders, 0.5).map(drop)
}
