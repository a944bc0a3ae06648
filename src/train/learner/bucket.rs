//! The layers after the accumulator, in floating point, learning by Adam.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast_mut};
use rand::Rng;

use super::Vector;
use super::floats::{add_scaled, dot};
use crate::isa::Isa;
use crate::network::{HIDDEN, HIDDEN_SHIFT, OUTPUT_SHIFT, WIDTH};

/// The value that an output of one stands for.
pub const UNIT: f32 = 1600.0;
/// What a weight of one is stored as, in the hidden layer and in an output.
pub const HIDDEN_SCALE: f32 = (1 << HIDDEN_SHIFT) as f32;
pub const OUTPUT_SCALE: f32 = UNIT * (1 << OUTPUT_SHIFT) as f32;
/// A bucket takes one step for this many examples.
const BATCH: u32 = 128;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Output {
    pub hidden: [f32; HIDDEN],
    /// From the accumulator, after its activation and before.
    pub activated: Vector,
    pub linear: Vector,
    /// With padding to a whole vector.
    pub bias: [f32; 16],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Layers {
    pub hidden: [Vector; HIDDEN],
    pub hidden_bias: [f32; HIDDEN],
    pub outputs: [Output; 2],
}

const PARAMETERS: usize = size_of::<Layers>() / size_of::<f32>();

impl Layers {
    pub fn random(random: &mut impl Rng) -> Self {
        let mut uniform = |limit: f32| random.random_range(-limit..limit);
        let mut layers = Self {
            hidden: from_fn(|_| from_fn(|_| uniform(0.3))),
            hidden_bias: [0.1; HIDDEN],
            outputs: Zeroable::zeroed(),
        };
        layers.outputs[0].hidden = from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 });
        layers.outputs[0].linear = from_fn(|_| uniform(0.1));
        layers
    }
}

/// A hidden bias as it is stored, where an activation of one is stored as `one`. The extra half
/// makes the shift that follows it round to nearest.
pub fn quantised_bias(bias: f32, one: f32) -> i32 {
    ((bias * one + 0.5) * HIDDEN_SCALE).round() as i32
}

/// The inverse of [`quantised_bias`].
pub fn float_bias(bias: i32, one: f32) -> f32 {
    (bias as f32 / HIDDEN_SCALE - 0.5) / one
}

/// The gradient of the loss with respect to the accumulator, after its activation and before.
pub struct Backward {
    pub activated: Vector,
    pub linear: Vector,
}

#[derive(Clone)]
pub struct LearningBucket {
    pub layers: Layers,
    /// The hidden weights by input, so that the forward pass vectorises as well as the backward.
    by_input: [[f32; HIDDEN]; WIDTH],
    gradient: Layers,
    examples: u32,
    /// Adam's running means of the gradient and of its square.
    moments: [[f32; PARAMETERS]; 2],
}

impl LearningBucket {
    pub fn new(layers: &Layers) -> Self {
        Self {
            layers: *layers,
            by_input: transposed(&layers.hidden),
            gradient: Zeroable::zeroed(),
            examples: 0,
            moments: [[0.0; PARAMETERS], [1.0; PARAMETERS]],
        }
    }

    /// Adds one example to the batch. `gradient` gives the slopes of the loss at the outputs.
    #[inline(always)]
    pub fn backpropagate<const OUTPUTS: usize>(
        &mut self,
        isa: impl Isa,
        (activated, linear): (&Vector, &Vector),
        gradient: impl FnOnce([f32; OUTPUTS]) -> [f32; OUTPUTS],
    ) -> Backward {
        let (layers, total) = (&self.layers, &mut self.gradient);
        // Four partial sums, so that the additions need not wait for one another.
        let mut partial = [layers.hidden_bias, [0.0; HIDDEN], [0.0; HIDDEN], [0.0; HIDDEN]];
        for (inputs, weights) in
            activated.as_chunks::<4>().0.iter().zip(self.by_input.as_chunks::<4>().0)
        {
            for lane in 0..4 {
                add_scaled(isa, &mut partial[lane], &weights[lane], inputs[lane]);
            }
        }
        let mut hidden = [0.0; HIDDEN];
        for (unit, activation) in hidden.iter_mut().enumerate() {
            let sum = partial[0][unit] + partial[1][unit] + partial[2][unit] + partial[3][unit];
            *activation = if sum > 0.0 { sum } else { 0.0 };
        }
        let mut values = [0.0; OUTPUTS];
        for (value, output) in values.iter_mut().zip(&layers.outputs) {
            let paths = dot(isa, activated, &output.activated) + dot(isa, linear, &output.linear);
            *value = UNIT * (output.bias[0] + dot(isa, &hidden, &output.hidden) + paths);
        }

        let mut back = Backward { activated: [0.0; WIDTH], linear: [0.0; WIDTH] };
        let mut at_hidden = [0.0; HIDDEN];
        for (index, slope) in gradient(values).into_iter().enumerate() {
            let (output, total) = (&layers.outputs[index], &mut total.outputs[index]);
            total.bias[0] += slope;
            add_scaled(isa, &mut total.hidden, &hidden, slope);
            add_scaled(isa, &mut total.activated, activated, slope);
            add_scaled(isa, &mut total.linear, linear, slope);
            add_scaled(isa, &mut at_hidden, &output.hidden, slope);
            add_scaled(isa, &mut back.activated, &output.activated, slope);
            add_scaled(isa, &mut back.linear, &output.linear, slope);
        }
        for (slope, &activation) in at_hidden.iter_mut().zip(&hidden) {
            *slope = if activation > 0.0 { *slope } else { 0.0 };
        }
        add_scaled(isa, &mut total.hidden_bias, &at_hidden, 1.0);
        for (unit, &slope) in at_hidden.iter().enumerate() {
            add_scaled(isa, &mut total.hidden[unit], activated, slope);
            add_scaled(isa, &mut back.activated, &layers.hidden[unit], slope);
        }
        self.examples += 1;
        back
    }

    /// Takes a step if the batch is full. `project` first bends its gradient to any constraint.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, project: fn(&mut Layers)) {
        if !self.examples.is_multiple_of(BATCH) {
            return;
        }
        project(&mut self.gradient);
        let limit = f32::from(i8::MAX) / HIDDEN_SCALE;
        let weights: &mut [f32; PARAMETERS] = cast_mut(&mut self.layers);
        let gradient: &mut [f32; PARAMETERS] = cast_mut(&mut self.gradient);
        let [mean, square] = &mut self.moments;
        for index in 0..PARAMETERS {
            // The offset keeps a dead unit's moments from fading into slow, denormal numbers.
            let slope = std::mem::take(&mut gradient[index]) + 1e-12;
            mean[index] += 0.1 * (slope - mean[index]);
            square[index] += 0.01 * (slope * slope - square[index]);
            let moved = weights[index] - rate * mean[index] / (square[index].sqrt() + 1e-4);
            weights[index] = moved.clamp(-limit, limit);
        }
        self.by_input = transposed(&self.layers.hidden);
    }
}

fn transposed(hidden: &[Vector; HIDDEN]) -> [[f32; HIDDEN]; WIDTH] {
    from_fn(|input| from_fn(|unit| hidden[unit][input]))
}
