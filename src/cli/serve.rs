//! `octello` with no subcommand: the engine on stdin and stdout.

use std::io::{self, BufReader, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::common::book;
use super::common::output::Force;
use super::common::usage::usage_error;
use super::common::weights::WeightsFile;
use crate::engine::{Level, Options, Style, Variant};
use crate::protocol::{self, Columns, Protocol, Settings};

#[derive(clap::Args)]
#[command(mut_arg("force", |arg| arg.requires("log").help("Append to a file that is not a log, unless it is an input")))]
pub struct Args {
    /// The game: othello, reversi (each also with -6 or -10), octi, octi-fast, octi-kids, octi-four
    #[arg(long, default_value_t)]
    variant: Variant,
    /// The protocol to speak [default: the first line decides]
    #[arg(long)]
    protocol: Option<Protocol>,
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = Options::default().threads)]
    threads: usize,
    /// Memory for the search's tables
    #[arg(long, value_name = "MB", default_value_t = Options::default().hash_mb)]
    hash: usize,
    /// How well to play, from 1 (a child can win) to 10 (full strength)
    #[arg(long, value_name = "N", default_value_t)]
    level: Level,
    /// Vary play among the moves within this many hundredths of a disc or prong of the best
    #[arg(long, value_name = "N", default_value_t = 0)]
    variety: u32,
    /// Vary play repeatably: the same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    seed: u64,
    #[command(flatten)]
    book: book::Choice,
    #[command(flatten)]
    weights: WeightsFile,
    /// GTP's columns on 10x10 [default: the client's habits decide]
    #[arg(long)]
    columns: Option<Columns>,
    /// Append every line in both directions to this file, with times
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if args.columns.is_some() && args.protocol.is_some_and(|it| it != Protocol::Gtp) {
        usage_error("--columns is for GTP only");
    }
    let rule = args.force.sparing(args.book.path().into_iter().chain(args.weights.path()));
    let settings = Settings {
        protocol: args.protocol,
        variant: args.variant,
        options: Options { threads: args.threads, hash_mb: args.hash, ..Options::default() },
        style: Style { level: args.level, variety: args.variety, seed: args.seed },
        book: args.book.open_or_new()?,
        weights: args.weights.read()?,
        columns: args.columns,
        log: args.log.as_deref().map(|path| rule.log(path)).transpose()?,
    };
    if io::stdin().is_terminal() {
        let version = env!("CARGO_PKG_VERSION");
        writeln!(
            io::stdout(),
            "Octello {version}. Type `help`, or run `octello play` for a game."
        )?;
    }
    protocol::serve(BufReader::new(io::stdin()), io::stdout(), settings)?;
    Ok(ExitCode::SUCCESS)
}
