//! A rating difference and its uncertainty, from the results of one pairing.

use std::f64::consts::{LN_10, SQRT_2};
use std::ops::Add;

use serde::Serialize;

/// Standard errors on each side of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;
/// The normalised Elo (nElo) of a lead of one standard deviation of a pair's score. Normalised Elo
/// counts that of one game, which is √2 times as large, as 800 / ln 10.
pub const NELO_PER_DEVIATION: f64 = 800.0 / LN_10 / SQRT_2;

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

    /// The mean and standard deviation of a pair's score. It takes two pairs to tell.
    fn spread(self) -> Option<(f64, f64)> {
        let (mean, variance) = moments(self.samples());
        // A run of equal pairs is not certainty: allow for one more pair, half a point away.
        let least = 0.25 / (self.pairs() + 1) as f64;
        (self.pairs() >= 2).then(|| (mean, variance.max(least).sqrt()))
    }
}

/// The mean and variance of scores, each given with its weight.
pub(super) fn moments(samples: [(f64, f64); 5]) -> (f64, f64) {
    let total: f64 = samples.iter().map(|(_, weight)| weight).sum();
    let mean_of = |f: &dyn Fn(f64) -> f64| {
        samples.iter().map(|&(score, weight)| f(score) * weight).sum::<f64>() / total
    };
    let mean = mean_of(&|score| score);
    (mean, mean_of(&|score| (score - mean).powi(2)))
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
    /// Normalised Elo, and the ends of its 95% interval.
    pub nelo: Option<f64>,
    pub nelo_low: Option<f64>,
    pub nelo_high: Option<f64>,
}

impl Estimate {
    pub fn new(tally: Tally, pairs: Pentanomial) -> Self {
        let Some(score) = tally.score() else { return Self::default() };
        // A clean sweep is rated as if one more game had been drawn, to keep it finite.
        let least = 0.5 / (tally.games() + 1) as f64;
        let centre = score.clamp(least, 1.0 - least);
        let (spread, root) = (pairs.spread(), (pairs.pairs() as f64).sqrt());
        let error = spread.map(|(_, deviation)| deviation / root);
        let nelo = |z: f64| {
            spread
                .map(|(mean, deviation)| NELO_PER_DEVIATION * ((mean - 0.5) / deviation + z / root))
        };
        let bound = |z: f64| elo_of(centre + z * error?);
        Self {
            score: Some(score),
            elo: elo_of(centre),
            elo_low: bound(-Z_95),
            elo_high: bound(Z_95),
            los: error.map(|error| 0.5 * libm::erfc((0.5 - centre) / error / SQRT_2)),
            nelo: nelo(0.0),
            nelo_low: nelo(-Z_95),
            nelo_high: nelo(Z_95),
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
