//! `octello games`: what was played from a position, by whom, and how it went.

mod explorer;
mod filter;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::json;

use self::explorer::{Branch, Explorer};
use self::filter::{Filter, Matches};
use super::common::show::{self, STRONG};
use super::common::source::{Entry, Games};
use super::common::table::{BLANK, Table};
use super::common::{board, book};
use crate::engine::json::units;
use crate::engine::{Game, Line, Move, Variant};
use crate::record::{self, Reader, player_tag};
use crate::review::are_equivalent;
use crate::review::words::{counted, named_seats};
use crate::text::printable;

const EXAMPLES: &str = "\
Games that reach the position by other moves count too, and in Reversi so do its rotations and
reflections. The numbers in --list are those that `review` takes with the same files.

Examples:
  octello games WTH_*.wtb --moves f5 d6 c3
  octello games WTH_*.wtb --player 'given family' --colour white --year 2020- --moves f5
  octello games club.pgn --event open --moves f5d6c5 --list";

/// The most names that are shown of those that `--player` matches.
const MOST_NAMES: usize = 8;

/// Explore game files: the moves played from a position, with their results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("input", |arg| arg.index(1).required(true).value_name("FILE")))]
pub struct Args {
    #[command(flatten)]
    games: Games,
    /// More files. The numbers of the games run on from one to the next
    #[arg(index = 2, value_name = "FILE")]
    more: Vec<OsString>,
    /// The position to explore, as text [default: the start]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Moves to play from the position
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
    #[command(flatten)]
    filter: Filter,
    /// Name the games too
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    book: book::Choice,
    #[command(flatten)]
    names: book::Names,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A game in `--list`.
#[derive(Serialize)]
struct Listing {
    game: usize,
    file: Option<String>,
    game_in_file: usize,
    /// Black or seat 1 first.
    players: Vec<Option<String>>,
    result: Option<String>,
    event: Option<String>,
    year: Option<u16>,
    r#move: String,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut entries = args.games.open_with(&args.more)?;
    let (faults, book, names) = (entries.faults(), args.book.open()?, args.names.open()?);
    let first = entries.next();
    let variant = args.games.variant.or(first.as_ref().map(|it| it.record.game.variant()));
    let mut explorer = Explorer::new(args.position(variant.unwrap_or_default())?);
    entries.need_only(explorer.moves_needed());

    let variant = explorer.position.variant();
    ensure!(!(args.games.no_house_draws && variant.keeps_score()), "--no-house-draws is for Octi");
    book::require_reversi(&args.book, &args.names, || variant.keeps_score());
    let mut matches = Matches::new(&args.filter, &explorer.position)?;
    let (mut list, mut foreign) = (Vec::new(), 0);
    for entry in first.into_iter().chain(entries) {
        if !is_same_variant(entry.record.game.variant(), variant) {
            foreign += 1;
        } else if matches.admit(&entry.record) {
            let turn = explorer.add(&entry.record);
            list.extend(turn.filter(|_| args.list).map(|turn| Listing::new(&entry, turn)));
        }
    }
    if foreign > 0 {
        let games = counted(foreign, "game");
        show::warn(&format!("left out {games} that are not of {variant}: --variant chooses"));
    }
    for flag in &matches.unmatched {
        show::warn(&format!("{flag} matches no game"));
    }
    explorer.branches.sort_by_key(|branch| std::cmp::Reverse(branch.games));

    let (opening, book) = (explorer.position.opening(&names), book.lines(&explorer.position));
    let mut out = anstream::stdout().lock();
    if args.json {
        let moves = explorer.branches.iter().map(|it| branch_json(&explorer, it, &book));
        let mut object = json!({
            "position": explorer.position.position(),
            "opening": opening,
            "games": explorer.games(),
            "moves": moves.collect::<Vec<_>>(),
            "players": matches.players.keys().collect::<Vec<_>>(),
        });
        if args.list {
            object["list"] = serde_json::to_value(list)?;
        }
        show::write_json(&mut out, &object)?;
    } else {
        board::write(&mut out, &explorer.position, &[])?;
        if let Some(opening) = opening {
            writeln!(out, "Opening: {}", printable(opening))?;
        }
        write_players(&mut out, &matches, &explorer.position)?;
        write_branches(&mut out, &explorer, &book)?;
        write_list(&mut out, &list, variant, !args.more.is_empty())?;
    }
    Ok(faults.status())
}

impl Args {
    fn position(&self, variant: Variant) -> Result<Game> {
        let mut game = match &self.position {
            Some(text) => {
                let mut games = Reader::from_text(text, Some(variant));
                games.next().context("--position is empty")?.context("--position")?.game
            }
            None => Game::new(variant),
        };
        // A game on file may have played on past one.
        game.set_house_draws(false);
        record::with_moves(game, &self.moves.join(" ")).context("--moves")
    }
}

/// Variants that differ only in the house draws count as one.
fn is_same_variant(one: Variant, other: Variant) -> bool {
    one == other || one.to_string() == other.to_string()
}

fn book_line<'a>(explorer: &Explorer, branch: &Branch, book: &'a [Line]) -> Option<&'a Line> {
    let is_it = |turn: &Move| are_equivalent(&explorer.position, turn, &branch.turn);
    book.iter().find(|line| line.moves.first().is_some_and(is_it))
}

fn branch_json(explorer: &Explorer, branch: &Branch, book: &[Line]) -> serde_json::Value {
    json!({
        "move": branch.turn.to_string(),
        "games": branch.games,
        "wins": branch.wins,
        "draws": branch.draws,
        "losses": branch.losses,
        "mean_margin": branch.mean_margin(),
        "book": book_line(explorer, branch, book).map(|line| units(line.score.value())),
    })
}

/// A surname may match several people, which the user must see.
fn write_players(out: &mut impl Write, matches: &Matches, position: &Game) -> Result<()> {
    let seat = position.variant().seat_name(matches.seat);
    let mut players: Vec<_> = matches.players.iter().collect();
    players.sort_by_key(|&(_, &games)| std::cmp::Reverse(games));
    for (name, &games) in players.iter().take(MOST_NAMES).copied() {
        writeln!(out, "Player: {} ({} as {seat})", printable(name), counted(games, "game"))?;
    }
    if players.len() > MOST_NAMES {
        writeln!(out, "and {} more: give more of the name", players.len() - MOST_NAMES)?;
    }
    if matches.other_seats > 0 {
        let games = counted(matches.other_seats, "game");
        writeln!(out, "Left out: {games} not as {seat}, which --colour shows")?;
    }
    if matches.seat != position.seat() {
        writeln!(out, "The moves are those of the others in these games.")?;
    }
    Ok(())
}

fn write_branches(out: &mut impl Write, explorer: &Explorer, book: &[Line]) -> Result<()> {
    let (games, game) = (explorer.games(), &explorer.position);
    if games == 0 {
        return Ok(writeln!(out, "\nNo game played on from here.")?);
    }
    let mover = game.variant().seat_name(game.seat());
    writeln!(out, "\n{STRONG}{}{STRONG:#}, with results for {mover}", counted(games, "game"))?;
    let mut table = Table::new([
        "move", "games", "share", "wins", "draws", "losses", "points", "discs", "book",
    ]);
    for branch in &explorer.branches {
        let cells = [
            Some(branch.turn.to_string()),
            Some(branch.games.to_string()),
            Some(format!("{:.1}%", 100.0 * branch.games as f64 / games as f64)),
            Some(branch.wins.to_string()),
            Some(branch.draws.to_string()),
            Some(branch.losses.to_string()),
            branch.points().map(|points| format!("{points:.1}%")),
            branch.mean_margin().map(|margin| format!("{margin:+.1}")),
            book_line(explorer, branch, book).map(show::score),
        ];
        table.add(cells.map(or_blank));
    }
    Ok(writeln!(out, "{table}")?)
}

fn write_list(
    out: &mut impl Write,
    list: &[Listing],
    variant: Variant,
    has_files: bool,
) -> Result<()> {
    if list.is_empty() {
        return Ok(());
    }
    let headings = ["game", "move"].into_iter().chain(sorted_player_tags(variant));
    let mut table =
        Table::new(headings.chain(["result", "year", "event", "in its file"])).aligned_left();
    for it in list {
        let file = it.file.as_ref().filter(|_| has_files);
        let file = file.map(|file| format!("{file} {}", it.game_in_file));
        let cells = [Some(it.game.to_string()), Some(it.r#move.clone())].into_iter();
        let rest = [it.result.clone(), it.year.map(|it| it.to_string()), it.event.clone(), file];
        table.add(cells.chain(it.players.clone()).chain(rest).map(or_blank));
    }
    Ok(writeln!(out, "\n{table}")?)
}

fn or_blank(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| BLANK.to_owned())
}

fn sorted_player_tags(variant: Variant) -> impl Iterator<Item = &'static str> {
    named_seats(variant).into_iter().map(move |seat| player_tag(variant, seat))
}

impl Listing {
    fn new(Entry { number, record, file, number_in_file }: &Entry, turn: &Move) -> Self {
        let tag = |name| record.tag(name).map(str::to_owned);
        Self {
            game: *number,
            file: file.as_deref().map(str::to_owned),
            game_in_file: *number_in_file,
            players: sorted_player_tags(record.game.variant()).map(tag).collect(),
            result: record.result().map(|result| result.to_string()),
            event: tag("Event"),
            year: record.year(),
            r#move: turn.to_string(),
        }
    }
}
