//! `octello play`: a game at the terminal.

mod adviser;
mod clocks;
mod command;
mod help;
mod keyboard;
mod news;
mod replies;
mod saved;
mod seat;
mod terminal_game;
mod threats;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use self::adviser::Adviser;
use self::clocks::Clocks;
pub use self::help::{advice, legal_moves};
pub use self::keyboard::Keyboard;
use self::saved::GameFile;
use self::seat::Seat;
use self::terminal_game::TerminalGame;
use super::common::book;
use super::common::output::{Force, Rule};
use super::common::positions::Positions;
use super::common::search::{Effort, Resources};
use super::common::usage::usage_error;
use crate::arena::{Balance, Recipe, TimeControl, balanced_suite};
use crate::engine::{Game, Level};
use crate::game::Team;
use crate::platform::random_seed;
use crate::record::{Reader, Record};
use crate::review::Settings;

const EXAMPLES: &str = "\
Type help during the game for its commands, and for how to write a move.

Examples:
  octello play --level 3 --tc 5:00+3
  octello play --human white --save game.pgn
  octello play --resume game.pgn
  octello play games.pgn --game 4 --ply 44 --coach
  octello play --random-opening --coach
  octello play --replies WTH_*.wtb --player 'given family'
  octello play --variant octi-four --human 1,3";

/// Play a game at the terminal, against the engine or other people
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("input", |arg| arg.help("Start from this position, or from a game in a file or as text")))]
#[command(mut_arg("game", |arg| arg.help("Start from this game of the file, counting from 1")))]
#[command(mut_arg("ply", |arg| arg.help("Start after this many of its moves, not counting passes")))]
pub struct Args {
    #[command(flatten)]
    start: Positions,
    /// Start from a random opening that is about even
    #[arg(long, conflicts_with_all = ["input", "resume", "game", "ply", "moves"])]
    random_opening: bool,
    /// The seats that people play: black, white, 1 to 4, all or none [default: the one to move]
    #[arg(long, value_name = "SEATS", value_delimiter = ',')]
    human: Vec<String>,
    /// How well the engine plays, from 1 (a child can win) to 10 (full strength) [default: 10]
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// Let the engine choose among moves within this many hundredths of the best; 0 for the best
    /// alone [default: 50, and 100 in the book]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=6400))]
    variety: Option<u32>,
    /// A clock for each seat, in seconds, as in 300, 5:00+3, or for every 40 moves 40/10:00
    #[arg(long, alias = "clock", value_name = "[MOVES/]BASE[+INCREMENT]")]
    tc: Option<TimeControl>,
    /// Say after each of your moves what it lost
    #[arg(long)]
    coach: bool,
    /// Go on with the game in this file, in any format
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    resume: Option<PathBuf>,
    /// Save the game to this file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Make the engine's choices and the random opening repeatable
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    seed: u64,
    #[command(flatten)]
    book: book::Choice,
    #[command(flatten)]
    names: book::Names,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    replies: replies::Args,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    play(args, &mut Keyboard::of_stdin()?, &mut anstream::stdout())
}

pub fn play(args: &Args, keyboard: &mut Keyboard, out: &mut impl Write) -> Result<ExitCode> {
    let Positions { games, ply, moves } = &args.start;
    // A part of a game is a new game, and is never saved over the old.
    let is_whole = games.game.is_none() && ply.is_none() && moves.is_empty();
    let resumed = args.resume.as_deref().filter(|_| is_whole);
    let mut record = match resumed {
        Some(path) => args.resumed_game(path)?,
        None if args.random_opening => Record::new(args.random_opening()?),
        None => match args.chosen_position()? {
            Some(game) => Record::new(game),
            None => return Ok(ExitCode::FAILURE),
        },
    };
    let is_reversi = record.game.variant().keeps_score();
    book::require_reversi(&args.book, &args.names, || is_reversi);
    if games.no_house_draws && is_reversi {
        usage_error("--no-house-draws is for Octi");
    } else if games.no_house_draws {
        record.game.set_house_draws(false);
    }
    let seats = match seat::choose(args, &record).and_then(|seats| args.check(seats)) {
        Ok(seats) => seats,
        Err(error) => usage_error(error),
    };
    let (limits, book, names) = (args.effort.limits(), args.book.open()?, args.names.open()?);
    let mut engine = args.resources.engine()?;
    engine.set_book(book.clone());
    args.resources.weights.check(record.game.variant());
    let settings = Settings { limits, book, names, ..Settings::default() };
    let adviser = Adviser { engine, settings, seed: args.seed, variety: args.variety };
    let weights = args.resources.weights.path();
    let inputs =
        [games.path(), args.resume.as_deref(), args.book.path(), args.names.path(), weights];
    let inputs = inputs.into_iter().flatten().chain(args.replies.paths());
    let mut file = GameFile::new(args.force.sparing(inputs));
    // Only a game that `play` saved is updated: any other file may hold more than we keep.
    if let Some(path) = resumed.filter(|_| Seat::saved_in(&record, 0).is_some()) {
        file.resume(path, &record)?;
    }
    let replies = args.replies.read(&record.game, &seats)?;
    let mut game = TerminalGame::new(record, seats, adviser, file);
    game.replies = replies;
    game.is_coached = args.coach;
    game.clocks = args.tc.map(Clocks::new);
    if let Some(path) = &args.save {
        game.save_every_move(path)?;
    }
    game.play(keyboard, out).map(|()| ExitCode::SUCCESS)
}

/// Goes on with a game, coached, with a person in the seats of `team` and the engine in the others.
pub fn play_on(
    game: Game,
    team: Team,
    resources: &Resources,
    settings: Settings,
    keyboard: &mut Keyboard,
    out: &mut impl Write,
) -> Result<()> {
    let seat =
        |seat| if Team::of_seat(seat) == team { Seat::Person } else { Seat::Engine(Level::FULL) };
    let seats = (0..game.variant().seats()).map(seat).collect();
    let mut engine = resources.engine()?;
    engine.set_book(settings.book.clone());
    let adviser = Adviser { engine, settings, seed: 0, variety: Some(0) };
    let mut game =
        TerminalGame::new(Record::new(game), seats, adviser, GameFile::new(Rule::default()));
    game.is_coached = true;
    game.play(keyboard, out)
}

impl Args {
    /// Refuses the flags that would do nothing with these seats.
    fn check(&self, seats: Vec<Seat>) -> Result<Vec<Seat>> {
        let has_engine = seats.iter().any(|seat| seat.level().is_some());
        ensure!(self.level.is_none() || has_engine, "--level: the engine has no seat");
        ensure!(self.variety.is_none() || has_engine, "--variety: the engine has no seat");
        ensure!(!self.coach || seats.contains(&Seat::Person), "--coach: no person has a seat");
        Ok(seats)
    }

    fn resumed_game(&self, path: &Path) -> Result<Record> {
        let mut games = Reader::open(path, self.start.games.variant)?;
        let record = games.next().context("there is no game to resume")??;
        let name = path.display();
        ensure!(games.next().is_none(), "{name} holds several games: choose one with --game N");
        Ok(record)
    }

    fn random_opening(&self) -> Result<Game> {
        let variant = self.start.games.variant.unwrap_or_default();
        let seed = Some(if self.seed == 0 { random_seed() } else { self.seed });
        let recipe = Recipe { start: Game::new(variant), plies: None, seed };
        let balance =
            Balance { weights: self.resources.weights.read()?, ..Balance::usual(variant) };
        let mut suite = balanced_suite(None, &recipe, balance, 1)?;
        suite.pop().context("found no opening that is about even")
    }

    /// `None` if the input has a fault, which has been reported.
    fn chosen_position(&self) -> Result<Option<Game>> {
        let mut games = self.start.games.clone();
        games.input = games.input.or(self.resume.clone().map(PathBuf::into_os_string));
        ensure!(
            games.input.as_ref().is_none_or(|it| it != "-"),
            "stdin is for your moves: name a file"
        );
        let mut problems = self.start.of(games.open()?);
        let Some(Ok(problem)) = problems.try_next() else { return Ok(None) };
        match problems.try_next() {
            Some(Ok(_)) => bail!("that is several positions: choose one with --game N and --ply N"),
            Some(Err(_)) => Ok(None),
            None => Ok(Some(problem.game)),
        }
    }
}
