//! The commands behind `GoGui`'s Analyze window.

use anyhow::{Result, ensure};

use super::conversation::Gtp;
use crate::engine::{Certainty, Limits, Line, Report};
use crate::game::Score;
use crate::protocol::state::Purpose;

pub const COMMANDS: &str = "\
gfx/Move values/octello-values
gfx/Best line/octello-best_line
string/Position/octello-position
string/Board/showboard
param/Options/octello-option";

/// More than any Reversi position has moves.
const EVERY_MOVE: usize = 100;
/// As many Octi turns as fit in the status bar.
const TURNS_SHOWN: usize = 4;

impl Gtp {
    /// Each move's value, on its square. An Octi turn has no one square, so the best are listed.
    pub(super) fn values(&mut self) -> Result<String> {
        if !self.state.game.variant().moves_are_squares() {
            let report = self.analyze(&self.limits(TURNS_SHOWN))?;
            let describe = |line: &Line| format!("{} {}", line.moves[0], value(line));
            let turns: Vec<_> = report.lines.iter().map(describe).collect();
            return Ok(format!("TEXT {}", turns.join(", ")));
        }
        let known = self.state.book_lines();
        let mut lines = known.clone();
        if let Some(limits) = self.state.beside_book(&known, self.limits(EVERY_MOVE)) {
            lines.extend(self.analyze(&limits)?.lines);
        }
        lines.sort_by_key(|line| -line.score.value());
        let mut graphics = Vec::new();
        for line in lines.iter().filter(|line| !line.moves[0].is_pass()) {
            let point = self.name(&line.moves[0]);
            if line.score == lines[0].score {
                graphics.push(format!("COLOR #60d060 {point}"));
            }
            graphics.extend(known.contains(line).then(|| format!("CIRCLE {point}")));
            graphics.push(format!("LABEL {point} {}", value(line)));
        }
        let key = if known.is_empty() { "" } else { " (circled values are from the book)" };
        graphics.push(self.summary(&lines[0]) + key);
        Ok(graphics.join("\n"))
    }

    /// The expected play, numbered on the board.
    pub(super) fn best_line(&mut self) -> Result<String> {
        let report = self.analyze(&self.limits(1))?;
        let mut graphics = Vec::new();
        if self.state.game.variant().moves_are_squares() {
            let placed = (1..).zip(report.best().moves.iter().filter(|turn| !turn.is_pass()));
            graphics
                .extend(placed.map(|(number, turn)| format!("LABEL {} {number}", self.name(turn))));
        }
        graphics.push(self.summary(report.best()));
        Ok(graphics.join("\n"))
    }

    fn limits(&self, lines: usize) -> Limits {
        Limits { move_time: Some(self.state.preferences.move_time), lines, ..Limits::default() }
    }

    fn analyze(&mut self, limits: &Limits) -> Result<Report> {
        ensure!(self.state.game.outcome().is_none(), "the game is over");
        let control = self.state.inbox.begin_search();
        self.state.search(Purpose::Analysis, limits, &control, |_, _| None)
    }

    fn summary(&self, line: &Line) -> String {
        let moves: Vec<_> = line.moves.iter().map(|turn| self.name(turn)).collect();
        let trust = match line.certainty {
            Certainty::Exact => "exact".to_owned(),
            _ => format!("at depth {}", line.depth),
        };
        format!("TEXT {} {trust}: {}", value(line), moves.join(" "))
    }
}

/// In discs or prongs, and short enough for a square. Only an exact value has no decimal point.
fn value(line: &Line) -> String {
    match (line.score, line.certainty) {
        (Score::Mate(turns @ 1..), _) => format!("wins in {turns}"),
        (Score::Mate(turns), _) => format!("loses in {}", -turns),
        (Score::Centi(hundredths), Certainty::Exact) => format!("{:+}", hundredths / 100),
        (Score::Centi(hundredths), _) => format!("{:+.1}", f64::from(hundredths) / 100.0),
    }
}
