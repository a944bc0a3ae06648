//! `octello perft`: count the game tree, to check and time move generation.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use serde_json::json;

use super::common::positions::Positions;
use super::common::search::Simd;
use super::common::show;
use super::common::usage::usage_error;
use crate::engine::{Game, MAX_DEPTH};

const EXAMPLES: &str = "\
Examples:
  octello perft 11
  octello perft 3 --variant octi-kids --divide
  octello perft 8 '8/8/8/3ox3/3xo3/8/8/8 x' --simd portable";

/// Count the positions DEPTH turns ahead. The last line is the count alone
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("no_house_draws", |arg| arg.hide(true)))]
pub struct Args {
    /// How many turns ahead
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    positions: Positions,
    /// First print the count below each move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    simd: Simd,
    /// Print a JSON object before the count
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if args.positions.games.no_house_draws {
        usage_error("--no-house-draws changes nothing: perft never applies them");
    }
    let problems = args.positions.open()?;
    let faults = problems.faults();
    let mut out = io::stdout();
    for mut problem in problems {
        problem.game.set_house_draws(false);
        let started = Instant::now();
        let (nodes, shares) = match count(&mut problem.game, args) {
            Ok(counts) => counts,
            Err(error) => {
                faults.reject(&problem.entry, &error);
                continue;
            }
        };
        let time = started.elapsed();
        if args.json {
            let moves: serde_json::Map<_, _> =
                shares.into_iter().map(|(turn, nodes)| (turn, nodes.into())).collect();
            let (position, seconds) = (problem.game.position(), time.as_secs_f64());
            let depth = args.depth;
            let object = json!({
                "position": position, "depth": depth, "nodes": nodes, "seconds": seconds,
                "moves": moves,
            });
            show::write_json(&mut out, &object)?;
        } else {
            shares.iter().try_for_each(|(turn, nodes)| writeln!(out, "{turn} {nodes}"))?;
            if io::IsTerminal::is_terminal(&io::stderr()) {
                let speed = show::speed(nodes, time);
                writeln!(io::stderr(), "{}, {speed} leaves/s", show::seconds(time))?;
            }
        }
        writeln!(out, "{nodes}")?;
    }
    Ok(faults.status())
}

/// The total, and under `--divide` each move's share of it.
fn count(game: &mut Game, args: &Args) -> Result<(u64, Vec<(String, u64)>)> {
    if !args.divide || args.depth == 0 || game.outcome().is_some() {
        return Ok((game.perft(args.depth, args.simd.path())?, Vec::new()));
    }
    let mut shares = Vec::new();
    for turn in game.legal_moves()? {
        game.play(&turn)?;
        shares.push((turn.to_string(), game.perft(args.depth - 1, args.simd.path())?));
        game.undo();
    }
    Ok((shares.iter().map(|(_, nodes)| nodes).sum(), shares))
}
