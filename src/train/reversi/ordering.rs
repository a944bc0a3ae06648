//! Fitting the costs by which the solver's middle tier orders moves, so that it visits few nodes.

use std::path::PathBuf;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::branches::{DESCENT, descend};
use super::samples;
use crate::engine::Engine;
use crate::isa::Portable;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Eight;
use crate::reversi::solver::parameters::MIDDLE_EMPTIES;
use crate::reversi::solver::{Endgame, TERMS, term_sizes};

type Weights = [f32; TERMS];

/// The empties at which the middle tier chooses.
const LEVELS: std::ops::RangeInclusive<u32> = 5..=MIDDLE_EMPTIES;
const STEPS: u32 = 200;
/// Costs are whole numbers, in units this much finer than the fit's.
const SCALE: f32 = 10.0;

/// One move of a node that has a cutoff.
struct Choice {
    terms: Weights,
    cuts_off: bool,
    /// The nodes that it takes to find out, as a share of the mean at its number of empties.
    work: f32,
}

/// The costs for 8x8, which serve the other sizes too.
pub fn fit_ordering(
    engine: &Engine,
    folders: &[PathBuf],
    nodes: usize,
    seed: u64,
) -> anyhow::Result<[i16; TERMS]> {
    let games = samples::read::<Eight>(folders, 0.0)?.training;
    let model = engine.reversi_model::<Eight>();
    let mut random = StdRng::seed_from_u64(seed);
    let mut endgame = Endgame::new(Portable);
    let mut all = Vec::new();
    for empties in LEVELS {
        let starts =
            games.iter().filter(|start| start.board.empties().count() == empties + DESCENT);
        let starts: Vec<_> = starts.collect();
        let chosen: Vec<_> = starts.choose_multiple(&mut random, nodes).collect();
        let mut level: Vec<_> = (chosen.into_iter())
            .filter_map(|start| choices(&mut endgame, descend(model, start, &mut random)?))
            .collect();
        let total: f32 = level.iter().flatten().map(|choice| choice.work).sum();
        let mean = total / level.iter().flatten().count() as f32;
        level.iter_mut().flatten().for_each(|choice| choice.work /= mean);
        all.append(&mut level);
    }
    anyhow::ensure!(!all.is_empty(), "there are too few positions");
    Ok(minimise(&all).map(|weight| (SCALE * weight).round() as i16))
}

fn choices(
    endgame: &mut Endgame<Eight, Portable>,
    (board, alpha): (Board<Eight>, i32),
) -> Option<Vec<Choice>> {
    let choice = |square| {
        endgame.nodes = 0;
        let cuts_off = -endgame.solve(board.play(Portable, square), -alpha) > alpha;
        let terms = term_sizes(board, square).map(|size| size as f32);
        Choice { terms, cuts_off, work: endgame.nodes as f32 }
    };
    let choices: Vec<_> = board.moves(Portable).squares().map(choice).collect();
    choices.iter().any(|choice| choice.cuts_off).then_some(choices)
}

/// Gradient descent with Adam's step sizes.
fn minimise(nodes: &[Vec<Choice>]) -> Weights {
    /// Without it the costs would grow for ever, to make each choice surer.
    const DECAY: f32 = 2e-4;
    let [mut weights, mut mean, mut square] = [[0.0; TERMS]; 3];
    for step in 0..STEPS {
        let mut slopes = [0.0; TERMS];
        for node in nodes {
            add_slopes(node, &weights, &mut slopes);
        }
        let pace = 0.1 * (1.0 - step as f32 / STEPS as f32);
        for term in 0..TERMS {
            let slope = slopes[term] / nodes.len() as f32 + DECAY * weights[term];
            mean[term] += 0.2 * (slope - mean[term]);
            square[term] += 0.05 * (slope * slope - square[term]);
            weights[term] -= pace * mean[term] / (square[term].sqrt() + 1e-7);
        }
    }
    weights
}

/// The slopes of the expected work, if each next move is drawn with odds of e to minus its cost.
/// That is the work of the first move that cuts off, and of each other that comes before it.
fn add_slopes(node: &[Choice], weights: &Weights, slopes: &mut Weights) {
    let cost = |choice: &Choice| choice.terms.iter().zip(weights).map(|(a, b)| a * b).sum::<f32>();
    let drawn = || node.iter().map(|choice| (choice, libm::exp(-f64::from(cost(choice)))));
    let cutting: f64 = drawn().filter(|(choice, _)| choice.cuts_off).map(|(_, odds)| odds).sum();
    // Raising a move's odds moves the work by its `gain`, less its share of the total gain.
    let gain = |choice: &Choice, odds: f64| {
        let comes_first = odds / (odds + cutting);
        let chance =
            if choice.cuts_off { odds / cutting } else { comes_first * (1.0 - comes_first) };
        chance * f64::from(choice.work)
    };
    let total: f64 = drawn().map(|(choice, odds)| gain(choice, odds)).sum();
    for (choice, odds) in drawn() {
        let share = if choice.cuts_off { odds / cutting } else { 0.0 };
        for (slope, size) in slopes.iter_mut().zip(choice.terms) {
            *slope -= size * (gain(choice, odds) - share * total) as f32;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failing_and_slow_moves_come_to_cost_more() {
        let choice = |term: usize, cuts_off, work| {
            let terms = std::array::from_fn(|index| f32::from(u8::from(index == term)));
            Choice { terms, cuts_off, work }
        };
        let node = vec![choice(0, true, 1.0), choice(1, true, 3.0), choice(2, false, 1.0)];
        let [quick, slow, failing, ..] = minimise(&[node]);
        assert!(quick + 1.0 < slow && quick + 1.0 < failing, "{quick} {slow} {failing}");
    }
}
