//! The margins of Multi-ProbCut: how far a shallow search may be from a deep one.

use super::parameters::{
    DEVIATIONS, PROBCUT_DEPTH_SLOPE, PROBCUT_DEVIATIONS, PROBCUT_DEVIATIONS_1,
    PROBCUT_DEVIATIONS_2, PROBCUT_DEVIATIONS_3, PROBCUT_LOW_PERCENT, PROBCUT_PASS_LOW_PERCENT,
    STATIC_CAUTION,
};
use super::size::Size;
use crate::game::Value;
use crate::game::searchable::ProbCut;

pub const SIGMA_TERMS: usize = 7;
/// The volatility for which sigma is stated.
pub const USUAL_VOLATILITY: u8 = 64;

/// The depth of the search that predicts one to `depth`: about half, and of the same parity.
pub fn shallow_depth(depth: i32) -> i32 {
    if depth < 4 { 0 } else { depth / 4 * 2 + depth % 2 }
}

/// The terms of a linear model of sigma: the standard error of `shallow` in predicting `depth`.
pub fn sigma_terms<S: Size>(empties: i32, depth: i32, shallow: i32) -> [f32; SIGMA_TERMS] {
    let left = empties as f32 / S::SQUARES as f32;
    let (near, far) = ((shallow as f32).sqrt(), (depth as f32).sqrt());
    let gap = far - near;
    [1.0, left, left * left, gap, gap * left, gap * left * left, near]
}

/// By number of empties and by depth, the sigmas of the shallow search and of the evaluation.
pub struct ProbCutTable(Vec<Vec<[Value; 2]>>);

impl ProbCutTable {
    /// `weights` are those of [`sigma_terms`].
    pub fn new<S: Size>(weights: &[f32; SIGMA_TERMS]) -> Self {
        let sigma = |empties, depth, shallow| {
            let terms = sigma_terms::<S>(empties, depth, shallow);
            let sigma: f32 = terms.iter().zip(weights).map(|(term, weight)| term * weight).sum();
            // The model is a straight line, which must not be followed to absurd values.
            (sigma as Value).clamp(80, 2000)
        };
        let row = |empties| {
            let sigmas = |depth| [shallow_depth(depth), 0].map(|it| sigma(empties, depth, it));
            (0..=empties).map(sigmas).collect()
        };
        Self((0..=S::SQUARES as i32).map(row).collect())
    }

    /// The test at a depth, up to the last selective pass. The margins grow with the error that the
    /// network expects of itself in this position.
    #[inline(always)]
    pub fn get(&self, empties: i32, depth: i32, volatility: u8) -> Option<ProbCut> {
        let is_pass = depth >= empties;
        let deviations = match depth {
            _ if is_pass => *DEVIATIONS.get((depth - empties) as usize)?,
            1 => PROBCUT_DEVIATIONS_1.get(),
            2 => PROBCUT_DEVIATIONS_2.get(),
            3 => PROBCUT_DEVIATIONS_3.get(),
            _ => PROBCUT_DEVIATIONS.get() + PROBCUT_DEPTH_SLOPE.get() * (depth - 4) / 10,
        };
        let depth = depth.min(empties);
        let [margin, static_margin] = self.0[empties as usize][depth as usize].map(|sigma| {
            sigma * deviations * Value::from(volatility) / (100 * Value::from(USUAL_VOLATILITY))
        });
        let depth = shallow_depth(depth);
        let caution = if depth == 0 { 100 } else { STATIC_CAUTION.get() };
        let low_percent =
            if is_pass { PROBCUT_PASS_LOW_PERCENT.get() } else { PROBCUT_LOW_PERCENT.get() };
        Some(ProbCut { depth, margin, static_margin: static_margin * caution / 100, low_percent })
    }
}
