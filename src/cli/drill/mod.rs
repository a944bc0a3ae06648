//! `octello drill`: practice on your own mistakes, on endings and on a repertoire.

mod check;
mod coach;
mod exercise;
mod progress;
mod repertoire;
mod search;
mod session;

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::builder::Resettable;
use clap::{ArgGroup, value_parser};
use serde_json::json;

use self::coach::Coach;
use self::exercise::{Exercise, MOST_EMPTIES};
use self::progress::{Day, Progress};
use self::repertoire::Repertoire;
use self::search::Search;
use self::session::Session;
use super::common::database::Database;
use super::common::faults::Faults;
use super::common::judges::Judges;
use super::common::output::Force;
use super::common::search::{Effort, Resources};
use super::common::transposition::Key;
use super::common::{book, show};
use super::play::Keyboard;
use crate::engine::view::names;
use crate::record::move_count;
use crate::review::Settings;
use crate::review::words::{counted, line_text};

const EXAMPLES: &str = "\
A game gives the mistakes in it, and a position is a problem to solve. Type help during a drill.

Examples:
  octello drill weekend.pgn --player 'given family' --progress progress.txt
  octello drill WTH_2024.wtb --empties 10
  octello drill problems.obf
  octello drill octi-games.pgn --win-in 3
  octello drill black.pgn --repertoire --colour black --progress progress.txt
  octello drill black.pgn --repertoire --colour black --check --against WTH_*.wtb";

/// The search of each position. A limit in nodes finds the same mistakes every time.
const NODES: u64 = 100_000;

/// Practise your mistakes, endings, problems or a repertoire, and keep the score
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("colour", |arg| arg.requires(Resettable::Reset).help("Your colour or seat: black, white, or 1 to 4")))]
#[command(group(ArgGroup::new("kind").args(["empties", "win_in", "repertoire"])))]
#[command(group(ArgGroup::new("report").args(["list", "check"])))]
#[allow(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Args {
    #[command(flatten)]
    database: Database,
    /// The least loss of a mistake: discs, or in Octi points of winning chance
    /// [default: 4 or 20; with --check, 2 or 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=100))]
    #[arg(conflicts_with_all = ["empties", "win_in"])]
    min_loss: Option<u8>,
    /// Play out each game's ending from this many empty squares, against perfect defence
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_EMPTIES)))]
    empties: Option<u32>,
    /// In Octi, play out the games' forced wins within this many turns of all seats
    #[arg(long, value_name = "TURNS", value_parser = value_parser!(u32).range(1..=15))]
    win_in: Option<u32>,
    /// The files are a repertoire: ask for its moves for --colour, in every variation
    #[arg(long, requires = "colour")]
    repertoire: bool,
    /// Ask nothing, and show the repertoire's moves that lose and the replies that it lacks
    #[arg(long, requires = "repertoire", conflicts_with_all = ["progress", "empties", "win_in"])]
    check: bool,
    /// Take the replies from these games, which the filters then choose, and show where each left it
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "check", conflicts_with = "list")]
    against: Vec<OsString>,
    /// Keep your answers in this file, and ask only what is due: failures first, then what is new
    #[arg(long, value_name = "FILE")]
    progress: Option<PathBuf>,
    /// Also ask what is not due yet
    #[arg(long, requires = "progress")]
    all: bool,
    /// Ask nothing, and print the exercises with their answers
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    book: book::Choice,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    resources: Resources,
    /// Print one JSON object for each exercise or finding
    #[arg(long, requires = "report")]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut judges = Judges::new(&args.resources)?;
    let limits = args.effort.limits_or_nodes(NODES);
    let settings = Settings { limits, book: args.book.open()?, ..Settings::default() };
    if args.check {
        return check::run(args, &mut judges, &settings);
    }
    ensure!(
        args.list || args.database.inputs().all(|input| input != "-"),
        "stdin is for your moves: name a file"
    );
    let progress = args.progress()?;
    let (mut exercises, faults) = args.exercises(&mut judges, &settings)?;
    let (found, mut next_due) = (exercises.len(), None);
    if let Some(progress) = &progress {
        next_due = progress.schedule(&mut exercises, args.all);
    }

    // A hint or a game that is played on gets the usual second, unless a limit was given.
    let settings = Settings { limits: args.effort.limits(), ..settings };
    let mut coach = Coach { engine: args.resources.engine()?, settings };
    let mut out = anstream::stdout();
    if exercises.is_empty() && !args.json {
        writeln!(out, "{}", args.why_none(found, next_due))?;
    } else if args.list {
        exercises.iter().try_for_each(|it| write_exercise(&mut out, it, &mut coach, args.json))?;
    } else {
        let keyboard = Keyboard::of_stdin()?;
        Session::new(coach, &args.resources, progress, keyboard, out).run(&exercises)?;
    }
    Ok(faults.status())
}

impl Args {
    fn progress(&self) -> Result<Option<Progress>> {
        let Some(path) = &self.progress else { return Ok(None) };
        Force::default().sparing(self.database.paths()).spare_inputs(path)?;
        Progress::open(path, !self.list).map(Some)
    }

    /// A position that several games have is asked once.
    fn exercises(
        &self,
        judges: &mut Judges,
        settings: &Settings,
    ) -> Result<(Vec<Exercise>, Faults)> {
        if self.repertoire {
            let (repertoire, faults) = Repertoire::read(&self.database, &self.database.filter)?;
            return Ok((repertoire.exercises(), faults));
        }
        let chosen = self.database.open()?;
        let (faults, search) = (chosen.faults(), Search { args: self, settings });
        let found = judges.map(chosen, |engine, entry, control| {
            self.resources.weights.check(entry.record.game.variant());
            let found = search.exercises(engine, entry, control);
            found.inspect_err(|error| _ = faults.reject(entry, error)).unwrap_or_default()
        })?;
        let mut seen = HashSet::new();
        let is_new = |exercise: &Exercise| seen.insert(Key::of(&exercise.game.position()));
        Ok((found.into_iter().flatten().filter(is_new).collect(), faults))
    }

    fn why_none(&self, found: usize, next_due: Option<Day>) -> String {
        if let Some(day) = next_due {
            let found = counted(found, "exercise");
            return format!("Of {found}, none is due before {day}. --all asks them anyway.");
        }
        let what = match (self.empties, self.win_in) {
            (Some(_), _) => "game that goes on to so few empty squares",
            (_, Some(_)) => "forced win within so many turns",
            _ if self.repertoire => "move for that colour",
            _ => "problem, and no mistake as large as --min-loss",
        };
        format!("There is nothing to drill: found no {what}.")
    }
}

fn write_exercise(
    out: &mut impl Write,
    exercise: &Exercise,
    coach: &mut Coach,
    is_json: bool,
) -> Result<()> {
    let (game, answers) = (&exercise.game, coach.answers(exercise));
    if !is_json {
        let (title, position) = (exercise.title(), game.position());
        return Ok(writeln!(out, "{title}\n  {position}\n  {}", line_text(&answers))?);
    }
    let object = json!({
        "kind": exercise.task.name(),
        "variant": game.variant().to_string(),
        "position": game.position(),
        "answers": names(&answers),
        "game": exercise.number,
        "ply": move_count(game),
    });
    show::write_json(out, &object)
}
