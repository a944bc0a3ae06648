//! `octello book convert`: a book from any format into another.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::Source;
use super::workshop::{self, DEFAULT_NODES};
use crate::book::file::Format;
use crate::book::plan;
use crate::book::reversi::Book;
use crate::cli::common::save::{self, Draft};
use crate::cli::common::search::Resources;
use crate::cli::common::show;
use crate::engine::Control;
use crate::engine::growth::search_tasks;

/// Write a book in another format, or only its first moves
#[derive(clap::Args)]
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
    resources: Resources,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Octello,
    Edax,
    Text,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let format = match args.to {
        Target::Octello => Format::Octello,
        Target::Edax => Format::Edax,
        Target::Text => Format::Text,
    };
    let output = args.output.as_deref().filter(|&path| path != Path::new("-"));
    if let Some(path) = output {
        save::spare_input(args.source.file.as_deref(), path)?;
        // Fails now, and not after gigabytes are read, if the place cannot be written to.
        Draft::new(path)?;
    } else {
        let is_legible = format == Format::Text || !io::stdout().is_terminal();
        ensure!(is_legible, "this format is not text: name a file with --output");
    }

    let (mut book, _) = args.source.open()?;
    if format == Format::Edax {
        add_missing_leaves(book.to_mut(), &args.resources)?;
    }
    if let Some(path) = output {
        let draft = Draft::new(path)?;
        let written = format.write(&book, draft.file.as_file());
        written.with_context(|| format!("cannot write {}", path.display()))?;
        draft.finish()?;
    } else {
        format.write(&book, io::stdout().lock())?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Edax wants a leaf wherever there can be one. Egaroucid's books and text may lack them.
fn add_missing_leaves(book: &mut Book, resources: &Resources) -> Result<()> {
    let tasks = plan::repairs(book, Some(DEFAULT_NODES), |node| node.leaf.is_none());
    if !tasks.is_empty() {
        let spinner = show::spinner();
        spinner
            .set_message(format!("searching {} missing leaves", show::count(tasks.len() as u64)));
        let engines = &mut workshop::engines(resources)?;
        for finding in search_tasks(engines, book.game, &tasks, &Control::new(), &|| true) {
            book.store(finding);
        }
        book.back_up();
    }
    Ok(())
}
