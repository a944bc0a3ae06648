//! `octello openings`: a balanced suite of openings, for any runner.

use std::num::{NonZeroU16, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::common::output::{Force, Kind};
use super::common::show;
use super::common::weights::WeightsFile;
use crate::arena::{Balance, Recipe, balanced_suite};
use crate::engine::{Game, Variant};
use crate::record::bare_transcript;

const EXAMPLES: &str = "\
Examples:
  octello openings --count 500 --opening-plies 10 --output suite.txt
  octello openings WTH_2024.wtb --opening-plies 16 --max-lead 1.5 --nodes 100000";

/// Write a suite of distinct, balanced openings, one a line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("force", |arg| arg.requires("output")))]
pub struct Args {
    /// Choose among the games of this file, instead of random ones
    file: Option<PathBuf>,
    /// The game to play
    #[arg(long, default_value_t)]
    variant: Variant,
    /// How many openings to write [default: 100, or all that a file has]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// The length of an opening, in turns [default: 8, or all of a file's game]
    #[arg(long, value_name = "N")]
    opening_plies: Option<NonZeroU16>,
    /// Make the openings from this seed [default: 0], or shuffle those of a file
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The largest lead that counts as balanced [default: 2 discs, or 1 prong]
    #[arg(long, value_name = "SCORE", value_parser = hundredths)]
    max_lead: Option<i32>,
    /// The size of the search that judges each opening [default: 4000]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// Write this file, whole or not at all, instead of stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    weights: WeightsFile,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    const DEFAULT_COUNT: usize = 100;
    let file = args.file.as_deref();
    let rule = args.force.sparing(file.into_iter().chain(args.weights.path()));
    let output = rule.claim_or_stdout(args.output.as_deref(), Kind::Text)?;
    let plies = args.opening_plies.map(|plies| plies.get().into());
    let recipe = Recipe { start: Game::new(args.variant), plies, seed: args.seed };
    let usual = usual_balance(args.variant, &args.weights)?;
    let balance = Balance {
        nodes: args.nodes.map_or(usual.nodes, Into::into),
        lead: args.max_lead.unwrap_or(usual.lead),
        ..usual
    };
    let count = args.count.map(usize::from).or(file.is_none().then_some(DEFAULT_COUNT));

    let suite = balanced_suite(file, &recipe, balance, count.unwrap_or(usize::MAX))?;
    ensure!(!suite.is_empty(), "no opening is balanced: raise --max-lead");
    if count.is_some_and(|count| suite.len() < count) {
        show::warn(&format!("only {} balanced openings were found", suite.len()));
    }
    // Other runners read only moves, so no line names its variant.
    output.write(
        suite.iter().map(|game| bare_transcript(game) + "\n").collect::<Vec<_>>().concat(),
    )?;
    Ok(ExitCode::SUCCESS)
}

/// The usual standard of balance, as judged by `weights`.
pub fn usual_balance(variant: Variant, weights: &WeightsFile) -> Result<Balance> {
    let weights = weights.read()?;
    let is_served = weights.as_ref().is_none_or(|weights| weights.serves(variant));
    ensure!(is_served, "--weights: these are not weights for {variant}");
    Ok(Balance { weights, ..Balance::usual(variant) })
}

/// Reads a number of discs or prongs.
pub fn hundredths(text: &str) -> Result<i32, &'static str> {
    let score = text.parse::<f64>().ok().filter(|score| (0.0..=100.0).contains(score));
    let score = score.ok_or("a score is in discs or prongs (not hundredths), from 0 to 100")?;
    Ok((100.0 * score).round() as i32)
}
