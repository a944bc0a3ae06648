//! The command line: one file for each subcommand, and the only place that prints for people.

mod analyze;
mod bench;
mod book;
mod common;
mod convert;
mod drill;
#[cfg(fuzzing)]
pub(crate) mod fuzzing;
mod games;
mod matches;
mod openings;
mod perft;
mod play;
mod report;
mod review;
mod serve;
mod solve;
#[cfg(feature = "train")]
mod train;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

pub use self::common::output::write_text;
use crate::platform::with_search_stack;
use crate::text::printable;

/// A Reversi and Octi engine. With no subcommand it speaks UGI, GTP or NBoard on stdin and stdout.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
#[allow(clippy::doc_markdown, reason = "this is the text of --help")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

const EXAMPLES: &str = "\
Examples:
  printf 'position startpos\\ngo depth 12\\n' | octello
  octello analyze f5d6c3
  octello play --variant octi-kids";

#[derive(Subcommand)]
enum Command {
    /// Run fixed searches, and print their node count and speed
    Bench(bench::Args),
    /// Learn an evaluation from self-play
    #[cfg(feature = "train")]
    Train(train::Args),
    Analyze(analyze::Args),
    Solve(solve::Args),
    Review(review::Args),
    Games(games::Args),
    Play(play::Args),
    Drill(drill::Args),
    Book(book::Args),
    Convert(convert::Args),
    Perft(perft::Args),
    /// Play a match or tournament between engines
    Match(Box<matches::Args>),
    /// Print the statistics of a stored match, merging its shards
    Report(report::Args),
    Openings(openings::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(octello completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

/// Runs the `octello` command with the process's arguments.
pub fn main() -> ExitCode {
    main_with(&std::env::args_os().collect::<Vec<_>>())
}

/// The same with these words, of which the first is the command's name. It takes over the process:
/// it sets the logger and the signal handlers, and may exit.
pub fn main_with(words: &[OsString]) -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("OCTELLO_LOG", "off")).init();
    let cli = Cli::try_parse_from(words).unwrap_or_else(|error| first_misuse(error, words).exit());
    // Some systems give the main thread very little stack.
    match with_search_stack(|| run(cli)) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With stderr closed too, the exit status is all that is left to tell.
            let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

/// A board may begin with dashes, so clap takes an unknown option for the input, and blames the
/// word after it. Without that word, it names the option.
fn first_misuse(error: clap::Error, words: &[OsString]) -> clap::Error {
    if error.kind() != ErrorKind::UnknownArgument {
        return error;
    }
    let mut earlier = (1..words.len()).filter_map(|end| Cli::try_parse_from(&words[..end]).err());
    earlier.find(|it| it.kind() == ErrorKind::ValueValidation).unwrap_or(error)
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command {
        None => serve::run(&cli.serve),
        Some(Command::Bench(args)) => bench::run(&args),
        #[cfg(feature = "train")]
        Some(Command::Train(args)) => train::run(&args),
        Some(Command::Analyze(args)) => analyze::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Review(args)) => review::run(&args),
        Some(Command::Games(args)) => games::run(&args),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Drill(args)) => drill::run(&args),
        Some(Command::Book(args)) => book::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Perft(args)) => perft::run(&args),
        Some(Command::Match(args)) => matches::run(&args),
        Some(Command::Report(args)) => report::run(&args),
        Some(Command::Openings(args)) => openings::run(&args),
        Some(Command::Completions { shell }) => completions(shell),
    }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "octello", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = error.root_cause().downcast_ref::<io::Error>().map(io::Error::kind);
    kind == Some(io::ErrorKind::BrokenPipe)
}
