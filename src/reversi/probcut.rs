//! The margins of Multi-ProbCut: how far a shallow search may be from a deep one.

use super::parameters::{DEVIATIONS, MID_GAME_DEVIATIONS, STATIC_CAUTION};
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

/// The test for each number of empties and each depth, to the last selective pass.
pub struct ProbCutTable(Vec<Vec<ProbCut>>);

impl ProbCutTable {
    /// `sigma` holds the weights of [`sigma_terms`].
    pub fn new<S: Size>(sigma: &[f32; SIGMA_TERMS]) -> Self {
        let row = |empties| {
            let depths = 0..empties + DEVIATIONS.len() as i32;
            depths.map(|depth| probcut::<S>(sigma, empties, depth)).collect()
        };
        Self((0..=S::SQUARES as i32).map(row).collect())
    }

    /// The margins grow with the error that the network expects of itself in this position.
    #[inline(always)]
    pub fn get(&self, empties: i32, depth: i32, volatility: u8) -> Option<ProbCut> {
        let usual = self.0[empties as usize].get(depth as usize)?;
        let scale = |margin| margin * Value::from(volatility) / Value::from(USUAL_VOLATILITY);
        Some(ProbCut {
            margin: scale(usual.margin),
            static_margin: scale(usual.static_margin),
            ..*usual
        })
    }
}

fn probcut<S: Size>(weights: &[f32; SIGMA_TERMS], empties: i32, depth: i32) -> ProbCut {
    /// The model is a straight line, which must not be followed to absurd values.
    const SIGMAS: (f32, f32) = (80.0, 2000.0);
    let pass = usize::try_from(depth - empties);
    let deviations = pass.map_or(MID_GAME_DEVIATIONS, |pass| DEVIATIONS[pass]);
    let depth = depth.min(empties);
    let margin = |shallow| {
        let terms = sigma_terms::<S>(empties, depth, shallow);
        let sigma: f32 = terms.iter().zip(weights).map(|(term, weight)| term * weight).sum();
        deviations * sigma.clamp(SIGMAS.0, SIGMAS.1)
    };
    let shallow = shallow_depth(depth);
    let caution = if shallow == 0 { 1.0 } else { STATIC_CAUTION };
    ProbCut {
        depth: shallow,
        margin: margin(shallow) as Value,
        static_margin: (caution * margin(0)) as Value,
    }
}
