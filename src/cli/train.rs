//! `octello train`: the steps of one generation of weights.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use indicatif::ProgressBar;

use super::common::output::{Force, Kind, Output};
use super::common::weights::WeightsFile;
use crate::engine::{Engine, Options, Variant, Weights};
use crate::platform::pool::{self, Order};
use crate::train::{self, Fit, GAMES_PER_BATCH, SelfPlay};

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

#[derive(clap::Args)]
struct Games {
    #[command(flatten)]
    subject: Subject,
    /// The folders of games
    #[arg(required = true)]
    folders: Vec<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Stage {
    /// Play games into a folder; run it again to resume
    #[command(after_help = "Example:\n  octello train play data/othello --games 100000")]
    Play(Play),
    /// Fit weights to folders of games
    #[command(after_help = "Example:\n  octello train fit data/othello --out data/8x8.weights")]
    Fit(FitArgs),
    /// Fit the Reversi solver's ordering of moves to othello games, and print its costs
    #[command(after_help = "Example:\n  octello train ordering data/othello")]
    Ordering(OrderingArgs),
    /// Fit the order in which Octi's search tries quiet turns to folders of games
    #[command(
        after_help = "Example:\n  octello train policy data/octi --variant octi --out data/full.policy"
    )]
    Policy(PolicyArgs),
}

#[derive(clap::Args)]
struct Play {
    #[command(flatten)]
    subject: Subject,
    /// The folder for the games
    folder: PathBuf,
    /// How many games to have with this seed, rounded up to a whole batch
    #[arg(long)]
    games: usize,
    /// The depth of each search
    #[arg(long, default_value_t = 6)]
    depth: u32,
    /// In Reversi, solve positions with this many empties or fewer [default: 13]
    #[arg(long)]
    exact: Option<u32>,
    /// Games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    #[command(flatten)]
    weights: WeightsFile,
}

#[derive(clap::Args)]
struct FitArgs {
    #[command(flatten)]
    games: Games,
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

#[derive(clap::Args)]
struct PolicyArgs {
    #[command(flatten)]
    games: Games,
    /// The policy file to write
    #[arg(long)]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// How many of the search's choices to learn from, first folder first, at about 600 bytes each
    #[arg(long, default_value_t = 800_000)]
    choices: usize,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    match &args.step {
        Stage::Play(step) => play(step)?,
        Stage::Fit(step) => fit(step)?,
        Stage::Policy(step) => policy(step)?,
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

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

impl Games {
    /// Claims the file for what is fitted to these games, whose format begins with `start`.
    fn claim(
        &self,
        out: &Path,
        start: &'static [u8],
        force: Force,
        from: Option<&Path>,
    ) -> anyhow::Result<Output> {
        let mut inputs = Vec::from_iter(from.map(Path::to_owned));
        for folder in &self.folders {
            inputs.extend(train::game_files(folder)?);
        }
        force.sparing(inputs).claim(out, Kind::Costly(start))
    }
}

/// Progress that cannot be shown is no reason to throw a fit away.
fn tell(progress: &str) {
    let _ = writeln!(io::stderr(), "{progress}");
}

fn play(step: &Play) -> anyhow::Result<()> {
    let &Play { ref subject, ref folder, depth, exact, .. } = step;
    let weights = step.weights.read()?;
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let plan: &dyn SelfPlay = match subject.variant {
        Variant::Reversi(variant) => &train::reversi::SelfPlay {
            size: variant.size,
            depth,
            exact_empties: exact.unwrap_or(13),
        },
        Variant::Octi(_) if exact.is_some() => anyhow::bail!("--exact is for Reversi only"),
        Variant::Octi(game) => &train::octi::SelfPlay { game, depth },
    };
    let batches = step.games.div_ceil(GAMES_PER_BATCH) as u64;
    let progress = ProgressBar::new(batches);
    // A fresh engine makes a batch the same whichever thread plays it.
    let work = |(): &mut (), batch| {
        train::play_batch(plan, &mut engine(weights.as_ref())?, folder, subject.seed, batch)
    };
    let workers = &mut vec![(); step.threads.into()];
    pool::run(workers, Order::AsFinished, 0..batches, work, |done| done.map(|()| progress.inc(1)))
}

fn fit(step: &FitArgs) -> anyhow::Result<()> {
    let FitArgs { games: Games { ref subject, ref folders }, epochs, lambda, pace, .. } = *step;
    anyhow::ensure!(
        [lambda, pace].iter().all(|share| (0.0..=1.0).contains(share)),
        "--lambda and --pace go from 0 to 1"
    );
    let output = step.games.claim(&step.out, b"OCTW", step.force, step.from.as_deref())?;
    let start = step.from.as_deref().map(read).transpose()?;
    let plan = Fit { epochs, seed: subject.seed.into(), lambda, rate: pace, start };
    let packed = match subject.variant {
        Variant::Reversi(variant) => train::reversi::fit(
            &plan,
            variant.size,
            folders,
            step.positions.unwrap_or(4000),
            &mut tell,
        )?,
        Variant::Octi(_) if step.positions.is_some() => {
            anyhow::bail!("--positions is for Reversi only")
        }
        Variant::Octi(game) => train::octi::fit(&plan, game, folders, &mut tell)?,
    };
    output.write(packed)
}

fn policy(PolicyArgs { games, out, force, choices }: &PolicyArgs) -> anyhow::Result<()> {
    let Games { subject, folders } = games;
    let game = match subject.variant {
        Variant::Octi(game) => game,
        Variant::Reversi(it) => {
            anyhow::bail!("only Octi's search uses a policy, and {it} is not Octi")
        }
    };
    let output = games.claim(out, b"", *force, None)?;
    output.write(train::octi::fit_policy(game, folders, *choices, subject.seed.into(), &mut tell)?)
}
