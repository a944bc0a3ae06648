//! `octello train fit`: weights from folders of games and labelled positions.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{Subject, claim, tell};
use crate::cli::common::output::Force;
use crate::engine::Variant;
use crate::text::parse_time;
use crate::train::{self, Fit};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The folders of games
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long)]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Passes over the positions
    #[arg(long, default_value_t = 8)]
    epochs: u32,
    /// How much of each label comes from the rest of its game, from 0 to 1
    #[arg(long, default_value_t = 0.9)]
    lambda: f32,
    /// A weights file to carry on from
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The learning rate at the start, from 0 to 1
    #[arg(long, default_value_t = 1.0)]
    pace: f32,
    /// In Reversi, how many held-out positions to search for the calibration and ProbCut
    /// [default: 4000]
    #[arg(long)]
    positions: Option<usize>,
    /// In Reversi, give positions with fewer empties than this rows of their own [default: as in
    /// the file to carry on from]
    #[arg(long, value_name = "EMPTIES")]
    ending: Option<u32>,
    /// In Reversi, the processor time that the new positions took, such as 3h, for the header
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    cost: Option<Duration>,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { ref subject, ref folders, epochs, lambda, pace, .. } = *args;
    ensure!(
        [lambda, pace].iter().all(|share| (0.0..=1.0).contains(share)),
        "--lambda and --pace go from 0 to 1"
    );
    let output = claim(&args.out, b"OCTW", args.force, folders, args.from.as_deref())?;
    let start = args.from.as_deref().map(read).transpose()?;
    let plan = Fit { epochs, seed: subject.seed.into(), lambda, rate: pace, start };
    let packed = match subject.variant {
        Variant::Reversi(variant) => {
            let (size, probes) = (variant.size, args.positions.unwrap_or(4000));
            let (ending_empties, cost) = (args.ending, args.cost.unwrap_or_default());
            let network = train::reversi::NetworkPlan { size, probes, ending_empties, cost };
            train::reversi::fit(&plan, network, folders, &mut tell)?
        }
        Variant::Octi(_)
            if args.positions.is_some() || args.ending.is_some() || args.cost.is_some() =>
        {
            bail!("--positions, --ending and --cost are for Reversi only")
        }
        Variant::Octi(game) => train::octi::fit(&plan, game, folders, &mut tell)?,
    };
    output.write(packed)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
