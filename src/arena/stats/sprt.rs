//! The generalised sequential probability ratio test (GSPRT), on pairs of games.

use serde::{Deserialize, Serialize};

use super::elo::{NELO_PER_DEVIATION, Pentanomial, moments, score_of};

/// Is the first engine's lead `elo0` (H0) or `elo1` (H1)?
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    #[serde(default)]
    pub model: EloModel,
}

/// The scale of a test's bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    /// A lead in the expected score.
    #[default]
    Logistic,
    /// A lead in standard deviations, so that a test's length does not depend on the draw rate.
    Normalized,
}

impl EloModel {
    /// The widest hypothesis.
    pub fn max_elo(self) -> f64 {
        match self {
            Self::Logistic => 1000.0,
            Self::Normalized => 100.0,
        }
    }

    fn misfit(self, pairs: Pentanomial, elo: f64) -> f64 {
        match self {
            Self::Logistic => {
                misfit(pairs.samples().map(|(score, count)| (score - score_of(elo), count))).0
            }
            Self::Normalized => normalized_misfit(pairs, elo / NELO_PER_DEVIATION),
        }
    }
}

/// The hypothesis that was accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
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
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    pub fn is_sound(self) -> bool {
        let is_risk = |chance: f64| chance > 0.0 && chance < 0.5;
        let ordered = -self.model.max_elo() <= self.elo0 && self.elo0 < self.elo1;
        ordered && self.elo1 <= self.model.max_elo() && is_risk(self.alpha) && is_risk(self.beta)
    }

    pub fn state(self, pairs: Pentanomial) -> SprtState {
        let llr = self.model.misfit(pairs, self.elo0) - self.model.misfit(pairs, self.elo1);
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let accepted =
            (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1));
        SprtState { test: self, pairs: pairs.pairs(), llr, lower, upper, accepted }
    }
}

/// The log-likelihood that is lost by insisting that some values, each seen so many times, have a
/// true mean of 0. Also returns the tilt.
///
/// The likeliest distribution with that mean divides each observed frequency by
/// `1 + tilt * value`, at the tilt that maximises the sum below. Unlike the usual normal
/// approximation, this holds for the first few pairs too.
fn misfit(samples: [(f64, f64); 5]) -> (f64, f64) {
    const BISECTIONS: usize = 45;
    let seen = || samples.iter().filter(|(_, count)| *count > 0.0);
    let extreme = |pick: fn(f64, f64) -> f64| samples.iter().map(|it| it.0).fold(0.0, pick);
    let (mut low, mut high) = (-1.0 / extreme(f64::max), -1.0 / extreme(f64::min));
    for _ in 0..BISECTIONS {
        let tilt = f64::midpoint(low, high);
        let slope: f64 = seen().map(|(value, count)| count * value / (1.0 + tilt * value)).sum();
        if slope > 0.0 {
            low = tilt;
        } else {
            high = tilt;
        }
    }
    let tilt = f64::midpoint(low, high);
    (seen().map(|(value, count)| count * (tilt * value).ln_1p()).sum(), tilt)
}

/// The same loss, for insisting that the pairs' mean is `lead` standard deviations above a half.
///
/// That constraint is not linear, so it is linearised at a guess of the distribution, which is then
/// improved until it settles. This is Michel Van den Bergh's method, which fishtest uses.
fn normalized_misfit(pairs: Pentanomial, lead: f64) -> f64 {
    const ITERATIONS: usize = 10;
    // A kind of pair that has not occurred needs some weight for the guess to give it any.
    const UNSEEN: f64 = 0.001;
    if pairs.pairs() == 0 {
        return 0.0;
    }
    let samples = pairs.samples().map(|(score, count)| (score, count.max(UNSEEN)));
    let (mut guess, mut loss) = (samples.map(|(score, _)| (score, 1.0)), 0.0);
    for _ in 0..ITERATIONS {
        let (mean, variance) = moments(guess);
        let excess = |score: f64| {
            score - 0.5 - lead * (variance + (score - mean).powi(2)) / (2.0 * variance.sqrt())
        };
        let tilt;
        (loss, tilt) = misfit(samples.map(|(score, count)| (excess(score), count)));
        guess = samples.map(|(score, count)| (score, count / (1.0 + tilt * excess(score))));
    }
    loss
}
