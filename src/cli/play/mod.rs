//! `octello play`: a game at the terminal.

mod command;
mod help;
mod table;

use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::CommandFactory;
use clap::error::ErrorKind;

use self::table::{Seat, Table};
use super::common::search::{Effort, Resources};
use crate::engine::{Game, Level, Variant};
use crate::record::{Reader, Record, player_tag};

const EXAMPLES: &str = "\
Type help during the game for its commands, and for how to write a move.

Examples:
  octello play --level 3
  octello play --human white --save game.pgn
  octello play --resume game.pgn
  octello play --variant octi-kids
  octello play --variant octi-four --human 1,3";

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Play a game at the terminal, against the engine or other people
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game: othello, reversi (each also with -6 or -10), octi, octi-fast, octi-kids, octi-four
    #[arg(long)]
    variant: Option<Variant>,
    /// The seats that people play: black, white, 1 to 4, all or none [default: 1, the first to move]
    #[arg(long, value_name = "SEATS", value_delimiter = ',')]
    human: Vec<String>,
    /// How well the engine plays, from 1 (a child can win) to 10 (full strength) [default: 10]
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// Go on with the game in this file, in any format
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Save the game to this file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Make the engine's choices repeatable
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    seed: u64,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    play(args, &mut io::stdin().lock(), &mut anstream::stdout())?;
    Ok(ExitCode::SUCCESS)
}

pub fn play(args: &Args, input: &mut impl BufRead, out: &mut impl Write) -> Result<()> {
    let record = match &args.resume {
        Some(path) => {
            let mut games = Reader::open(path, args.variant)?;
            let record = games.next().context("there is no game to resume")??;
            let advice = "take one out with `octello convert --game N`";
            ensure!(games.next().is_none(), "{} holds several games: {advice}", path.display());
            record
        }
        None => Record::new(Game::new(args.variant.unwrap_or_default())),
    };
    let seats = match seats(args, &record) {
        Ok(seats) => seats,
        Err(error) => super::Cli::command().error(ErrorKind::InvalidValue, error).exit(),
    };
    let limits = args.effort.limits_or(DEFAULT_TIME);
    let mut table = Table::new(record, seats, args.resources.engine()?, limits, args.seed);
    table.use_files(args.resume.as_deref(), args.save.as_deref())?;
    table.play(input, out)
}

/// The options decide who sits where, and failing them the saved game.
fn seats(args: &Args, record: &Record) -> Result<Vec<Seat>> {
    let variant = record.game.variant();
    let count = variant.seats();
    let saved: Vec<_> = (0..count).map(|seat| Seat::saved_in(record, seat)).collect();
    let saved_level = saved.iter().flatten().find_map(|seat| seat.level());
    let engine = Seat::Engine(args.level.or(saved_level).unwrap_or_default());

    let mut seats = vec![engine; count];
    if args.human.is_empty() && saved.iter().all(Option::is_some) {
        let is_kept = |seat: &Seat| *seat == Seat::Person || args.level.is_none();
        return Ok(saved.into_iter().map(|seat| seat.filter(is_kept).unwrap_or(engine)).collect());
    }
    if args.human.is_empty() {
        seats[record.game.seat()] = Seat::Person;
    }
    for name in args.human.iter().map(|name| name.trim().to_lowercase()) {
        let is_named = |&seat: &usize| {
            name == (seat + 1).to_string() || name.eq_ignore_ascii_case(player_tag(variant, seat))
        };
        match (name.as_str(), (0..count).find(is_named)) {
            (_, Some(seat)) => seats[seat] = Seat::Person,
            ("all" | "both", _) => seats.fill(Seat::Person),
            ("none", _) => {}
            _ => bail!("--human: {variant} has no seat {name:?}: use 1 to {count}, all or none"),
        }
    }
    Ok(seats)
}
