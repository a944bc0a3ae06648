//! Stochastic gradient descent over labelled positions.

use std::sync::mpsc::sync_channel;
use std::thread;

use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::learner::Learner;
use crate::isa::{Isa, VectorPath, compiled, with_isa};

/// One thread turns this many samples into examples while another learns the last lot.
const CHUNK: usize = 1024;
/// The rows are constrained after this many chunks.
const CONSTRAINT_INTERVAL: usize = 256;

/// What a game's network is to learn.
pub trait Dataset: Sync {
    type Sample: Sync;
    type Example: Send;

    /// What errors are measured in.
    const UNIT: &str;

    /// The features of a position. `random` may choose among its images.
    fn example(&self, isa: impl Isa, sample: &Self::Sample, random: &mut StdRng) -> Self::Example;

    /// By how much `value` is above the label.
    fn error(sample: &Self::Sample, value: f32) -> f32;

    /// The slope of the loss at an error, between about -1 and 1.
    fn gradient(error: f32) -> f32;
}

/// How weights are fitted. The same games and seed give the same file.
pub struct Fit {
    pub epochs: u32,
    pub seed: u64,
    /// How much of a label comes from the next position's label, not from its own search: TD(λ).
    /// Later searches see further, but along one line only.
    pub lambda: f32,
    /// The learning rate at the start, as a share of the one that suits new weights. It falls in a
    /// straight line to nothing.
    pub rate: f32,
    /// A weights file to carry on from.
    pub start: Option<Vec<u8>>,
}

impl Fit {
    pub(super) fn descend<D: Dataset>(
        &self,
        dataset: &D,
        samples: &mut [D::Sample],
        learner: &mut impl Learner<Example = D::Example>,
        random: &mut StdRng,
        tell: &mut dyn FnMut(&str),
    ) {
        for epoch in 0..self.epochs {
            samples.shuffle(random);
            let rate = |done: f32| self.rate * (1.0 - (epoch as f32 + done) / self.epochs as f32);
            let error = with_isa!(VectorPath::best(), |isa| {
                one_epoch(isa, dataset, samples, learner, rate, random)
            });
            tell(&format!("epoch {}: mean error {error:.3} {}", epoch + 1, D::UNIT));
        }
    }
}

/// Reports and returns the error of the finished network, given its value for each sample.
pub(super) fn measure<D: Dataset>(
    held_out: &[D::Sample],
    mut value: impl FnMut(&D::Sample) -> i32,
    tell: &mut dyn FnMut(&str),
) -> f64 {
    let errors = held_out.iter().map(|sample| D::error(sample, value(sample) as f32).abs());
    let error = errors.map(f64::from).sum::<f64>() / held_out.len().max(1) as f64;
    tell(&format!("held out, in integers: mean error {error:.3} {}", D::UNIT));
    error
}

/// Returns the mean error. `rate` is told the share of the epoch that is done.
fn one_epoch<D: Dataset>(
    isa: impl Isa,
    dataset: &D,
    samples: &[D::Sample],
    learner: &mut impl Learner<Example = D::Example>,
    rate: impl Fn(f32) -> f32,
    random: &mut StdRng,
) -> f64 {
    let mut total_error = 0.0;
    thread::scope(|scope| {
        let (sender, receiver) = sync_channel(2);
        scope.spawn(move || {
            samples
                .chunks(CHUNK)
                .try_for_each(|chunk| sender.send(examples(isa, dataset, chunk, random)))
        });
        for (index, (chunk, examples)) in samples.chunks(CHUNK).zip(receiver).enumerate() {
            let rate = rate((index * CHUNK) as f32 / samples.len() as f32);
            total_error += f64::from(learn::<D, _>(isa, chunk, &examples, learner, rate));
            if (index + 1).is_multiple_of(CONSTRAINT_INTERVAL) {
                learner.constrain();
            }
        }
    });
    learner.constrain();
    total_error / samples.len() as f64
}

fn examples<D: Dataset>(
    isa: impl Isa,
    dataset: &D,
    samples: &[D::Sample],
    random: &mut StdRng,
) -> Vec<D::Example> {
    compiled!(isa, || {
        let mut examples = Vec::with_capacity(samples.len());
        for sample in samples {
            examples.push(dataset.example(isa, sample, random));
        }
        examples
    })
}

/// Returns the total error.
fn learn<D: Dataset, L: Learner<Example = D::Example>>(
    isa: impl Isa,
    samples: &[D::Sample],
    examples: &[D::Example],
    learner: &mut L,
    rate: f32,
) -> f32 {
    compiled!(isa, || {
        let mut total_error = 0.0;
        for (index, (sample, example)) in samples.iter().zip(examples).enumerate() {
            if let Some(next) = examples.get(index + 1) {
                learner.prefetch(next);
            }
            learner.learn(isa, example, rate, |value| {
                let error = D::error(sample, value);
                total_error += error.abs();
                D::gradient(error)
            });
        }
        total_error
    })
}
