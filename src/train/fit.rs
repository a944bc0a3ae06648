//! Fitting weights to labelled positions, and measuring them on those held out.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::batches::Samples;
use super::learner::Learner;
use crate::isa::{Isa, Portable, VectorPath, with_isa};
use crate::network::{Bundled, Inputs, Network, Shape};

/// The rows are clipped after this many examples for each of them.
const CLIP_INTERVAL: usize = 2;

/// What a game's network is to learn.
pub trait Course<const TURNED: usize> {
    type Sample;
    type Plain: Bundled;

    /// What errors are measured in.
    const UNIT: &str;

    fn shape(&self) -> Shape;

    /// The inputs for a position, in one of its symmetries at random.
    fn inputs(
        &self,
        isa: impl Isa,
        sample: &Self::Sample,
        random: &mut StdRng,
    ) -> Inputs<TURNED, Self::Plain>;

    /// By how much `value` is above the label.
    fn error(sample: &Self::Sample, value: f32) -> f32;

    /// The slope of the loss at an error, between about -1 and 1.
    fn pull(error: f32) -> f32;
}

/// How weights are fitted. The same games and seed give the same file.
pub struct Fit {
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
    /// Returns the weights file.
    pub(super) fn run<const TURNED: usize, C: Course<TURNED>>(
        &self,
        course: &C,
        samples: Samples<C::Sample>,
        tell: &mut dyn FnMut(&str),
    ) -> anyhow::Result<Vec<u8>> {
        let Samples { mut training, held_out } = samples;
        tell(&format!("{} positions, and {} held out", training.len(), held_out.len()));
        let mut random = StdRng::seed_from_u64(self.seed);
        let mut learner = Learner::new(course.shape(), &mut random);
        if let Some(packed) = &self.start {
            learner.resume(&Network::unpack(course.shape(), packed)?);
        }
        for epoch in 0..self.epochs {
            training.shuffle(&mut random);
            let error = with_isa!(VectorPath::best(), |isa| isa.compiled(
                #[inline(always)]
                || self.epoch(isa, epoch, course, &training, &mut learner, &mut random)
            ));
            tell(&format!("epoch {}: mean error {error:.3} {}", epoch + 1, C::UNIT));
        }

        let packed = learner.pack();
        let network = Network::unpack(course.shape(), &packed)?;
        let errors = held_out.iter().map(|sample| {
            let inputs = course.inputs(Portable, sample, &mut random);
            let value = network.evaluate_afresh(&inputs);
            f64::from(C::error(sample, value as f32).abs())
        });
        let error = errors.sum::<f64>() / held_out.len() as f64;
        tell(&format!("held out, in integers: mean error {error:.3} {}", C::UNIT));
        Ok(packed)
    }

    /// One pass over the samples. Returns their mean error.
    #[inline(always)]
    fn epoch<const TURNED: usize, C: Course<TURNED>>(
        &self,
        isa: impl Isa,
        epoch: u32,
        course: &C,
        samples: &[C::Sample],
        learner: &mut Learner,
        random: &mut StdRng,
    ) -> f64 {
        let (mut total_error, mut waiting) = (0.0, None);
        let clip_interval = CLIP_INTERVAL * course.shape().rows;
        for (index, sample) in samples.iter().enumerate() {
            // The pace falls in a straight line to nothing.
            let done = (epoch as f32 + index as f32 / samples.len() as f32) / self.epochs as f32;
            if index.is_multiple_of(clip_interval) {
                learner.clip_rows();
            }
            let inputs = course.inputs(isa, sample, random);
            learner.prefetch(&inputs);
            // Each example waits a turn, while its rows arrive.
            if let Some((inputs, sample)) = waiting.replace((inputs, sample)) {
                learner.learn(isa, &inputs, self.pace * (1.0 - done), |value| {
                    let error = C::error(sample, value);
                    total_error += f64::from(error.abs());
                    C::pull(error)
                });
            }
        }
        total_error / samples.len() as f64
    }
}
