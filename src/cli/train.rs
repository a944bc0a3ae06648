//! `octello train`: the steps of one generation of weights.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use anyhow::Context;
use indicatif::ProgressBar;

use crate::engine::{Engine, Options, Variant, Weights};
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
    /// Measure how well shallow Reversi searches forecast deep ones, and print the fitted parameters
    #[command(after_help = "Example:\n  octello train forecast data/othello")]
    Forecast(ForecastArgs),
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
    /// In Reversi, solve positions with this many empties or fewer
    #[arg(long, default_value_t = 13)]
    exact: u32,
    /// Games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
}

#[derive(clap::Args)]
struct FitArgs {
    #[command(flatten)]
    games: Games,
    /// The weights file to write
    #[arg(long)]
    out: PathBuf,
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
    #[arg(long, default_value_t = 4000)]
    positions: usize,
}

#[derive(clap::Args)]
struct ForecastArgs {
    #[command(flatten)]
    games: Games,
    /// How many positions to search
    #[arg(long, default_value_t = 1000)]
    positions: usize,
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
}

#[derive(clap::Args)]
struct PolicyArgs {
    #[command(flatten)]
    games: Games,
    /// The policy file to write
    #[arg(long)]
    out: PathBuf,
    /// How many of the search's choices to learn from, first folder first, at about 600 bytes each
    #[arg(long, default_value_t = 800_000)]
    choices: usize,
}

pub fn run(args: &Args, weights: Option<&Weights>) -> anyhow::Result<ExitCode> {
    match &args.step {
        Stage::Play(step) => play(step, weights)?,
        Stage::Fit(step) => fit(step)?,
        Stage::Forecast(step) => forecast(step, &mut engine(weights)?)?,
        Stage::Policy(step) => policy(step)?,
        Stage::Ordering(OrderingArgs { folders, positions, seed }) => {
            let costs = train::reversi::fit_ordering(
                &engine(weights)?,
                folders,
                *positions,
                (*seed).into(),
            )?;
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

fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Progress that cannot be shown is no reason to throw a fit away.
fn tell(progress: &str) {
    let _ = writeln!(io::stderr(), "{progress}");
}

fn play(step: &Play, weights: Option<&Weights>) -> anyhow::Result<()> {
    let &Play { ref subject, ref folder, depth, exact, .. } = step;
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let plan: &dyn SelfPlay = match subject.variant {
        Variant::Reversi(variant) => {
            &train::reversi::SelfPlay { size: variant.size, depth, exact_empties: exact }
        }
        Variant::Octi(game) => &train::octi::SelfPlay { game, depth },
    };
    let batches = step.games.div_ceil(GAMES_PER_BATCH) as u64;
    let (next, progress) = (AtomicU64::new(0), ProgressBar::new(batches));
    let work = || loop {
        match next.fetch_add(1, Ordering::Relaxed) {
            batch if batch < batches => {
                train::play_batch(plan, &mut engine(weights)?, folder, subject.seed, batch)?;
            }
            _ => return anyhow::Ok(()),
        }
        progress.inc(1);
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..step.threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().ok().context("self-play failed")?)
    })
}

fn fit(step: &FitArgs) -> anyhow::Result<()> {
    let FitArgs { games: Games { ref subject, ref folders }, epochs, lambda, pace, .. } = *step;
    anyhow::ensure!(
        [lambda, pace].iter().all(|share| (0.0..=1.0).contains(share)),
        "--lambda and --pace go from 0 to 1"
    );
    let start = step.from.as_deref().map(read).transpose()?;
    let plan = Fit { epochs, seed: subject.seed.into(), lambda, rate: pace, start };
    let packed = match subject.variant {
        Variant::Reversi(variant) => {
            train::reversi::fit(&plan, variant.size, folders, step.positions, &mut tell)?
        }
        Variant::Octi(game) => train::octi::fit(&plan, game, folders, &mut tell)?,
    };
    write(&step.out, &packed)
}

fn policy(PolicyArgs { games, out, choices }: &PolicyArgs) -> anyhow::Result<()> {
    let Games { subject, folders } = games;
    let Variant::Octi(game) = subject.variant else {
        anyhow::bail!("only Octi's search uses a policy, and {} is not Octi", subject.variant);
    };
    write(out, &train::octi::fit_policy(game, folders, *choices, subject.seed.into(), &mut tell)?)
}

fn forecast(
    ForecastArgs { games, positions }: &ForecastArgs,
    engine: &mut Engine,
) -> anyhow::Result<()> {
    let Games { subject, folders } = games;
    let Variant::Reversi(variant) = subject.variant else {
        anyhow::bail!(
            "only Reversi's search uses forecasts, and {} is not Reversi",
            subject.variant
        );
    };
    let seed = subject.seed.into();
    let weights =
        train::reversi::fit_probcut_sigmas(engine, variant.size, folders, *positions, seed)?;
    Ok(writeln!(io::stdout(), "{weights:.1?}")?)
}
