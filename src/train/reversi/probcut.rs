//! Fitting ProbCut's sigma: how far a shallow search may be from a deep one.

use std::path::PathBuf;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::samples;
use crate::engine::{Certainty, Control, Engine, Game, Goal, Limits, Options};
use crate::game::History;
use crate::isa::Portable;
use crate::reversi::evaluation::Evaluator;
use crate::reversi::probcut::{shallow_depth, sigma_terms};
use crate::reversi::size::{Size, with_size};
use crate::reversi::{BoardSize, Opening, Position, Variant};

const TERMS: usize = 7;
const DEEPEST: u32 = 8;
/// Positions with this many empties or fewer are solved as well.
const SOLVED_EMPTIES: u32 = 20;
/// With fewer empties the solver takes over, and with a greater lead the game is decided.
const LEAST_EMPTIES: u32 = 10;
const GREATEST_LEAD: f32 = 2400.0;

/// The weights of [`sigma_terms`], from full-width searches of held-out positions.
pub fn fit_probcut_sigmas(
    size: BoardSize,
    folders: &[PathBuf],
    positions: usize,
    seed: u64,
) -> anyhow::Result<[f64; TERMS]> {
    with_size!(size, |S| fit::<S>(size, folders, positions, seed))
}

fn fit<S: Size>(
    size: BoardSize,
    folders: &[PathBuf],
    positions: usize,
    seed: u64,
) -> anyhow::Result<[f64; TERMS]> {
    let mut samples = samples::read::<S>(size, folders, 0.0)?.held_out;
    samples.shuffle(&mut StdRng::seed_from_u64(seed));
    let variant = Variant { size, opening: Opening::EmptyCentre };
    let evaluator = Evaluator::<S, _>::new(variant, Portable);
    let mut engine = Engine::new(Options::default())?;
    let mut equations = [[0.0; TERMS + 1]; TERMS];

    let candidates =
        samples.iter().map(|sample| (sample, Position::from_board(variant, sample.board)));
    let useful = candidates.filter(|(sample, position)| {
        position.empties() >= LEAST_EMPTIES && sample.label.abs() < GREATEST_LEAD
    });
    for (sample, position) in useful.take(positions) {
        let mut values = values_by_depth(&mut engine, position);
        values.push((0, evaluator.evaluate(&evaluator.node(sample.board))));
        for &(depth, deep) in values.iter().filter(|(depth, _)| *depth > 0) {
            for &(shallow, near) in
                values.iter().filter(|(other, _)| [0, shallow_depth(depth)].contains(other))
            {
                // For a normal distribution, the standard error is this times the mean one.
                let error = f64::from((deep - near).abs()) * std::f64::consts::FRAC_PI_2.sqrt();
                add_observation(
                    &mut equations,
                    sigma_terms::<S>(position.empties() as i32, depth, shallow),
                    error,
                );
            }
        }
    }
    let weights = solve(equations);
    anyhow::ensure!(weights.iter().all(|weight| weight.is_finite()), "there are too few positions");
    Ok(weights)
}

fn values_by_depth(engine: &mut Engine, position: Position) -> Vec<(i32, i32)> {
    let game = Game::Reversi(History::new(position.variant(), position));
    let mut values = Vec::new();
    let limits = Limits { depth: Some(DEEPEST), goal: Goal::FullWidth, ..Limits::default() };
    engine.new_game();
    engine.search(&game, &limits, &Control::new(), |report| {
        values.push((report.best().depth as i32, report.best().score.value()));
    });
    if position.empties() <= SOLVED_EMPTIES {
        let limits = Limits { goal: Goal::Solve, ..Limits::default() };
        let report = engine.search(&game, &limits, &Control::new(), |_| {});
        if report.best().certainty == Certainty::Exact {
            values.push((position.empties() as i32, report.best().score.value()));
        }
    }
    values
}

/// Adds to the normal equations of least squares.
fn add_observation(equations: &mut [[f64; TERMS + 1]; TERMS], terms: [f32; TERMS], value: f64) {
    for (equation, &term) in equations.iter_mut().zip(&terms) {
        for (sum, other) in equation.iter_mut().zip(terms.map(f64::from).into_iter().chain([value]))
        {
            *sum += f64::from(term) * other;
        }
    }
}

/// Gauss-Jordan elimination. Normal equations are positive definite, so it needs no pivoting.
fn solve(mut equations: [[f64; TERMS + 1]; TERMS]) -> [f64; TERMS] {
    for pivot in 0..TERMS {
        let unit = equations[pivot].map(|entry| entry / equations[pivot][pivot]);
        for equation in &mut equations {
            let factor = equation[pivot];
            for (entry, unit) in equation.iter_mut().zip(unit) {
                *entry -= factor * unit;
            }
        }
        equations[pivot] = unit;
    }
    equations.map(|equation| equation[TERMS])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::size::Eight;

    #[test]
    fn least_squares_recovers_a_known_model() {
        let truth = [100.0, -20.0, 30.0, 55.0, 5.0, -70.0, 12.0];
        let mut equations = [[0.0; TERMS + 1]; TERMS];
        for (empties, depth) in
            (10..60).flat_map(|empties| (1..12).map(move |depth| (empties, depth)))
        {
            let terms = sigma_terms::<Eight>(empties, depth, shallow_depth(depth));
            let value =
                terms.iter().zip(truth).map(|(&term, weight)| f64::from(term) * weight).sum();
            add_observation(&mut equations, terms, value);
        }
        for (found, weight) in solve(equations).into_iter().zip(truth) {
            assert!((found - weight).abs() < 0.01, "{found} is not {weight}");
        }
    }
}
