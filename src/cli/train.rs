//! `octello train`: the steps of one generation of Reversi's weights.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use anyhow::Context;
use indicatif::ProgressBar;

use crate::reversi::Variant;
use crate::train::{GAMES_PER_BATCH, SelfPlay};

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
    #[arg(long, default_value_t = 14)]
    exact: u32,
    /// Games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    match &args.step {
        Step::Play(step) => play(step)?,
    }
    Ok(ExitCode::SUCCESS)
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
