//! Training for Reversi: the network learns the final margin.

mod branches;
mod calibration;
mod games;
mod labelling;
mod labels;
mod least_squares;
mod lookahead;
pub mod natural;
mod ordering;
mod player;
mod policy;
mod samples;
mod self_play;
mod thinning;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

pub use branches::Branches;
pub use labelling::Labelling;
pub use ordering::fit_ordering;
pub use player::Effort;
pub use policy::fit_policy;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
pub use self_play::SelfPlay;

use self::labels::Sample;
use self::samples::Margins;
use self::thinning::Thinning;
use super::Fit;
use super::fit::{Dataset, measure};
use super::learner::SymmetricLearner;
use crate::engine::{Engine, Game, Options, Weights};
use crate::game::History;
use crate::isa::Portable;
use crate::network::file;
use crate::network::symmetric::Stored;
use crate::reversi::bits::Bits;
use crate::reversi::evaluation::{Evaluator, Header, Layout, Model, Training};
use crate::reversi::size::{Eight, Size, with_size};
use crate::reversi::{BoardSize, Opening, Position, Variant};

/// What only a fit for Reversi is told.
#[derive(Clone, Copy)]
pub struct NetworkPlan<'a> {
    pub size: BoardSize,
    /// Folders to learn from after the others. A fit of their own would start from rounded weights,
    /// and lose most of its short steps by rounding them again.
    pub last_folders: &'a [PathBuf],
    /// The most positions to calibrate on.
    pub probes: usize,
    /// Below this many empties the network has other rows, if that is to change.
    pub ending_empties: Option<u32>,
    /// About how many rows the file may hold.
    pub most_rows: Option<usize>,
    /// The processor time that the new positions took, for the header.
    pub cost: Duration,
}

/// Returns the weights file for the games and labelled positions in `folders`.
pub fn fit(
    plan: &Fit,
    network: NetworkPlan,
    folders: &[PathBuf],
    tell: &mut dyn FnMut(&str),
) -> anyhow::Result<Vec<u8>> {
    with_size!(network.size, |S| fit_size::<S>(plan, network, folders, tell))
}

/// A weights file that calls every unfinished game level, for the very first games.
pub fn blank(size: BoardSize) -> anyhow::Result<Vec<u8>> {
    with_size!(size, |S| {
        let header = Header::usual::<S>();
        Ok(header.file(&header.blank::<S>()?.1)?)
    })
}

/// The weights that a fit begins with.
struct Start {
    header: Header,
    layout: Layout,
    stored: Stored,
    /// A headerless network, which can pass on its values but not its weights.
    teacher: Option<Model>,
}

impl Start {
    fn new<S: Size>(
        file: Option<&[u8]>,
        ending_empties: Option<u32>,
        random: &mut StdRng,
    ) -> anyhow::Result<Self> {
        let mut header = Header::usual::<S>();
        let parts = file.map(file::split::<Header>).transpose()?;
        let (mut stored, teacher) = if let Some((Some(earlier), packed)) = parts {
            let stored = earlier.unpack::<S>(packed)?.1;
            (header.patterns, header.ending_empties) = (earlier.patterns, earlier.ending_empties);
            header.mobility_patterns = earlier.mobility_patterns.or(header.mobility_patterns);
            header.training = earlier.training;
            (stored, None)
        } else {
            let mut stored = header.blank::<S>()?.1;
            SymmetricLearner::initialise(&mut stored, random);
            (stored, file.map(Model::read::<S>).transpose()?)
        };
        header.ending_empties = ending_empties.unwrap_or(header.ending_empties);
        let layout = header.blank::<S>()?.0;
        // New rows for the ending begin as copies of the others.
        stored.rows = stored.rows.iter().copied().cycle().take(layout.tied_pairs.len()).collect();
        Ok(Self { header, layout, stored, teacher })
    }
}

fn fit_size<S: Size>(
    plan: &Fit,
    NetworkPlan { last_folders, probes, ending_empties, most_rows, cost, .. }: NetworkPlan,
    folders: &[PathBuf],
    tell: &mut dyn FnMut(&str),
) -> anyhow::Result<Vec<u8>> {
    let mut random = StdRng::seed_from_u64(plan.seed);
    let Start { mut header, layout, stored, teacher } =
        Start::new::<S>(plan.start.as_deref(), ending_empties, &mut random)?;
    let mut stages = vec![samples::read::<S>(folders, plan.lambda)?];
    if !last_folders.is_empty() {
        stages.push(samples::read::<S>(last_folders, plan.lambda)?);
    }
    let (dataset, mut learner) =
        (Margins::new(&layout), SymmetricLearner::resume(&stored, &layout.tied_pairs)?);
    if let Some(teacher) = &teacher {
        tell("those weights are of another shape, so the network first learns their values");
        let relabel = |it: &Sample<S>| Sample { label: value(teacher, it) as f32, ..*it };
        let mut taught: Vec<_> = stages[0].training.iter().map(relabel).collect();
        let lesson = Fit { rate: 1.0, start: None, ..*plan };
        lesson.descend(&dataset, &mut taught, &mut learner, &mut random, tell);
    }
    // The last stage has the best labels, so its positions measure and calibrate.
    let (mut steps, mut held_out) = (0, Vec::new());
    let mut thinning = most_rows.map(|most| Thinning::new(stored.rows.len(), most));
    for mut stage in stages {
        held_out = stage.held_out;
        tell(&format!("{} positions, and {} held out", stage.training.len(), held_out.len()));
        plan.descend(&dataset, &mut stage.training, &mut learner, &mut random, tell);
        steps += stage.training.len() as u64 * u64::from(plan.epochs);
        if let Some(thinning) = &mut thinning {
            thinning.count(&stage.training, |it| dataset.example(Portable, it, &mut random).rows());
        }
    }
    let mut fitted = learner.quantised();
    if let Some(thinning) = thinning {
        thinning.thin(&mut fitted.rows, layout.ending_empties > 0);
    }

    let mut engine = Engine::new(Options::default())?;
    engine.set_weights(Weights::from_bytes(&header.file(&fitted)?)?);
    let model = engine.reversi_model::<S>();
    let error = measure::<Margins<S>>(&held_out, |sample| value(model, sample), tell);
    let Training { samples, core_seconds, .. } = header.training.unwrap_or_default();
    header.training = Some(Training {
        samples: samples.saturating_add(steps),
        core_seconds: core_seconds.saturating_add(cost.as_secs()),
        held_out_error: (error * 1000.0).round() as f32 / 1000.0,
    });
    held_out.shuffle(&mut random);
    let mut probes = calibration::probe(&mut engine, &held_out, probes);
    if probes.len() >= calibration::LEAST_PROBES {
        header.calibration = calibration::calibrate::<S>(&mut probes);
        tell(&format!("calibrated on {} positions", probes.len()));
    } else {
        tell(&format!(
            "not calibrated: that takes {} held-out positions",
            calibration::LEAST_PROBES
        ));
    }
    Ok(header.file(&fitted)?)
}

/// The positions of 8x8 games that have so many empties.
pub fn endings(folders: &[PathBuf], empties: &RangeInclusive<u32>) -> anyhow::Result<Vec<Game>> {
    let variant = Variant { size: BoardSize::Eight, opening: Opening::Crossed };
    let boards = samples::read::<Eight>(folders, 0.0)?.training.into_iter().map(|it| it.board);
    let game = |board| Game::Reversi(History::new(variant, Position::from_board(variant, board)));
    Ok(boards.filter(|board| empties.contains(&board.empties().count())).map(game).collect())
}

fn value<S: Size>(model: &Model, sample: &Sample<S>) -> i32 {
    let variant = Variant { size: S::SIZE, opening: Opening::EmptyCentre };
    let evaluator = Evaluator::new(variant, Portable, model);
    evaluator.evaluate(&evaluator.node(sample.board)).value
}

#[cfg(fuzzing)]
pub(super) fn read_games(folders: &[PathBuf]) -> anyhow::Result<()> {
    samples::read::<crate::reversi::size::Six>(folders, 0.5).map(drop)
}
