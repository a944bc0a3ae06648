//! Ratings for a whole field: the Bradley-Terry model, fitted by Zermelo's iteration.

use super::elo::Tally;

const MAX_ITERATIONS: usize = 100_000;
const TOLERANCE: f64 = 1e-10;

/// Each player's Elo, with a mean of 0, from each pairing's results for its first player.
///
/// Every pairing gets one extra draw, which keeps the rating of an unbeaten player finite.
pub fn ratings(players: usize, results: &[([usize; 2], Tally)]) -> Vec<f64> {
    let mut points = vec![0.0; players];
    for &([a, b], tally) in results {
        points[a] += tally.points() + 0.5;
        points[b] += tally.reversed().points() + 0.5;
    }
    let mut strengths = vec![1.0_f64; players];
    for _ in 0..MAX_ITERATIONS {
        let mut expected = vec![0.0; players];
        for &([a, b], tally) in results {
            let share = (tally.games() + 1) as f64 / (strengths[a] + strengths[b]);
            expected[a] += share * strengths[a];
            expected[b] += share * strengths[b];
        }
        let mut largest_step = 0.0_f64;
        for player in 0..players {
            let step = points[player] / expected[player];
            strengths[player] *= step;
            largest_step = largest_step.max((step - 1.0).abs());
        }
        if largest_step < TOLERANCE {
            break;
        }
    }
    let mean = strengths.iter().map(|strength| strength.log10()).sum::<f64>() / players as f64;
    strengths.iter().map(|strength| 400.0 * (strength.log10() - mean)).collect()
}
