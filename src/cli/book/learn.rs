//! `octello book learn`: played games into a book, with the best deviation at each move.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::value_parser;

use super::editor::{Editor, LEAST_NODES, on_board};
use super::target::{FORCE_HELP, Target};
use crate::book::plan;
use crate::cli::common::database::{Chosen, Database};
use crate::cli::common::interrupt::Interrupt;
use crate::cli::common::output::Force;
use crate::cli::common::search::Resources;
use crate::engine::book::{LEARNING_NODES, LEARNT_PLIES, classes};
use crate::engine::{Control, Variant};
use crate::reversi::BoardSize;

const EXAMPLES: &str = "\
A bad game is reported and left out. Positions that the book has are not searched again.

Examples:
  octello book learn my.book games.pgn more.ggf
  octello book learn my.book f5d6c3d3c4f4 --nodes 5000000";

/// Add games and their variations to a book, and search the best deviation at each of their moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("force", |arg| arg.help(FORCE_HELP)))]
#[command(mut_arg("input", |arg| arg.index(2).value_name("GAMES")))]
#[command(mut_arg("more", |arg| arg.index(3).value_name("GAMES")))]
#[command(mut_arg("no_house_draws", |arg| arg.hide(true)))]
pub struct Args {
    /// The book, which is made if it is not there
    #[arg(index = 1)]
    file: PathBuf,
    #[command(flatten)]
    database: Database,
    /// Learn this many moves of each game
    #[arg(long, value_name = "N", default_value_t = LEARNT_PLIES)]
    plies: u32,
    /// The nodes for each search
    #[arg(long, value_name = "N", default_value_t = LEARNING_NODES)]
    #[arg(value_parser = value_parser!(u64).range(LEAST_NODES..))]
    nodes: u64,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    resources: Resources,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut entries = args.database.open()?;
    let inputs: Vec<_> = args.database.paths().collect();
    let target = Target::claim(&args.file, args.force, &inputs)?;
    let mut editor = Editor::open(target, BoardSize::default(), &args.resources)?;
    let interrupt = Interrupt::catch()?;
    interrupt.guard(|control| {
        learn(args, &mut editor, &mut entries, control)?;
        let repairs = plan::repairs(&editor.book, Some(args.nodes), plan::has_been_searched);
        editor.finish(&repairs, control, args.json)
    })?;
    Ok(interrupt.status_or(entries.faults().status()))
}

fn learn(args: &Args, editor: &mut Editor, entries: &mut Chosen, control: &Control) -> Result<()> {
    while !control.is_stopped()
        && let Some(entry) = entries.next()
    {
        let book = &mut editor.book;
        match entry.record.game.variant() {
            // A new book takes the board of its first game.
            Variant::Reversi(variant) if book.len() == 0 => book.game = variant.size,
            Variant::Reversi(_) | Variant::Octi(_) => {}
        }
        match on_board(&entry.record.game, book.game) {
            Ok(_) => {
                for line in entry.record.lines() {
                    let line = classes(on_board(&line, editor.book.game)?, args.plies);
                    let tasks = plan::game(&editor.book, &line, Some(args.nodes));
                    editor.search_all(&tasks, control)?;
                }
            }
            Err(error) => _ = entries.faults().reject(&entry, &error),
        }
    }
    Ok(())
}
