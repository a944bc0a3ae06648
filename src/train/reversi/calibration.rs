//! Fitting what a search needs beside the network: the stretch and the tempo of each phase, and
//! ProbCut's sigma. All three come from the values of held-out positions at a run of depths.

use std::array::from_fn;

use super::labels::Sample;
use super::least_squares::LeastSquares;
use crate::engine::{Control, Engine, Game, Goal, Limits};
use crate::game::History;
use crate::game::parameters::Smoothing;
use crate::game::tree::Evaluation;
use crate::isa::Portable;
use crate::reversi::bits::Bits;
use crate::reversi::evaluation::{Calibration, Evaluator, STRETCH_SHIFT};
use crate::reversi::parameters::SEARCH;
use crate::reversi::probcut::{SIGMA_TERMS, USUAL_VOLATILITY, shallow_depth, sigma_terms};
use crate::reversi::size::Size;
use crate::reversi::{Opening, Position, Variant};

const DEEPEST: i32 = 7;
/// Shallower values are biased in ways that those of play are not.
const SHALLOWEST: i32 = 4;
/// Positions with this many empties or fewer are solved as well.
const SOLVED_EMPTIES: i32 = 18;
/// With fewer empties the solver takes over, and with a greater lead the game is decided.
const LEAST_EMPTIES: u32 = 10;
const GREATEST_LEAD: i32 = 2000;
/// With fewer, a calibration would add more noise than it removed bias.
pub const LEAST_PROBES: usize = 300;
/// The tempo is a broken line with a knot at every so many empties. It jumps where one kind of
/// label gives way to another. With a knot at each, a bias towards one colour would be left free.
const KNOT_EMPTIES: i32 = 2;
/// Enough for the largest board.
const KNOTS: usize = 48;

/// What is found for one position.
pub struct Probe {
    empties: i32,
    /// As a share of the usual.
    volatility: f32,
    /// By depth, from zero, with nothing pruned. ProbCut's sigma comes from these.
    full_width: Vec<f32>,
    /// The same from the usual search, whose smoothed leaves bias it in other ways.
    smoothed: Vec<f32>,
    label: f32,
    exact: Option<f32>,
}

/// Searches up to `count` of the samples.
pub fn probe<S: Size>(engine: &mut Engine, samples: &[Sample<S>], count: usize) -> Vec<Probe> {
    let variant = Variant { size: S::SIZE, opening: Opening::EmptyCentre };
    let model = engine.reversi_model::<S>().clone();
    let evaluator = Evaluator::new(variant, Portable, &model);
    // Choosing by the label would bias the stretch.
    let useful = (samples.iter())
        .filter(|sample| sample.board.empties().count() >= LEAST_EMPTIES)
        .map(|sample| (sample, evaluator.evaluate(&evaluator.node(sample.board))))
        .filter(|(_, evaluation)| evaluation.value.abs() < GREATEST_LEAD);
    let probe = |(sample, evaluation): (&Sample<S>, Evaluation)| {
        let game =
            Game::Reversi(History::new(variant, Position::from_board(variant, sample.board)));
        let empties = sample.board.empties().count() as i32;
        let [full_width, smoothed] = [Goal::FullWidth, Goal::default()].map(|goal| {
            let (limits, mut values) =
                (Limits::depth(DEEPEST as u32).with_goal(goal), vec![evaluation.value as f32]);
            engine.new_game();
            engine.search(&game, &limits, &Control::new(), |report| {
                values.push(report.best().score.value() as f32);
            });
            values
        });
        let exact = (empties <= SOLVED_EMPTIES).then(|| {
            let limits = Limits { goal: Goal::Solve, ..Limits::default() };
            engine.analyze(&game, &limits).best().score.value() as f32
        });
        let volatility = f32::from(evaluation.volatility) / f32::from(USUAL_VOLATILITY);
        Probe { empties, volatility, full_width, smoothed, label: sample.label, exact }
    };
    let is_whole = |it: &Probe| it.full_width.len().min(it.smoothed.len()) > DEEPEST as usize;
    useful.take(count).map(probe).filter(is_whole).collect()
}

/// The calibration for the uncalibrated network that made the probes.
pub fn calibrate<S: Size>(probes: &mut [Probe]) -> Calibration {
    let by_empties = 0..=S::SQUARES as i32;
    let weights = fit_stretch::<S>(probes);
    let stretch: Vec<_> = by_empties.clone().map(|it| 1.0 + dot(line::<S>(it), weights)).collect();
    for probe in &mut *probes {
        for values in [&mut probe.full_width, &mut probe.smoothed] {
            adjust(values, probe.empties, |value, leaf, _| value * stretch[leaf]);
        }
    }

    let weights = fit_tempo::<S>(probes);
    let tempo: Vec<_> = by_empties.map(|empties| dot(knots::<S>(empties), weights)).collect();
    for Probe { full_width, empties, .. } in &mut *probes {
        adjust(full_width, *empties, |value, leaf, sign| value + sign * tempo[leaf]);
    }

    Calibration {
        stretch: stretch
            .iter()
            .map(|it| (it * (1 << STRETCH_SHIFT) as f32).round() as i16)
            .collect(),
        tempo: tempo.iter().map(|tempo| tempo.round() as i16).collect(),
        probcut_sigma: fit_sigma::<S>(probes),
    }
}

/// A search's value should be the mean of the results that follow it.
fn fit_stretch<S: Size>(probes: &[Probe]) -> [f32; 2] {
    let mut squares = LeastSquares::new(1e6);
    for probe in probes {
        // Over an odd and an even depth, the tempo cancels.
        for depth in [DEEPEST - 1, DEEPEST] {
            let value = probe.smoothed[depth as usize];
            let terms = line::<S>(probe.empties - depth).map(|term| value * term);
            squares.observe(terms, probe.exact.unwrap_or(probe.label) - value);
        }
    }
    squares.solve()
}

/// Odd and even depths should agree on average.
fn fit_tempo<S: Size>(probes: &[Probe]) -> [f32; KNOTS] {
    let mut squares = LeastSquares::new(1.0);
    for probe in probes {
        for depth in SHALLOWEST..DEEPEST {
            let [near, far] = [depth, depth + 1].map(|it| smoothed_knots::<S>(probe.empties - it));
            let change = probe.smoothed[depth as usize + 1] - probe.smoothed[depth as usize];
            squares.observe(from_fn(|knot| near[knot] + far[knot]), sign(depth) * change);
        }
    }
    squares.solve()
}

/// The weights of [`sigma_terms`], for a position of the usual volatility.
fn fit_sigma<S: Size>(probes: &[Probe]) -> [f32; SIGMA_TERMS] {
    let mut squares = LeastSquares::new(1e-3);
    for probe in probes {
        let searched = (0..).zip(probe.full_width.iter().copied()).skip(1);
        for (depth, deep) in searched.chain(probe.exact.map(|exact| (probe.empties, exact))) {
            for shallow in (0..=DEEPEST).filter(|it| [0, shallow_depth(depth)].contains(it)) {
                // For a normal distribution, the standard error is this times the mean one.
                let error = (deep - probe.full_width[shallow as usize]).abs()
                    * std::f32::consts::FRAC_PI_2.sqrt();
                let terms = sigma_terms::<S>(probe.empties, depth, shallow);
                squares.observe(terms.map(|term| term * probe.volatility), error);
            }
        }
    }
    squares.solve()
}

/// Changes each value as if its leaf had been changed. `change` gets the value, the empties at the
/// leaf, and whether the leaf's mover is the root's, as a sign.
fn adjust(values: &mut [f32], empties: i32, change: impl Fn(f32, usize, f32) -> f32) {
    for (depth, value) in (0..).zip(values) {
        *value = change(*value, (empties - depth) as usize, sign(depth));
    }
}

fn sign(depth: i32) -> f32 {
    if depth % 2 == 0 { 1.0 } else { -1.0 }
}

fn line<S: Size>(empties: i32) -> [f32; 2] {
    [1.0, empties as f32 / S::SQUARES as f32]
}

/// Each knot's share in a phase. Those before the earliest that the probes reach count as that one.
fn knots<S: Size>(empties: i32) -> [f32; KNOTS] {
    let earliest = S::SQUARES as i32 - 4 - DEEPEST;
    let place = empties.min(earliest) as f32 / KNOT_EMPTIES as f32;
    from_fn(|knot| (1.0 - (place - knot as f32).abs()).max(0.0))
}

/// Each knot's share in a smoothed leaf. Its parent's bonus goes to the other side.
fn smoothed_knots<S: Size>(empties: i32) -> [f32; KNOTS] {
    let (own, parent) = (knots::<S>(empties), knots::<S>(empties + 1));
    from_fn(|knot| (1.0 - parent_share()) * own[knot] - parent_share() * parent[knot])
}

fn parent_share() -> f32 {
    SEARCH.smoothing.parent_share.get() as f32 / Smoothing::WHOLE as f32
}

fn dot<const TERMS: usize>(terms: [f32; TERMS], weights: [f32; TERMS]) -> f32 {
    terms.iter().zip(weights).map(|(term, weight)| term * weight).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::size::Eight;

    #[test]
    fn a_known_shrinkage_and_tempo_are_undone() {
        let mut probes = Vec::new();
        for empties in (10..=60).cycle().take(2000) {
            for label in [-1500.0, 1500.0] {
                // The network lacks a bonus of 80, and a smoothed leaf only a part of that.
                let [full_width, smoothed] = [80.0, 80.0 * (1.0 - 2.0 * parent_share())]
                    .map(|lack| (0..=DEEPEST).map(|it| (label - lack * sign(it)) / 1.25).collect());
                let (volatility, exact) = (1.0, None);
                probes.push(Probe { empties, volatility, full_width, smoothed, label, exact });
            }
        }
        let Calibration { stretch, tempo, .. } = calibrate::<Eight>(&mut probes);
        for empties in [8, 20, 40] {
            assert!((stretch[empties] - 1280).abs() < 25, "{stretch:?}");
            assert!((tempo[empties] - 80).abs() < 4, "{tempo:?}");
        }
    }
}
