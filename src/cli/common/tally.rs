//! A table of searched positions, checked against their known answers.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::positions::Problem;
use super::show::{self, BAD, FAINT, STRONG};
use crate::engine::{Certainty, Game, Line, Report};
use crate::record::Answer;

#[derive(Default)]
pub struct Tally {
    pub positions: usize,
    /// Positions with a known answer.
    pub known: usize,
    /// Those whose answer names moves, and those where we chose a best one.
    pub with_moves: usize,
    pub best_moves: usize,
    /// In hundredths of a disc.
    pub score_error: u64,
    nodes: u64,
    time: Duration,
    /// When the first search began, and when the last was added.
    span: Option<(Instant, Instant)>,
}

impl Tally {
    pub fn add(&mut self, report: &Report, answer: Option<&Answer>) {
        self.positions += 1;
        self.nodes += report.nodes;
        self.time += report.elapsed;
        let now = Instant::now();
        let began = now.checked_sub(report.elapsed).unwrap_or(now);
        self.span = Some((self.span.map_or(began, |(first, _)| first.min(began)), now));
        let Some(answer) = answer else { return };
        self.known += 1;
        self.score_error += u64::from(report.best().score.value().abs_diff(100 * answer.score));
        self.with_moves += usize::from(!answer.moves.is_empty());
        self.best_moves += usize::from(known_score(answer, report.best()) == Some(answer.score));
    }

    pub fn work(&self) -> String {
        // Searches that ran side by side took less than the sum of their times.
        let time = self.span.map_or(self.time, |(first, last)| self.time.min(last - first));
        let (nodes, speed) = (show::count(self.nodes), show::speed(self.nodes, time));
        format!("{nodes} nodes in {}, {speed} nodes/s", show::seconds(time))
    }
}

/// The score that `answer` gives the first move of `line`.
pub fn known_score(answer: &Answer, line: &Line) -> Option<i32> {
    answer.moves.iter().find(|(turn, _)| Some(turn) == line.moves.first()).map(|&(_, score)| score)
}

/// How `report` differs from `answer`, if it does. A move that the answer leaves out may tie.
pub fn mismatch(report: &Report, answer: &Answer) -> Option<String> {
    let differs = |line: &Line, known: i32| match line.certainty {
        Certainty::Outcome => line.score.value().signum() != known.signum(),
        Certainty::Bounded { lower, upper } => {
            !(lower.value()..=upper.value()).contains(&(100 * known))
        }
        _ => line.score.value() != 100 * known,
    };
    if differs(report.best(), answer.score) {
        return Some(format!("expected {:+}", answer.score));
    }
    report.lines.iter().find_map(|line| {
        let known = known_score(answer, line).filter(|&known| differs(line, known))?;
        Some(format!("expected {known:+} for {}", line.moves.first()?))
    })
}

pub fn write_heading(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let size = if game.empties().is_some() { "empties" } else { "depth" };
    let columns = "    score  move          time            nodes    nodes/s  line";
    writeln!(out, "{FAINT}   # {size:>7} {columns}{FAINT:#}")
}

/// The best line, with `fault` beside it, and any other lines below.
pub fn write_row(
    out: &mut impl Write,
    problem: &Problem,
    report: &Report,
    fault: Option<&str>,
) -> io::Result<()> {
    let size = problem.game.empties().unwrap_or(report.best().depth);
    let first =
        |line: &Line| line.moves.first().map_or_else(|| "-".to_owned(), ToString::to_string);
    let best = report.best();
    write!(
        out,
        "{:>4} {size:>7} {STRONG}{:>9}  {:<6}{STRONG:#} {:>11} {:>16} {:>10}  {}",
        problem.label(':'),
        show::score(best),
        first(best),
        show::seconds(report.elapsed),
        show::count(report.nodes),
        show::speed(report.nodes, report.elapsed),
        show::moves(&best.moves),
    )?;
    match fault {
        Some(fault) => writeln!(out, "  {BAD}{fault}{BAD:#}")?,
        None => writeln!(out)?,
    }
    for line in &report.lines[1..] {
        let (score, moves) = (show::score(line), show::moves(&line.moves));
        writeln!(out, "{score:>22}  {:<46}  {moves}", first(line))?;
    }
    Ok(())
}
