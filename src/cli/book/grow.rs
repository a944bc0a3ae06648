//! `octello book grow`: more positions for a book, or deeper searches of those that it has.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;

use super::workshop::{DEFAULT_NODES, LEAST_NODES, Workshop, is_before};
use crate::book::plan::{self, Growth};
use crate::book::reversi::{self, Book, Class};
use crate::cli::common::interrupt::Interrupt;
use crate::cli::common::search::Resources;
use crate::engine::book::classes;
use crate::engine::{self, Game};
use crate::game::Rules;
use crate::record;
use crate::reversi::{Opening, Variant};
use crate::text::parse_time;

const EXAMPLES: &str = "\
With no goal given, it adds 1,000 positions. The file is saved every few seconds and on Ctrl-C,
and the same command goes on where it stopped.

Examples:
  octello book grow my.book --positions 100000
  octello book grow my.book --moves f5f6e6f4g5 --time 10m
  octello book grow my.book --deepen --nodes 1000000
  octello book grow six.book --variant othello-6 --solve --cover 4";

const DEFAULT_GROWTH: usize = 1000;

/// Start or extend a book by searching, most of all along the best lines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The book, which is made if it is not there
    file: PathBuf,
    /// The game: othello or reversi, each also with -6 or -10 [default: the book's]
    #[arg(long)]
    variant: Option<Variant>,
    /// Grow only what follows these moves
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
    /// Grow until the book has this many positions in all
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// Stop after this long, such as 90s or 8h
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Give each side an answer to whatever the other plays, up to this many moves into the game
    #[arg(long, value_name = "N")]
    cover: Option<u32>,
    /// Search again whatever was searched with fewer nodes than it would get now
    #[arg(long)]
    deepen: bool,
    /// The nodes for a search; those on short and good lines get up to 16 times as many
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES)]
    #[arg(value_parser = value_parser!(u64).range(LEAST_NODES..))]
    nodes: u64,
    /// Solve each position exactly, however long that takes
    #[arg(long, conflicts_with = "nodes")]
    solve: bool,
    /// Add no position that is more than this many moves into the game
    #[arg(long, value_name = "N")]
    plies: Option<u32>,
    /// The loss, in hundredths of a disc, that weighs as much as one more move: more makes the
    /// book wide, less makes it deep
    #[arg(long, value_name = "N", default_value_t = 80)]
    ply_cost: u16,
    #[command(flatten)]
    resources: Resources,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let size = args.variant.unwrap_or_default().size;
    let mut workshop = Workshop::open(&args.file, size, &args.resources)?;
    let line = line(args, &workshop.book)?;
    let growth = Growth {
        root: *line.last().context("there is no position to grow from")?,
        positions: args.positions.unwrap_or(match args {
            Args { deepen: true, .. } | Args { cover: Some(_), .. } => 0,
            Args { time: Some(_), .. } => usize::MAX,
            _ => workshop.book.len() + DEFAULT_GROWTH,
        }),
        plies: args.plies.unwrap_or(u32::MAX),
        ply_cost: args.ply_cost.into(),
        cover: args.cover.map(|cover| cover.min(args.plies.unwrap_or(cover))),
        deepens: args.deepen,
        nodes: (!args.solve).then_some(args.nodes),
    };
    let end = args.time.map(|time| Instant::now() + time);

    let interrupt = Interrupt::catch()?;
    interrupt.guard(|control| {
        if line.len() > 1 {
            workshop.search_all(&plan::game(&workshop.book, &line, growth.nodes), control)?;
        }
        while is_before(end) && !control.is_stopped() {
            workshop.book.back_up();
            let tasks = growth.round(&workshop.book, workshop.threads());
            if tasks.is_empty() {
                break;
            }
            workshop.search_each(&tasks, control, end)?;
        }
        workshop.finish(growth.nodes, control, args.json)
    })?;
    Ok(interrupt.status_or(ExitCode::SUCCESS))
}

/// The positions from the start to the one to grow from.
fn line(args: &Args, book: &Book) -> Result<Vec<Class>> {
    let size = book.game;
    let empty = Variant { size, opening: Opening::EmptyCentre };
    let variant = args.variant.unwrap_or(match reversi::node(book, &empty.start()) {
        Some(_) => empty,
        None => Variant { size, opening: Opening::Crossed },
    });
    let (file, width) = (args.file.display(), size.width());
    ensure!(variant.size == size, "{file} is a book for {width}x{width}, not for {variant}");
    let start = Game::new(engine::Variant::Reversi(variant));
    match record::with_moves(start, &args.moves.join(" "))? {
        Game::Reversi(game) if game.outcome().is_none() => Ok(classes(&game, u32::MAX)),
        Game::Reversi(_) | Game::Octi(_) => bail!("the game is over after --moves"),
    }
}
