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
    #[command(flatten)]
    reversi: ReversiArgs,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Reversi only")]
struct ReversiArgs {
    /// Folders of better labels, to learn after the others and to calibrate on
    #[arg(long, value_name = "FOLDER", num_args = 1..)]
    then: Vec<PathBuf>,
    /// How many held-out positions to search for the calibration and ProbCut [default: 4000]
    #[arg(long)]
    positions: Option<usize>,
    /// Give positions with fewer empties than this rows of their own [default: as in the file to
    /// carry on from]
    #[arg(long, value_name = "EMPTIES")]
    ending: Option<u32>,
    /// Store only about this many rows, those that matter most on these positions [default: all]
    #[arg(long)]
    rows: Option<usize>,
    /// The processor time that the new positions took, such as 3h, for the header
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    cost: Option<Duration>,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { ref subject, ref folders, epochs, lambda, pace, ref reversi, .. } = *args;
    ensure!(
        [lambda, pace].iter().all(|share| (0.0..=1.0).contains(share)),
        "--lambda and --pace go from 0 to 1"
    );
    let inputs = [&folders[..], &reversi.then].concat();
    let output = claim(&args.out, b"OCTW", args.force, &inputs, args.from.as_deref())?;
    let start = args.from.as_deref().map(read).transpose()?;
    let plan = Fit { epochs, seed: subject.seed.into(), lambda, rate: pace, start };
    let packed = match subject.variant {
        Variant::Reversi(variant) => {
            let network = train::reversi::NetworkPlan {
                size: variant.size,
                last_folders: &reversi.then,
                probes: reversi.positions.unwrap_or(4000),
                ending_empties: reversi.ending,
                most_rows: reversi.rows,
                cost: reversi.cost.unwrap_or_default(),
            };
            train::reversi::fit(&plan, network, folders, &mut tell)?
        }
        Variant::Octi(_) if *reversi != ReversiArgs::default() => {
            bail!("--then, --positions, --ending, --rows and --cost are for Reversi only")
        }
        Variant::Octi(game) => train::octi::fit(&plan, game, folders, &mut tell)?,
    };
    output.write(packed)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
