//! `octello train`: the steps of one generation of Reversi's weights.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use anyhow::Context;
use indicatif::ProgressBar;

use crate::reversi::evaluation::Model;
use crate::reversi::size::with_size;
use crate::reversi::{BoardSize, Variant};
use crate::train::{Fit, GAMES_PER_BATCH, SelfPlay, fit_forecast_errors};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Args)]
struct Subject {
    /// The variant whose board size to train for
    #[arg(long, default_value = "othello")]
    variant: Variant,
    /// The seed of all random choices
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Play games into a folder; run it again to resume
    #[command(after_help = "Example:\n  octello train play data/othello --games 100000")]
    Play(Play),
    /// Fit weights to folders of games
    #[command(after_help = "Example:\n  octello train fit data/othello --out data/8x8.weights")]
    Fit(FitArgs),
    /// Measure how well shallow searches forecast deep ones, and print the fitted parameters
    #[command(after_help = "Example:\n  octello train forecast data/othello")]
    Forecast(ForecastArgs),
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
    /// Solve positions with this many empties or fewer
    #[arg(long, default_value_t = 13)]
    exact: u32,
    /// Games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
}

#[derive(clap::Args)]
struct FitArgs {
    #[command(flatten)]
    subject: Subject,
    /// The folders of games
    #[arg(required = true)]
    folders: Vec<PathBuf>,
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
}

#[derive(clap::Args)]
struct ForecastArgs {
    #[command(flatten)]
    subject: Subject,
    /// The folders of games
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// How many positions to search
    #[arg(long, default_value_t = 1000)]
    positions: usize,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    match &args.step {
        Step::Play(step) => play(step)?,
        Step::Fit(step) => fit(step)?,
        Step::Forecast(ForecastArgs { subject, folders, positions }) => {
            let weights = fit_forecast_errors(
                subject.variant.size,
                folders,
                *positions,
                subject.seed.into(),
            )?;
            writeln!(io::stdout(), "{weights:.1?}")?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn use_weights(path: &Path) -> anyhow::Result<()> {
    let packed = read(path)?;
    let fits = |size| with_size!(size, |S| Model::replace::<S>(&packed).is_ok());
    anyhow::ensure!(BoardSize::ALL.into_iter().any(fits), "{} is no weights file", path.display());
    Ok(())
}

fn play(step: &Play) -> anyhow::Result<()> {
    let Play { subject, folder, depth, exact, .. } = step;
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let plan = SelfPlay {
        size: subject.variant.size,
        depth: *depth,
        exact_empties: *exact,
        seed: subject.seed.into(),
    };
    let batches = step.games.div_ceil(GAMES_PER_BATCH) as u64;
    let (next, progress) = (AtomicU64::new(0), ProgressBar::new(batches));
    let work = || loop {
        match next.fetch_add(1, Ordering::Relaxed) {
            batch if batch < batches => plan.play_batch(folder, batch)?,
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
    let FitArgs { epochs, lambda, pace, .. } = *step;
    anyhow::ensure!(
        [lambda, pace].iter().all(|share| (0.0..=1.0).contains(share)),
        "--lambda and --pace go from 0 to 1"
    );
    let start = step.from.as_deref().map(read).transpose()?;
    let plan = Fit {
        size: step.subject.variant.size,
        epochs,
        seed: step.subject.seed.into(),
        lambda,
        pace,
        start,
    };
    // Progress that cannot be shown is no reason to throw the fit away.
    let packed =
        plan.run(&step.folders, &mut |progress| _ = writeln!(io::stderr(), "{progress}"))?;
    std::fs::write(&step.out, packed)
        .with_context(|| format!("cannot write {}", step.out.display()))
}
