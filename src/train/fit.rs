//! Fitting weights to self-play games, and measuring them on games held out.

use std::path::PathBuf;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::learner::Learner;
use super::samples::{Sample, Samples};
use crate::isa::{Isa, VectorPath, with_isa};
use crate::network::Network;
use crate::reversi::BoardSize;
use crate::reversi::bits::Bits;
use crate::reversi::evaluation::Patterns;
use crate::reversi::size::{Size, with_size};

/// How weights are fitted. The same games and seed give the same file.
pub struct Fit {
    pub size: BoardSize,
    pub epochs: u32,
    pub seed: u64,
    /// How much of a label comes from the next position's label, not from its own search: TD(λ).
    /// Later searches see further, but along one line only.
    pub lambda: f32,
    /// The learning rate at the start, as a share of the one that suits new weights.
    pub pace: f32,
    /// A weights file to carry on from.
    pub start: Option<Vec<u8>>,
}

impl Fit {
    /// Returns the weights file for the games in `folders`.
    pub fn run(
        &self,
        folders: &[PathBuf],
        tell: &mut dyn FnMut(String),
    ) -> anyhow::Result<Vec<u8>> {
        with_size!(self.size, |S| {
            let samples = Samples::<S>::read(self.size, folders, self.lambda)?;
            with_isa!(VectorPath::best(), |isa| self.fit(isa, samples, tell))
        })
    }

    fn fit<S: Size>(
        &self,
        isa: impl Isa,
        samples: Samples<S>,
        tell: &mut dyn FnMut(String),
    ) -> anyhow::Result<Vec<u8>> {
        let Samples { mut training, held_out } = samples;
        tell(format!("{} positions, and {} held out", training.len(), held_out.len()));
        let views = std::array::from_fn(|symmetry| Patterns::new::<S>().reflected::<S>(symmetry));
        let mut random = StdRng::seed_from_u64(self.seed);
        let mut learner = Learner::new(views[0].shape(), &mut random);
        if let Some(packed) = &self.start {
            learner.resume(&Network::unpack(views[0].shape(), packed)?);
        }
        for epoch in 0..self.epochs {
            training.shuffle(&mut random);
            let total_error = isa.compiled(
                #[inline(always)]
                || {
                    let (mut total_error, mut waiting) = (0.0, None);
                    for (index, sample) in training.iter().enumerate() {
                        // The pace falls in a straight line to nothing.
                        let done = (epoch as f32 + index as f32 / training.len() as f32)
                            / self.epochs as f32;
                        let inputs = sample.inputs(isa, &views, &mut random);
                        learner.prefetch(&inputs);
                        // Each example waits a turn, while its rows arrive.
                        if let Some((inputs, label)) = waiting.replace((inputs, sample.label)) {
                            total_error += f64::from(
                                learner.learn(isa, &inputs, label, self.pace * (1.0 - done)).abs(),
                            );
                        }
                    }
                    total_error
                },
            );
            tell(format!(
                "epoch {}: mean error {:.3} discs",
                epoch + 1,
                total_error / training.len() as f64 / 100.0
            ));
        }

        let packed = learner.pack();
        let network = Network::unpack(views[0].shape(), &packed)?;
        let mut error = |sample: &Sample<S>| {
            let value = network.evaluate(isa, &sample.inputs(isa, &views, &mut random));
            (
                sample.board.empties().count() / 10,
                f64::from((value as f32 - sample.label).abs()) / 100.0,
            )
        };
        let errors: Vec<_> = held_out.iter().map(&mut error).collect();
        tell(summary(&errors));
        Ok(packed)
    }
}

/// The mean of errors that are each tagged with their tens of empties.
fn summary(errors: &[(u32, f64)]) -> String {
    let mean = |tens: Option<u32>| {
        let chosen = errors.iter().filter(|(tag, _)| tens.is_none_or(|tens| tens == *tag));
        chosen.clone().map(|(_, error)| error).sum::<f64>() / chosen.count() as f64
    };
    let most = errors.iter().map(|&(tens, _)| tens).max().unwrap_or(0);
    let phases: Vec<_> = (0..=most).map(|tens| format!("{:.2}", mean(Some(tens)))).collect();
    format!(
        "held out, in integers: mean error {:.3} discs; by tens of empties {}",
        mean(None),
        phases.join(" ")
    )
}
