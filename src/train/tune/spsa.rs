//! Simultaneous perturbation stochastic approximation, with Spall's schedule of gains.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// How the perturbation and the gain shrink with the steps.
const PERTURBATION_EXPONENT: f64 = 0.101;
const GAIN_EXPONENT: f64 = 0.602;
/// How many of the last step's perturbations make a number's range.
const PERTURBATIONS_IN_RANGE: f64 = 12.0;

/// A run, as far as it has come.
#[derive(Serialize, Deserialize)]
pub struct Spsa {
    pub steps_done: u32,
    pub values: Vec<f64>,
}

impl Spsa {
    /// Takes one of so many `steps`. `compare` says by how much the first of two sets of values did
    /// better. At the last step, a result of one moves a value by `pace` times its perturbation.
    pub fn step(
        &mut self,
        ranges: &[(i32, i32)],
        (steps, pace, seed): (u32, f64, u32),
        compare: impl FnOnce([&[i32]; 2], &mut StdRng) -> anyhow::Result<f64>,
    ) -> anyhow::Result<()> {
        let random = &mut StdRng::seed_from_u64(u64::from(seed) << 32 | u64::from(self.steps_done));
        let (step, steps) = (f64::from(self.steps_done + 1), f64::from(steps));
        let widening = (steps / step).powf(PERTURBATION_EXPONENT);
        let gain = pace * (1.1 * steps / (0.1 * steps + step)).powf(GAIN_EXPONENT);

        let (mut shifts, mut sets) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (value, &(least, most)) in self.values.iter().zip(ranges) {
            let size = (f64::from(most - least) / PERTURBATIONS_IN_RANGE).max(0.5);
            let shift = if random.random() { size } else { -size };
            // Rounding both the same way at random keeps the mean, even for a small whole number.
            let dither: f64 = random.random();
            for (set, shift) in sets.iter_mut().zip([shift, -shift]) {
                set.push(((value + widening * shift + dither).floor() as i32).clamp(least, most));
            }
            shifts.push(shift);
        }
        let result = compare([&sets[0], &sets[1]], random)?;
        for ((value, shift), &(least, most)) in self.values.iter_mut().zip(shifts).zip(ranges) {
            *value = (*value + gain * result * shift / widening).clamp(least.into(), most.into());
        }
        self.steps_done += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_a_peak_through_noise() {
        let (ranges, peak) = ([(0, 1000), (-50, 50), (1, 9)], [700, -20, 3]);
        let height = |values: &[i32]| -> f64 {
            let miss = |it: usize| {
                f64::from(values[it] - peak[it]) / f64::from(ranges[it].1 - ranges[it].0)
            };
            (0..3).map(|it| -8.0 * miss(it).powi(2)).sum()
        };
        let mut spsa = Spsa { steps_done: 0, values: vec![300.0, 20.0, 7.0] };
        for _ in 0..4000 {
            let compare = |[a, b]: [&[i32]; 2], random: &mut StdRng| {
                Ok(height(a) - height(b) + random.random_range(-1.0..1.0))
            };
            spsa.step(&ranges, (4000, 0.02, 1), compare).unwrap();
        }
        for ((value, peak), slack) in spsa.values.iter().zip(peak).zip([50.0, 5.0, 0.5]) {
            assert!((value - f64::from(peak)).abs() < slack, "{:?}", spsa.values);
        }
    }
}
