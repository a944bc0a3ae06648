//! `octello games`: what was played from a position, by whom, and how it went.

mod errors;
mod explorer;
mod list;
mod players;
mod tree;

use std::cmp::Reverse;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use clap::builder::Resettable;
use serde_json::{Value, json};

use super::common::book;
use super::common::database::Database;
use super::common::move_tree::{Branch, Results};
use super::common::search::{self, Effort, Resources};
use super::common::transposition::past_passes;
use super::common::usage::usage_error;
use crate::engine::{Game, Line, Move};
use crate::review::are_equivalent;

const EXAMPLES: &str = "\
Games that reach the position by other moves count too, and in Reversi so do its rotations and
reflections. The numbers in --list are those that `review` takes with the same files.

Examples:
  octello games WTH_*.wtb --moves f5 d6 c3
  octello games club.pgn --event open --moves f5d6c5 --list
  octello games WTH_*.wtb --player 'given family' --year 2020- --tree 12
  octello games WTH_*.wtb --errors --moves f5 d6";

/// The most moves that `--tree` follows.
const MOST_PLIES: usize = 100;
const SEARCH_FLAGS: [&str; 8] =
    ["min_games", "depth", "time", "nodes", "threads", "hash", "simd", "weights"];

/// Explore game files: the moves played from a position, a player's lines, and common mistakes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("position", |arg| arg.help("The position to explore, as text [default: the start]")))]
#[command(mut_arg("moves", |arg| arg.help("Moves to play from the position")))]
#[command(mut_arg("colour", |arg| arg.requires(Resettable::Reset)))]
#[command(group(ArgGroup::new("view").args(["tree", "errors"]).conflicts_with("list")))]
#[command(group(ArgGroup::new("search").args(SEARCH_FLAGS).multiple(true).requires("view")))]
pub struct Args {
    #[command(flatten)]
    database: Database,
    /// Name the games too
    #[arg(long)]
    list: bool,
    /// Show the lines that were played, this many moves deep
    #[arg(long, value_name = "PLIES", value_parser = search::up_to(MOST_PLIES))]
    tree: Option<usize>,
    /// Rank the positions where the player, or everybody, loses most
    #[arg(long)]
    errors: bool,
    /// In those two, leave out the moves of fewer games [default: enough to keep them short]
    #[arg(long, value_name = "N", value_parser = search::up_to(usize::MAX))]
    min_games: Option<usize>,
    #[command(flatten)]
    book: book::Choice,
    #[command(flatten)]
    names: book::Names,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    resources: Resources,
    /// Print one JSON object, or one for each line or error
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let Database { games, filter, .. } = &args.database;
    if filter.has_colour() && !(filter.has_player() || args.errors || args.tree.is_some()) {
        usage_error("--colour needs --player, --tree or --errors");
    }
    let (position, chosen) = args.database.explore()?;
    let (position, faults) = (past_passes(position), chosen.faults());
    let variant = position.variant();
    ensure!(!(games.no_house_draws && variant.keeps_score()), "--no-house-draws is for Octi");
    book::require_reversi(&args.book, &args.names, || variant.keeps_score());
    filter.seat(variant)?;
    match args.tree {
        Some(plies) => tree::run(args, &position, chosen, plies)?,
        None if args.errors => errors::run(args, &position, chosen)?,
        None => explorer::run(args, &position, chosen)?,
    }
    Ok(faults.status())
}

impl Args {
    /// `--min-games`, or else the least number of games that at most `most` of these moves reach.
    fn min_games(&self, counts: impl Iterator<Item = usize>, most: usize) -> usize {
        let mut counts: Vec<_> = counts.collect();
        counts.sort_unstable_by_key(|&count| Reverse(count));
        // The most played moves stay, however many they are.
        let least = counts.get(most).map_or(1, |&count| counts[0].min(count + 1));
        self.min_games.unwrap_or(least)
    }
}

fn book_line<'a>(game: &Game, turn: &Move, book: &'a [Line]) -> Option<&'a Line> {
    book.iter().find(|line| line.moves.first().is_some_and(|it| are_equivalent(game, it, turn)))
}

fn branch_json(Branch { turn, results, .. }: &Branch) -> Value {
    json!({
        "move": turn.to_string(),
        "games": results.games,
        "wins": results.wins,
        "draws": results.draws,
        "losses": results.losses,
        "mean_margin": results.mean_margin(),
    })
}

const RESULT_HEADINGS: [&str; 5] = ["wins", "draws", "losses", "points", "discs"];

fn result_cells(results: &Results) -> [Option<String>; 5] {
    [
        Some(results.wins.to_string()),
        Some(results.draws.to_string()),
        Some(results.losses.to_string()),
        results.points().map(|points| format!("{points:.1}%")),
        results.mean_margin().map(|margin| format!("{margin:+.1}")),
    ]
}
