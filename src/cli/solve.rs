//! `octello solve`: prove the result of a position.

use std::io::{self, Write};
use std::iter;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;

use super::common::interrupt::Interrupt;
use super::common::jobs;
use super::common::positions::{Positions, Problem};
use super::common::report_json::{CheckJson, ReportJson};
use super::common::search::{self, Effort, Resources};
use super::common::show;
use super::common::tally::{self, Tally};
use crate::engine::{Certainty, Control, Engine, Goal, MAX_THREADS, Report};

const EXAMPLES: &str = "\
Known answers, from an OBF or WTHOR file, are checked, and a mismatch is a failure.
Ctrl-C prints what has been proved so far.

Examples:
  octello solve problems.obf
  octello solve game.pgn --ply 40 --multipv all
  octello solve --variant othello-6 --wld
  octello solve --variant octi-kids --moves b2+n b6+w b2-b3 b6-a6 b3-b4 e6+n --depth 5";

/// A log gets a line of progress only from a search that has taken this long.
const LONG_SOLVE: Duration = Duration::from_secs(10);
/// The most empty squares of a problem that one core solves in about a second.
const SMALL: u32 = 24;

/// Prove a Reversi position's exact score, or look for a forced win in Octi
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("depth", |arg| arg.help("In Octi, look for wins within this many turns")))]
pub struct Args {
    #[command(flatten)]
    positions: Positions,
    /// Prove only win, draw or loss, which is quicker
    #[arg(long)]
    wld: bool,
    /// Score this many of the best moves, or all
    #[arg(long, value_name = "N", value_parser = search::lines, default_value = "1")]
    #[arg(num_args = 0..=1, default_missing_value = "all")]
    multipv: usize,
    #[command(flatten)]
    effort: Effort,
    /// Solve this many positions at once, each on one thread unless --threads is given
    /// [default: every core for a large position, and one for each of many small ones]
    #[arg(long, value_name = "N", value_parser = search::up_to(MAX_THREADS))]
    jobs: Option<usize>,
    #[command(flatten)]
    resources: Resources,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let problems = args.positions.open()?;
    let faults = problems.faults();
    let mut engines = args.resources.engines(args.jobs)?;
    let interrupt = Interrupt::catch()?;
    let goal = if args.wld { Goal::SolveOutcome } else { Goal::Solve };
    let limits = args.effort.limits().with_goal(goal).with_lines(args.multipv);
    let (mut tally, mut right) = (Tally::default(), 0);

    let mut problems = problems
        .filter(|problem| {
            let is_refused = problem.game.empties().is_some() && limits.depth.is_some();
            if is_refused {
                let error =
                    anyhow!("Reversi is solved to the end: --depth is for Octi, or for analyze");
                faults.reject(&problem.entry, &error);
            }
            !is_refused
        })
        .peekable();
    let cores = args.resources.cores();
    let shared_cores = args.jobs.is_none().then_some(cores);
    let mut solve = |engines: &mut [Engine],
                     problems: &mut (dyn Iterator<Item = Problem> + Send)| {
        let is_alone = engines.len() == 1;
        let search = |engine: &mut Engine, problem: &Problem, control: &Control| {
            engine.new_game();
            let spinner = if is_alone { show::spinner() } else { ProgressBar::hidden() };
            args.resources.weights.check(problem.game.variant());
            let mut report = engine
                .search(&problem.game, &limits, control, |it| progress(&spinner, problem, it));
            spinner.finish_and_clear();
            if args.wld {
                report.keep_outcomes_only();
            }
            report
        };
        jobs::in_order(engines, &interrupt, shared_cores, problems, search, |problem, report| {
            let fault = write(args, &problem, &report, &tally)?;
            right += usize::from(problem.answer.is_some() && fault.is_none());
            if let Some(fault) = fault.filter(|_| !interrupt.happened()) {
                let found = show::score(report.best());
                faults.reject(&problem.entry, &anyhow!("{fault}, found {found}"));
            }
            tally.add(&report, problem.answer.as_ref());
            Ok(())
        })
    };

    if args.jobs.is_some() || cores == 1 {
        solve(&mut engines, &mut problems)?;
    } else {
        // A large problem gets every core, as does the first, which may be the only one. Threads
        // help a small one little, so each run of those is solved side by side.
        let is_small = |problem: &Problem| problem.game.empties().is_some_and(|it| it <= SMALL);
        let mut small_engines = Vec::new();
        while !interrupt.happened() && problems.peek().is_some() {
            solve(&mut engines, &mut problems.by_ref().take(1))?;
            if problems.peek().is_some_and(is_small) {
                if small_engines.is_empty() {
                    small_engines = args.resources.shared_among(cores)?;
                }
                solve(&mut small_engines, &mut iter::from_fn(|| problems.next_if(is_small)))?;
            }
        }
    }

    let mut out = io::stdout();
    if !args.json && tally.positions > 1 {
        writeln!(out, "{} positions: {}", tally.positions, tally.work())?;
    }
    if !args.json && tally.known > 0 {
        writeln!(out, "{right} of {} known answers agree", tally.known)?;
    }
    Ok(interrupt.status_or(faults.status()))
}

/// Prints one result. Returns how it fails the known answer, if there is one and it does.
fn write(args: &Args, problem: &Problem, report: &Report, tally: &Tally) -> Result<Option<String>> {
    let mut out = anstream::stdout();
    let is_proved = (report.lines.iter())
        .all(|line| matches!(line.certainty, Certainty::Exact | Certainty::Outcome));
    let answer = problem.answer.as_ref();
    let mismatch = answer.filter(|_| is_proved).and_then(|it| tally::mismatch(report, it));
    let correct = is_proved && mismatch.is_none();
    if args.json {
        let mut json = ReportJson::new(problem, report);
        json.check = answer.map(|answer| CheckJson { expected: answer.score, correct });
        show::write_json(&mut out, &json)?;
    } else {
        if tally.positions == 0 {
            tally::write_heading(&mut out, &problem.game)?;
        }
        let unproved =
            if problem.game.empties().is_some() { "not proved" } else { "no forced result found" };
        let fault = mismatch.as_ref().map(|it| format!("MISMATCH: {it}"));
        let fault = fault.as_deref().or((!is_proved).then_some(unproved));
        tally::write_row(&mut out, problem, report, fault)?;
    }
    let fault = mismatch.map_or("not proved".to_owned(), |it| format!("mismatch: {it}"));
    Ok((answer.is_some() && !correct).then_some(fault))
}

fn progress(spinner: &ProgressBar, problem: &Problem, report: &Report) {
    let best = report.best();
    let message = format!(
        "#{}: depth {}, score {}, {} nodes: {}",
        problem.label(':'),
        show::depth(best),
        show::score(best),
        show::count(report.nodes),
        show::moves(&best.moves[..best.moves.len().min(8)]),
    );
    if !spinner.is_hidden() {
        spinner.set_message(message);
    } else if report.elapsed >= LONG_SOLVE {
        let _ = writeln!(io::stderr(), "{} {message}", show::seconds(report.elapsed));
    }
}
