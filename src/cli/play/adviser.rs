//! What the engine does in a game: its moves, hints, values and remarks.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::cli::common::board;
use crate::cli::common::show::{self, GOOD};
use crate::engine::{Certainty, Clock, Control, Engine, Game, Level, Limits, Line, Move, Style};
use crate::platform::random_seed;
use crate::record::move_count;
use crate::review::words::line_text;
use crate::review::{self, Scale, Settings, explanation};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// How many of Octi's turns `values` scores.
const MOST_TURNS: usize = 10;

pub struct Adviser {
    pub engine: Engine,
    /// The limits that were given, the book and the names of openings.
    pub settings: Settings,
    pub seed: u64,
    /// `None` for the margins that a seed brings.
    pub variety: Option<u32>,
}

impl Adviser {
    /// A seed for each ply makes a resumed game go on as it would have.
    pub fn seed_for(&self, game: &Game) -> u64 {
        if self.seed == 0 { random_seed() } else { self.seed.rotate_left(20) ^ game.ply() as u64 }
    }

    pub fn choose(&mut self, game: &Game, level: Level, clock: Option<Clock>) -> Result<Move> {
        // Beside a seed, a variety of 0 stands for the usual margins.
        let (variety, seed) = match self.variety {
            Some(0) if self.seed == 0 => (0, 0),
            variety => (variety.map_or(0, |it| it.max(1)), self.seed_for(game)),
        };
        self.engine.set_style(Style { level, variety, seed });
        let given = self.settings.limits.clone();
        let limits = clock.map_or(self.limits(), |clock| given.with_clock(clock));
        self.engine.play(game, &limits).best_move().cloned().context("the game is over")
    }

    pub fn hint(&mut self, game: &Game) -> Result<String> {
        let (line, source) = match self.engine.book_line(game, &self.limits()) {
            Some(line) => (line, " (book)"),
            None => (self.search(game, 1).swap_remove(0), ""),
        };
        let turn = line.moves.first().context("the game is over")?;
        let words =
            explanation::describe(game, turn).map(|it| format!(": {it}")).unwrap_or_default();
        Ok(format!("Hint: {GOOD}{turn}{GOOD:#} ({}){source}{words}", score(game, &line)))
    }

    pub fn write_values(&mut self, out: &mut impl Write, game: &Game) -> Result<()> {
        let is_on_board = game.variant().moves_are_squares();
        let lines = self.search(game, if is_on_board { usize::MAX } else { MOST_TURNS });
        if is_on_board {
            writeln!(out)?;
            board::write(out, game, &lines)?;
        }
        for line in &lines {
            let moves = &line.moves[..line.moves.len().min(if is_on_board { 12 } else { 4 })];
            writeln!(out, "{:>10}  {}", score(game, line), line_text(moves))?;
        }
        let book = self.settings.book.lines(game);
        if !book.is_empty() {
            writeln!(out, "Book: {}", show::choices(&book))?;
        }
        Ok(())
    }

    /// What the last move of `game` lost.
    pub fn remark(&mut self, game: &Game) -> Option<String> {
        (self.settings.from, self.settings.game_time) = (move_count(game), 2 * DEFAULT_TIME);
        let review =
            review::examine(&mut self.engine, game, &self.settings, &Control::new(), |_| {});
        let verdict = review.verdicts.first()?;
        Some(if verdict.loss() > 0 {
            let judgement = format!("{}; {}", verdict.criticism(), verdict.best_line());
            verdict.lessons().fold(judgement, |text, lesson| text + "\n" + &lesson)
        } else {
            let score = verdict.text_of(verdict.played_score);
            format!("{} loses nothing ({score}, {})", verdict.label(), verdict.basis())
        })
    }

    fn search(&mut self, game: &Game, lines: usize) -> Vec<Line> {
        self.engine.analyze(game, &self.limits().with_lines(lines)).lines
    }

    fn limits(&self) -> Limits {
        let given = self.settings.limits.clone();
        if given.is_unbounded() { given.with_time(DEFAULT_TIME) } else { given }
    }
}

fn score(game: &Game, line: &Line) -> String {
    Scale::of(game.variant()).score_text(line.score, line.certainty == Certainty::Exact)
}
