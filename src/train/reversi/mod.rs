//! Training for Reversi: the network learns the final margin.

mod calibration;
mod games;
mod least_squares;
mod ordering;
mod samples;
mod self_play;

use std::path::PathBuf;

pub use ordering::fit_ordering;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
pub use self_play::SelfPlay;

use self::samples::{Margins, Sample};
use super::Fit;
use super::batches::Samples;
use super::fit::measure;
use super::learner::SymmetricLearner;
use crate::engine::{Engine, Options, Weights};
use crate::isa::Portable;
use crate::network::file;
use crate::network::symmetric::Stored;
use crate::reversi::evaluation::{Evaluator, Header, Layout, Model};
use crate::reversi::size::{Size, with_size};
use crate::reversi::{BoardSize, Opening, Variant};

/// Returns the weights file for the games in `folders`, calibrated on up to `probes` positions.
pub fn fit(
    plan: &Fit,
    size: BoardSize,
    folders: &[PathBuf],
    probes: usize,
    tell: &mut dyn FnMut(&str),
) -> anyhow::Result<Vec<u8>> {
    with_size!(size, |S| fit_size::<S>(plan, folders, probes, tell))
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
    fn new<S: Size>(file: Option<&[u8]>, random: &mut StdRng) -> anyhow::Result<Self> {
        let mut header = Header::usual::<S>();
        if let Some((Some(earlier), packed)) = file.map(file::split::<Header>).transpose()? {
            let (layout, blank) = earlier.blank::<S>()?;
            header.patterns = earlier.patterns;
            return Ok(Self { header, layout, stored: blank.unpack(packed)?, teacher: None });
        }
        let (layout, mut stored) = header.blank::<S>()?;
        SymmetricLearner::initialise(&mut stored, random);
        Ok(Self { header, layout, stored, teacher: file.map(Model::read::<S>).transpose()? })
    }
}

fn fit_size<S: Size>(
    plan: &Fit,
    folders: &[PathBuf],
    probes: usize,
    tell: &mut dyn FnMut(&str),
) -> anyhow::Result<Vec<u8>> {
    let mut random = StdRng::seed_from_u64(plan.seed);
    let Start { mut header, layout, stored, teacher } =
        Start::new::<S>(plan.start.as_deref(), &mut random)?;
    let Samples { mut training, mut held_out } = samples::read::<S>(folders, plan.lambda)?;
    tell(&format!("{} positions, and {} held out", training.len(), held_out.len()));
    let (dataset, mut learner) =
        (Margins::new(&layout), SymmetricLearner::resume(&stored, &layout.tied_pairs)?);
    if let Some(teacher) = &teacher {
        tell("those weights are of another shape, so the network first learns their values");
        let relabel = |it: &Sample<S>| Sample { label: value(teacher, it) as f32, ..*it };
        let mut taught: Vec<_> = training.iter().map(relabel).collect();
        let lesson = Fit { rate: 1.0, start: None, ..*plan };
        lesson.descend(&dataset, &mut taught, &mut learner, &mut random, tell);
    }
    plan.descend(&dataset, &mut training, &mut learner, &mut random, tell);

    let (packed, mut engine) = (learner.quantised().pack(), Engine::new(Options::default())?);
    engine.set_weights(Weights::from_bytes(&file::join(&header, &packed)?)?);
    measure::<Margins<S>>(&held_out, |sample| value(engine.reversi_model::<S>(), sample), tell);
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
    Ok(file::join(&header, &packed)?)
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
