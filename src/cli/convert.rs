//! `octello convert`: games from any format into one.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::common::database::{Chosen, Database};
use super::common::interrupt::Interrupt;
use super::common::output::{Force, Kind};
use super::common::remarks::Remarks;
use crate::record::Format;

const EXAMPLES: &str = "\
A bad game is reported and left out; the others are still written.

Examples:
  octello convert WTH_2024.wtb --to pgn --output 2024.pgn
  octello convert WTH_*.wtb --player 'given family' --to pgn
  octello convert games.ggf --game 3 --to sgf
  octello convert games.pgn --ply 8 --to transcript
  octello convert 'F5 D6 C3' --to transcript";

const FORMATS: [(&str, Format); 4] = [
    ("transcript", Format::Transcript),
    ("ggf", Format::Ggf),
    ("sgf", Format::Sgf),
    ("pgn", Format::Pgn),
];

/// Write games in another format, keeping names, results, comments and variations
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("force", |arg| arg.requires("output")))]
pub struct Args {
    #[command(flatten)]
    database: Database,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format())]
    to: Format,
    /// Only this many moves of each game, not counting passes
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    #[command(flatten)]
    remarks: Remarks,
    /// Write this file, whole or not at all, instead of stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(FORMATS.map(|(name, _)| name)).try_map(|chosen| {
        let known = FORMATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&chosen));
        known.map(|&(_, format)| format).ok_or("no such format")
    })
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut entries = args.database.open()?;
    let rule = args.force.sparing(args.database.paths());
    let output = rule.claim_or_stdout(args.output.as_deref(), Kind::Text)?;
    Interrupt::catch()?;
    output.write_with(|out| {
        let has_games = copy(&mut entries, args, out)?;
        let is_worse = !has_games || entries.faults().any() && output.path().exists();
        ensure!(!(output.is_file() && is_worse), "games would be missing from it");
        Ok(())
    })?;
    Ok(entries.faults().status())
}

/// Returns whether any game was written.
fn copy(entries: &mut Chosen, args: &Args, out: &mut dyn Write) -> io::Result<bool> {
    let mut previous = None;
    while let Some(mut entry) = entries.next() {
        if let Some(ply) = args.ply {
            entry.record.cut_after(ply);
        }
        args.remarks.prepare(&mut entry.record, args.to);
        let text = match &previous {
            Some(previous) => args.to.write_after(&entry.record, previous),
            None => args.to.write(&entry.record),
        };
        match text {
            Ok(text) => {
                out.write_all(text.as_bytes())?;
                previous = Some(entry.record);
            }
            Err(error) => _ = entries.faults().reject(&entry, &error.into()),
        }
    }
    Ok(previous.is_some())
}
