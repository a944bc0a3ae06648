//! `octello train natural`: the model by which the levels err as people do.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::tell;
use crate::cli::common::database::Database;
use crate::cli::common::output::{Force, Kind};
use crate::engine::Game;
use crate::reversi::BoardSize;
use crate::train::reversi::natural;

#[derive(clap::Args)]
#[command(mut_arg("no_house_draws", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    database: Database,
    /// The model file to write
    #[arg(long)]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// How many of the games' moves to learn from, chosen at random
    #[arg(long, default_value_t = 3_000_000)]
    choices: usize,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let chosen = args.database.open()?;
    let faults = chosen.faults();
    let output = args.force.sparing(args.database.paths()).claim(&args.out, Kind::Costly(b""))?;
    let games = chosen.filter_map(|entry| match entry.record.game {
        Game::Reversi(game) => (game.rules().size == BoardSize::Eight).then_some(game),
        Game::Octi(_) => None,
    });
    output.write(natural::fit(games, args.choices, &mut tell)?)?;
    Ok(faults.status())
}
