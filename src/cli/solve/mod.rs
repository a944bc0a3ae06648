//! `octello solve`: prove the result of a position.

mod work;

use std::io::{self, Write};
use std::iter;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::value_parser;
use indicatif::ProgressBar;
use serde::Serialize;

use self::work::{Progress, WorkArgs};
use super::common::interrupt::Interrupt;
use super::common::jobs;
use super::common::positions::{Positions, Problem};
use super::common::report_json::{CheckJson, ReportJson};
use super::common::search::{self, Effort, Resources};
use super::common::show;
use super::common::tally::{self, Tally};
use super::common::usage::usage_error;
use crate::engine::{Certainty, Control, Engine, Goal, MAX_THREADS, Report};
use crate::search::Window;

const EXAMPLES: &str = "\
Known answers, from an OBF or WTHOR file, are checked, and a mismatch is a failure.
Ctrl-C prints what has been proved so far.

Examples:
  octello solve problems.obf
  octello solve game.pgn --ply 40 --multipv all
  octello solve --variant othello-6 --wld
  octello solve problems.obf --window -2 2
  octello solve problems.obf --game 18 --work proof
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
    /// In Reversi, prove only that the score is at most LOW, at least HIGH, or what it is between
    #[arg(long, num_args = 2, value_names = ["LOW", "HIGH"], conflicts_with = "wld")]
    #[arg(action = clap::ArgAction::Set, allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(i16).range(-101..=101))]
    window: Vec<i16>,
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
    /// Count every position down to the last empty square, as Edax does. It takes longer
    #[arg(long, conflicts_with = "work")]
    count_all_nodes: bool,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    work: WorkArgs,
}

impl Args {
    fn is_proved(&self, report: &Report) -> bool {
        report.lines.iter().all(|line| match line.certainty {
            Certainty::Exact | Certainty::Outcome => true,
            Certainty::Bounded { lower, upper } => {
                Window::of(self.goal()).is_settled(lower.value(), upper.value())
            }
            Certainty::Estimate | Certainty::Selective(_) => false,
        })
    }

    fn goal(&self) -> Goal {
        match self.window[..] {
            [low, high] => Goal::SolveWindow { low, high },
            _ if self.wld => Goal::SolveOutcome,
            _ => Goal::Solve,
        }
    }

    /// Why these flags do not suit a problem's game, if they do not.
    fn misfit(&self, problem: &Problem) -> Option<&'static str> {
        match problem.game.empties() {
            Some(_) => (self.effort.depth)
                .map(|_| "Reversi is solved to the end: --depth is for Octi, or for analyze"),
            None if self.count_all_nodes => Some("--count-all-nodes is for Reversi"),
            None => self.window.first().map(|_| "--window is for Reversi: Octi has no final score"),
        }
    }
}

#[derive(Serialize)]
struct SolveJson<'a> {
    #[serde(flatten)]
    report: ReportJson<'a>,
    /// A report leaves them out where they meet, but they are the answer to `--window`.
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    work: Option<&'a Progress>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if matches!(args.window[..], [low, high] if low >= high) {
        usage_error("--window needs LOW below HIGH");
    }
    if let Some(dir) = &args.work.work {
        return work::run(args, dir);
    }
    let problems = args.positions.open()?;
    let faults = problems.faults();
    let mut engines = args.resources.engines(args.jobs)?;
    let interrupt = Interrupt::catch()?;
    let mut limits = args.effort.limits().with_goal(args.goal()).with_lines(args.multipv);
    limits.counts_all_nodes = args.count_all_nodes;
    let (mut tally, mut right) = (Tally::default(), 0);

    let mut problems = problems
        .filter(|problem| {
            let misfit = args.misfit(problem);
            misfit.map(|it| faults.reject(&problem.entry, &anyhow!(it))).is_none()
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
            let fault = write(args, &problem, &report, &tally, None)?;
            // A search that the user stopped neither agrees nor disagrees.
            let is_stopped = interrupt.happened() && !args.is_proved(&report);
            let answer = problem.answer.as_ref().filter(|_| !is_stopped);
            right += usize::from(answer.is_some() && fault.is_none());
            if let Some(fault) = fault.filter(|_| !is_stopped) {
                let found = show::score(report.best());
                faults.reject(&problem.entry, &anyhow!("{fault}, found {found}"));
            }
            tally.add(&report, answer);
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
fn write(
    args: &Args,
    problem: &Problem,
    report: &Report,
    tally: &Tally,
    work: Option<&Progress>,
) -> Result<Option<String>> {
    let mut out = anstream::stdout();
    let is_proved = args.is_proved(report);
    let answer = problem.answer.as_ref();
    let mismatch = answer.filter(|_| is_proved).and_then(|it| tally::mismatch(report, it));
    let correct = is_proved && mismatch.is_none();
    if args.json {
        let mut json = ReportJson::new(problem, report);
        json.check = answer.map(|answer| CheckJson { expected: answer.score, correct });
        let best = report.best();
        let bounds_meet = best.certainty == Certainty::Exact && !args.window.is_empty();
        let bounds = bounds_meet.then(|| [best.score.value() / 100; 2]);
        show::write_json(&mut out, &SolveJson { report: json, bounds, work })?;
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
