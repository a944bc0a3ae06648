//! `octello solve`: prove the result of a position.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;

use super::common::interrupt::Interrupt;
use super::common::search::{self, Effort, Resources};
use super::common::show::{self, CheckJson, ReportJson};
use super::common::source::{Positions, Problem};
use super::common::tally::{self, Tally};
use crate::engine::{Certainty, Goal, Limits, Report};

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
    #[command(flatten)]
    resources: Resources,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut entries = args.positions.games.open()?;
    let mut engine = args.resources.engine()?;
    let mut interrupt = Interrupt::catch()?;
    let mut out = anstream::stdout();
    let goal = if args.wld { Goal::SolveOutcome } else { Goal::Solve };
    let limits = Limits { goal, lines: args.multipv, ..args.effort.limits() };
    let (mut tally, mut right) = (Tally::default(), 0);

    while !interrupt.happened()
        && let Some(problem) = args.positions.next(&mut entries)
    {
        let is_solved_to_the_end = problem.game.empties().is_some();
        if is_solved_to_the_end && limits.depth.is_some() {
            let error =
                anyhow!("Reversi is solved to the end: --depth is for Octi, or for analyze");
            entries.reject(&problem.entry, &error);
            continue;
        }
        engine.new_game();
        let spinner = show::spinner();
        let report = interrupt.guard(|control| {
            engine.search(&problem.game, &limits, control, |it| progress(&spinner, &problem, it))
        });
        spinner.finish_and_clear();

        let is_proved = (report.lines.iter())
            .all(|line| matches!(line.certainty, Certainty::Exact | Certainty::Outcome));
        let answer = problem.answer.as_ref();
        let mismatch = answer.filter(|_| is_proved).and_then(|it| tally::mismatch(&report, it));
        let correct = is_proved && mismatch.is_none();
        if args.json {
            let mut json = ReportJson::new(problem.game.position(), &report);
            json.check = answer.map(|answer| CheckJson { expected: answer.score, correct });
            show::write_json(&mut out, &json)?;
        } else {
            if tally.positions == 0 {
                tally::write_heading(&mut out, &problem.game)?;
            }
            let unproved =
                if is_solved_to_the_end { "not proved" } else { "no forced result found" };
            let fault = mismatch.as_ref().map(|it| format!("MISMATCH: {it}"));
            let fault = fault.as_deref().or((!is_proved).then_some(unproved));
            tally::write_row(&mut out, &problem, &report, fault)?;
        }
        if answer.is_some() && !correct && !interrupt.happened() {
            let found = show::score(report.best());
            let fault = mismatch.map_or("not proved".to_owned(), |it| format!("mismatch: {it}"));
            entries.reject(&problem.entry, &anyhow!("{fault}, found {found}"));
        }
        right += usize::from(answer.is_some() && correct);
        tally.add(&report, answer);
    }

    if !args.json && tally.positions > 1 {
        writeln!(out, "{} positions: {}", tally.positions, tally.work())?;
    }
    if !args.json && tally.known > 0 {
        writeln!(out, "{right} of {} known answers agree", tally.known)?;
    }
    Ok(interrupt.status_or(entries.status()))
}

fn progress(spinner: &ProgressBar, problem: &Problem, report: &Report) {
    let best = report.best();
    let message = format!(
        "#{}: depth {}, score {}, {} nodes: {}",
        problem.entry.number,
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
