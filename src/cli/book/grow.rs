//! `octello book grow`: more positions for a book, or deeper searches of those that it has.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::editor::{DEFAULT_NODES, Editor, LEAST_NODES, on_board};
use super::source::{line, variant_of};
use super::target::{FORCE_HELP, Target};
use crate::book::plan::{self, Deep, Growth, Played};
use crate::book::reversi::Class;
use crate::cli::common::interrupt::{Interrupt, stop_at};
use crate::cli::common::output::Force;
use crate::cli::common::search::Resources;
use crate::cli::common::source::Games;
use crate::engine;
use crate::engine::book::{LEARNT_PLIES, classes};
use crate::reversi::Variant;
use crate::shard::Shard;
use crate::text::parse_time;

const EXAMPLES: &str = "\
With no goal given, it adds 1,000 positions. The file is saved every few seconds and on Ctrl-C,
and the same command goes on where it stopped.

Examples:
  octello book grow my.book --positions 100000
  octello book grow my.book --moves f5f6e6f4g5 --time 10m
  octello book grow my.book --games *.wtb --deep 1000
  octello book grow my.book --deepen --nodes 1000000
  octello book grow six.book --variant othello-6 --solve --cover 4";

const DEFAULT_GROWTH: usize = 1000;

/// Start or extend a book by searching, most of all along the best lines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("force", |arg| arg.help(FORCE_HELP)))]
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
    /// Add the positions that people play, from files of games in any format
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<OsString>,
    /// How many of those games must have passed through a position
    #[arg(long, value_name = "N", default_value_t = 5, requires = "games")]
    least_games: u32,
    /// Found this many of the likeliest positions, the most played first, on a deep search at the
    /// far end of their best lines
    #[arg(long, value_name = "N", conflicts_with = "solve")]
    deep: Option<usize>,
    /// The nodes for a deep search
    #[arg(long, value_name = "N", default_value_t = 1 << 26, requires = "deep")]
    #[arg(value_parser = value_parser!(u64).range(LEAST_NODES..))]
    deep_nodes: u64,
    /// Follow those lines to this many empties, or further if a search cannot reach the end of the
    /// game from there. Too few --deep-nodes stop a line short
    #[arg(long, value_name = "N", default_value_t = 42, requires = "deep")]
    deep_empties: u32,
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
    /// Take share I of N of the work, so that N copies of one book can be grown apart and merged.
    /// --positions is then this copy's size
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    resources: Resources,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let end = args.time.and_then(|time| Instant::now().checked_add(time));
    let size = args.variant.unwrap_or_default().size;
    let mut editor =
        Editor::open(Target::claim(&args.file, args.force, &args.games)?, size, &args.resources)?;
    let (size, variant) = (editor.book.game, args.variant.unwrap_or(variant_of(&editor.book)));
    let (file, width) = (args.file.display(), size.width());
    ensure!(variant.size == size, "{file} is a book for {width}x{width}, not for {variant}");
    let line = line(variant, &args.moves)?;
    let root = *line.last().context("there is no position to grow from")?;
    let (played, status) = played(args, variant, root)?;
    let mut growth = Growth {
        root,
        played,
        deep: args.deep.map(|positions| Deep {
            positions,
            nodes: args.deep_nodes,
            moves_left: args.deep_empties,
        }),
        positions: args.positions.unwrap_or(match args {
            Args { deepen: true, .. }
            | Args { cover: Some(_), .. }
            | Args { deep: Some(_), .. } => 0,
            _ if !args.games.is_empty() => 0,
            Args { time: Some(_), .. } => usize::MAX,
            _ => editor.book.len() + DEFAULT_GROWTH,
        }),
        plies: args.plies.unwrap_or(u32::MAX),
        ply_cost: args.ply_cost.into(),
        cover: args.cover.map(|cover| cover.min(args.plies.unwrap_or(cover))),
        deepens: args.deepen,
        nodes: (!args.solve).then_some(args.nodes),
        shard: args.shard,
        common: None,
    };

    let interrupt = Interrupt::catch()?;
    interrupt.guard(|control| {
        if let Some(end) = end {
            stop_at(end, control.clone())?;
        }
        if line.len() > 1 {
            editor.search_all(&plan::game(&editor.book, &line, growth.nodes), control)?;
        }
        while !control.is_stopped() {
            editor.book.back_up();
            let tasks = growth.round(&editor.book, editor.threads());
            if tasks.is_empty() {
                break;
            }
            // The other half of the time is for replacing the leaves that these make into links.
            let halfway =
                end.map(|end| Instant::now() + end.saturating_duration_since(Instant::now()) / 2);
            editor.search_each(&tasks, control, halfway)?;
        }
        let repairs = growth.repairs(&editor.book);
        editor.finish(&repairs, control, args.json)
    })?;
    Ok(interrupt.status_or(status))
}

/// The positions of `--games` from `root` on, and the exit status that the files have earned.
fn played(args: &Args, variant: Variant, root: Class) -> Result<(Played<Class>, ExitCode)> {
    let (mut counts, mut status) = (HashMap::new(), ExitCode::SUCCESS);
    if !args.games.is_empty() {
        let games = Games { variant: Some(engine::Variant::Reversi(variant)), ..Games::default() };
        let mut entries = games.open_with(&args.games)?;
        while let Some(entry) = entries.next() {
            match on_board(&entry.record.game, variant.size) {
                Ok(game) => {
                    let positions = classes(game, args.plies.unwrap_or(LEARNT_PLIES));
                    for class in positions.into_iter().skip_while(|&class| class != root) {
                        *counts.entry(class).or_default() += 1;
                    }
                }
                Err(error) => _ = entries.faults().reject(&entry, &error),
            }
        }
        status = entries.faults().status();
    }
    Ok((Played::new(counts, args.least_games), status))
}
