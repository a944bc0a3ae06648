//! A match's progress on stderr: a bar on a terminal, and otherwise a line for each game.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

use crate::arena::{Event, Results};
use crate::cli::report::{elo_text, tally_text};
use crate::record::match_line::{GameResult, MatchLine};
use crate::text::printable;

pub struct Progress {
    /// It hides itself when stderr is no terminal, and clears itself when dropped.
    bar: ProgressBar,
}

impl Progress {
    pub fn new() -> Self {
        Self { bar: ProgressBar::hidden() }
    }

    pub fn show(&mut self, event: &Event) {
        match *event {
            Event::Warning(ref warning) => say(&format!("warning: {warning}")),
            Event::Started { played, scheduled } => self.start(played, scheduled),
            Event::Finished(game, results) => {
                let score = running_score(results);
                self.bar.inc(1);
                if self.bar.is_hidden() || game.fault.is_some() {
                    let count =
                        format!("{}/{}", self.bar.position(), self.bar.length().unwrap_or(0));
                    self.bar.suspend(|| say(&format!("{count} {} | {score}", game_text(game))));
                }
                self.bar.set_message(score);
            }
        }
    }

    fn start(&mut self, played: u64, scheduled: u64) {
        if played > 0 {
            say(&format!("resuming after {played} of {scheduled} games"));
        }
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left\n{msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        self.bar = ProgressBar::new(scheduled).with_style(style).with_position(played);
        self.bar.reset_eta();
        self.bar.tick();
    }
}

/// A match goes on even if nobody is reading stderr.
pub fn say(line: &str) {
    let _ = io::stderr().write_all((printable(line) + "\n").as_bytes());
}

fn game_text(game: &MatchLine) -> String {
    let [first, second] = &game.players;
    let result = match game.result {
        GameResult::FirstWins => "1-0",
        GameResult::SecondWins => "0-1",
        GameResult::Draw => "1/2",
    };
    let why = match (&game.fault, game.margin) {
        (Some(fault), _) => format!("{} by {}: {}", game.reason, fault.player, fault.detail),
        (None, Some(margin)) if game.adjudicated => format!("{margin:+}, {}", game.reason),
        (None, Some(margin)) => format!("{margin:+}"),
        (None, None) => game.reason.clone(),
    };
    format!("game {}: {first} v {second} {result} ({why})", game.game)
}

fn running_score(results: &Results) -> String {
    let (name, tally, estimate) = results.running_score();
    let mut parts = vec![format!("{name} {}", tally_text(tally))];
    parts.extend(estimate.map(|estimate| format!("Elo {}", elo_text(&estimate))));
    parts.extend(results.sprt().map(|state| format!("LLR {:.2}", state.llr)));
    parts.join(", ")
}
