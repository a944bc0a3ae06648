//! Training for Reversi: the network learns the final margin.

mod games;
mod ordering;
mod probcut;
mod samples;
mod self_play;

use std::path::PathBuf;

pub use ordering::fit_ordering;
pub use probcut::fit_probcut_sigmas;
pub use self_play::SelfPlay;

use super::Fit;
use crate::reversi::BoardSize;
use crate::reversi::size::with_size;

/// Returns the weights file for the games in `folders`.
pub fn fit(
    plan: &Fit,
    size: BoardSize,
    folders: &[PathBuf],
    tell: &mut dyn FnMut(&str),
) -> anyhow::Result<Vec<u8>> {
    with_size!(size, |S| {
        let samples = samples::read::<S>(size, folders, plan.lambda)?;
        plan.run(&samples::Margins::<S>::new(), samples, tell)
    })
}

#[cfg(fuzzing)]
pub(super) fn read_games(folders: &[PathBuf]) -> anyhow::Result<()> {
    samples::read::<crate::reversi::size::Six>(BoardSize::Six, folders, 0.5).map(drop)
}
