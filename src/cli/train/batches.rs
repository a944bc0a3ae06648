//! `octello train play` and `label`: seeded batches of games, into a folder.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;

use super::{Subject, engine};
use crate::cli::common::weights::WeightsFile;
use crate::engine::Variant;
use crate::platform::pool::{self, Order};
use crate::shard::Shard;
use crate::train::reversi::{Effort, Labelling};
use crate::train::{self, GAMES_PER_BATCH, SelfPlay};

#[derive(clap::Args)]
struct Batches {
    #[command(flatten)]
    subject: Subject,
    /// The folder for the batches
    folder: PathBuf,
    /// How many games to have with this seed, rounded up to a whole batch
    #[arg(long)]
    games: usize,
    /// The depth of each search
    #[arg(long, default_value_t = 6)]
    depth: u32,
    /// Make only the Ith of N shares of the batches. Copy the shares into one folder
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// Batches to make at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    #[command(flatten)]
    weights: WeightsFile,
}

#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    batches: Batches,
    /// In Reversi, solve positions with this many empties or fewer [default: 13]
    #[arg(long)]
    exact: Option<u32>,
}

#[derive(clap::Args)]
pub struct Label {
    #[command(flatten)]
    batches: Batches,
    /// The least and the most empties of a position
    #[arg(long, num_args = 2, value_names = ["LEAST", "MOST"], default_values_t = [12, 20])]
    empties: Vec<u32>,
    /// Solve positions with this many empties or fewer, and search the others
    #[arg(long, default_value_t = 20)]
    exact: u32,
}

pub fn play(&Play { ref batches, exact }: &Play) -> Result<()> {
    let depth = batches.depth;
    match batches.subject.variant {
        Variant::Reversi(variant) => {
            let effort = Effort { depth, exact_empties: exact.unwrap_or(13) };
            batches.make(&train::reversi::SelfPlay { size: variant.size, effort })
        }
        Variant::Octi(_) if exact.is_some() => bail!("--exact is for Reversi only"),
        Variant::Octi(game) => batches.make(&train::octi::SelfPlay { game, depth }),
    }
}

pub fn label(Label { batches, empties, exact }: &Label) -> Result<()> {
    let size = match batches.subject.variant {
        Variant::Reversi(variant) => variant.size,
        Variant::Octi(game) => bail!("only Reversi has labelled positions, and {game} is Octi"),
    };
    let &[least, most] = &empties[..] else { bail!("--empties is given more than once") };
    let after_first_move = u32::from(size.width()).pow(2) - 5;
    ensure!(
        1 <= least && least <= most && most <= after_first_move,
        "--empties takes the least and then the most, from 1 to {after_first_move}"
    );
    let effort = Effort { depth: batches.depth, exact_empties: *exact };
    batches.make(&Labelling { size, empties: RangeInclusive::new(least, most), effort })
}

impl Batches {
    fn make(&self, plan: &dyn SelfPlay) -> Result<()> {
        let (weights, folder, shard) = (self.weights.read()?, &self.folder, self.shard);
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        let batches = shard.share(0..self.games.div_ceil(GAMES_PER_BATCH));
        let progress = ProgressBar::new(batches.len() as u64);
        // A fresh engine makes a batch the same whichever thread plays it.
        let work = |(): &mut (), batch: usize| {
            let engine = &mut engine(weights.as_ref())?;
            train::play_batch(plan, engine, folder, self.subject.seed, batch as u64)
        };
        let workers = &mut vec![(); self.threads.into()];
        pool::run(workers, Order::AsFinished, batches, work, |done| done.map(|()| progress.inc(1)))
    }
}
