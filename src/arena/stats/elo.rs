//! A rating difference and its uncertainty, from the results of one pairing.

use std::f64::consts::SQRT_2;
use std::ops::Add;

use serde::Serialize;

/// Standard errors on each side of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

/// Results from one player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Tally {
    /// Counts a game that was worth 0, 1 or 2 half points.
    pub fn count(&mut self, half_points: usize) {
        match half_points {
            0 => self.losses += 1,
            1 => self.draws += 1,
            _ => self.wins += 1,
        }
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, from 0 to 1.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    /// The same games from the other side.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

/// How many pairs of games were worth 0, 1, 2, 3 and 4 half points.
///
/// The two games of an opening are not independent, but pairs are, so they are the samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    pub fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    /// Each kind of pair's score from 0 to 1, and its count.
    pub(super) fn samples(self) -> [(f64, f64); 5] {
        std::array::from_fn(|half_points| (half_points as f64 / 4.0, self.0[half_points] as f64))
    }

    /// The standard error of the mean score.
    fn standard_error(self) -> Option<f64> {
        if self.pairs() < 2 {
            return None;
        }
        let pairs = self.pairs() as f64;
        let mean_of = |f: &dyn Fn(f64) -> f64| {
            self.samples().iter().map(|&(score, count)| f(score) * count).sum::<f64>() / pairs
        };
        let mean = mean_of(&|score| score);
        let variance = mean_of(&|score| (score - mean).powi(2));
        // A run of equal pairs is not certainty: allow for one more pair, half a point away.
        let least = 0.25 / (pairs + 1.0);
        Some((variance.max(least) / pairs).sqrt())
    }
}

/// How much stronger a player is than its opponent. What the games cannot tell is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub score: Option<f64>,
    pub elo: Option<f64>,
    /// The ends of the 95% interval.
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    /// The likelihood of superiority.
    pub los: Option<f64>,
}

impl Estimate {
    pub fn new(tally: Tally, pairs: Pentanomial) -> Self {
        let Some(score) = tally.score() else { return Self::default() };
        // A clean sweep is rated as if one more game had been drawn, to keep it finite.
        let least = 0.5 / (tally.games() + 1) as f64;
        let centre = score.clamp(least, 1.0 - least);
        let error = pairs.standard_error();
        let bound = |z: f64| elo_of(centre + z * error?);
        Self {
            score: Some(score),
            elo: elo_of(centre),
            elo_low: bound(-Z_95),
            elo_high: bound(Z_95),
            los: error.map(|error| 0.5 * libm::erfc((0.5 - centre) / error / SQRT_2)),
        }
    }
}

/// The score that a lead of `elo` is expected to make.
pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

fn elo_of(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}
