//! The network in floating point, learning one example at a time.

mod head;

use rand::Rng;

use self::head::LearningHead;
use super::floats::{add_scaled, dot};
use crate::isa::Isa;
use crate::network::{BUNDLE_LIMITS, Bundled, FULL, Inputs, Network, QUARTER, Row, Shape, WIDTH};

const ROW_RATE: f32 = 0.1;
const ACTIVITY_FADE: f32 = 0.999;
/// Keeps a row's first steps short.
const ACTIVITY_FLOOR: f32 = 0.5;
const NEGLIGIBLE: u8 = 4;

type Vector = [f32; WIDTH];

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
        let row_scale = f32::from(FULL << shape.fine_bits);
        Self {
            rows: vec![LearningRow([0.0; WIDTH]); shape.rows],
            row_activity: vec![0.0; shape.rows],
            heads: vec![LearningHead::new(random); shape.heads],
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
            head.resume(network.head(index));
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
        let heads: Vec<_> = self.heads.iter().map(LearningHead::quantised).collect();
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
