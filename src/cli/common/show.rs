//! Scores, lines and numbers, for people and as JSON.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::engine::json::outcome;
use crate::engine::{Certainty, Line, Move};
use crate::review::words::{line_text, score_text};
use crate::text::printable;

// `anstream` drops these when the output is piped or NO_COLOR is set.
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// A line's score, which shows how far it is proved.
pub fn score(line: &Line) -> String {
    match line.certainty {
        Certainty::Outcome => outcome(line.score).to_owned(),
        Certainty::Bounded { lower, upper } => {
            format!("{}..{}", score_text(lower, true), score_text(upper, true))
        }
        certainty => score_text(line.score, certainty != Certainty::Estimate),
    }
}

pub fn depth(line: &Line) -> String {
    match line.certainty {
        Certainty::Selective(percent) => format!("{}@{percent}%", line.depth),
        Certainty::Exact | Certainty::Outcome => "exact".to_owned(),
        Certainty::Estimate | Certainty::Bounded { .. } => line.depth.to_string(),
    }
}

pub fn moves(moves: &[Move]) -> String {
    if moves.is_empty() {
        return "(the game is over)".to_owned();
    }
    line_text(moves)
}

/// Each line's move with its score, such as `d6 +0.12, f6 -0.50`.
pub fn choices(lines: &[Line]) -> String {
    let choice = |line: &Line| Some(format!("{} {}", line.moves.first()?, score(line)));
    lines.iter().filter_map(choice).collect::<Vec<_>>().join(", ")
}

pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {}", printable(message));
}

pub fn count(count: u64) -> String {
    HumanCount(count).to_string()
}

pub fn seconds(time: Duration) -> String {
    format!("{:.3} s", time.as_secs_f64())
}

pub fn speed(nodes: u64, time: Duration) -> String {
    format!("{:.1} M", nodes as f64 / time.as_secs_f64().max(1e-6) / 1e6)
}

/// A line on stderr that shows only on a terminal, and is cleared when dropped.
pub fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
    let bar = ProgressBar::new_spinner()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(value)?)?)
}
