//! Bundles: rows that are summed and rectified apart before they join the rest.
//!
//! That lets the features of one piece act on each other, and costs nothing once a bundle's sum
//! is remembered.

use super::{Accumulator, WIDTH};

/// The least and the most that each lane of a bundle passes on. Lanes face up and down by turns.
/// The little room past zero lets rows that start there learn in both directions.
pub const BUNDLE_LIMITS: [Accumulator; 2] = {
    let (mut least, mut most, mut lane) = ([i16::MIN; WIDTH], [i16::MAX; WIDTH], 0);
    while lane < WIDTH {
        (least[lane], most[lane + 1]) = (-16, 16);
        lane += 2;
    }
    [least, most]
};

#[inline(always)]
pub fn rectify(sum: &mut Accumulator) {
    let [least, most] = &BUNDLE_LIMITS;
    for lane in 0..WIDTH {
        sum[lane] = sum[lane].max(least[lane]).min(most[lane]);
    }
}

/// The plain rows of a position, and the bundles that it has besides.
#[cfg(any(test, feature = "train"))]
pub trait Bundled: AsRef<[u32]> {
    fn bundles(&self) -> impl Iterator<Item = &[u32]>;
}

#[cfg(any(test, feature = "train"))]
impl super::Network {
    /// The value from every row afresh, with nothing incremental.
    pub fn evaluate_afresh(&self, rows: &impl Bundled, bucket: usize) -> crate::game::Value {
        let total = |rows: &[u32]| {
            let mut sum = [0; WIDTH];
            for &row in rows {
                super::add(&mut sum, &self.rows()[row as usize]);
            }
            sum
        };
        let mut accumulator = total(rows.as_ref());
        for mut sum in rows.bundles().map(total) {
            rectify(&mut sum);
            super::add(&mut accumulator, &sum);
        }
        self.evaluate(crate::isa::Portable, &self.coarsen(accumulator), bucket)
    }
}
