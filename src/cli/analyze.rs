//! `octello analyze`: the best lines of a position, as they deepen.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use super::common::board;
use super::common::interrupt::Interrupt;
use super::common::save::Pictures;
use super::common::search::{self, Effort, Resources};
use super::common::show::{self, CheckJson, FAINT, GOOD, ReportJson, STRONG};
use super::common::source::{Positions, Problem};
use super::common::tally::{self, Tally};
use crate::engine::{Certainty, Control, Engine, Game, Limits, Report};
use crate::record::Answer;
use crate::review::{self, picture};
use crate::text::printable;

const EXAMPLES: &str = "\
With no limit given, each position gets one second. Ctrl-C ends a search early.

Examples:
  octello analyze f5d6c3 --multipv all
  octello analyze game.pgn --ply 30 --time 5s --svg position.svg
  octello analyze --variant octi --moves e3+n e7+s
  octello analyze problems.obf --depth 10";

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Find the best moves in a position, or in each position of a file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    positions: Positions,
    #[command(flatten)]
    effort: Effort,
    /// Score this many of the best moves, or all
    #[arg(long, value_name = "N", value_parser = search::lines, default_value = "1")]
    #[arg(num_args = 0..=1, default_missing_value = "all")]
    multipv: usize,
    /// Draw the position and its best move; later positions go to FILE-2.svg and so on
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut entries = args.positions.games.open()?;
    let mut pictures = Pictures::new(args.svg.as_deref(), args.positions.games.path())?;
    let mut engine = args.resources.engine()?;
    let mut interrupt = Interrupt::catch()?;
    let mut out = anstream::stdout();
    let limits = Limits { lines: args.multipv, ..args.effort.limits_or(DEFAULT_TIME) };
    let is_one_game = args.positions.games.game.as_ref().is_some_and(|it| it.start() == it.end());
    let mut tally = Tally::default();

    while !interrupt.happened()
        && let Some(problem) = args.positions.next(&mut entries)
    {
        engine.new_game();
        let answer = problem.answer.as_ref();
        let report = if args.json || answer.is_some() && !is_one_game {
            let report = interrupt.guard(|it| engine.search(&problem.game, &limits, it, |_| {}));
            write_briefly(&mut out, &problem, &report, &tally, args.json)?;
            report
        } else {
            if tally.positions > 0 {
                writeln!(out)?;
            }
            interrupt.guard(|it| search_aloud(&mut out, &mut engine, &problem, &limits, it))?
        };
        tally.add(&report, answer);
        let record = &problem.entry.record;
        pictures.add(problem.entry.number, || picture::position(record, &problem.game, &report))?;
    }

    if tally.known > 0 && args.json {
        write_summary(&mut io::stderr(), &tally)?;
    } else if tally.known > 0 {
        write_summary(&mut out, &tally)?;
    }
    Ok(interrupt.status_or(entries.status()))
}

/// Whether the chosen move is one of the best, or else the score is right.
fn is_right(report: &Report, answer: &Answer) -> bool {
    if answer.moves.is_empty() {
        return report.best().score.value() == 100 * answer.score;
    }
    tally::known_score(answer, report.best()) == Some(answer.score)
}

fn write_briefly(
    out: &mut impl Write,
    problem: &Problem,
    report: &Report,
    tally: &Tally,
    as_json: bool,
) -> Result<()> {
    let answer = problem.answer.as_ref();
    if as_json {
        let mut json = ReportJson::new(problem.game.position(), report);
        json.check =
            answer.map(|it| CheckJson { expected: it.score, correct: is_right(report, it) });
        return show::write_json(out, &json);
    }
    if tally.positions == 0 {
        tally::write_heading(out, &problem.game)?;
    }
    let fault = answer.filter(|answer| !is_right(report, answer)).map(|answer| {
        match answer.moves.iter().find(|(_, score)| *score == answer.score) {
            Some((best, score)) => format!("best is {best}, {score:+}"),
            None => format!("expected {:+}", answer.score),
        }
    });
    Ok(tally::write_row(out, problem, report, fault.as_deref())?)
}

/// Shows the board, a row for each depth as it is reached, and the conclusion.
fn search_aloud(
    out: &mut impl Write,
    engine: &mut Engine,
    problem: &Problem,
    limits: &Limits,
    control: &Control,
) -> io::Result<Report> {
    let Problem { entry, game, .. } = problem;
    if entry.file.is_some() {
        let title = printable(&review::title(&entry.record).unwrap_or_default());
        writeln!(out, "{STRONG}{}{STRONG:#}", format!("#{} {title}", entry.number).trim_end())?;
    }
    board::write(out, game, &[])?;
    if game.outcome().is_some() {
        writeln!(out, "The game is over. Choose a position in it with --ply, or try `review`.")?;
        return Ok(engine.search(game, limits, control, |_| {}));
    }

    writeln!(out, "\n{FAINT}  depth        score       time          nodes  line{FAINT:#}")?;
    let mut written = Ok(());
    let report = engine.search(game, limits, control, |report| {
        let best = report.best();
        written = writeln!(
            out,
            "{:>7} {:>12} {:>10} {:>14}  {}",
            show::depth(best),
            show::score(best),
            show::seconds(report.elapsed),
            show::count(report.nodes),
            show::moves(&best.moves),
        );
        if written.is_err() {
            control.stop();
        }
    });
    written.and_then(|()| write_conclusion(out, game, &report)).map(|()| report)
}

fn write_conclusion(out: &mut impl Write, game: &Game, report: &Report) -> io::Result<()> {
    writeln!(out)?;
    if report.lines.len() > 1 {
        if game.variant().moves_are_squares() {
            board::write(out, game, &report.lines)?;
            writeln!(out)?;
        }
        for (rank, line) in (1..).zip(&report.lines) {
            writeln!(out, "{rank:>6}. {:>12}  {}", show::score(line), show::moves(&line.moves))?;
        }
        writeln!(out)?;
    }
    let best = report.best();
    let mover = game.variant().seat_name(game.seat());
    let turn = show::moves(&best.moves[..best.moves.len().min(1)]);
    let depth = if best.certainty == Certainty::Exact { "" } else { "depth " };
    let (score, reached) = (show::score(best), show::depth(best));
    writeln!(out, "Best for {mover}: {GOOD}{turn}{GOOD:#}, {score} ({depth}{reached})")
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
