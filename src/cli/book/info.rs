//! `octello book info`: what a book holds.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;
use serde_json::Number;

use super::Source;
use crate::book::{Symmetric, reversi};
use crate::cli::common::show::{self, FAINT};
use crate::engine::json::units;
use crate::game::Rules;
use crate::reversi::{Opening, Variant};

/// Count a book's positions, by the number of moves played
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Info {
    format: &'static str,
    board: u8,
    positions: usize,
    exact: usize,
    /// The value of `othello`'s start.
    score: Option<Number>,
    plies: Vec<u64>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (book, format) = args.source.open()?;
    let size = book.game;
    let mut plies = Vec::new();
    for &(class, _) in book.entries() {
        let ply = size.ply(class) as usize;
        plies.resize(plies.len().max(ply + 1), 0);
        plies[ply] += 1;
    }
    let start = reversi::node(&book, &Variant { size, opening: Opening::Crossed }.start());
    let info = Info {
        format: format.name(),
        board: size.width(),
        positions: book.len(),
        exact: book.entries().iter().filter(|(_, node)| node.is_exact).count(),
        score: start.map(|node| units(node.value.into())),
        plies,
    };

    let mut out = anstream::stdout();
    if args.json {
        show::write_json(&mut out, &info)?;
        return Ok(ExitCode::SUCCESS);
    }
    let Info { format, board, positions, exact, score, plies } = info;
    let (positions, exact) = (show::count(positions as u64), show::count(exact as u64));
    writeln!(out, "{positions} positions on {board}x{board}, {exact} exact; format: {format}")?;
    if let Some(score) = score {
        writeln!(out, "The start is worth {score} discs to Black.")?;
    }
    if !plies.is_empty() {
        writeln!(out, "\n{FAINT}moves     positions{FAINT:#}")?;
    }
    for (ply, count) in plies.into_iter().enumerate().filter(|&(_, count)| count > 0) {
        writeln!(out, "{ply:>5} {:>13}", show::count(count))?;
    }
    Ok(ExitCode::SUCCESS)
}
