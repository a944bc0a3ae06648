//! The layers after the sum, in floating point, learning by Adam.

use std::array;

use rand::Rng;

use super::Vector;
use crate::isa::Isa;
use crate::network::{FULL, HIDDEN, HIDDEN_SHIFT, Head, OUTPUT_SHIFT, WIDTH};
use crate::train::floats::{add_scaled, dot};

/// The value that an output of one stands for.
const UNIT: f32 = 1600.0;
const HEAD_RATE: f32 = 0.004;
/// A head takes one Adam step for this many examples.
const HEAD_BATCH: u32 = 128;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Layers {
    hidden: [Vector; HIDDEN],
    direct: Vector,
    hidden_bias: [f32; HIDDEN],
    output: [f32; HIDDEN],
    output_bias: [f32; 8],
}

const PARAMETERS: usize = size_of::<Layers>() / size_of::<f32>();

#[derive(Clone)]
pub struct LearningHead {
    layers: Layers,
    /// The hidden weights by input, so that the forward pass vectorises as well as the backward.
    by_input: [[f32; HIDDEN]; WIDTH],
    gradient: Layers,
    examples: u32,
    /// Adam's running means of the gradient and of its square.
    moments: [[f32; PARAMETERS]; 2],
}

impl LearningHead {
    pub fn new(random: &mut impl Rng) -> Self {
        let mut uniform = |limit: f32| random.random_range(-limit..limit);
        let layers = Layers {
            hidden: array::from_fn(|_| array::from_fn(|_| uniform(0.3))),
            direct: array::from_fn(|_| uniform(0.1)),
            hidden_bias: [0.1; HIDDEN],
            output: array::from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 }),
            output_bias: [0.0; 8],
        };
        let gradient = bytemuck::Zeroable::zeroed();
        let mut head = Self {
            layers,
            by_input: [[0.0; HIDDEN]; WIDTH],
            gradient,
            examples: 0,
            moments: [[0.0; PARAMETERS], [1.0; PARAMETERS]],
        };
        head.transpose();
        head
    }

    pub fn resume(&mut self, head: &Head) {
        self.layers = Layers::from_quantised(head);
        self.transpose();
    }

    pub fn quantised(&self) -> Head {
        self.layers.quantised()
    }

    /// The gradient of the loss with respect to `sum`.
    #[inline(always)]
    pub fn learn(
        &mut self,
        isa: impl Isa,
        sum: &Vector,
        pace: f32,
        pull: impl FnOnce(f32) -> f32,
    ) -> Vector {
        let (layers, gradient) = (&self.layers, &mut self.gradient);
        let mut clipped = *sum;
        for total in &mut clipped {
            *total = total.clamp(0.0, 1.0);
        }
        // Four partial sums, so that the additions need not wait for one another.
        let mut partial = [layers.hidden_bias, [0.0; HIDDEN], [0.0; HIDDEN], [0.0; HIDDEN]];
        for (inputs, weights) in
            clipped.as_chunks::<4>().0.iter().zip(self.by_input.as_chunks::<4>().0)
        {
            for lane in 0..4 {
                add_scaled(isa, &mut partial[lane], &weights[lane], inputs[lane]);
            }
        }
        let mut hidden = [0.0; HIDDEN];
        for (unit, activation) in hidden.iter_mut().enumerate() {
            *activation =
                (partial[0][unit] + partial[1][unit] + partial[2][unit] + partial[3][unit])
                    .max(0.0);
        }
        let output = layers.output_bias[0]
            + dot(isa, &hidden, &layers.output)
            + dot(isa, sum, &layers.direct);

        let pull = pull(output * UNIT);
        gradient.output_bias[0] += pull;
        add_scaled(isa, &mut gradient.output, &hidden, pull);
        add_scaled(isa, &mut gradient.direct, sum, pull);
        let mut back = [0.0; WIDTH];
        for (unit, &activation) in hidden.iter().enumerate() {
            let pull = if activation > 0.0 { pull * layers.output[unit] } else { 0.0 };
            gradient.hidden_bias[unit] += pull;
            add_scaled(isa, &mut gradient.hidden[unit], &clipped, pull);
            add_scaled(isa, &mut back, &layers.hidden[unit], pull);
        }
        for ((back, &total), &direct) in back.iter_mut().zip(sum).zip(&layers.direct) {
            *back = pull * direct + if (0.0..1.0).contains(&total) { *back } else { 0.0 };
        }

        self.examples += 1;
        if self.examples.is_multiple_of(HEAD_BATCH) {
            self.step(pace);
        }
        back
    }

    #[inline(always)]
    fn step(&mut self, pace: f32) {
        let limit = f32::from(i8::MAX) / HIDDEN_SCALE;
        let weights: &mut [f32; PARAMETERS] = bytemuck::cast_mut(&mut self.layers);
        let gradient: &mut [f32; PARAMETERS] = bytemuck::cast_mut(&mut self.gradient);
        let [mean, square] = &mut self.moments;

        for index in 0..PARAMETERS {
            // The offset keeps a dead unit's moments from fading into slow, denormal numbers.
            let slope = std::mem::take(&mut gradient[index]) + 1e-12;
            mean[index] += 0.1 * (slope - mean[index]);
            square[index] += 0.01 * (slope * slope - square[index]);
            let moved =
                weights[index] - pace * HEAD_RATE * mean[index] / (square[index].sqrt() + 1e-4);
            weights[index] = moved.clamp(-limit, limit);
        }
        self.transpose();
    }

    fn transpose(&mut self) {
        for (unit, weights) in self.layers.hidden.iter().enumerate() {
            for (by_input, &weight) in self.by_input.iter_mut().zip(weights) {
                by_input[unit] = weight;
            }
        }
    }
}

const HIDDEN_SCALE: f32 = (1 << HIDDEN_SHIFT) as f32;
const OUTPUT_SCALE: f32 = UNIT * (1 << OUTPUT_SHIFT) as f32;

impl Layers {
    fn from_quantised(head: &Head) -> Self {
        let full = f32::from(FULL);
        let hidden = |unit: usize, input: usize| {
            f32::from(head.hidden[input / 4][unit][input % 4]) / HIDDEN_SCALE
        };
        Self {
            hidden: array::from_fn(|unit| array::from_fn(|input| hidden(unit, input))),
            hidden_bias: head.hidden_bias.map(|bias| (bias as f32 / HIDDEN_SCALE - 0.5) / full),
            output: head.output.map(|weight| weight as f32 * full / OUTPUT_SCALE),
            direct: head.direct.map(|weight| f32::from(weight) * full / OUTPUT_SCALE),
            output_bias: array::from_fn(|index| head.output_bias[index] as f32 / OUTPUT_SCALE),
        }
    }

    fn quantised(&self) -> Head {
        let full = f32::from(FULL);
        let hidden =
            |unit: usize, input: usize| (self.hidden[unit][input] * HIDDEN_SCALE).round() as i8;
        Head {
            hidden: array::from_fn(|group| {
                array::from_fn(|unit| array::from_fn(|input| hidden(unit, 4 * group + input)))
            }),
            // The extra half makes the shift that follows round to nearest.
            hidden_bias: self
                .hidden_bias
                .map(|bias| ((bias * full + 0.5) * HIDDEN_SCALE).round() as i32),
            output: self.output.map(|weight| (weight * OUTPUT_SCALE / full).round() as i32),
            direct: self.direct.map(|weight| (weight * OUTPUT_SCALE / full).round() as i16),
            output_bias: array::from_fn(|index| {
                if index == 0 { (self.output_bias[0] * OUTPUT_SCALE) as i32 } else { 0 }
            }),
        }
    }
}
