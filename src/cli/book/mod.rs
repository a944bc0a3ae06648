//! `octello book`: looking into opening books, growing them and converting them.

mod convert;
mod grow;
mod info;
mod learn;
mod show;
mod workshop;

use std::borrow::Cow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::book::file::{self, Format};
use crate::book::reversi::Book;
use crate::engine::book::built_in;
use crate::reversi::Variant;

const EXAMPLES: &str = "\
Examples:
  octello book show f5d6c3
  octello book grow my.book --positions 20000
  octello book learn my.book games.pgn
  octello book convert my.book --to edax --output book.dat";

/// Show, grow and convert Reversi opening books
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Show(show::Args),
    Info(info::Args),
    Grow(grow::Args),
    Learn(learn::Args),
    Convert(convert::Args),
}

pub fn run(args: &Args) -> Result<ExitCode> {
    match &args.command {
        Command::Show(args) => show::run(args),
        Command::Info(args) => info::run(args),
        Command::Grow(args) => grow::run(args),
        Command::Learn(args) => learn::run(args),
        Command::Convert(args) => convert::run(args),
    }
}

/// A whole book to read.
#[derive(clap::Args)]
struct Source {
    /// A book in Octello's, Edax's or Egaroucid's format, or as text [default: built in]
    file: Option<PathBuf>,
    /// Which built-in book: othello or othello-6
    #[arg(long, default_value_t, conflicts_with = "file")]
    variant: Variant,
    /// Read only the positions up to this many moves into the game
    #[arg(long, value_name = "N")]
    plies: Option<u32>,
}

impl Source {
    fn open(&self) -> Result<(Cow<'static, Book>, Format)> {
        if let Some(path) = &self.file {
            let (book, format) = file::open(path, self.plies)?;
            return Ok((Cow::Owned(book), format));
        }
        let book = built_in(self.variant.size);
        let cut = self.plies.map(|plies| Cow::Owned(book.cut(plies)));
        Ok((cut.unwrap_or(Cow::Borrowed(book)), Format::Octello))
    }
}
