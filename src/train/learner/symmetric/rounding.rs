//! Rounding rows so that the value hardly notices.
//!
//! A position sums 64 rows, and their rounding errors add up to 0.4 discs that no depth of search
//! averages away. But lanes act on the value much alike, so those rounded later can make up for
//! those rounded earlier. This is Babai's nearest plane algorithm.

use std::array::from_fn;

use crate::network::{Row, WIDTH};
use crate::train::learner::Vector;

/// One example in this many is noted.
const INTERVAL: u32 = 64;
/// The layers change as they learn, so old examples fade.
const FADE: f32 = 0.9999;
/// Each lane also counts on its own by this share, which keeps the corrections small.
const DAMPING: f32 = 0.01;

/// How the loss depends on each pair of lanes: the sum of the products of their slopes.
pub struct Sensitivity {
    products: Box<[Vector; WIDTH]>,
    examples: u32,
}

/// For each lane, how much of its rounding error each later lane takes on.
pub struct Rounding([Vector; WIDTH]);

impl Sensitivity {
    pub fn new() -> Self {
        Self { products: bytemuck::zeroed_box(), examples: 0 }
    }

    #[inline(always)]
    pub fn note(&mut self, slopes: &Vector) {
        self.examples = (self.examples + 1) % INTERVAL;
        if self.examples > 0 {
            return;
        }
        for (products, slope) in self.products.iter_mut().zip(slopes) {
            for (product, other) in products.iter_mut().zip(slopes) {
                // The offset keeps a dead lane's products from fading into slow, denormal numbers.
                *product = *product * FADE + (slope * other + 1e-20);
            }
        }
    }

    /// Gaussian elimination, from the last lane to the first.
    pub fn rounding(&self) -> Rounding {
        let (mut products, mut shares) = (*self.products, [[0.0; WIDTH]; WIDTH]);
        for lane in (0..WIDTH).rev() {
            let pivot = products[lane];
            let weight = pivot[lane] + DAMPING * self.products[lane][lane] + f32::MIN_POSITIVE;
            for earlier in 0..lane {
                let share = pivot[earlier] / weight;
                products[earlier] = from_fn(|it| products[earlier][it] - share * pivot[it]);
                shares[earlier][lane] = share;
            }
        }
        Rounding(shares)
    }
}

impl Rounding {
    pub fn round(&self, weights: &Vector) -> Row {
        let mut targets = *weights;
        from_fn(|lane| {
            let rounded = targets[lane].round() as i8;
            let error = weights[lane] - f32::from(rounded);
            for (target, share) in targets.iter_mut().zip(self.0[lane]) {
                *target += share * error;
            }
            rounded
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_that_act_alike_keep_their_sum() {
        let mut sensitivity = Sensitivity::new();
        for _ in 0..INTERVAL {
            sensitivity.note(&[1.0; WIDTH]);
        }
        let row = sensitivity.rounding().round(&[0.25; WIDTH]);
        assert_eq!(row.iter().sum::<i8>(), 16, "{row:?}");
        assert!(row.iter().all(|weight| (0..=1).contains(weight)), "{row:?}");
    }

    #[test]
    fn with_nothing_known_each_weight_goes_to_the_nearest() {
        let row = Sensitivity::new().rounding().round(&from_fn(|lane| lane as f32 - 30.4));
        assert_eq!(row, from_fn(|lane| lane as i8 - 30));
    }
}
