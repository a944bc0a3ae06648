//! `octello book`: looking into opening books, growing them and converting them.

mod convert;
mod editor;
mod grow;
mod info;
mod learn;
mod merge;
mod show;
mod source;
mod target;

use std::process::ExitCode;

use anyhow::Result;

use self::source::Source;

const EXAMPLES: &str = "\
Examples:
  octello book show f5d6c3
  octello book grow my.book --positions 20000
  octello book learn my.book games.pgn
  octello book convert my.book --to edax --output book.dat";

/// Show, grow, merge and convert Reversi opening books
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
    Merge(merge::Args),
    Convert(convert::Args),
}

pub fn run(args: &Args) -> Result<ExitCode> {
    match &args.command {
        Command::Show(args) => show::run(args),
        Command::Info(args) => info::run(args),
        Command::Grow(args) => grow::run(args),
        Command::Learn(args) => learn::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Convert(args) => convert::run(args),
    }
}
