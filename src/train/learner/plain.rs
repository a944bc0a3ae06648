//! A [`Network`] as it learns.

use std::array::from_fn;
use std::marker::PhantomData;

use bytemuck::Zeroable;
use rand::Rng;

use super::bucket::{
    HIDDEN_SCALE, Layers, LearningBucket, OUTPUT_SCALE, float_bias, quantised_bias,
};
use super::floats::{add_scaled, dot};
use super::{Activity, Learner, LearningRow, Vector};
use crate::isa::Isa;
use crate::network::{BUNDLE_LIMITS, Bundled, FULL, Network, OutputBucket, Shape, WIDTH};

const ROW_RATE: f32 = 0.1;
const BUCKET_RATE: f32 = 0.004;
/// What an activation of one is stored as.
const ONE: f32 = FULL as f32;
/// A row whose stored weights are all below this has barely moved, and is not worth its room in the
/// file. That holds only because nothing decays these rows.
const NOISE: f32 = 4.5;

pub struct PlainExample<R> {
    pub rows: R,
    pub bucket: usize,
}

pub struct PlainLearner<R> {
    rows: Vec<LearningRow>,
    activities: Vec<Activity>,
    buckets: Vec<LearningBucket>,
    /// The stored weight of a row that stands for one.
    row_scale: f32,
    bundle_limits: [Vector; 2],
    /// For each bundle of the latest example, one in the lanes that were not cut off.
    gates: Vec<Vector>,
    features: PhantomData<R>,
}

impl<R: Bundled> PlainLearner<R> {
    pub fn new(shape: Shape, random: &mut impl Rng) -> Self {
        let row_scale = f32::from(FULL << shape.fine_bits);
        Self {
            rows: vec![LearningRow::ZERO; shape.rows],
            activities: vec![Activity::default(); shape.rows],
            buckets: vec![LearningBucket::new(&Layers::random(random)); shape.buckets],
            bundle_limits: BUNDLE_LIMITS
                .map(|limits| limits.map(|limit| f32::from(limit) / row_scale)),
            row_scale,
            gates: Vec::new(),
            features: PhantomData,
        }
    }

    /// Carries on from the weights of `network`, which has the same shape.
    pub fn resume(&mut self, network: &Network) {
        for (row, weights) in self.rows.iter_mut().zip(network.rows()) {
            row.0 = weights.map(|weight| f32::from(weight) / self.row_scale);
        }
        for (index, bucket) in self.buckets.iter_mut().enumerate() {
            *bucket = LearningBucket::new(&in_floats(network.bucket(index)));
        }
    }

    /// The weights in integers, packed.
    pub fn pack(&self) -> Vec<u8> {
        let stored = |row: &LearningRow| {
            let weights = row.0.map(|weight| weight * self.row_scale);
            let is_noise = weights.iter().all(|weight| weight.abs() < NOISE);
            weights.map(|weight| if is_noise { 0 } else { weight.round() as i8 })
        };
        let rows: Vec<_> = self.rows.iter().map(stored).collect();
        let buckets: Vec<_> = self.buckets.iter().map(|bucket| quantised(&bucket.layers)).collect();
        Network::pack(&rows, &buckets)
    }

    /// The total of the rectified bundles. Notes their gates.
    #[inline(always)]
    fn sum_bundles(&mut self, isa: impl Isa, rows: &R) -> Vector {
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
}

impl<R: Bundled + Send> Learner for PlainLearner<R> {
    type Example = PlainExample<R>;

    /// Such a network is small enough to stay in the cache.
    #[inline(always)]
    fn prefetch(&self, _: &PlainExample<R>) {}

    #[inline(always)]
    fn learn(
        &mut self,
        isa: impl Isa,
        example: &PlainExample<R>,
        rate: f32,
        gradient: impl FnOnce(f32) -> f32,
    ) {
        let mut sum = self.sum_bundles(isa, &example.rows);
        for &row in example.rows.as_ref() {
            add_scaled(isa, &mut sum, &self.rows[row as usize].0, 1.0);
        }
        let mut clipped = sum;
        for lane in &mut clipped {
            *lane = lane.clamp(0.0, 1.0);
        }

        let bucket = &mut self.buckets[example.bucket];
        let back = bucket.backpropagate(isa, (&clipped, &sum), |[value]| [gradient(value)]);
        // This network has no path from its activations straight to the output.
        bucket.step(rate * BUCKET_RATE, |gradient| gradient.outputs[0].activated = [0.0; WIDTH]);
        let mut slopes = back.linear;
        for ((slope, total), activated) in slopes.iter_mut().zip(&sum).zip(back.activated) {
            *slope += if (0.0..1.0).contains(total) { activated } else { 0.0 };
        }

        let size = dot(isa, &slopes, &slopes);
        let mut step =
            |row: u32| -rate * ROW_RATE / self.activities[row as usize].note(size).sqrt();
        for &row in example.rows.as_ref() {
            add_scaled(isa, &mut self.rows[row as usize].0, &slopes, step(row));
        }
        for (bundle, gate) in example.rows.bundles().zip(&mut self.gates) {
            for lane in 0..WIDTH {
                gate[lane] *= slopes[lane];
            }
            for &row in bundle {
                add_scaled(isa, &mut self.rows[row as usize].0, gate, step(row));
            }
        }
    }

    fn constrain(&mut self) {
        for row in &mut self.rows {
            row.clip(f32::from(i8::MAX) / self.row_scale);
        }
    }
}

fn in_floats(bucket: &OutputBucket) -> Layers {
    let hidden = |unit: usize, input: usize| f32::from(bucket.hidden[input / 4][unit][input % 4]);
    let mut layers = Layers {
        hidden: from_fn(|unit| from_fn(|input| hidden(unit, input) / HIDDEN_SCALE)),
        hidden_bias: bucket.hidden_bias.map(|bias| float_bias(bias, ONE)),
        outputs: Zeroable::zeroed(),
    };
    let output = &mut layers.outputs[0];
    output.hidden = bucket.output.map(|weight| weight as f32 * ONE / OUTPUT_SCALE);
    output.linear = bucket.direct.map(|weight| f32::from(weight) * ONE / OUTPUT_SCALE);
    output.bias[0] = bucket.output_bias[0] as f32 / OUTPUT_SCALE;
    layers
}

fn quantised(Layers { hidden, hidden_bias, outputs: [output, _] }: &Layers) -> OutputBucket {
    let hidden = |unit: usize, input: usize| (hidden[unit][input] * HIDDEN_SCALE).round() as i8;
    let mut output_bias = [0; _];
    output_bias[0] = (output.bias[0] * OUTPUT_SCALE) as i32;
    OutputBucket {
        hidden: from_fn(|group| from_fn(|unit| from_fn(|input| hidden(unit, 4 * group + input)))),
        hidden_bias: hidden_bias.map(|bias| quantised_bias(bias, ONE)),
        output: output.hidden.map(|weight| (weight * OUTPUT_SCALE / ONE).round() as i32),
        direct: output.linear.map(|weight| (weight * OUTPUT_SCALE / ONE).round() as i16),
        output_bias,
    }
}
