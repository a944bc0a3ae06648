//! The network in floating point, learning one example at a time.

use std::array;

use rand::Rng;

use super::floats::{add_scaled, dot};
use crate::isa::Isa;
use crate::network::{
    BUNDLE_LIMITS, Bundled, FULL, HIDDEN, HIDDEN_SHIFT, Head, Inputs, Network, OUTPUT_SHIFT,
    QUARTER, Row, Shape, WIDTH,
};

/// The value that an output of one stands for.
const UNIT: f32 = 1600.0;
const ROW_RATE: f32 = 0.1;
const ACTIVITY_FADE: f32 = 0.999;
/// Keeps a row's first steps short.
const ACTIVITY_FLOOR: f32 = 0.5;
const HEAD_RATE: f32 = 0.004;
/// A head takes one Adam step for this many examples.
const HEAD_BATCH: u32 = 128;
const NEGLIGIBLE: u8 = 4;

type Vector = [f32; WIDTH];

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
struct LearningHead {
    layers: Layers,
    /// The hidden weights by input, so that the forward pass vectorises as well as the backward.
    by_input: [[f32; HIDDEN]; WIDTH],
    gradient: Layers,
    examples: u32,
    /// Adam's running means of the gradient and of its square.
    moments: [[f32; PARAMETERS]; 2],
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct LearningRow(Vector);

pub struct Learner {
    rows: Vec<LearningRow>,
    /// For each row, a fading sum of squared gradients. Rare rows take longer steps.
    row_activity: Vec<f32>,
    heads: Vec<LearningHead>,
    /// The stored weight of a row that stands for one.
    row_scale: f32,
    bundle_limits: [Vector; 2],
    /// For each bundle of the latest example, one in the lanes that were not cut off.
    gates: Vec<Vector>,
}

impl Learner {
    /// Rows start at zero, so that those never seen add nothing.
    pub fn new(shape: Shape, random: &mut impl Rng) -> Self {
        let mut uniform = |limit: f32| random.random_range(-limit..limit);
        let layers = Layers {
            hidden: array::from_fn(|_| array::from_fn(|_| uniform(0.3))),
            direct: array::from_fn(|_| uniform(0.1)),
            hidden_bias: [0.1; HIDDEN],
            output: array::from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 }),
            output_bias: [0.0; 8],
        };
        let gradient = bytemuck::Zeroable::zeroed();
        let mut head = LearningHead {
            layers,
            by_input: [[0.0; HIDDEN]; WIDTH],
            gradient,
            examples: 0,
            moments: [[0.0; PARAMETERS], [1.0; PARAMETERS]],
        };
        head.transpose();
        let row_scale = f32::from(FULL << shape.fine_bits);
        Self {
            rows: vec![LearningRow([0.0; WIDTH]); shape.rows],
            row_activity: vec![0.0; shape.rows],
            heads: vec![head; shape.heads],
            bundle_limits: BUNDLE_LIMITS
                .map(|limits| limits.map(|limit| f32::from(limit) / row_scale)),
            row_scale,
            gates: Vec::new(),
        }
    }

    /// Carries on from the weights of `network`, which has the same shape.
    pub fn resume(&mut self, network: &Network) {
        for (row, weights) in self.rows.iter_mut().zip(network.rows()) {
            row.0 = weights.map(|weight| f32::from(weight) / self.row_scale);
        }
        for (index, head) in self.heads.iter_mut().enumerate() {
            head.layers = Layers::from_quantised(network.head(index));
            head.transpose();
        }
    }

    /// Takes a step at `pace` times the full rate. `pull` gives the slope of the loss at a value.
    #[inline(always)]
    pub fn learn<const TURNED: usize>(
        &mut self,
        isa: impl Isa,
        inputs: &Inputs<TURNED, impl Bundled>,
        pace: f32,
        pull: impl FnOnce(f32) -> f32,
    ) {
        let mut sum = self.sum_bundles(isa, &inputs.plain);
        for_each_row(
            inputs,
            #[inline(always)]
            |row, turns| {
                let row = &self.rows[row].0;
                for quarter in 0..4 {
                    add_scaled(
                        isa,
                        &mut sum[quarter * QUARTER..][..QUARTER],
                        &row[(quarter + turns) % 4 * QUARTER..][..QUARTER],
                        1.0,
                    );
                }
            },
        );

        let gradient = self.heads[inputs.head].learn(isa, &sum, pace, pull);
        let size = dot(isa, &gradient, &gradient);

        let (rows, activities) = (&mut self.rows[..], &mut self.row_activity[..]);
        let mut step = |row: usize| {
            let activity = &mut activities[row];
            *activity = *activity * ACTIVITY_FADE + size;
            -pace * ROW_RATE / (*activity + ACTIVITY_FLOOR).sqrt()
        };
        for_each_row(
            inputs,
            #[inline(always)]
            |row, turns| {
                let (step, row) = (step(row), &mut rows[row].0);
                for quarter in 0..4 {
                    add_scaled(
                        isa,
                        &mut row[(quarter + turns) % 4 * QUARTER..][..QUARTER],
                        &gradient[quarter * QUARTER..][..QUARTER],
                        step,
                    );
                }
            },
        );
        for (bundle, gate) in inputs.plain.bundles().zip(&mut self.gates) {
            for lane in 0..WIDTH {
                gate[lane] *= gradient[lane];
            }
            for &row in bundle {
                add_scaled(isa, &mut rows[row as usize].0, gate, step(row as usize));
            }
        }
    }

    /// The total of the rectified bundles. Notes their gates.
    #[inline(always)]
    fn sum_bundles(&mut self, isa: impl Isa, rows: &impl Bundled) -> Vector {
        let (mut total, [least, most]) = ([0.0; WIDTH], &self.bundle_limits);
        self.gates.clear();
        for bundle in rows.bundles() {
            let (mut sum, mut gate) = ([0.0; WIDTH], [0.0; WIDTH]);
            for &row in bundle {
                add_scaled(isa, &mut sum, &self.rows[row as usize].0, 1.0);
            }
            for lane in 0..WIDTH {
                total[lane] += sum[lane].max(least[lane]).min(most[lane]);
                gate[lane] = f32::from(least[lane] < sum[lane] && sum[lane] < most[lane]);
            }
            self.gates.push(gate);
        }
        total
    }

    /// Starts fetching the rows of an example that is soon to be learnt.
    #[inline(always)]
    pub fn prefetch<const TURNED: usize>(&self, inputs: &Inputs<TURNED, impl AsRef<[u32]>>) {
        for &row in inputs.turned.as_flattened() {
            for line in self.rows[row as usize].0.as_chunks::<16>().0 {
                crate::memory::prefetch(line);
            }
        }
    }

    /// Cuts the rows down to what a byte holds, so that others can learn to make up for it.
    pub fn clip_rows(&mut self) {
        let limit = f32::from(i8::MAX) / self.row_scale;
        for weight in self.rows.iter_mut().flat_map(|row| &mut row.0) {
            *weight = weight.clamp(-limit, limit);
        }
    }

    /// The weights in integers, as a weights file.
    pub fn pack(&self) -> Vec<u8> {
        let rows: Vec<_> = self.rows.iter().map(|row| row.quantised(self.row_scale)).collect();
        let heads: Vec<_> = self.heads.iter().map(|head| head.layers.quantised()).collect();
        Network::pack(&rows, &heads)
    }
}

impl LearningRow {
    /// A row that has barely moved is dropped: it is mostly noise, and zeros compress.
    fn quantised(&self, scale: f32) -> Row {
        let row = self.0.map(|weight| (weight * scale).round() as i8);
        if row.iter().all(|weight| weight.unsigned_abs() <= NEGLIGIBLE) { [0; WIDTH] } else { row }
    }
}

impl LearningHead {
    /// The gradient of the loss with respect to `sum`.
    #[inline(always)]
    fn learn(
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

#[inline(always)]
fn for_each_row<const TURNED: usize>(
    inputs: &Inputs<TURNED, impl AsRef<[u32]>>,
    mut visit: impl FnMut(usize, usize),
) {
    for group in &inputs.turned {
        visit(group[0] as usize, 0);
        visit(group[1] as usize, 1);
        visit(group[2] as usize, 2);
        visit(group[3] as usize, 3);
    }
    for &row in inputs.plain.as_ref() {
        visit(row as usize, 0);
    }
}
