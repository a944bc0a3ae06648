//! What a review measures leads and losses in.

use std::cmp::Ordering;

use crate::engine::Variant;
use crate::game::Score;

/// The score in Octi at which the odds of winning are e to one. The network is trained to it.
pub const ODDS_SCALE: f32 = 500.0;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fault {
    /// It loses 2 discs or more; in Octi, 10 points of the chance of winning.
    Inaccuracy,
    /// It loses 4 discs, or 20 points.
    Mistake,
    /// It loses 8 discs, or 30 points.
    Blunder,
}

impl Fault {
    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}

/// Leads and losses are in hundredths of the unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    Discs,
    /// Percentage points of the chance of winning, for a game that has no final count.
    Chances,
}

impl Scale {
    pub fn of(variant: Variant) -> Self {
        if variant.keeps_score() { Self::Discs } else { Self::Chances }
    }

    /// How far above an even game a score is.
    pub fn lead(self, score: Score) -> i32 {
        match self {
            Self::Discs => score.value(),
            Self::Chances => {
                (5000.0 * libm::tanhf(score.value() as f32 / (2.0 * ODDS_SCALE))).round() as i32
            }
        }
    }

    /// A smaller loss may be only the search's error.
    pub fn noise(self) -> i32 {
        self.least_loss(Fault::Inaccuracy) / 2
    }

    pub fn least_loss(self, fault: Fault) -> i32 {
        let losses = match self {
            Self::Discs => [200, 400, 800],
            Self::Chances => [1000, 2000, 3000],
        };
        losses[fault as usize]
    }

    /// `Greater` for a win, and `Equal` for a game within the noise of even.
    pub fn likely_result(self, score: Score) -> Ordering {
        (self.lead(score) / self.noise()).cmp(&0)
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Discs => "discs",
            Self::Chances => "points of winning chance",
        }
    }

    /// Such as `+2.35`, `62%` or `win in 5`.
    pub fn score_text(self, score: Score, is_exact: bool) -> String {
        match (self, score) {
            (Self::Chances, Score::Centi(_)) => {
                // Only a forced result is certain.
                format!("{}%", ((5050 + self.lead(score)) / 100).clamp(1, 99))
            }
            _ => score_text(score, is_exact),
        }
    }

    /// A loss, without its unit.
    pub fn loss_text(self, loss: i32, is_exact: bool) -> String {
        match self {
            Self::Discs => score_text(Score::Centi(loss), is_exact).replace('+', ""),
            Self::Chances => format!("{:.1}", f64::from(loss) / 100.0),
        }
    }
}

/// A score with its sign. One that `is_exact` is a final count, with no fraction to show.
pub fn score_text(score: Score, is_exact: bool) -> String {
    match score {
        Score::Centi(value) if is_exact && value % 100 == 0 => format!("{:+}", value / 100),
        _ => score.to_string(),
    }
}
