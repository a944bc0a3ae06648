//! Fitting linear patterns to the same samples and loss as the network, by Adagrad.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::samples::{Margins, Sample};
use crate::isa::Portable;
use crate::reversi::evaluation::Linear;
use crate::reversi::size::Size;
use crate::train::Fit;
use crate::train::batches::Samples;
use crate::train::fit::Course;

/// In hundredths of a disc.
const RATE: f32 = 60.0;
/// Keeps a rare weight's first steps short.
const ACTIVITY_FLOOR: f32 = 0.3;

pub fn fit<S: Size>(
    plan: &Fit,
    Samples { mut training, held_out }: Samples<Sample<S>>,
    tell: &mut dyn FnMut(String),
) -> Vec<u8> {
    let (course, mut random) = (Margins::<S>::new(), StdRng::seed_from_u64(plan.seed));
    let shape = course.shape();
    let mut weights = vec![(0.0, ACTIVITY_FLOOR); Linear::weight_count(shape)];
    let mut pass = |samples: &mut [Sample<S>], pace: f32| {
        samples.shuffle(&mut random);
        let mut total_error = 0.0;
        for sample in &*samples {
            let inputs = course.inputs(Portable, sample, &mut random);
            let weights = &mut weights[Linear::phase_start(shape.rows, &inputs)..];
            let rows = inputs.turned.as_flattened().iter().chain(&inputs.plain);
            let value = rows.clone().map(|&row| weights[row as usize].0).sum();
            let error = Margins::error(sample, value);
            let pull = Margins::<S>::pull(error);
            total_error += f64::from(error.abs());
            for &row in rows {
                let (weight, activity) = &mut weights[row as usize];
                *activity += pull * pull;
                *weight -= pace * RATE * pull / activity.sqrt();
            }
        }
        total_error / samples.len() as f64
    };
    for epoch in 0..plan.epochs {
        let error = pass(&mut training, plan.pace * (1.0 - epoch as f32 / plan.epochs as f32));
        tell(format!("epoch {}: mean error {error:.3} discs", epoch + 1));
    }
    tell(format!("held out: mean error {:.3} discs", pass(&mut { held_out }, 0.0)));
    weights.iter().flat_map(|(weight, _)| (weight.round() as i16).to_le_bytes()).collect()
}
