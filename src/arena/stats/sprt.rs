//! The generalised sequential probability ratio test, on pairs of games.

use serde::{Deserialize, Serialize};

use super::elo::{Pentanomial, score_of};

/// Is the first engine's lead `elo0` (H0) or `elo1` (H1)?
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

/// The hypothesis that was accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Decision {
    H0,
    H1,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    pub pairs: u64,
    /// The log-likelihood ratio, and the bounds at which it decides.
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub accepted: Option<Decision>,
}

impl Sprt {
    /// The widest hypothesis, in Elo.
    pub const MAX_ELO: f64 = 1000.0;

    pub fn is_sound(self) -> bool {
        let is_risk = |chance: f64| chance > 0.0 && chance < 0.5;
        let ordered = -Self::MAX_ELO <= self.elo0 && self.elo0 < self.elo1;
        ordered && self.elo1 <= Self::MAX_ELO && is_risk(self.alpha) && is_risk(self.beta)
    }

    pub fn state(self, pairs: Pentanomial) -> SprtState {
        let llr = misfit(pairs, score_of(self.elo0)) - misfit(pairs, score_of(self.elo1));
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let accepted =
            (llr <= lower).then_some(Decision::H0).or((llr >= upper).then_some(Decision::H1));
        SprtState { test: self, pairs: pairs.pairs(), llr, lower, upper, accepted }
    }
}

/// The log-likelihood that is lost by insisting that the pairs' true mean score is `mean`.
///
/// The likeliest distribution with that mean divides each observed frequency by
/// `1 + tilt * (score - mean)`, at the tilt that maximises the sum below. Unlike the usual normal
/// approximation, this holds for the first few pairs too.
fn misfit(pairs: Pentanomial, mean: f64) -> f64 {
    const BISECTIONS: usize = 45;
    let samples = pairs.samples();
    let seen = || samples.iter().filter(|(_, count)| *count > 0.0);
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..BISECTIONS {
        let tilt = f64::midpoint(low, high);
        let slope: f64 = seen()
            .map(|(score, count)| count * (score - mean) / (1.0 + tilt * (score - mean)))
            .sum();
        if slope > 0.0 {
            low = tilt;
        } else {
            high = tilt;
        }
    }
    let tilt = f64::midpoint(low, high);
    seen().map(|(score, count)| count * (tilt * (score - mean)).ln_1p()).sum()
}
