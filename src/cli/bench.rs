//! `octello bench`: fixed searches whose node count is the signature of the engine's play.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::common::search::Simd;
use super::common::weights::WeightsFile;
use crate::engine::{Engine, Game, Limits, Options, Variant};

/// A variant, how many turns in to stop, and the depth to search there.
const SEARCHES: [(&str, &[(usize, u32)]); 7] = [
    ("othello", &[(6, 16), (14, 16), (22, 16), (30, 16), (40, 60), (41, 60)]),
    ("reversi", &[(10, 14)]),
    ("othello-6", &[(4, 14), (14, 60)]),
    ("othello-10", &[(20, 11), (50, 11)]),
    ("octi-kids", &[(8, 8), (14, 8)]),
    ("octi-fast", &[(10, 6), (18, 6)]),
    ("octi-four+edgeless+superprong", &[(12, 5)]),
];

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  octello bench\n  octello bench --variant othello --threads 2")]
pub struct Args {
    /// Search this variant's positions only
    #[arg(long)]
    variant: Option<Variant>,
    /// Search threads; the node count repeats only with one
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[command(flatten)]
    simd: Simd,
    #[command(flatten)]
    weights: WeightsFile,
    /// Print one JSON object for each search, and one for the total
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let options =
        Options { threads: args.threads, vector_path: args.simd.path(), ..Options::default() };
    let mut engine = Engine::new(options)?.with_weights(args.weights.read()?);
    args.variant.inspect(|&variant| args.weights.check(variant));
    let mut out = io::stdout().lock();
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for (variant, ply, depth) in searches(args.variant)? {
        let game = sample_game(&mut engine, variant, ply)?;
        engine.new_game();
        let report = engine.analyze(&game, &Limits::depth(depth));
        nodes += report.nodes;
        elapsed += report.elapsed;
        let (name, depth, nps) =
            (variant.to_string(), report.best().depth, report.nodes_per_second());
        if args.json {
            let row = serde_json::json!({"variant": name, "ply": ply, "depth": depth, "nodes": report.nodes, "nps": nps});
            writeln!(out, "{row}")?;
        } else {
            writeln!(
                out,
                "{name:30} ply {ply:2} depth {depth:2} {:10} nodes {nps:9} nps",
                report.nodes
            )?;
        }
    }
    let nps = (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    if args.json {
        writeln!(out, "{}", serde_json::json!({"nodes": nodes, "nps": nps}))?;
    } else {
        writeln!(out, "{nodes} nodes {nps} nps")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn searches(only: Option<Variant>) -> anyhow::Result<Vec<(Variant, usize, u32)>> {
    let mut searches = Vec::new();
    for (name, stops) in SEARCHES {
        let variant = name.parse()?;
        if only.is_none_or(|only| only == variant) {
            searches.extend(stops.iter().map(|&(ply, depth)| (variant, ply, depth)));
        }
    }
    if let Some(variant) = only.filter(|_| searches.is_empty()) {
        searches.push((variant, 10, 6));
    }
    Ok(searches)
}

/// A plausible position: each turn is one of the best three at depth 2, by a seeded choice.
fn sample_game(engine: &mut Engine, variant: Variant, ply: usize) -> anyhow::Result<Game> {
    let mut random = StdRng::seed_from_u64(ply as u64);
    let mut game = Game::new(variant);
    engine.prepare(variant);
    engine.new_game();
    for _ in 0..ply {
        let report = engine.analyze(&game, &Limits::depth(2).with_lines(3));
        match report.lines.choose(&mut random).and_then(|line| line.moves.first()) {
            Some(turn) => game.play(turn)?,
            None => break,
        }
    }
    Ok(game)
}
