//! Training for Octi: the network learns the chance of winning.

mod games;
mod policy;
mod samples;
mod self_play;

use std::path::PathBuf;

pub use policy::fit_policy;
pub use samples::lead;
pub use self_play::{SelfPlay, press};

use self::samples::Chances;
use super::Fit;
use super::batches::Samples;
use super::fit::{Dataset, measure};
use super::learner::PlainLearner;
use crate::isa::Portable;
use crate::network::{Network, file};
use crate::octi::Variant;
use crate::octi::evaluation::weights;
use rand::SeedableRng;
use rand::rngs::StdRng;

/// Returns the weights file for the games in `folders`, which may have any modifiers.
pub fn fit(
    plan: &Fit,
    game: Variant,
    folders: &[PathBuf],
    tell: &mut dyn FnMut(&str),
) -> anyhow::Result<Vec<u8>> {
    let (header, dataset) = (weights::Header::of(game), Chances::new(game));
    let mut random = StdRng::seed_from_u64(plan.seed);
    let mut learner = PlainLearner::new(header.shape, &mut random);
    if let Some(file) = &plan.start {
        learner.resume(&weights::read(game, file)?);
    }
    let Samples { mut training, held_out } = dataset.read(folders, plan.lambda)?;
    tell(&format!("{} positions, and {} held out", training.len(), held_out.len()));
    plan.descend(&dataset, &mut training, &mut learner, &mut random, tell);

    let packed = learner.pack();
    let network = Network::unpack(header.shape, &packed)?;
    let value = |sample: &_| {
        let example = dataset.example(Portable, sample, &mut random);
        network.evaluate_afresh(&example.rows, example.bucket)
    };
    measure::<Chances>(&held_out, value, tell);
    Ok(file::join(1, &header, &packed)?)
}

#[cfg(fuzzing)]
pub(super) fn read_games(folders: &[PathBuf]) -> anyhow::Result<()> {
    Chances::new("octi-kids".parse()?).read(folders, 0.5).map(drop)
}
