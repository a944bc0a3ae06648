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
    let is_octi = matches!(subject.variant, Variant::Octi(_));
    ensure!(is_octi || folders.is_empty(), "Reversi's policy plays its own games: give no folder");
    ensure!(!is_octi || !folders.is_empty(), "give the folders of games for Octi's policy");
    let choices = choices.unwrap_or(if is_octi { 800_000 } else { 8_000_000 }) as usize;
    let (seed, output) = (subject.seed.into(), claim(out, b"", *force, folders, None)?);
    output.write(match subject.variant {
        Variant::Octi(game) => train::octi::fit_policy(game, folders, choices, seed, &mut tell)?,
        Variant::Reversi(it) => train::reversi::fit_policy(it.size, choices, seed, &mut tell)?,
    })
}
