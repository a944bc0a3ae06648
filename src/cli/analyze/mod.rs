//! `octello analyze`: the best lines of a position, or a label for each of many.

mod live;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use serde::Serialize;
use serde_json::json;

use super::common::book::{self, MoveJson};
use super::common::faults::Refusal;
use super::common::interrupt::Interrupt;
use super::common::jobs;
use super::common::output::{Force, Kind};
use super::common::positions::{Positions, Problem};
use super::common::report_json::{CheckJson, ReportJson};
use super::common::search::{self, Effort, Resources};
use super::common::selection::Selection;
use super::common::series::Series;
use super::common::show;
use super::common::source::{self, READ_AHEAD};
use super::common::tally::{self, Tally};
use super::common::usage::usage_error;
use crate::engine::{
    Book, Control, Engine, Game, MAX_DEPTH, MAX_LINES, MAX_THREADS, OpeningNames, Report, Variant,
};
use crate::record::Answer;
use crate::review::picture;
use crate::text::printable;

const EXAMPLES: &str = "\
With no limit given, each position gets one second. Ctrl-C ends a search early.

Examples:
  octello analyze f5d6c3 --multipv all
  octello analyze game.pgn --ply 30 --time 5s --svg position.svg
  octello analyze --variant octi --moves e3+n e7+s
  octello analyze problems.obf --depth 10
  octello analyze games.pgn --ply all --depth 8 --jobs 8 --json > labels.jsonl
  my-program | octello analyze --lines --depth 0 --json";

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Find the best moves in a position, or in each position of a file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("depth", |arg| arg
    .value_parser(value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))
    .help("Search each position this many turns deep; 0 gives the static evaluation")))]
#[command(mut_arg("force", |arg| arg.requires("svg")))]
pub struct Args {
    #[command(flatten)]
    positions: Positions,
    /// Take each line of the input, or of stdin, as one game or position, and answer it at once
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    effort: Effort,
    /// Score this many of the best moves, or all (at most 256)
    #[arg(long, value_name = "N", value_parser = search::lines, default_value = "1")]
    #[arg(num_args = 0..=1, default_missing_value = "all")]
    multipv: usize,
    /// Draw the position and its best move; later positions go to FILE-2.svg and so on
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    book: book::Choice,
    #[command(flatten)]
    names: book::Names,
    /// Search this many positions at once, each on one thread unless --threads is given
    #[arg(long, value_name = "N", value_parser = search::up_to(MAX_THREADS))]
    jobs: Option<usize>,
    #[command(flatten)]
    resources: Resources,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

/// What is known of openings.
struct Theory {
    book: Book,
    names: OpeningNames,
}

impl Theory {
    fn write(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        if let Some(name) = game.opening(&self.names) {
            writeln!(out, "Opening: {}", printable(name))?;
        }
        let book = self.book.lines(game);
        if !book.is_empty() {
            writeln!(out, "Book: {}", show::choices(&book))?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct RowJson<'a> {
    #[serde(flatten)]
    report: ReportJson<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    book: Vec<MoveJson>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    truncated: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let Effort { depth, time, nodes } = args.effort;
    if depth == Some(0) && (args.multipv > 1 || time.is_some() || nodes.is_some()) {
        usage_error("--depth 0 does not search, so it takes no --multipv, --time or --nodes");
    }
    let mut games = args.positions.games.clone();
    games.input = games.input.or(args.lines.then(|| "-".into()));
    book::require_reversi(&args.book, &args.names, || games.may_have(&[], Variant::keeps_score));
    let mut problems =
        args.positions.of(if args.lines { games.open_lines() } else { games.open() }?);
    let faults = problems.faults();
    let inputs = [games.path(), args.book.path(), args.names.path(), args.resources.weights.path()];
    let rule = args.force.sparing(inputs.into_iter().flatten());
    let mut pictures = Series::new(args.svg.as_deref(), Kind::PositionPicture, &rule)?;
    let theory = Theory { book: args.book.open()?, names: args.names.open()? };
    let mut engines = args.resources.engines(args.jobs)?;
    let interrupt = Interrupt::catch()?;
    let mut out = anstream::stdout();
    let limits = args.effort.limits_or(DEFAULT_TIME).with_lines(args.multipv);
    let mut tally = Tally::default();

    let search = |engine: &mut Engine, task: &Result<Problem, Refusal>, control: &Control| {
        let problem = task.as_ref().ok()?;
        engine.new_game();
        args.resources.weights.check(problem.game.variant());
        Some(if args.is_brief(problem) {
            Ok(engine.search(&problem.game, &limits, control, |_| {}))
        } else {
            live::search(&mut anstream::stdout(), engine, problem, &limits, control, &theory)
        })
    };
    let mut tasks = std::iter::from_fn(|| problems.try_next());
    // Reading ahead finds a picture's name taken before any search, but a pipe may be waiting.
    let can_wait = !args.lines && !games.input.as_deref().is_some_and(source::is_stream);
    let ahead = if args.svg.is_some() && can_wait { READ_AHEAD } else { 0 };
    let first: Vec<_> = tasks.by_ref().take(ahead).collect();
    pictures.expect(first.iter().flatten().map(|problem| problem.label('-')))?;
    let tasks = first.into_iter().chain(tasks);
    jobs::in_order(&mut engines, &interrupt, None, tasks, search, |task, report| {
        let (problem, report) = match (task, report) {
            (Ok(problem), Some(report)) => (problem, report?),
            // A program that waits for each line's answer must get one.
            (Err(Refusal { number, message }), _) if args.lines && args.json => {
                return show::write_json(&mut out, &json!({ "game": number, "error": message }));
            }
            _ => return Ok(()),
        };
        let truncated = is_truncated(&problem, &report);
        if args.json {
            show::write_json(&mut out, &row_json(&problem, &report, &theory, truncated))?;
        } else if args.is_brief(&problem) {
            write_row(&mut out, &problem, &report, &tally)?;
            if args.book.path().or(args.names.path()).is_some() {
                theory.write(&mut out, &problem.game)?;
            }
        } else if problem.entry.file.is_some() {
            writeln!(out)?;
        }
        if truncated {
            let label = problem.label(':');
            show::warn(&format!(
                "#{label} has more turns, and only the best {MAX_LINES} are scored"
            ));
        }
        tally.add(&report, problem.answer.as_ref());
        let record = &problem.entry.record;
        pictures
            .add(&problem.label('-'), || picture::position(record, &problem.game, &report.lines))
    })?;

    if tally.known > 0 && args.json {
        write_summary(&mut io::stderr(), &tally)?;
    } else if tally.known > 0 {
        write_summary(&mut out, &tally)?;
    }
    Ok(interrupt.status_or(faults.status()))
}

impl Args {
    /// Whether a position gets one row, and not a board and a row for each depth.
    fn is_brief(&self, problem: &Problem) -> bool {
        let is_one_game = self.positions.games.game.as_ref().and_then(Selection::single).is_some();
        self.json
            || self.lines
            || self.jobs.is_some()
            || self.positions.gives_several_of_a_game()
            || problem.answer.is_some() && !is_one_game
    }
}

fn is_truncated(problem: &Problem, report: &Report) -> bool {
    report.lines.len() == MAX_LINES
        && !problem.game.legal_moves().is_ok_and(|moves| moves.len() <= MAX_LINES)
}

/// Whether the chosen move is one of the best, or else the score is right.
fn is_right(report: &Report, answer: &Answer) -> bool {
    if answer.moves.is_empty() {
        return report.best().score.value() == 100 * answer.score;
    }
    tally::known_score(answer, report.best()) == Some(answer.score)
}

fn row_json<'a>(
    problem: &Problem,
    report: &'a Report,
    theory: &'a Theory,
    truncated: bool,
) -> RowJson<'a> {
    let mut json = ReportJson::new(problem, report);
    let check =
        |answer: &Answer| CheckJson { expected: answer.score, correct: is_right(report, answer) };
    json.check = problem.answer.as_ref().map(check);
    RowJson {
        report: json,
        opening: problem.game.opening(&theory.names),
        book: theory.book.lines(&problem.game).iter().map(MoveJson::new).collect(),
        truncated,
    }
}

fn write_row(
    out: &mut impl Write,
    problem: &Problem,
    report: &Report,
    tally: &Tally,
) -> Result<()> {
    if tally.positions == 0 {
        tally::write_heading(out, &problem.game)?;
    }
    let fault =
        problem.answer.as_ref().filter(|answer| !is_right(report, answer)).map(
            |answer| match answer.moves.iter().find(|(_, score)| *score == answer.score) {
                Some((best, score)) => format!("best is {best}, {score:+}"),
                None => format!("expected {:+}", answer.score),
            },
        );
    Ok(tally::write_row(out, problem, report, fault.as_deref())?)
}

fn write_summary(out: &mut impl Write, tally: &Tally) -> io::Result<()> {
    let Tally { best_moves, with_moves, .. } = *tally;
    if with_moves > 0 {
        let share = 100.0 * best_moves as f64 / with_moves as f64;
        writeln!(out, "best moves: {best_moves} of {with_moves} ({share:.1}%)")?;
    }
    let error = tally.score_error as f64 / 100.0 / tally.known as f64;
    writeln!(out, "mean absolute error: {error:.2} discs")?;
    writeln!(out, "{}", tally.work())
}
