//! One position's analysis, shown as it deepens.

use std::io::{self, Write};

use super::Theory;
use crate::cli::common::board;
use crate::cli::common::positions::Problem;
use crate::cli::common::show::{self, FAINT, GOOD, STRONG};
use crate::engine::{Certainty, Control, Engine, Game, Limits, Report};
use crate::review::words;
use crate::text::printable;

/// Shows the board, a row for each depth as it is reached, and the conclusion.
pub fn search(
    out: &mut impl Write,
    engine: &mut Engine,
    problem: &Problem,
    limits: &Limits,
    control: &Control,
    theory: &Theory,
) -> io::Result<Report> {
    let Problem { entry, game, .. } = problem;
    if entry.file.is_some() {
        let title = printable(&words::title(&entry.record).unwrap_or_default());
        writeln!(
            out,
            "{STRONG}{}{STRONG:#}",
            format!("#{} {title}", problem.label(':')).trim_end()
        )?;
    }
    board::write(out, game, &[])?;
    if game.outcome().is_some() {
        writeln!(out, "Choose a position in the game with --ply, or try `review`.")?;
        return Ok(engine.search(game, limits, control, |_| {}));
    }

    theory.write(out, game)?;
    if limits.depth == Some(0) {
        let report = engine.search(game, limits, control, |_| {});
        let mover = game.variant().seat_name(game.seat());
        writeln!(out, "Static evaluation for {mover}: {}", show::score(report.best()))?;
        return Ok(report);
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
