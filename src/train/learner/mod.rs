//! The networks in floating point, learning one example at a time.
//!
//! Output buckets learn by Adam. Rows learn by Adagrad, with one step size for a whole row.

mod bucket;
mod floats;
mod plain;
mod symmetric;

pub use self::plain::{PlainExample, PlainLearner};
pub use self::symmetric::{SymmetricExample, SymmetricLearner, Ties};
use crate::isa::Isa;
use crate::network::WIDTH;

type Vector = [f32; WIDTH];

pub trait Learner {
    type Example: Send;

    /// Starts fetching the rows of an example that is soon to be learnt.
    fn prefetch(&self, example: &Self::Example);

    /// Takes a step at `rate` times the full learning rate. `gradient` gives the slope of the loss
    /// at the network's value.
    fn learn(
        &mut self,
        isa: impl Isa,
        example: &Self::Example,
        rate: f32,
        gradient: impl FnOnce(f32) -> f32,
    );

    /// Holds the rows to what can be stored, so that others can learn to make up for it.
    fn constrain(&mut self);
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct LearningRow(Vector);

impl LearningRow {
    /// Rows start at zero, so that those never seen add nothing.
    const ZERO: Self = Self([0.0; WIDTH]);

    fn clip(&mut self, limit: f32) {
        for weight in &mut self.0 {
            *weight = weight.clamp(-limit, limit);
        }
    }
}

/// A row's fading sum of squared gradients. Rare rows take longer steps.
#[derive(Clone, Copy, Default)]
struct Activity(f32);

impl Activity {
    /// Notes a gradient of this squared length. A step is divided by the root of the result.
    #[inline(always)]
    fn note(&mut self, squared_length: f32) -> f32 {
        const FADE: f32 = 0.999;
        /// Keeps a row's first steps short.
        const FLOOR: f32 = 0.5;
        self.0 = self.0 * FADE + squared_length;
        self.0 + FLOOR
    }
}
