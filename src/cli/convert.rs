//! `octello convert`: games from any format into one.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::common::interrupt;
use super::common::save::{self, Draft};
use super::common::source::{Entries, Games};
use crate::record::Format;

const EXAMPLES: &str = "\
A bad game is reported and left out; the others are still written.

Examples:
  octello convert WTH_2024.wtb --to pgn --output 2024.pgn
  octello convert games.ggf --game 3 --to sgf
  octello convert games.pgn --ply 8 --to transcript
  octello convert 'F5 D6 C3' --to transcript";

const FORMATS: [(&str, Format); 4] = [
    ("transcript", Format::Transcript),
    ("ggf", Format::Ggf),
    ("sgf", Format::Sgf),
    ("pgn", Format::Pgn),
];

/// Write games in another format, keeping names and results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("input", |arg| arg.required(true).value_name("FILE")))]
pub struct Args {
    #[command(flatten)]
    games: Games,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format())]
    to: Format,
    /// Only this many moves of each game, not counting passes
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Write this file, whole or not at all, instead of stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(FORMATS.map(|(name, _)| name)).try_map(|chosen| {
        let known = FORMATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&chosen));
        known.map(|&(_, format)| format).ok_or("no such format")
    })
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut entries = args.games.open()?;
    match args.output.as_deref().filter(|&path| path != Path::new("-")) {
        None => {
            copy(&mut entries, args, io::stdout().lock())?;
        }
        Some(path) => {
            save::spare_input(args.games.path(), path)?;
            copy_to_file(&mut entries, args, path)?;
        }
    }
    Ok(entries.faults().status())
}

fn copy_to_file(entries: &mut Entries, args: &Args, path: &Path) -> Result<()> {
    let draft = Draft::new(path)?;
    let unfinished = draft.file.path().to_owned();
    interrupt::on_signal(move || {
        let _ = std::fs::remove_file(&unfinished);
        process::exit(interrupt::STATUS.into());
    })?;
    let written = copy(entries, args, draft.file.as_file())
        .with_context(|| format!("cannot write {}", path.display()))?;
    if entries.faults().any() && (written == 0 || path.exists()) {
        bail!("{} was not written, as games would be missing from it", path.display());
    }
    draft.finish()
}

/// Returns how many games were written.
fn copy(entries: &mut Entries, args: &Args, out: impl Write) -> io::Result<usize> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let mut written = 0;
    while let Some(mut entry) = entries.next() {
        if let Some(ply) = args.ply {
            entry.record.cut_after(ply);
        }
        match args.to.write(&entry.record) {
            Ok(text) => {
                out.write_all(text.as_bytes())?;
                written += 1;
            }
            Err(error) => _ = entries.faults().reject(&entry, &error.into()),
        }
    }
    out.flush().map(|()| written)
}
