//! Scores, lines and numbers, for people and as JSON.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::Number;

use super::positions::Problem;
use crate::engine::{Certainty, Line, Move, Position, Report};
use crate::game::Score;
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

fn outcome(score: Score) -> &'static str {
    ["loss", "draw", "win"][(score.value().signum() + 1) as usize]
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

/// Hundredths as a number of discs or prongs, whole where it can be.
pub fn units(hundredths: i32) -> Number {
    let fraction = Number::from_f64(f64::from(hundredths) / 100.0);
    fraction.filter(|_| hundredths % 100 != 0).unwrap_or_else(|| (hundredths / 100).into())
}

#[derive(Serialize)]
pub struct ReportJson {
    game: usize,
    ply: usize,
    position: Position,
    best: Option<String>,
    #[serde(flatten)]
    score: ScoreJson,
    nodes: u64,
    seconds: f64,
    lines: Vec<LineJson>,
    #[serde(flatten)]
    pub check: Option<CheckJson>,
}

#[derive(Serialize)]
pub struct CheckJson {
    pub expected: i32,
    pub correct: bool,
}

#[derive(Serialize)]
struct LineJson {
    r#move: Option<String>,
    #[serde(flatten)]
    score: ScoreJson,
    pv: Vec<String>,
}

#[derive(Serialize)]
struct ScoreJson {
    score: Number,
    exact: bool,
    depth: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<[Number; 2]>,
}

impl ReportJson {
    pub fn new(problem: &Problem, report: &Report) -> Self {
        let line = |line: &Line| LineJson {
            r#move: line.moves.first().map(Move::to_string),
            score: ScoreJson::new(line),
            pv: line.moves.iter().map(Move::to_string).collect(),
        };
        Self {
            game: problem.entry.number,
            ply: problem.ply(),
            position: problem.game.position(),
            best: report.best_move().map(Move::to_string),
            score: ScoreJson::new(report.best()),
            nodes: report.nodes,
            seconds: report.elapsed.as_micros() as f64 / 1e6,
            lines: report.lines.iter().map(line).collect(),
            check: None,
        }
    }
}

impl ScoreJson {
    fn new(line: &Line) -> Self {
        let value = line.score.value();
        let is_sign_only = line.certainty == Certainty::Outcome;
        let exact = line.certainty == Certainty::Exact;
        Self {
            score: if is_sign_only { value.signum().into() } else { units(value) },
            exact,
            depth: line.depth,
            mate: if let Score::Mate(turns) = line.score { Some(turns) } else { None },
            outcome: (exact || is_sign_only).then(|| outcome(line.score)),
            bounds: match line.certainty {
                Certainty::Bounded { lower, upper } => {
                    Some([lower, upper].map(|it| units(it.value())))
                }
                _ => None,
            },
        }
    }
}
