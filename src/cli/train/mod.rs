//! `octello train`: the steps of one generation of weights.

mod batches;
mod fit;
mod natural;
mod policy;
mod tune;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::common::output::{Force, Kind, Output};
use super::common::weights::WeightsFile;
use crate::engine::{Engine, Options, Variant, Weights};
use crate::{reversi, train};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    step: Stage,
}

#[derive(clap::Args)]
struct Subject {
    /// What to train for: a board size of Reversi, or a game of Octi with all its modifiers
    #[arg(long, default_value = "othello")]
    variant: Variant,
    /// The seed of all random choices
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

#[derive(clap::Subcommand)]
enum Stage {
    /// Write Reversi weights that know nothing, to play the first games with
    #[command(after_help = "Example:\n  octello train blank --out data/blank.weights")]
    Blank(BlankArgs),
    /// Play games into a folder; run it again to resume
    #[command(after_help = "Example:\n  octello train play data/othello --games 100000")]
    Play(batches::Play),
    /// Label Reversi positions from quick games into a folder; run it again to resume
    #[command(after_help = "Example:\n  octello train label data/exact --games 100000")]
    Label(batches::Label),
    /// Fit weights to folders of games and labelled positions
    #[command(after_help = "Example:\n  octello train fit data/othello --out data/8x8.weights")]
    Fit(fit::Args),
    /// Fit the Reversi solver's ordering of moves to othello games, and print its costs
    #[command(after_help = "Example:\n  octello train ordering data/othello")]
    Ordering(OrderingArgs),
    /// Fit the order in which a search tries quiet moves
    #[command(after_help = policy::EXAMPLES)]
    Policy(policy::Args),
    /// Learn from people's games of othello which moves they find natural, for the levels
    #[command(after_help = "Example:\n  octello train natural WTH_*.wtb --out natural.model")]
    Natural(natural::Args),
    /// Tune the numbers of a search, a clock or the solver by SPSA; run it again to resume
    #[command(after_help = tune::EXAMPLES)]
    Tune(tune::Args),
}

#[derive(clap::Args)]
struct BlankArgs {
    /// The board size of Reversi
    #[arg(long, default_value = "othello")]
    variant: reversi::Variant,
    /// The weights file to write
    #[arg(long)]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

#[derive(clap::Args)]
struct OrderingArgs {
    /// The folders of games
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// How many positions to solve for each number of empties
    #[arg(long, default_value_t = 30_000)]
    positions: usize,
    /// The seed of all random choices
    #[arg(long, default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    weights: WeightsFile,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    match &args.step {
        Stage::Blank(BlankArgs { variant, out, force }) => {
            let output = force.sparing::<&Path>([]).claim(out, Kind::Data(b"OCTW"))?;
            output.write(train::reversi::blank(variant.size)?)?;
        }
        Stage::Play(step) => batches::play(step)?,
        Stage::Label(step) => batches::label(step)?,
        Stage::Fit(step) => fit::run(step)?,
        Stage::Policy(step) => policy::run(step)?,
        Stage::Natural(step) => return natural::run(step),
        Stage::Tune(step) => tune::run(step)?,
        Stage::Ordering(OrderingArgs { folders, positions, seed, weights }) => {
            let engine = engine(weights.read()?.as_ref())?;
            let costs = train::reversi::fit_ordering(&engine, folders, *positions, (*seed).into())?;
            writeln!(io::stdout(), "{costs:?}")?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn engine(weights: Option<&Weights>) -> anyhow::Result<Engine> {
    Ok(Engine::new(Options { hash_mb: 2, ..Options::default() })?.with_weights(weights.cloned()))
}

/// Claims the file for what is fitted to the games in `folders`. Its format begins with `start`.
fn claim(
    out: &Path,
    start: &'static [u8],
    force: Force,
    folders: &[PathBuf],
    from: Option<&Path>,
) -> anyhow::Result<Output> {
    let mut inputs = Vec::from_iter(from.map(Path::to_owned));
    for folder in folders {
        inputs.extend(train::batch_files(folder)?);
    }
    force.sparing(inputs).claim(out, Kind::Costly(start))
}

/// Progress that cannot be shown is no reason to throw a fit away.
fn tell(progress: &str) {
    let _ = writeln!(io::stderr(), "{progress}");
}
