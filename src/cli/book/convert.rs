//! `octello book convert`: a book from any format into another.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::Source;
use super::editor::{self, DEFAULT_NODES};
use crate::book::file::Format;
use crate::book::plan;
use crate::book::reversi::Book;
use crate::cli::common::interrupt::Interrupt;
use crate::cli::common::output::{Force, Kind};
use crate::cli::common::search::Resources;
use crate::cli::common::show;
use crate::cli::common::usage::usage_error;
use crate::engine::Control;
use crate::engine::growth::{Tables, search_tasks};

/// Write a book in another format, or only a part of it
#[derive(clap::Args)]
#[command(mut_arg("force", |arg| arg.requires("output")))]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// Write this file, whole or not at all, instead of stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Octello,
    Edax,
    Text,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (mut format, start): (_, &[u8]) = match args.to {
        Target::Octello => (Format::Octello, b"OCTBOOK"),
        Target::Edax => (Format::Edax(None), b"XADEKOOB"),
        Target::Text => (Format::Text, b"octello-book"),
    };
    let is_for_edax = format == Format::Edax(None);
    if !is_for_edax && args.resources.are_given() {
        usage_error("only --to edax searches: leave out --threads, --hash, --simd and --weights");
    }
    let inputs = args.source.file.as_deref().into_iter().chain(args.resources.weights.path());
    let output =
        args.force.sparing(inputs).claim_or_stdout(args.output.as_deref(), Kind::Data(start))?;
    let is_legible = format == Format::Text || output.is_file() || !io::stdout().is_terminal();
    ensure!(is_legible, "this format is not text: name a file with --output");
    Interrupt::catch()?;

    let (mut book, source) = args.source.open()?;
    if is_for_edax {
        if let Format::Edax(_) = source {
            format = source;
        }
        add_missing_leaves(book.to_mut(), &args.resources)?;
    }
    output.write_with(|out| Ok(format.write(&book, out)?))?;
    Ok(ExitCode::SUCCESS)
}

/// Edax wants a leaf wherever there can be one. Egaroucid's books and text may lack them.
fn add_missing_leaves(book: &mut Book, resources: &Resources) -> Result<()> {
    let tasks = plan::repairs(book, Some(DEFAULT_NODES), |node| node.leaf.is_none());
    if !tasks.is_empty() {
        let spinner = show::spinner();
        spinner
            .set_message(format!("searching {} missing leaves", show::count(tasks.len() as u64)));
        let engines = &mut editor::engines(resources)?;
        let control = &Control::new();
        for finding in search_tasks(engines, book.game, &tasks, Tables::Empty, control, &|| true) {
            book.store(finding);
        }
        book.back_up();
    }
    Ok(())
}
