//! Bundles: rows that are summed and rectified apart before they join the rest.
//!
//! That lets the facts about one piece act on each other, and costs nothing once a bundle's sum
//! is remembered.

use super::{Sum, WIDTH};

/// The least and the most that each lane of a bundle passes on. Lanes face up and down by turns.
/// The little room past zero lets rows that start there learn in both directions.
pub const BUNDLE_LIMITS: [Sum; 2] = {
    let (mut least, mut most, mut lane) = ([i16::MIN; WIDTH], [i16::MAX; WIDTH], 0);
    while lane < WIDTH {
        (least[lane], most[lane + 1]) = (-16, 16);
        lane += 2;
    }
    [least, most]
};

#[inline(always)]
pub fn rectify(sum: &mut Sum) {
    let [least, most] = &BUNDLE_LIMITS;
    for lane in 0..WIDTH {
        sum[lane] = sum[lane].max(least[lane]).min(most[lane]);
    }
}

/// The plain rows of a position, and any bundles that it has besides.
#[cfg(any(test, feature = "train"))]
pub trait Bundled: AsRef<[u32]> {
    #[inline(always)]
    fn bundles(&self) -> impl Iterator<Item = &[u32]> {
        std::iter::empty()
    }
}

#[cfg(any(test, feature = "train"))]
impl<const N: usize> Bundled for [u32; N] {}

#[cfg(any(test, feature = "train"))]
impl super::Network {
    /// The value from every row afresh, in the plainest way.
    pub fn evaluate_afresh<const TURNED: usize>(
        &self,
        inputs: &super::Inputs<TURNED, impl Bundled>,
    ) -> crate::game::Value {
        let total = |rows: &[u32]| {
            let mut sum = [0; WIDTH];
            for &row in rows {
                super::add(&mut sum, &self.rows()[row as usize]);
            }
            sum
        };
        let mut start = total(inputs.plain.as_ref());
        for mut sum in inputs.plain.bundles().map(total) {
            rectify(&mut sum);
            super::add(&mut start, &sum);
        }
        let rest = super::Inputs { turned: inputs.turned, plain: [], head: inputs.head };
        self.evaluate_from(crate::isa::Portable, &self.coarsen(start), &rest)
    }
}
