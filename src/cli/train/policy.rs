//! `octello train policy`: the move ordering policy of either game.

use std::path::PathBuf;

use anyhow::ensure;

use super::{Subject, claim, tell};
use crate::cli::common::output::Force;
use crate::engine::Variant;
use crate::train;

pub const EXAMPLES: &str = "Examples:
  octello train policy --variant othello --out data/8x8.policy
  octello train policy data/octi --variant octi --out data/full.policy";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The folders of Octi games. Reversi plays its own
    folders: Vec<PathBuf>,
    /// The policy file to write
    #[arg(long)]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// How many choices to learn from [default: 8000000 in Reversi; 800000 in Octi, where each
    /// takes about 600 bytes and the first folder comes first]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    choices: Option<u32>,
}

pub fn run(Args { subject, folders, out, force, choices }: &Args) -> anyhow::Result<()> {
    let (seed, or) = (subject.seed.into(), |usual| choices.unwrap_or(usual) as usize);
    let output = claim(out, b"", *force, folders, None)?;
    output.write(match subject.variant {
        Variant::Octi(game) => {
            ensure!(
                !folders.is_empty(),
                "give the folders of games that Octi's policy is to learn"
            );
            train::octi::fit_policy(game, folders, or(800_000), seed, &mut tell)?
        }
        Variant::Reversi(it) => {
            ensure!(folders.is_empty(), "the policy of {it} plays its own games: give no folder");
            train::reversi::fit_policy(it.size, or(8_000_000), seed, &mut tell)?
        }
    })
}
