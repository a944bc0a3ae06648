//! `NBoard`'s replies. It shows an error dialog for any that is malformed.

use crate::engine::{Certainty, Line, Move, Report};
use crate::game::Score;

/// The node count, and a `search` line for each of the first `count` lines.
pub fn progress(report: &Report, count: usize) -> String {
    let mut lines = vec![format!("nodestats {} {:.3}", report.nodes, report.elapsed.as_secs_f64())];
    for line in report.lines.iter().take(count).filter(|line| !line.moves.is_empty()) {
        lines.push(format!("search {}", describe(line)));
    }
    lines.join("\n")
}

pub fn book(line: &Line) -> String {
    format!("book {}", describe(line))
}

/// The 0 is a count of games, which our books do not keep.
fn describe(line: &Line) -> String {
    let moves: String = line.moves.iter().map(turn).collect();
    format!("{moves} {} 0 {}", discs(line.score), depth(line))
}

/// In a finished game the only answer that the protocol has is a pass.
pub fn chosen(report: &Report) -> String {
    let chosen = report.best_move().map_or_else(|| "PA".to_owned(), turn);
    format!("=== {chosen}/{}/{:.3}", discs(report.best().score), report.elapsed.as_secs_f64())
}

pub fn discs(score: Score) -> String {
    format!("{:.2}", f64::from(score.value()) / 100.0)
}

fn turn(turn: &Move) -> String {
    if turn.is_pass() { "PA".to_owned() } else { turn.to_string().to_uppercase() }
}

fn depth(line: &Line) -> String {
    const DRAW: Score = Score::Centi(0);
    match line.certainty {
        Certainty::Exact => "100%".to_owned(),
        Certainty::Outcome => "100%W".to_owned(),
        Certainty::Bounded { lower, upper } if lower > DRAW || upper < DRAW => "100%W".to_owned(),
        Certainty::Selective(percent) => format!("{}@{percent}%", line.depth),
        Certainty::Bounded { .. } | Certainty::Estimate => line.depth.to_string(),
    }
}
